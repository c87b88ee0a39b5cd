package compile

import (
	"errors"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// defaultCellSize is the neighbor index's where no search has a constant radius.
const defaultCellSize = 8

// progress is how far something that is compiled once has got.
type progress uint8

const (
	notStarted progress = iota
	underWay
	finished
)

// compiler is one pass over a project.
type compiler struct {
	*expr.Checker
	program *Program
	project *model.Project
	// The game's code, joined with what `host` declares.
	actions   map[string]*Action
	functions map[string]*Function
	curves    map[string]*Curve
	scorers   map[string]*Scorer
	selectors map[string]*Selector

	trees       map[string]*model.Tree
	queries     map[string]*model.Query
	ais         map[string]*model.AI
	namedCurves map[string]*model.NamedCurve
	// The sorted names of the trees and the queries, which every key of such a type needs.
	treeNames, queryNames []string
	builtParams           map[*model.Key][]Param
	nested                map[*model.AI][]*model.AI
	builtCurves           map[*model.Curve]curve.Curve
	// gameCurve is where the curve being built calls the game, or nil.
	gameCurve *frame.Site
	digests   digests
	outlines  map[string]*outline
	paths     map[*model.AI]map[string]uint64

	// root is the AI being built. checking is true for a definition that no playable AI uses.
	root     *AI
	checking bool
	// disabled is true under `enabled: false`.
	disabled bool
	// inDefault is true while a parameter's default is checked.
	inDefault bool
	// inside lists the named definitions being expanded, outermost first.
	inside          []string
	expanding, used map[string]bool
	// repeats is true for a second pass, whose uses of actions the game has seen already.
	repeats bool
	// built counts what has been expanded. Once stopped, nothing more is.
	built   int
	stopped bool

	// setters and written say where each key is first written by a setter, and by a node.
	setters, written map[*frame.Key]diag.Span
	// asked holds the ids that the history functions name.
	asked      map[uint64]bool
	claimNames map[string]bool
	claimUses  []model.Name
	unplayable diag.List
	// reported is Diags, except during a quiet check.
	reported *diag.List
}

// Compile builds a program. The error for invalid definitions is model.Diagnostics.
func Compile(project *model.Project, host *Registry, options Options) (*Program, error) {
	if err := errors.Join(host.Mistakes...); err != nil {
		return nil, err
	}
	project = forGame(project, host)
	c := pass(project, host, options, nil)
	// How a key is read depends on whether any setter writes it or age() reads it, which takes a pass to learn.
	if c.Diags.Errors() == 0 && len(c.setters)+len(c.Aged) > 0 {
		c = pass(project, host, options, c)
	}
	found := onePerPlace(c.Diags.Finish(project.Files))
	if found.HasErrors() {
		return nil, found
	}
	c.program.Unplayable = c.unplayable.Finish(project.Files)
	c.program.Warnings = found
	return c.program, nil
}

func pass(project *model.Project, host *Registry, options Options, earlier *compiler) *compiler {
	program := &Program{Project: project, Registry: host, Options: options, byName: map[string]*AI{}}
	c := newCompiler(program)
	c.Diags.Add(slices.Concat(project.Errors, project.Warnings)...)
	c.repeats = earlier != nil
	c.patiently(func() {
		c.declareKeys(earlier)
		c.declareFilters()
		c.declareHost()
		c.measure()
		c.buildAIs()
		if options.Also != nil {
			options.Also(&Extra{c: c})
		}
		c.finish()
		c.checkUnused()
		c.checkScratchKeys()
		c.checkClaimNames()
	})
	return c
}

func newCompiler(program *Program) *compiler {
	project := program.Project
	c := &compiler{
		Checker: expr.NewChecker(program.Keys, &diag.List{}), program: program, project: project,
		trees:       byName(project.Trees, func(t *model.Tree) model.Name { return t.Name }),
		queries:     byName(project.Queries, func(q *model.Query) model.Name { return q.Name }),
		ais:         byName(project.AIs, func(ai *model.AI) model.Name { return ai.Name }),
		namedCurves: byName(project.Curves, func(c *model.NamedCurve) model.Name { return c.Name }),
		builtCurves: map[*model.Curve]curve.Curve{}, digests: digests{},
		outlines: map[string]*outline{}, paths: map[*model.AI]map[string]uint64{},
		expanding: map[string]bool{}, used: map[string]bool{}, asked: map[uint64]bool{}, claimNames: map[string]bool{},
		setters: map[*frame.Key]diag.Span{}, written: map[*frame.Key]diag.Span{},
	}
	c.Size = program.Size
	c.Filter = c.filter
	c.reported = c.Diags
	c.treeNames, c.queryNames = names(c.trees), names(c.queries)
	c.builtParams = map[*model.Key][]Param{}
	c.nested = map[*model.AI][]*model.AI{}
	return c
}

func byName[T any](list []T, name func(*T) model.Name) map[string]*T {
	found := make(map[string]*T, len(list))
	for i := range list {
		found[name(&list[i]).Text] = &list[i]
	}
	return found
}

func names[T any](of map[string]T) []string { return slices.Sorted(maps.Keys(of)) }

// finish records what the playable AIs turned out to need.
func (c *compiler) finish() {
	p := c.program
	for _, ai := range p.AIs {
		c.finishAI(ai)
	}
	p.Size = c.Size
	p.Meaning = c.digests.project(c.project)
	slices.Sort(c.Radii)
	if len(c.Radii) > 0 {
		p.CellSize = c.Radii[len(c.Radii)/2]
	} else if c.Searches {
		p.CellSize = defaultCellSize
	}
	if at := c.Navigates; at != nil {
		p.Navigates = &at.Pos
		if !p.Registry.Navigates {
			c.Diags.Errorf(*at, "no-navigator", "ask a programmer to give the registry one, with runtime.UseNavigator",
				"this needs a navigator, and the game has none")
		}
	}
}

// rootSpan is where to report a mistake that has no place in the files.
func (c *compiler) rootSpan() diag.Span {
	pos := model.Pos{Line: 1, Column: 1}
	if len(c.project.Files) > 0 {
		pos.File = c.project.Files[0].Path
	}
	return diag.At(pos)
}

// optional checks a value, and gives nil if it is absent.
func (c *compiler) optional(v model.Value, kind model.Type, scope expr.Scope) *expr.Expr {
	if !v.Given() {
		return nil
	}
	return c.Value(v, store.Of(kind), scope)
}

// amount is optional for a number that cannot be below least.
func (c *compiler) amount(v model.Value, kind model.Type, least float64, scope expr.Scope) *expr.Expr {
	e := c.optional(v, kind, scope)
	if n, ok := e.Constant(); ok && n < least {
		c.Diags.Errorf(diag.Over(v), "out-of-range", "write "+frame.ShowNumber(least)+" or more",
			"this cannot be less than %s, and it is %s",
			frame.ShowNumber(least), frame.ShowNumber(n))
	}
	return e
}

func (c *compiler) seconds(v model.Value, scope expr.Scope) *expr.Expr {
	return c.amount(v, model.TypeDuration, 0, scope)
}

// constant checks a value that must be known before the game runs.
func (c *compiler) constant(v model.Value, want store.Type, scope expr.Scope) (store.Value, bool) {
	e := c.Value(v, want, scope)
	if e.IsConst() {
		return e.Value(nil), true
	}
	if !e.IsBad() {
		hint := "write the value itself"
		if want.Kind == model.TypeString {
			hint = "write {{ and }} for braces that are part of the text"
		}
		c.Diags.Errorf(diag.Over(v), "not-constant", hint,
			"`%s` can change while playing, and this must be a fixed value", diag.Source(v))
	}
	return want.Zero(), false
}
