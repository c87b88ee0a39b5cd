package runtime

import (
	"image/color"
	"reflect"
	"time"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// typeOf gives the type in definitions that a Go type stands for.
func typeOf(t reflect.Type) store.Type {
	switch t {
	case reflect.TypeFor[time.Duration]():
		return store.Of(model.TypeDuration)
	case reflect.TypeFor[color.NRGBA]():
		return store.Of(model.TypeColor)
	case reflect.TypeFor[Entity]():
		return store.Of(model.TypeEntity)
	}
	switch zero := reflect.Zero(t); {
	case isVector(t):
		return store.Of(model.TypeVector)
	case t.Kind() == reflect.Bool:
		return store.Of(model.TypeBool)
	case t.Kind() == reflect.String:
		return store.Of(model.TypeString)
	case zero.CanInt() || zero.CanUint():
		return store.Of(model.TypeInt)
	case zero.CanFloat():
		return store.Of(model.TypeFloat)
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Slice:
		if item := typeOf(t.Elem()); item.Class() != store.Obj {
			return store.Type{Kind: model.TypeList, Of: item.Kind}
		}
	}
	return store.Of(model.TypeObject)
}

// isVector accepts the game's own vectors too: a struct of nothing but the floats X, Y and perhaps Z.
func isVector(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() < 2 || t.NumField() > 3 {
		return false
	}
	for i := range t.NumField() {
		if field := t.Field(i); field.Name != "XYZ"[i:i+1] || !reflect.Zero(field.Type).CanFloat() {
			return false
		}
	}
	return true
}

// load puts a value into an addressable Go value of a type. It reports false for an object of another Go type.
// A list reuses the slice that is there.
func load(dst reflect.Value, t *store.Type, v *store.Value) bool {
	switch t.Kind {
	case model.TypeFloat:
		dst.SetFloat(v.Num)
	case model.TypeEntity:
		*dst.Addr().Interface().(*Entity) = entityOf(v.Ent)
	case model.TypeVector:
		dst.Field(0).SetFloat(v.Vec.X)
		dst.Field(1).SetFloat(v.Vec.Y)
		if dst.NumField() == 3 {
			dst.Field(2).SetFloat(v.Vec.Z)
		}
	case model.TypeBool:
		dst.SetBool(v.Num > 0)
	case model.TypeInt:
		loadInt(dst, v.Num)
	case model.TypeDuration:
		dst.SetInt(frame.Nanos(v.Num) - frame.Nanos(-v.Num))
	case model.TypeColor:
		rgba := uint32(v.Num)
		*dst.Addr().Interface().(*color.NRGBA) = color.NRGBA{
			R: uint8(rgba >> 24), G: uint8(rgba >> 16), B: uint8(rgba >> 8), A: uint8(rgba),
		}
	case model.TypeString:
		dst.SetString(v.Str)
		if v.Str == store.NoText {
			dst.SetZero()
		}
	case model.TypeList:
		items := store.Items(v.Obj)
		item := t.Item()
		dst.SetLen(0)
		dst.Grow(len(items))
		dst.SetLen(len(items))
		for i := range items {
			load(dst.Index(i), &item, &items[i])
		}
	default:
		dst.SetZero()
		if v.Obj != nil && reflect.TypeOf(v.Obj).AssignableTo(dst.Type()) {
			dst.Set(reflect.ValueOf(v.Obj))
		} else {
			return v.Obj == nil
		}
	}
	return true
}

// save gives an addressable Go value of a type as the data map holds it, or false if that would round an integer.
func save(src reflect.Value, t *store.Type) (v store.Value, exact bool) {
	switch t.Kind {
	case model.TypeInt:
		v.Num, exact = saveInt(src)
		return v, exact
	case model.TypeList:
		items := make([]store.Value, src.Len())
		item := t.Item()
		for i := range items {
			items[i], exact = save(src.Index(i), &item)
			if !exact {
				return v, false
			}
		}
		return store.Value{Obj: store.NewList(items)}, true
	}
	return saveOther(src, t), true
}

// saveOther is save for the types that hold no integer.
func saveOther(src reflect.Value, t *store.Type) store.Value {
	switch t.Kind {
	case model.TypeFloat:
		return store.Value{Num: src.Float()}
	case model.TypeEntity:
		return store.Value{Ent: src.Addr().Interface().(*Entity).id()}
	case model.TypeVector:
		vec := geom.Vec{X: src.Field(0).Float(), Y: src.Field(1).Float()}
		if src.NumField() == 3 {
			vec.Z = src.Field(2).Float()
		}
		return store.Value{Vec: vec}
	case model.TypeBool:
		return store.Value{Num: store.Bool(src.Bool())}
	case model.TypeDuration:
		return store.Value{Num: time.Duration(src.Int()).Seconds()}
	case model.TypeColor:
		c := src.Addr().Interface().(*color.NRGBA)
		return store.Value{Num: float64(uint32(c.R)<<24 | uint32(c.G)<<16 | uint32(c.B)<<8 | uint32(c.A))}
	case model.TypeString:
		return store.Value{Str: src.String()}
	}
	switch src.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Func, reflect.Interface, reflect.Chan:
		if src.IsNil() {
			return store.Value{}
		}
	}
	return store.Value{Obj: src.Interface()}
}

// codec converts values of one Go type, through a frame's scratch space so that it allocates nothing.
type codec[T any] struct {
	kind   store.Type
	layout layout
	slot   int
}

// scratch is a T that reflection can reach.
type scratch[T any] struct {
	value T
	whole reflect.Value
	// fields are those that are parameters, for a struct of them.
	fields []reflect.Value
	values [1]store.Value
}

func newCodec[T any](reg *Registry) codec[T] {
	t := reflect.TypeFor[T]()
	return codec[T]{typeOf(t), layoutOf(t), reg.takeSlot()}
}

func (c *codec[T]) scratch(f *frame.Frame) *scratch[T] {
	s := frame.Local[scratch[T]](f, c.slot)
	if !s.whole.IsValid() {
		s.whole = reflect.ValueOf(&s.value).Elem()
	}
	return s
}

// decodeAny is decode by reflection.
func (c *codec[T]) decodeAny(f *frame.Frame, v store.Value) (out T) {
	s := c.scratch(f)
	s.values[0] = v
	load(s.whole, &c.kind, &s.values[0])
	// Swapping leaves the scratch space zero, so that it keeps nothing alive.
	out, s.value = s.value, out
	s.values[0] = store.Value{}
	return out
}

// encodeAny is encode by reflection.
func (c *codec[T]) encodeAny(f *frame.Frame, value T) (v store.Value, exact bool) {
	var zero T
	s := c.scratch(f)
	s.value = value
	v, exact = save(s.whole, &c.kind)
	s.value = zero
	return v, exact
}
