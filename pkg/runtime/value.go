package runtime

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Value is a value of any type, for code that learns the types only while running. Only the field for the
// declared type counts. Nil is NaN, [NilVector], the nil Entity, empty text, or a nil List or Object.
type Value struct {
	// Number holds an int or a float; a bool as 0 or 1; a duration in seconds; a color as 0xRRGGBBAA.
	Number float64
	// Text holds a string, or a name such as an enum's.
	Text   string
	Vector Vector
	Entity Entity
	List   []Value
	Object any
}

// valueStack is room for arguments and their lists. What it gave stays good when it grows.
type valueStack []Value

func (s *valueStack) reset() {
	clear(*s)
	*s = (*s)[:0]
}

func (s *valueStack) take(count int) []Value {
	from := len(*s)
	*s = slices.Grow(*s, max(count, 1))[:from+count]
	return (*s)[from : from+count : from+count]
}

func (s *valueStack) clone(values []Value) []Value {
	if values == nil {
		return nil
	}
	cloned := s.take(len(values))
	for i, v := range values {
		v.List = s.clone(v.List)
		cloned[i] = v
	}
	return cloned
}

func (s *valueStack) arguments(types []store.Type, args []store.Value) []Value {
	values := s.take(len(types))
	for i := range values {
		values[i] = s.value(&types[i], &args[i])
	}
	return values
}

func (s *valueStack) value(t *store.Type, v *store.Value) (out Value) {
	switch class := t.Class(); {
	case class == store.Num:
		out.Number = v.Num
	case class == store.Vec:
		out.Vector = Vector(v.Vec)
	case class == store.Ent:
		out.Entity = entityOf(v.Ent)
	case class == store.Str:
		out.Text = textOf(v.Str)
	case t.Kind == model.TypeList && v.Obj != nil:
		items := store.Items(v.Obj)
		item := t.Item()
		out.List = s.take(len(items))
		for i := range items {
			out.List[i] = s.value(&item, &items[i])
		}
	default:
		out.Object = v.Obj
	}
	return out
}

func textOf(stored string) string {
	if stored == store.NoText {
		return ""
	}
	return stored
}

// stored gives v as the data map holds a value of a type.
func (v *Value) stored(t *store.Type) store.Value {
	switch class := t.Class(); {
	case class == store.Num:
		return store.Value{Num: storedNumber(t, v.Number)}
	case class == store.Vec:
		return store.Value{Vec: geom.Vec(v.Vector)}
	case class == store.Ent:
		return store.Value{Ent: v.Entity.id()}
	case class == store.Str && v.Text == "" && t.Nullable():
		return store.Nil()
	case class == store.Str:
		return store.Value{Str: v.Text}
	case t.Kind != model.TypeList:
		return store.Value{Obj: v.Object}
	case v.List == nil:
		return store.Value{}
	}
	items := make([]store.Value, len(v.List))
	item := t.Item()
	for i := range v.List {
		items[i] = v.List[i].stored(&item)
	}
	return store.Value{Obj: store.NewList(items)}
}

func storedNumber(t *store.Type, n float64) float64 {
	switch {
	case t.Boolean() && !math.IsNaN(n):
		return store.Bool(n != 0)
	case t.Kind == model.TypeInt:
		return math.Trunc(n)
	}
	return n
}

// fits reports whether v holds no name that a type lacks.
func (v *Value) fits(t *store.Type) bool {
	if t.Kind == model.TypeList {
		item := t.Item()
		return !slices.ContainsFunc(v.List, func(member Value) bool { return !member.fits(&item) })
	}
	return !t.Named() || slices.Contains(t.Values, v.Text) || v.Text == "" && t.Nullable()
}
