// Package lint finds what is legal in a program but surely wrong. Each finding follows from bounds that
// hold in every state, so none fires on a correct file. It imports compile and its dependencies.
package lint

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// The codes of this package's warnings.
const (
	NeverWins   = "never-wins"
	FlatCurve   = "flat-curve"
	Unreachable = "unreachable"
	Restarts    = "restarts"
	NoEffect    = "no-effect"

	LateCleanup  = "late-cleanup"
	FirstOnly    = "first-only"
	UndoesItself = "undoes-itself"
	TagTypo      = "tag-typo"
)

// Check gives a program's own warnings together with this package's, in the order of their places.
func Check(p *compile.Program) model.Diagnostics {
	l := newLinter(p)
	for _, set := range p.Sets {
		for _, c := range set.Ordered {
			l.checkCurve(c)
		}
	}
	for _, ai := range p.AIs {
		l.behaviorOf(ai.Root, setting{})
		for _, brain := range ai.Brains {
			l.checkBrain(brain, l.ais[brain.Name])
		}
	}
	for i := range p.Project.AIs {
		l.checkSettings(&p.Project.AIs[i])
	}
	l.checkTags()
	var all diag.List
	all.Add(p.Warnings...)
	for _, at := range l.order {
		if !l.cleared[at] {
			all.Add(l.found[at])
		}
	}
	return all.Finish(p.Project.Files)
}

type linter struct {
	program *compile.Program
	project *model.Project
	ais     map[string]*model.AI
	curves  map[string]*model.Curve
	// functions holds the game's, and parameterized the trees that take parameters.
	functions, parameterized map[string]bool
	// copies holds the places of the buckets and decisions that are copied with parameters.
	copies map[model.Pos]bool
	// behaviors holds those of the nodes checked so far.
	behaviors map[*tree.Node]tree.Behavior
	origins   map[*model.Curve]origin
	// flat holds the considerations already blamed for their curves.
	flat map[*score.Consideration]bool

	// A reusable definition is at fault only if it is so wherever it is used: one sound use clears it.
	found   map[subject]model.Diagnostic
	cleared map[subject]bool
	order   []subject
}

// subject is one kind of mistake at one place in the files.
type subject struct {
	pos  model.Pos
	code string
}

func newLinter(p *compile.Program) *linter {
	project := p.Project
	l := &linter{
		program: p, project: project, ais: map[string]*model.AI{}, curves: map[string]*model.Curve{},
		functions: map[string]bool{}, parameterized: map[string]bool{}, behaviors: map[*tree.Node]tree.Behavior{},
		copies: map[model.Pos]bool{}, origins: map[*model.Curve]origin{}, flat: map[*score.Consideration]bool{},
		found: map[subject]model.Diagnostic{}, cleared: map[subject]bool{},
	}
	for i := range project.AIs {
		l.ais[project.AIs[i].Name.Text] = &project.AIs[i]
		for _, b := range project.AIs[i].Buckets {
			l.copies[b.Pos] = l.copies[b.Pos] || hasParameters(b.Uses)
			for _, d := range b.Decisions {
				l.copies[d.Pos] = l.copies[d.Pos] || hasParameters(d.Uses)
			}
		}
	}
	for i := range project.Curves {
		l.curves[project.Curves[i].Name.Text] = &project.Curves[i].Curve
	}
	for _, def := range project.Trees {
		l.parameterized[def.Name.Text] = len(def.Params) > 0
	}
	for name := range p.Registry.Functions {
		l.functions[name] = true
	}
	if host := project.Host; host != nil {
		for _, fn := range slices.Concat(host.Functions, host.Sets) {
			l.functions[fn.Name.Text] = true
		}
	}
	return l
}

func (l *linter) warn(at diag.Span, code, hint, format string, args ...any) {
	key := subject{at.Pos, code}
	if _, known := l.found[key]; !known {
		l.found[key] = diag.New(model.SeverityWarning, at, code, hint, fmt.Sprintf(format, args...))
		l.order = append(l.order, key)
	}
}

func (l *linter) clear(pos model.Pos, code string) { l.cleared[subject{pos, code}] = true }

func hasParameters(uses []model.Use) bool {
	return slices.ContainsFunc(uses, func(use model.Use) bool { return len(use.Params) > 0 })
}

// showApart gives two numbers with enough digits to tell them apart, if they differ.
func showApart(a, b float64) (string, string) {
	if a == b || show(a) != show(b) {
		return show(a), show(b)
	}
	digits := frame.EnoughDigits(5, func(digits int) bool { return frame.Round(a, digits) != frame.Round(b, digits) })
	return frame.ShowExactly(frame.Round(a, digits)), frame.ShowExactly(frame.Round(b, digits))
}

func show(v float64) string {
	if v >= 1e4 && v < 1e15 {
		return fmt.Sprintf("%.0f", v)
	}
	return fmt.Sprintf("%.4g", v)
}
