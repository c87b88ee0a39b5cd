package experiment

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// Setting is one value of one entry of `vary`.
type Setting model.Field

// isVariant reports whether it chooses a variant, and is not a change.
func (s Setting) isVariant() bool { return s.Name.Text == "variant" }

// Text gives the value as a command line takes it.
func (s Setting) Text() string {
	if s.Value.Kind == model.Null {
		return "null"
	}
	return s.Value.Text
}

func (s Setting) String() string { return s.Name.Text + "=" + s.Text() }

// Data gives the value as JSON holds it.
func (s Setting) Data() any {
	if s.isVariant() && s.Value.Kind != model.Null {
		return s.Value.Text
	}
	return dataOf(decode.UncheckedArgument(model.File{Text: s.Text()}, &diag.List{}))
}

func dataOf(n *decode.Node) any {
	switch n.Kind {
	case decode.List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = dataOf(item)
		}
		return items
	case decode.Mapping:
		fields := map[string]any{}
		for _, f := range n.Fields {
			fields[f.Key.Text] = dataOf(f.Value)
		}
		return fields
	case decode.Scalar:
		if number, ok := decode.Number(n.Text); ok && !n.Quoted && !math.IsInf(number, 0) && !math.IsNaN(number) {
			return number
		}
		if !n.Quoted && (n.Text == "true" || n.Text == "false") {
			return n.Text == "true"
		}
		return n.Text
	}
	return nil
}

// Label gives the row's settings as text, which is empty if nothing is varied.
func (r *Row) Label() string {
	texts := make([]string, len(r.Settings))
	for i, s := range r.Settings {
		texts[i] = s.String()
	}
	return strings.Join(texts, ", ")
}

func combinations(vary []model.Field) [][]Setting {
	all := [][]Setting{nil}
	for _, field := range vary {
		var longer [][]Setting
		for _, before := range all {
			for _, value := range field.Value.Items {
				longer = append(longer, append(slices.Clip(before), Setting{field.Name, value}))
			}
		}
		all = longer
	}
	return all
}

// eachValueOnce gives the first combination, and those that differ from it in one setting.
func eachValueOnce(vary []model.Field) [][]Setting {
	all := combinations(vary)
	first := all[0]
	return slices.DeleteFunc(all, func(settings []Setting) bool {
		differences := 0
		for i, s := range settings {
			if s.Text() != first[i].Text() {
				differences++
			}
		}
		return differences > 1
	})
}

func with(choice edits.Choice, settings []Setting) edits.Choice {
	for _, s := range settings {
		if !s.isVariant() {
			choice.Changes = append(slices.Clip(choice.Changes), s.String())
		} else if s.Value.Kind != model.Null {
			choice = choice.With(s.Value.Text)
		}
	}
	return choice
}

// placed moves a mistake in one of the row's changes to where `vary` has it.
func (r *Row) placed(d model.Diagnostic) model.Diagnostic {
	index := len(r.Choice.Changes)
	for _, s := range slices.Backward(r.Settings) {
		if s.isVariant() {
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
