package runtime

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"
	"unique"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// With holds the values chosen for the names of a decision's `over`. It is zero for a decision that has none.
// It never changes, and two are == if their names and values are.
type With struct{ first unique.Handle[chosen] }

// chosen is one name and those after it. It is interned, so that making the same choice again allocates nothing.
type chosen struct {
	name string
	kind model.Type
	num  float64
	vec  geom.Vec
	ent  store.Entity
	// text is also an entity's name, and serial is 0 for one that was gone.
	text   string
	serial uint64
	rest   With
}

func withOf(f *frame.Frame, bindings frame.With) (with With) {
	for _, b := range slices.Backward(bindings) {
		one := chosen{name: b.Name, kind: b.Kind, rest: with}
		switch b.Type().Class() {
		case store.Num:
			one.num = b.Value.Num
		case store.Vec:
			one.vec = b.Value.Vec
		case store.Str:
			one.text = b.Value.Str
		default:
			one.ent = b.Value.Ent
			if f.Has(one.ent) {
				one.text = f.Name(one.ent.Slot)
				one.serial = f.Serials[one.ent.Slot]
			}
		}
		with = With{unique.Make(one)}
	}
	return with
}

func (w With) each(visit func(chosen) bool) {
	for w != (With{}) && visit(w.first.Value()) {
		w = w.first.Value().rest
	}
}

// All gives each name, as listed, with what [With.Value] does.
func (w With) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		w.each(func(one chosen) bool { return yield(one.name, one.value()) })
	}
}

// Value gives a name's value: an [Entity], a [Vector], a bool, a float64 for any number, or a string for text and
// for a row, an enum's value, a tree or a query. It is nil for a name that the decision does not have.
func (w With) Value(name string) any {
	for one := range w.each {
		if one.name == name {
			return one.value()
		}
	}
	return nil
}

func (c *chosen) value() any {
	switch t := store.Of(c.kind); {
	case t.Boolean():
		return c.num > 0
	case t.Class() == store.Num:
		return c.num
	case t.Class() == store.Vec:
		return Vector(c.vec)
	case t.Class() == store.Str:
		return c.text
	default:
		return entityOf(c.ent)
	}
}

// Equal is ==. It lets tools that refuse unexported fields compare a [Choice] or an [Event].
func (w With) Equal(other With) bool { return w == other }

// String gives it as in "{ability: bolt, tile: [3, 4]}".
func (w With) String() string { return w.shown().String() }

// MarshalJSON implements [json.Marshaler]. An entity is its name.
func (w With) MarshalJSON() ([]byte, error) { return json.Marshal(w.shown()) }

func (w With) shown() explain.With {
	var bindings frame.With
	for one := range w.each {
		b := frame.Binding{Name: one.name, Kind: one.kind}
		b.Value = store.Value{Num: one.num, Vec: one.vec, Str: one.text}
		if one.kind == model.TypeEntity {
			b.Kind = model.TypeString
			b.Value.Str = cmp.Or(label(one.text, one.serial), store.NoText)
		}
		bindings = append(bindings, b)
	}
	// Only an entity needs a world to be shown.
	return new(frame.Frame).ShowWith(bindings)
}
