package runtime

import (
	"math"
	"unsafe"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Each way of binding numbers has loops of its own, which call nothing but the game's functions. A choice inside
// a loop would cost more than such a call.

// source is the game's way to a slot's number.
type source[S any] struct {
	at    int
	reach S
}

// accessors is a getter, and a setter that may be nil.
type accessors[N float64 | float32] struct {
	get func(View, Entity) N
	set func(View, Entity, N)
}

// accessorBundle is for BindKey and BindGlobal.
type accessorBundle[N float64 | float32] struct{ all []source[accessors[N]] }

func (a accessors[N]) addTo(to frame.Bundle, at int) frame.Bundle {
	b, ok := to.(*accessorBundle[N])
	if !ok {
		b = &accessorBundle[N]{}
	}
	b.all = append(b.all, source[accessors[N]]{at, a})
	return b
}

func (b *accessorBundle[N]) Read(f *frame.Frame, e store.Entity, into []float64) {
	for _, one := range b.all {
		into[one.at] = float64(one.reach.get(View{f}, entityOf(e)))
	}
}

func (b *accessorBundle[N]) Write(f *frame.Frame, e store.Entity, from *frame.Staged) {
	for _, one := range b.all {
		one.reach.set(View{f}, entityOf(e), N(from.Take(one.at)))
	}
}

// fields finds an entity's *A once for all of them.
type fields[A, S any] struct {
	all []source[S]
	// otherwise serves an entity that has no *A.
	otherwise accessorBundle[float64]
}

func (b *fields[A, S]) add(at int, reach S, otherwise accessors[float64]) {
	b.all = append(b.all, source[S]{at, reach})
	otherwise.addTo(&b.otherwise, at)
}

// floatBundle is for BindField of floats.
type floatBundle[A any, N float64 | float32] struct{ fields[A, func(*A) *N] }

func floatAdder[A any, N float64 | float32](field func(*A) *N, otherwise accessors[float64]) frame.Adder {
	return func(to frame.Bundle, at int) frame.Bundle {
		b, ok := to.(*floatBundle[A, N])
		if !ok {
			b = &floatBundle[A, N]{}
		}
		b.add(at, field, otherwise)
		return b
	}
}

func (b *floatBundle[A, N]) Read(f *frame.Frame, e store.Entity, into []float64) {
	owner, _ := f.Attached(e.Slot).(*A)
	if owner == nil {
		b.otherwise.Read(f, e, into)
		return
	}
	for _, field := range b.all {
		into[field.at] = float64(*field.reach(owner))
	}
}

// Write asks for each field anew, since the game may choose it by one that has just been written.
func (b *floatBundle[A, N]) Write(f *frame.Frame, e store.Entity, from *frame.Staged) {
	owner, _ := f.Attached(e.Slot).(*A)
	if owner == nil {
		b.otherwise.Write(f, e, from)
		return
	}
	for _, field := range b.all {
		n := N(from.Take(field.at))
		*field.reach(owner) = n
	}
}

func (b *floatBundle[A, N]) Change(f *frame.Frame, list []frame.Change, s *frame.Staged) bool {
	owner, _ := f.Attached(f.Self.Slot).(*A)
	if owner == nil {
		return false
	}
	// The first is read last, so that its place serves to write it.
	var first *N
	all := b.all[:len(list)]
	values := s.Values[:len(list)]
	for i := len(list) - 1; i >= 0; i-- {
		first = all[i].reach(owner)
		values[i] = list[i].Of(float64(*first))
		if math.IsNaN(values[i]) {
			return false
		}
	}
	*first = N(values[0])
	for i := 1; i < len(all); i++ {
		s.Writing = i
		*all[i].reach(owner) = N(values[i])
	}
	return true
}

// laidOut is a field of any layout.
type laidOut[A any] struct {
	layout layout
	place  func(*A) unsafe.Pointer
}

// layoutBundle is for BindField of integers and bools.
type layoutBundle[A any] struct{ fields[A, laidOut[A]] }

func layoutAdder[A any](field laidOut[A], otherwise accessors[float64]) frame.Adder {
	return func(to frame.Bundle, at int) frame.Bundle {
		b, ok := to.(*layoutBundle[A])
		if !ok {
			b = &layoutBundle[A]{}
		}
		b.add(at, field, otherwise)
		return b
	}
}

func (b *layoutBundle[A]) Read(f *frame.Frame, e store.Entity, into []float64) {
	owner, _ := f.Attached(e.Slot).(*A)
	for i, field := range b.all {
		ok := false
		if owner != nil {
			into[field.at], ok = field.reach.layout.number(field.reach.place(owner))
		}
		if !ok {
			into[field.at] = b.otherwise.all[i].reach.get(View{f}, entityOf(e))
		}
	}
}

func (b *layoutBundle[A]) Write(f *frame.Frame, e store.Entity, from *frame.Staged) {
	owner, _ := f.Attached(e.Slot).(*A)
	for i, field := range b.all {
		if n := from.Take(field.at); owner == nil || !field.reach.layout.putNumber(field.reach.place(owner), n) {
			b.otherwise.all[i].reach.set(View{f}, entityOf(e), n)
		}
	}
}
