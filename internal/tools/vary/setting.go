package vary

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Setting is one value of one entry of `vary`.
type Setting model.Field

// IsVariant reports whether it chooses a variant, and is not a change.
func (s Setting) IsVariant() bool { return s.Name.Text == "variant" }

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
	if s.IsVariant() && s.Value.Kind != model.Null {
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
		if !s.IsVariant() {
			choice.Changes = append(slices.Clip(choice.Changes), s.String())
		} else if s.Value.Kind != model.Null {
			choice = choice.With(s.Value.Text)
		}
	}
	return choice
}
