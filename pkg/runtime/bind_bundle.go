package runtime

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// newBundle gives the quickest frame.Bundle for some slots. Each kind has loops of its own, since a choice inside
// the loop would cost more than the game's function.
func newBundle[A any](slots []frame.Slot) frame.Bundle {
	plain := plainBundle(slots)
	if all, ok := sourcesOf[func(*A) *float64](slots); ok {
		return &fieldBundle[A, float64]{all, plain}
	}
	if all, ok := sourcesOf[func(*A) *float32](slots); ok {
		return &fieldBundle[A, float32]{all, plain}
	}
	if all, ok := sourcesOf[accessors](slots); ok {
		return &accessorBundle{all}
	}
	return &plain
}

// source is the game's way to a slot's number.
type source[S any] struct {
	at    int
	reach S
}

// sourcesOf reports false unless every slot is bound through an S.
func sourcesOf[S any](slots []frame.Slot) (all []source[S], ok bool) {
	for _, slot := range slots {
		if slot.Key.Number == nil {
			return nil, false
		}
		reach, ok := slot.Key.Number.Source.(S)
		if !ok {
			return nil, false
		}
		all = append(all, source[S]{slot.At, reach})
	}
	return all, true
}

// plainBundle takes any slots, one by one.
type plainBundle []frame.Slot

func (b *plainBundle) Read(f *frame.Frame, e store.Entity, into []float64) {
	for _, slot := range *b {
		if number := slot.Key.Number; number != nil {
			into[slot.At] = number.Get(f, e)
		} else {
			into[slot.At] = f.Rows.Row(e.Slot)[slot.Key.Column.At]
		}
	}
}

func (b *plainBundle) Write(f *frame.Frame, e store.Entity, from []float64, next *int) {
	for ; *next < len(*b); *next++ {
		slot := (*b)[*next]
		if number := slot.Key.Number; number != nil {
			number.Set(f, e, from[slot.At])
		} else {
			f.Rows.Row(e.Slot)[slot.Key.Column.At] = from[slot.At]
		}
	}
}

// fieldBundle finds an entity's *A once for all its fields.
type fieldBundle[A any, N float64 | float32] struct {
	fields []source[func(*A) *N]
	// otherwise serves an entity that has no *A.
	otherwise plainBundle
}

func (b *fieldBundle[A, N]) Read(f *frame.Frame, e store.Entity, into []float64) {
	owner, _ := f.Attached(e.Slot).(*A)
	if owner == nil {
		b.otherwise.Read(f, e, into)
		return
	}
	for _, field := range b.fields {
		into[field.at] = float64(*field.reach(owner))
	}
}

func (b *fieldBundle[A, N]) Write(f *frame.Frame, e store.Entity, from []float64, next *int) {
	owner, _ := f.Attached(e.Slot).(*A)
	if owner == nil {
		b.otherwise.Write(f, e, from, next)
		return
	}
	for _, field := range b.fields[*next:] {
		*field.reach(owner) = N(from[field.at])
		*next++
	}
}

func (b *fieldBundle[A, N]) Change(f *frame.Frame, e store.Entity, list []frame.Change) (done bool) {
	owner, _ := f.Attached(e.Slot).(*A)
	if owner == nil {
		return false
	}
	// The slower way will meet the panic again, and report it.
	defer func() {
		if !done {
			_ = recover()
		}
	}()
	var places [frame.MaxChanged]*N
	var values [frame.MaxChanged]N
	for i := range list {
		places[i] = b.fields[i].reach(owner)
		value := list[i].Of(float64(*places[i]))
		if math.IsNaN(value) {
			return false
		}
		values[i] = N(value)
	}
	for i := range list {
		*places[i] = values[i]
	}
	return true
}

// accessorBundle calls the game's getters and setters with nothing in between.
type accessorBundle struct{ all []source[accessors] }

func (b *accessorBundle) Read(f *frame.Frame, e store.Entity, into []float64) {
	for _, one := range b.all {
		into[one.at] = one.reach.get(View{f}, entityOf(e))
	}
}

func (b *accessorBundle) Write(f *frame.Frame, e store.Entity, from []float64, next *int) {
	for _, one := range b.all[*next:] {
		one.reach.set(View{f}, entityOf(e), from[one.at])
		*next++
	}
}
