package runtime

import (
	"math"
	"unsafe"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// bindNumber takes a getter, and a setter that may be nil.
func (h *handle[T]) bindNumber(get func(View, Entity) T, set func(View, Entity, T)) {
	float := h.asFloats(get, set)
	h.Number = &frame.BoundNumber{
		Get:   func(f *frame.Frame, e store.Entity) float64 { return float.get(View{f}, entityOf(e)) },
		AddTo: float.addTo,
	}
	if set != nil {
		h.Number.Set = func(f *frame.Frame, e store.Entity, n float64) { float.set(View{f}, entityOf(e), n) }
	}
	if h.layout == likeFloat32 {
		h.Number.AddTo = retypedAccessors[float32](get, set).addTo
	}
}

func retypedAccessors[N float64 | float32, T any](get func(View, Entity) T, set func(View, Entity, T)) accessors[N] {
	return accessors[N]{retyped[func(View, Entity) N](get), retyped[func(View, Entity, N)](set)}
}

// asFloats gives a getter and a setter of any number as those of a float64.
//
//go:noinline
func (h *handle[T]) asFloats(get func(View, Entity) T, set func(View, Entity, T)) accessors[float64] {
	if h.layout == likeFloat64 {
		return retypedAccessors[float64](get, set)
	}
	return accessors[float64]{func(v View, e Entity) float64 {
		value := get(v, e)
		if p := unsafe.Pointer(&value); h.layout == likeInt64 && isSmall(*(*int64)(p)) {
			return float64(*(*int64)(p))
		}
		n, exact := h.toNumber(v.f, value)
		if !exact {
			return refuseInexact(v.f, h.key(v.f).Pos, "getter for", h.Name).Num
		}
		return n
	}, func(v View, e Entity, n float64) {
		var value T
		if h.layout == likeInt64 && math.Abs(n) <= smallInts {
			*(*int64)(unsafe.Pointer(&value)) = int64(n)
		} else {
			value = h.fromNumber(v.f, n)
		}
		set(v, e, value)
	}}
}

// bindNumberField lets a number skip its getter and setter, where the entity has an *A.
//
//go:noinline
func bindNumberField[A any](field laidOut[A], otherwise accessors[float64]) *frame.BoundNumber {
	number := &frame.BoundNumber{
		Get: func(f *frame.Frame, e store.Entity) float64 {
			if owner, _ := f.Attached(e.Slot).(*A); owner != nil {
				if n, ok := field.layout.number(field.place(owner)); ok {
					return n
				}
			}
			return otherwise.get(View{f}, entityOf(e))
		},
		Set: func(f *frame.Frame, e store.Entity, n float64) {
			if owner, _ := f.Attached(e.Slot).(*A); owner == nil || !field.layout.putNumber(field.place(owner), n) {
				otherwise.set(View{f}, entityOf(e), n)
			}
		},
	}
	switch field.layout {
	case likeFloat64:
		number.AddTo = floatAdder(retyped[func(*A) *float64](field.place), otherwise)
	case likeFloat32:
		number.AddTo = floatAdder(retyped[func(*A) *float32](field.place), otherwise)
	default:
		number.AddTo = layoutAdder(field, otherwise)
	}
	return number
}
