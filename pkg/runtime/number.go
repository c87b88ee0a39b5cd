package runtime

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Most keys are numbers of a few Go types, which need neither reflection nor a value of any class.

// toNumber is encode for a number.
func (c *codec[T]) toNumber(f *frame.Frame, value T) (n float64, exact bool) {
	switch plain := any(&value).(type) {
	case *float64:
		return *plain, true
	case *float32:
		return float64(*plain), true
	case *bool:
		return store.Bool(*plain), true
	case *int32:
		return float64(*plain), true
	case *int:
		if *plain == int(int32(*plain)) {
			return float64(*plain), true
		}
	}
	v, exact := c.encode(f, value)
	return v.Num, exact
}

// fromNumber is decode for a number.
func (c *codec[T]) fromNumber(f *frame.Frame, n float64) (out T) {
	switch plain := any(&out).(type) {
	case *float64:
		*plain = n
		return out
	case *float32:
		*plain = float32(n)
		return out
	case *bool:
		*plain = n > 0
		return out
	case *int32:
		if math.Abs(n) <= math.MaxInt32 {
			*plain = int32(n)
			return out
		}
	case *int:
		if math.Abs(n) <= math.MaxInt32 {
			*plain = int(n)
			return out
		}
	}
	return c.decode(f, store.Value{Num: n})
}

// boundNumber wraps a getter, and a setter that may be nil.
func (h *handle[T]) boundNumber(get func(View, Entity) T, set func(View, Entity, T)) *frame.BoundNumber {
	if get, ok := any(get).(func(View, Entity) float64); ok {
		return boundFloat(get, any(set).(func(View, Entity, float64)))
	}
	number := &frame.BoundNumber{Get: func(f *frame.Frame, e store.Entity) float64 {
		n, exact := h.toNumber(f, get(View{f}, entityOf(e)))
		if !exact {
			return refuseInexact(f, h.key(f).Pos, "getter for", h.Name).Num
		}
		return n
	}}
	if set != nil {
		number.Set = func(f *frame.Frame, e store.Entity, n float64) { set(View{f}, entityOf(e), h.fromNumber(f, n)) }
	}
	return number
}

// boundFloat is boundNumber with nothing to convert.
func boundFloat(get func(View, Entity) float64, set func(View, Entity, float64)) *frame.BoundNumber {
	number := &frame.BoundNumber{
		Get: func(f *frame.Frame, e store.Entity) float64 { return get(View{f}, entityOf(e)) },
	}
	if set != nil {
		number.Set = func(f *frame.Frame, e store.Entity, n float64) { set(View{f}, entityOf(e), n) }
	}
	return number
}

// reachField lets a float that BindField has bound skip its getter and setter, where the entity has an *A.
func reachField[A any](number *frame.BoundNumber, field func(*A) *float64) {
	get, set := number.Get, number.Set
	number.Get = func(f *frame.Frame, e store.Entity) float64 {
		if owner, _ := f.Attached(e.Slot).(*A); owner != nil {
			return *field(owner)
		}
		return get(f, e)
	}
	number.Set = func(f *frame.Frame, e store.Entity, n float64) {
		if owner, _ := f.Attached(e.Slot).(*A); owner != nil {
			*field(owner) = n
		} else {
			set(f, e, n)
		}
	}
}
