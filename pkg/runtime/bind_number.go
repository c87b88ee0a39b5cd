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
		h.Point = func(f *frame.Frame, e store.Entity) geom.Vec {
			if owner, _ := f.Attached(e.Slot).(*A); owner != nil {
				return h.toPoint(f, *field(owner))
			}
			return point(f, e)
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
	number.Source, number.InStruct = field, true
	number.NewBundle = newBundle[A]
}

// bundle is a frame.Bundle that finds an entity's *A once for all its fields.
type bundle[A any] struct{ members []member[A] }

// member is one number of a bundle, with the ways to reach it. The first that is not nil is the quickest.
type member[A any] struct {
	at      int
	float64 func(*A) *float64
	float32 func(*A) *float32
	accessors
	key *frame.Key
}

func newBundle[A any](slots []frame.Slot) frame.Bundle {
	b := &bundle[A]{}
	for _, slot := range slots {
		m := member[A]{at: slot.At, key: slot.Key}
		if number := slot.Key.Number; number != nil {
			m.float64, _ = number.Source.(func(*A) *float64)
			m.float32, _ = number.Source.(func(*A) *float32)
			m.accessors, _ = number.Source.(accessors)
		}
		b.members = append(b.members, m)
	}
	return b
}

func (b *bundle[A]) Read(f *frame.Frame, e store.Entity, into []float64) {
	owner, _ := f.Attached(e.Slot).(*A)
	for i := range b.members {
		switch m := &b.members[i]; {
		case m.float64 != nil && owner != nil:
			into[m.at] = *m.float64(owner)
		case m.get != nil:
			into[m.at] = m.get(View{f}, entityOf(e))
		case m.float32 != nil && owner != nil:
			into[m.at] = float64(*m.float32(owner))
		case m.key.Number != nil:
			into[m.at] = m.key.Number.Get(f, e)
		default:
			into[m.at] = f.Rows.Row(e.Slot)[m.key.Column.At]
		}
	}
}

func (b *bundle[A]) Write(f *frame.Frame, e store.Entity, from []float64, next *int) {
	owner, _ := f.Attached(e.Slot).(*A)
	for i := *next; i < len(b.members); i++ {
		*next = i
		switch m := &b.members[i]; {
		case m.float64 != nil && owner != nil:
			*m.float64(owner) = from[m.at]
		case m.set != nil:
			m.set(View{f}, entityOf(e), from[m.at])
		case m.float32 != nil && owner != nil:
			*m.float32(owner) = float32(from[m.at])
		case m.key.Number != nil:
			m.key.Number.Set(f, e, from[m.at])
		default:
			f.Rows.Row(e.Slot)[m.key.Column.At] = from[m.at]
		}
	}
	*next = len(b.members)
}
