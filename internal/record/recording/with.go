package recording

import (
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// With appends the values of a decision's `over`, which must come last in an answer.
func (e *Encoder) With(with frame.With) *Encoder {
	for i := range with {
		b := &with[i]
		e.Text(b.Name).Text(string(b.Kind)).Value(b.Type(), &b.Value)
		if hasScore(b) {
			e.Number(b.Value.Num)
		}
	}
	return e
}

// With reads the rest of an answer.
func (d *Decoder) With() (with frame.With) {
	for d.Rest != "" && len(with) < maxItems {
		b := frame.Binding{Name: d.Text(), Kind: model.Type(d.Text()), Value: d.Value()}
		if hasScore(&b) {
			b.Value.Num = d.Number()
		}
		with = append(with, b)
	}
	return with
}

func hasScore(b *frame.Binding) bool {
	class := b.Type().Class()
	return class == store.Ent || class == store.Vec
}
