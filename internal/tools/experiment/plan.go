// Package experiment plays designers' experiments: each row on many seeds and all cores, with the same result on any
// number of them. It imports sandbox, activity, stats and their dependencies.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

const defaultSeeds = 100

// Seeds is a range of seeds.
type Seeds struct {
	First uint64
	Count int
}

// Last gives the last seed of the range.
func (s Seeds) Last() uint64 { return s.First + uint64(s.Count) - 1 }

// Plan is an experiment with each of its rows compiled. It never changes.
type Plan struct {
	Def *model.Experiment
	// Seeds are the experiment's own.
	Seeds Seeds
	// Rows has every combination under `vary`. What is written last varies fastest.
	Rows []*Row
}

// Row is one combination of what an experiment varies.
type Row struct {
	// Settings has one for each entry of `vary`.
	Settings []Setting
	// Choice is all that is applied for the row, its settings last.
	Choice     edits.Choice
	Game       *sandbox.Game
	Experiment *sandbox.Experiment
}

// Measures gives what every row measures.
func (p *Plan) Measures() []sandbox.Measure { return p.Rows[0].Experiment.Measures }

// Prepare compiles each row of an experiment, on top of a choice. The error is model.Diagnostics.
func Prepare(source *project.Source, def *model.Experiment, choice edits.Choice) (*Plan, error) {
	plan := &Plan{Def: def, Seeds: Seeds{1, defaultSeeds}}
	if def.Seeds != nil {
		plan.Seeds.Count = int(def.Seeds.Value)
	}
	var err error
	plan.Rows, err = compileRows(source, def, choice, combinations(def.Vary))
	if err != nil {
		return nil, err
	}
	if err := plan.Rows[0].Game.Playable(); err != nil {
		return nil, err
	}
	return plan, nil
}

// Validate gives all that `uai validate` reports of what the loader gave.
func Validate(p *model.Project, loadErr error) (model.Diagnostics, error) {
	found, err := sandbox.MistakesOf(sandbox.FromLoad(p, loadErr, sandbox.Options{}))
	if err != nil || p == nil {
		return found.Sorted(), err
	}
	return ValidateEdited(context.Background(), p, found)
}

// ValidateEdited adds, to a project's own mistakes, those that only its variants and its experiments' rows have.
func ValidateEdited(ctx context.Context, p *model.Project, own model.Diagnostics) (model.Diagnostics, error) {
	found, err := sandbox.DiagnoseVariants(ctx, p, own, sandbox.Options{})
	err = cmp.Or(err, ctx.Err())
	if err != nil || found.HasErrors() {
		return found.Sorted(), err
	}
	inRows, err := Diagnose(p)
	return slices.Concat(found, inRows).Sorted(), err
}

// Diagnose gives the errors that only the rows of a project's experiments have. It tries each value once, beside
// the first of each other list.
func Diagnose(p *model.Project) (found model.Diagnostics, err error) {
	var source *project.Source
	for i := range p.Experiments {
		def := &p.Experiments[i]
		if len(def.Vary) == 0 {
			continue
		}
		if source == nil {
			source, err = project.SourceOf(p)
			if err != nil {
				return nil, err
			}
		}
		_, err := compileRows(source, def, edits.Of(p).Choice, eachValueOnce(def.Vary))
		var mistakes model.Diagnostics
		if err != nil && !errors.As(err, &mistakes) {
			return nil, err
		}
		found = append(found, mistakes...)
	}
	return found, nil
}

// compileRows gives each mistake once, however many rows have it.
func compileRows(
	source *project.Source, def *model.Experiment, choice edits.Choice, all [][]Setting,
) ([]*Row, error) {
	rows := make([]*Row, len(all))
	failures := make([]error, len(all))
	sandbox.CompileEach(len(all), func(i int) {
		rows[i] = &Row{Settings: all[i], Choice: with(choice, all[i])}
		failures[i] = rows[i].compile(source, def)
	})
	var found diag.List
	known := map[model.Diagnostic]bool{}
	for i, row := range rows {
		if failures[i] == nil && failures[0] == nil && !measuresAlike(row, rows[0]) {
			failures[i] = lost(def, row, "what the experiment measures")
		}
		var mistakes model.Diagnostics
		if failures[i] != nil && !errors.As(failures[i], &mistakes) {
			return nil, failures[i]
		}
		for _, d := range mistakes {
			if d := row.placed(d); d.Severity == model.SeverityError && !known[diag.Identity(d)] {
				known[diag.Identity(d)] = true
				found.Add(d)
			}
		}
	}
	if len(known) > 0 {
		return nil, found.Finish(source.Files())
	}
	return rows, nil
}

// compile builds the row's game, with no test and no other experiment.
func (r *Row) compile(source *project.Source, def *model.Experiment) error {
	p, err := source.Build(r.Choice)
	if p != nil {
		p.Tests = nil
		p.Experiments = slices.DeleteFunc(p.Experiments,
			func(other model.Experiment) bool { return other.Name.Text != def.Name.Text })
	}
	r.Game, err = sandbox.FromLoad(p, err, sandbox.Options{})
	if err != nil {
		return err
	}
	if len(r.Game.Experiments) == 0 {
		return lost(def, r, "the experiment itself")
	}
	r.Experiment = r.Game.Experiments[0]
	return nil
}

func measuresAlike(a, b *Row) bool {
	return slices.EqualFunc(a.Experiment.Measures, b.Experiment.Measures, func(a, b sandbox.Measure) bool {
		return a.Name == b.Name && a.IsCondition() == b.IsCondition()
	})
}

func lost(def *model.Experiment, row *Row, what string) error {
	return model.Diagnostics{diag.New(model.SeverityError, diag.Of(def.Name), "conflict",
		"vary the definitions or the scenario, or write a second experiment",
		fmt.Sprintf("the row %q changes %s", cmp.Or(row.Label(), "as written"), what))}
}
