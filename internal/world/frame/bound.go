package frame

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// BoundNumber is a Key's Get and Set for a number, without their cost. Either may panic, and Set may be nil.
type BoundNumber struct {
	Get func(f *Frame, e store.Entity) float64
	Set func(f *Frame, e store.Entity, v float64)
	// Source is the game's own functions, for a Bundle to call with nothing in between. It may be nil.
	Source any
	// NewBundle gives a bundle for any slots, which is quickest if all have such a Source.
	NewBundle func([]Slot) Bundle
}

// Slot is a key that is a bound number or Direct, and the index of its value among others.
type Slot struct {
	Key *Key
	At  int
}

// Bundle reads or writes several numbers of an entity that the game knows, in order. Either may panic.
type Bundle interface {
	Read(f *Frame, e store.Entity, into []float64)
	// Write starts at the slot that next gives, and moves next on past each that it has written.
	Write(f *Frame, e store.Entity, from []float64, next *int)
}

// NewBundle gives nil unless one of the keys is bound.
func NewBundle(slots []Slot) Bundle {
	for _, slot := range slots {
		if number := slot.Key.Number; number != nil {
			return number.NewBundle(slots)
		}
	}
	return nil
}

// asksGame is knownToGame, with its common case short enough to be inlined.
func (w *World) asksGame(k *Key, e store.Entity) bool {
	return len(w.Supposed)|len(w.Signals) == 0 || w.knownToGame(k, e)
}

// ReadNumber is Read for a key that holds a number.
func (f *Frame) ReadNumber(k *Key, e store.Entity) float64 {
	switch {
	case k.Direct() && !k.Global:
		return f.Rows.Nums[int(e.Slot)*f.Rows.Width.Nums+k.Column.At]
	case k.Number != nil && f.Interceptor == nil && f.asksGame(k, e):
		return f.getNumber(k, e)
	}
	return f.Read(k, e).Num
}

func (f *Frame) getNumber(k *Key, e store.Entity) (v float64) {
	v = math.NaN()
	defer f.rescueKey(k, "getter for")
	return k.Number.Get(f, e)
}

// WriteNumber is Write for a key that holds a number.
func (f *Frame) WriteNumber(k *Key, e store.Entity, v float64) {
	switch {
	case k.Global || k.Aged || math.IsNaN(v):
	case k.Direct():
		f.PutNumber(k, e, v)
		return
	case k.Number != nil && k.Number.Set != nil && f.asksGame(k, e):
		f.Rows.MarkWritten(e.Slot, k.Bit, true)
		f.setNumber(k, e, k.Fit(v))
		return
	}
	f.Write(k, e, store.Value{Num: v})
}

// PutNumber is WriteNumber for a key that IsPlainNumber, and a value that is not nil.
func (f *Frame) PutNumber(k *Key, e store.Entity, v float64) {
	rows := &f.Rows
	rows.Written[int(e.Slot)*rows.Width.Words+k.Bit>>6] |= 1 << (k.Bit & 63)
	rows.Nums[int(e.Slot)*rows.Width.Nums+k.Column.At] = k.Fit(v)
}

// getPoint is Get for a bound vector.
func (f *Frame) getPoint(k *Key, e store.Entity) (at geom.Vec) {
	at = geom.Nil()
	defer f.rescueKey(k, "getter for")
	return k.Point(f, e)
}

func (f *Frame) setNumber(k *Key, e store.Entity, v float64) {
	defer f.rescueKey(k, "setter for")
	k.Number.Set(f, e, v)
}

// rescueKey is Rescue for a key's getter or setter, which it reports at the key's declaration.
func (f *Frame) rescueKey(k *Key, what string) {
	if f.LetPanic {
		return
	}
	if cause := recover(); cause != nil {
		f.Fault(PanicSite(k.Pos, what, k.Name), cause)
	}
}

// IndexIsStale reports whether the game may have moved an entity since the index was told where it is.
func (f *Frame) IndexIsStale() bool {
	return f.Keys.Position.Get != nil && (!f.Filed || f.Interceptor != nil)
}

// NextMoved gives the first entity from a slot on whose bound position, for whoever asks, is not the one that the
// index has. Its slot is len(Gens) if there is none. It reports false, and nothing else, if it cannot tell.
func (f *Frame) NextMoved(from int) (slot int, at geom.Vec, ok bool) {
	if f.Keys.Position.Point == nil || !f.takesCopies() {
		return 0, at, false
	}
	defer f.doubt(f.marks(), &ok)
	slot, at = f.nextMoved(from)
	return slot, at, true
}

// nextMoved is apart from the deferred call, which would keep its results out of registers.
func (f *Frame) nextMoved(from int) (int, geom.Vec) {
	k := f.Keys.Position
	for i, gen := range f.Gens[from:] {
		var at geom.Vec
		e := store.Entity{Slot: int32(from + i), Gen: gen}
		switch {
		case gen%2 == 0:
			continue
		case f.asksGame(k, e):
			at = k.Point(f, e)
		default:
			at = f.Position(e)
		}
		if filed := f.Index.At(e.Slot); !sameBits(at.X, filed.X) || !sameBits(at.Y, filed.Y) ||
			!sameBits(at.Z, filed.Z) {
			return from + i, at
		}
	}
	return len(f.Gens), geom.Vec{}
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// marks is what a frame had counted before it called some getters ahead of time.
type marks struct{ warnings, faults, personal int }

func (f *Frame) marks() marks { return marks{len(f.Warnings), f.Faults, f.Personal} }

// doubt, when deferred, clears ok if a getter has panicked, warned, or asked who is reading. It hides all that,
// since the plain path will meet it again where it is due.
func (f *Frame) doubt(before marks, ok *bool) {
	if !*ok && recover() != nil || f.marks() != before {
		f.takeBack(before)
		*ok = false
	}
}

func (f *Frame) takeBack(to marks) {
	f.Warnings = f.Warnings[:to.warnings]
	f.Faults = to.faults
}
