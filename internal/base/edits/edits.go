// Package edits is what the loader tells the compiler and the tools about a project's variants and edited copies.
// It imports only diag and model, so the runtime needs no parser for it.
package edits

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Choice is what a game or a command line asks to have applied.
type Choice struct {
	Variants []string
	// Changes are each ADDRESS=VALUE.
	Changes []string
}

// IsZero reports whether nothing is asked for.
func (c Choice) IsZero() bool { return len(c.Variants)+len(c.Changes) == 0 }

// With gives the choice with one more variant, after the others.
func (c Choice) With(variant string) Choice {
	return Choice{append(slices.Clip(c.Variants), variant), c.Changes}
}

// Step is a variant or a change that is applied.
type Step struct {
	// Variant is empty for a change, which has an Argument in its place.
	Variant  string
	Argument model.File
	// Through is how messages name it.
	Through string
}

// Record is a model.Project's Internal. It never changes.
type Record struct {
	Choice
	// Steps are in the order applied. They include the variants that always apply, and those that others use.
	Steps []Step
	// Mentions holds the names in addresses, each with a place where the files have the same name.
	Mentions map[model.Name]model.Pos
	// Copies holds how messages name each copy that has `change` or `add`, by where it names what it uses.
	Copies map[model.Pos]string
	// Origins holds where each changed thing was first written, by the place of its change, which is its Pos.
	Origins map[model.Pos]model.Pos
	// Keys holds the sections' keys for the reusable definitions that have a `name` of their own, by its place.
	Keys map[model.Pos][]model.Name
	// Lost is how much of the project its mistakes hide.
	Lost diag.Loss
	// Source is nil where nothing is edited.
	Source Source
	// ForGame is nil unless the files use a built-in node or field that a game's own node of that name would hide.
	// It gives p as it reads for a game that has some nodes, without changing p.
	ForGame func(p *model.Project, hasNode func(name string) bool) *model.Project
}

// Equal lets a game's tests compare projects with go-cmp, which would otherwise panic at the Source. All but the
// choice follows from a project's files.
func (r *Record) Equal(other *Record) bool {
	return slices.Equal(r.Variants, other.Variants) && slices.Equal(r.Changes, other.Changes)
}

// Copy words, for a message, the copy through which a mistake was reached. It may have no name.
func Copy(noun, name, used string) string {
	if name == "" {
		return fmt.Sprintf("a use of the %s %q", noun, used)
	}
	return fmt.Sprintf("the %s %q, which uses %q", noun, name, used)
}

// Source builds a project again, with no file read.
type Source interface {
	// Build gives what loading with a choice would.
	Build(Choice) (*model.Project, error)
	// BuildUpTo applies only the first steps of a choice. It gives a project if there is one worth compiling.
	BuildUpTo(choice Choice, steps int) (*model.Project, model.Diagnostics)
	// Varied gives the project with each value that an experiment tries, unless that is a number.
	Varied() iter.Seq[*model.Project]
}

// Of gives a project's record, which is empty if nothing in it is edited.
func Of(p *model.Project) *Record {
	if r, ok := p.Internal.(*Record); ok {
		return r
	}
	return &Record{}
}

// ForGame gives a project in which a game's nodes hide the built-in nodes and fields of their names, for good.
func ForGame(p *model.Project, hasNode func(name string) bool) *model.Project {
	record := *Of(p)
	if record.ForGame == nil {
		return p
	}
	final := *record.ForGame(p, hasNode)
	if final.Internal != nil {
		record.ForGame = nil
		final.Internal = &record
	}
	return &final
}

// Origin gives where the thing at a place was first written.
func (r *Record) Origin(pos model.Pos) model.Pos { return cmp.Or(r.Origins[pos], pos) }

// Applies reports whether a variant is among the steps.
func (r *Record) Applies(variant string) bool {
	return slices.ContainsFunc(r.Steps, func(s Step) bool { return s.Variant == variant })
}

// Blame has each error name the step that brings it about: the first with which the project has it. check gives
// a project's mistakes, and may be nil to use the loader's.
func (r *Record) Blame(found model.Diagnostics, check func(*model.Project) model.Diagnostics) model.Diagnostics {
	blamed := slices.Clone(found)
	open := map[model.Diagnostic]int{}
	for i, d := range found {
		if d.Severity == model.SeverityError {
			open[diag.Identity(d)] = i
		}
	}
	for steps := 0; steps <= len(r.Steps) && len(open) > 0; steps++ {
		for _, d := range r.mistakesAfter(steps, found, check) {
			if i, isOpen := open[diag.Identity(d)]; isOpen && steps > 0 {
				blamed[i] = r.Steps[steps-1].blame(blamed[i])
			}
			delete(open, diag.Identity(d))
		}
	}
	return blamed
}

func (r *Record) mistakesAfter(
	steps int, last model.Diagnostics, check func(*model.Project) model.Diagnostics,
) model.Diagnostics {
	if steps == len(r.Steps) {
		return last
	}
	p, found := r.Source.BuildUpTo(r.Choice, steps)
	if p == nil || check == nil {
		return found
	}
	return check(p)
}

func (s Step) blame(d model.Diagnostic) model.Diagnostic {
	if s.Variant == "" && d.File == s.Argument.Path {
		d.Source = s.Argument.Text
		return d
	}
	return diag.Reached(d, s.Through)
}

// Others gives the other forms of a project that between them have all that its files say: those before each of
// its steps, one for each variant that it lacks, and those that its experiments vary.
func Others(p *model.Project) iter.Seq[*model.Project] {
	r := Of(p)
	return func(yield func(*model.Project) bool) {
		for steps := range r.Steps {
			if other, _ := r.Source.BuildUpTo(r.Choice, steps); other != nil && !yield(other) {
				return
			}
		}
		for _, variant := range p.Variants {
			if r.Source == nil || r.Applies(variant.Name.Text) {
				continue
			}
			if other, _ := r.Source.Build(Choice{}.With(variant.Name.Text)); other != nil && !yield(other) {
				return
			}
		}
		if r.Source != nil {
			r.Source.Varied()(yield)
		}
	}
}
