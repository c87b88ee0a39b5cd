package tune

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// listedUsers is how many of a knob's users are named.
const listedUsers = 12

// Knob is one number in the files, or one that could be there.
type Knob struct {
	Label string `json:"label"`
	// Address is that of the definition in which it is written.
	Address string `json:"address"`
	// Value is what agents use, and Saved what the files say. Both are NaN for an expression, which Text gives.
	Value explain.Number `json:"value"`
	Saved explain.Number `json:"saved"`
	Text  string         `json:"text,omitempty"`
	// Default is true if the files leave it out.
	Default bool `json:"default,omitempty"`
	// ReadOnly says why it cannot be changed, or is empty.
	ReadOnly string `json:"read_only,omitempty"`
	// Uses counts the places that a change reaches, and Users names the first of them.
	Uses  int      `json:"uses"`
	Users []string `json:"users,omitempty"`
	// Aliased is true if a YAML alias repeats it, perhaps as something other than a knob.
	Aliased bool `json:"aliased,omitempty"`
	explain.Place

	// target is set unless it is read-only.
	target
}

// slot is a field that is left out, and for a range or a curve the part of it.
type slot struct{ field, part string }

type knobKey struct {
	pos  model.Pos
	slot slot
}

func (k *Knob) addUser(user string) {
	k.Uses++
	if len(k.Users) < listedUsers {
		k.Users = append(k.Users, user)
	}
}

func (b *builder) addKnob(key knobKey, k Knob) int {
	if at, known := b.keys[key]; known {
		return at
	}
	k.Saved = k.Value
	k.Place = score.PlaceOf(key.pos)
	b.keys[key] = len(b.Knobs)
	b.Knobs = append(b.Knobs, k)
	return len(b.Knobs) - 1
}

// written makes a knob of a value that may be any expression.
func (b *builder) written(label string, v model.Value) int {
	if value, ok := decode.Number(v.Text); ok && v.Kind == model.Scalar && !math.IsInf(value, 0) {
		return b.literal(label, model.Number{Value: value, Pos: v.PosAt(0)})
	}
	return b.addKnob(knobKey{pos: v.PosAt(0)}, Knob{
		Label: label, Value: explain.Number(math.NaN()), Text: diag.Source(v), ReadOnly: "it is not a plain number",
	})
}

func (b *builder) literal(label string, n model.Number) int {
	k := Knob{Label: label, Value: explain.Number(n.Value)}
	var found bool
	k.span, k.Aliased, found = b.sources.scalarAt(n.Pos)
	if !found {
		k.ReadOnly = b.sources.whyNotAt(n.Pos)
	}
	return b.addKnob(knobKey{pos: n.Pos}, k)
}

// whyNotAt says why a number whose text was not found is read-only.
func (all sources) whyNotAt(pos model.Pos) string {
	if all[pos.File] == nil {
		return "it is given on the command line"
	}
	return "the way it is written cannot be changed safely"
}

func (s slot) whyNot() string {
	return "it is left out, and there is no safe place to add it; write `" + s.field + "` in the file"
}

// leftOut makes a knob of a default of what stands at pos. at is nil if nothing can be added there.
func (b *builder) leftOut(label string, value float64, s slot, pos model.Pos, at *site) int {
	k := Knob{Label: label, Value: explain.Number(value), Default: true, target: target{site: at, slot: s}}
	if at == nil {
		k.ReadOnly = s.whyNot()
	} else {
		k.Aliased = at.aliased
	}
	return b.addKnob(knobKey{pos, s}, k)
}
