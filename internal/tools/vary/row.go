// Package vary compiles a project once for each combination of what an experiment varies. It is apart from package
// experiment so that checking a project links no statistics. It imports sandbox and its dependencies.
package vary

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// Row is one combination of what an experiment varies.
type Row struct {
	// Settings has one for each entry of `vary`.
	Settings []Setting
	// Choice is all that is applied for the row, its settings last.
	Choice     edits.Choice
	Game       *sandbox.Game
	Experiment *sandbox.Experiment
}

// Rows compiles every combination, on top of a choice. What is written last varies fastest. The error is
// model.Diagnostics.
func Rows(source *project.Source, def *model.Experiment, choice edits.Choice) ([]*Row, error) {
	return compileRows(source, def, choice, combinations(def.Vary))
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
	known := diag.Known{}
	for i, row := range rows {
		if failures[i] == nil && failures[0] == nil && !measuresAlike(row, rows[0]) {
			failures[i] = lost(def, row, "what the experiment measures")
		}
		var mistakes model.Diagnostics
		if failures[i] != nil && !errors.As(failures[i], &mistakes) {
			return nil, failures[i]
		}
		for _, d := range mistakes {
			if d := row.placed(d); d.Severity == model.SeverityError && !known.Has(d) {
				known.Add(d)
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

// Label gives the row's settings as text, which is empty if nothing is varied.
func (r *Row) Label() string {
	texts := make([]string, len(r.Settings))
	for i, s := range r.Settings {
		texts[i] = s.String()
	}
	return strings.Join(texts, ", ")
}

// placed moves a mistake in one of the row's changes to where `vary` has it.
func (r *Row) placed(d model.Diagnostic) model.Diagnostic {
	index := len(r.Choice.Changes)
	for _, s := range slices.Backward(r.Settings) {
		if s.IsVariant() {
			continue
		}
		index--
		step := project.ChangeStep(index, s.String())
		d.Message = strings.Replace(d.Message, step.Through, "vary "+s.String(), 1)
		if d.File != step.Argument.Path {
			continue
		}
		pos, offset := s.Name.Pos, d.Column-1
		if length := utf8.RuneCountInString(s.Name.Text); offset >= length {
			pos, offset = s.Value.Pos, max(offset-length-len("="), 0)
		}
		d.File, d.Source = pos.File, ""
		d.Line, d.Column = pos.Line, pos.Column+offset
	}
	return d
}
