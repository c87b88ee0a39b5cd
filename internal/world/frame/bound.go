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
	// NewBundle gives a bundle that knows such a Source. InStruct is true if that finds a struct once for many fields.
	NewBundle func([]Slot) Bundle
	InStruct bool
}

// Slot is a key that is a bound number or Direct, and the index of its value among others.
type Slot struct {
	Key *Key
	At  int
}

// Bundle reads or writes several numbers of an entity that the game knows, in order. Either may panic.
type Bundle interface {
	Read(f *Frame, e store.Entity, into []float64)
	// Write starts at the slot that next gives, and keeps next at the one that it is writing.
	Write(f *Frame, e store.Entity, from []float64, next *int)
}

// NewBundle gives nil unless one of the keys is bound.
func NewBundle(slots []Slot) Bundle {
	var best *BoundNumber
	for _, slot := range slots {
		if number := slot.Key.Number; number != nil && (best == nil || number.InStruct && !best.InStruct) {
			best = number
		}
	}
	if best == nil {
		return nil
	}
	return best.NewBundle(slots)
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

// MaxStaged is the most numbers that ReadAhead gives.
const MaxStaged = 16

// staging is the numbers on their way from getters to setters.
type staging struct {
	values [MaxStaged]float64
	next   int
}

// ReadAhead gives a bundle of the agent's numbers, or with a nil bundle only room for them, before the plain path would
// ask. It reports false, and nothing else, if that goes wrong.
func (f *Frame) ReadAhead(bundle Bundle) (values *[MaxStaged]float64, ok bool) {
	if len(f.Supposed) > 0 || !f.asksGame(f.Keys.Position, f.Self) {
		return nil, false
	}
	defer f.doubt(f.marks(), &ok)
	if bundle != nil {
		bundle.Read(f, f.Self, f.staged.values[:])
	}
	return &f.staged.values, true
}

// WriteBack writes the values that ReadAhead gave, which must fit the bundle's slots. It marks none as written.
func (f *Frame) WriteBack(bundle Bundle, slots []Slot) {
	for f.staged.next = 0; f.staged.next < len(slots); f.staged.next++ {
		f.writeUntilPanic(bundle, slots)
	}
}

func (f *Frame) writeUntilPanic(bundle Bundle, slots []Slot) {
	defer func() {
		if f.staged.next == len(slots) || f.LetPanic {
			return
		}
		if cause := recover(); cause != nil {
			k := slots[f.staged.next].Key
			f.Fault(PanicSite(k.Pos, "setter for", k.Name), cause)
		}
	}()
	bundle.Write(f, f.Self, f.staged.values[:], &f.staged.next)
}

// AllAreWhereFiled reports whether each entity's bound position, for whoever asks, is the one that the index has.
func (f *Frame) AllAreWhereFiled() (ok bool) {
	defer f.doubt(f.marks(), &ok)
	for slot, gen := range f.Gens {
		e := store.Entity{Slot: int32(slot), Gen: gen}
		if gen%2 == 0 {
			continue
		}
		at, filed := f.Position(e), f.Index.At(e.Slot)
		if at != filed && (!at.IsNil() || !filed.IsNil()) {
			return false
		}
	}
	return true
}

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
