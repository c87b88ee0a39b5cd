package runtime

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// accessors is the getter of a float64, and its setter, which may be nil.
type accessors struct {
	get func(View, Entity) float64
	set func(View, Entity, float64)
}

// boundNumber wraps a getter, and a setter that may be nil.
func (h *handle[T]) boundNumber(get func(View, Entity) T, set func(View, Entity, T)) *frame.BoundNumber {
	var float accessors
	if plain, ok := any(get).(func(View, Entity) float64); ok {
		float = accessors{plain, any(set).(func(View, Entity, float64))}
	} else {
		float.get = func(v View, e Entity) float64 { return h.gotten(v.f, get(v, e)) }
		float.set = func(v View, e Entity, n float64) { set(v, e, h.fromNumber(v.f, n)) }
	}
	number := &frame.BoundNumber{
		Get:    func(f *frame.Frame, e store.Entity) float64 { return float.get(View{f}, entityOf(e)) },
		Source: float, NewBundle: newBundle[struct{}],
	}
	if set != nil {
		number.Set = func(f *frame.Frame, e store.Entity, n float64) { float.set(View{f}, entityOf(e), n) }
	}
	return number
}

// gotten is toNumber for what a getter gave.
func (h *handle[T]) gotten(f *frame.Frame, value T) float64 {
	n, exact := h.toNumber(f, value)
	if !exact {
		return refuseInexact(f, h.key(f).Pos, "getter for", h.Name).Num
	}
	return n
}

// reachField lets a number or a vector that BindField has bound skip its getter and setter, where the entity has an *A.
func reachField[A, T any](h *handle[T], field func(*A) *T) {
	if point := h.Point; point != nil {
		plain, _ := any(field).(func(*A) *Vector)
		h.Point = func(f *frame.Frame, e store.Entity) geom.Vec {
			switch owner, _ := f.Attached(e.Slot).(*A); {
			case owner == nil:
				return point(f, e)
			case plain != nil:
				return geom.Vec(*plain(owner))
			default:
				return h.toPoint(f, *field(owner))
			}
		}
	}
	number := h.Number
	if number == nil {
		return
	}
	get, set := number.Get, number.Set
	float, _ := any(field).(func(*A) *float64)
	number.Get = func(f *frame.Frame, e store.Entity) float64 {
		switch owner, _ := f.Attached(e.Slot).(*A); {
		case owner == nil:
			return get(f, e)
		case float != nil:
			return *float(owner)
		default:
			return h.gotten(f, *field(owner))
		}
	}
	number.Set = func(f *frame.Frame, e store.Entity, n float64) {
		switch owner, _ := f.Attached(e.Slot).(*A); {
		case owner == nil:
			set(f, e, n)
		case float != nil:
			*float(owner) = n
		default:
			*field(owner) = h.fromNumber(f, n)
		}
	}
	number.Source = field
	number.NewBundle = newBundle[A]
}
