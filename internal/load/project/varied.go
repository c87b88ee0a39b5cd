package project

import (
	"iter"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// followVaried checks the variants that a `vary` names, and has the editor note the names in its addresses.
func (w *work) followVaried(vary *decode.Node, editor *address.Editor) {
	for _, f := range vary.Entries() {
		if f.Key.Text != "variant" {
			// An address may hold only under a row's variant, so to miss here is no mistake.
			if at, err := address.Parse(f.Key); err == nil {
				_, _ = editor.Find(at)
			}
			continue
		}
		for _, item := range f.Value.Items {
			if item.Is(decode.Scalar) {
				w.variants.check(item.Name())
			} else if item.Is(decode.List) || item.Is(decode.Mapping) {
				w.problems.Errorf(item.Span(), "wrong-type", "to combine variants, define one that uses another",
					"this must be a variant's name, or null for none")
			}
		}
	}
}

// Varied gives the project with each value that an experiment tries, unless that is a number, under each of the
// variants that it tries. Unlike a row's, those values keep their positions.
func (s *Source) Varied() iter.Seq[*model.Project] {
	return func(yield func(*model.Project) bool) {
		built := 0
		for _, document := range s.documents {
			for _, experiment := range document.Get("experiments").Members() {
				for choice, change := range variations(experiment.Get("vary")) {
					built++
					if built > maxRows {
						return
					}
					if p := s.buildVaried(choice, change); p != nil && !yield(p) {
						return
					}
				}
			}
		}
	}
}

func variations(vary *decode.Node) iter.Seq2[edits.Choice, decode.Field] {
	choices := each(vary.Get("variant").Members(), func(item *decode.Node) edits.Choice {
		if item.Is(decode.Scalar) {
			return edits.Choice{}.With(item.Text)
		}
		return edits.Choice{}
	})
	if len(choices) == 0 {
		choices = []edits.Choice{{}}
	}
	return func(yield func(edits.Choice, decode.Field) bool) {
		for _, f := range vary.Entries() {
			for _, item := range f.Value.Members() {
				if f.Key.Text == "variant" || item.Is(decode.Null) || number(item) != nil ||
					decode.IsDuration(item.Text) {
					continue
				}
				for _, choice := range choices {
					if !yield(choice, decode.Field{Key: f.Key, Value: item}) {
						return
					}
				}
			}
		}
	}
}

func (s *Source) buildVaried(choice edits.Choice, change decode.Field) *model.Project {
	w, err := s.begin(choice)
	if err != nil {
		return nil
	}
	w.varied = variantOf(change)
	p, _ := w.build()
	return p
}
