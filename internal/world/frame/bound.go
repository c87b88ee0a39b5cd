package frame

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/store"
)

// BoundNumber is a Key's Get and Set for a number, without their cost. Either may panic, and Set may be nil.
type BoundNumber struct {
	Get func(f *Frame, e store.Entity) float64
	Set func(f *Frame, e store.Entity, v float64)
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
	f.getterCalls++
	defer f.rescueKey(k, "getter for")
	return k.Number.Get(f, e)
}

// WriteNumber is Write for a key that holds a number.
func (f *Frame) WriteNumber(k *Key, e store.Entity, v float64) {
	switch {
	case k.Global || k.Aged || math.IsNaN(v):
	case k.Direct():
		f.Rows.MarkWritten(e.Slot, k.Bit, true)
		f.Rows.Nums[int(e.Slot)*f.Rows.Width.Nums+k.Column.At] = k.Fit(v)
		return
	case k.Number != nil && k.Number.Set != nil && f.asksGame(k, e):
		f.Rows.MarkWritten(e.Slot, k.Bit, true)
		f.setNumber(k, e, k.Fit(v))
		return
	}
	f.Write(k, e, store.Value{Num: v})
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

// ReadAhead gives the agent's numbers, under keys that are bound or Direct, before the plain path would ask for
// them. It reports false, and nothing else, if that goes wrong.
func (f *Frame) ReadAhead(keys []*Key, into []float64) (ok bool) {
	if len(f.Supposed) > 0 || !f.asksGame(f.Keys.Position, f.Self) {
		return false
	}
	defer f.doubt(f.marks(), &ok)
	self := f.Self
	for i, k := range keys {
		if number := k.Number; number != nil {
			into[i] = number.Get(f, self)
		} else {
			into[i] = f.Row[k.Column.At]
		}
	}
	return true
}

// WriteOwn is WriteNumber for several such keys, each of which has a setter if it is bound, and values that fit them.
func (f *Frame) WriteOwn(keys []*Key, values []float64) {
	for done := 0; done < len(keys); done++ {
		f.writeUntilPanic(keys, values, &done)
	}
}

func (f *Frame) writeUntilPanic(keys []*Key, values []float64, at *int) {
	defer func() {
		if *at == len(keys) || f.LetPanic {
			return
		}
		if cause := recover(); cause != nil {
			f.Fault(PanicSite(keys[*at].Pos, "setter for", keys[*at].Name), cause)
		}
	}()
	self := f.Self
	for ; *at < len(keys); *at++ {
		k := keys[*at]
		f.Rows.MarkWritten(self.Slot, k.Bit, true)
		if number := k.Number; number != nil {
			number.Set(f, self, values[*at])
		} else {
			f.Row[k.Column.At] = values[*at]
		}
	}
}

func (f *Frame) unguardedNumber(k *Key, e store.Entity) float64 {
	if k.Number != nil && f.asksGame(k, e) {
		return k.Number.Get(f, e)
	}
	return f.Read(k, e).Num
}

// marks is what a frame had counted before it called some getters ahead of time.
type marks struct{ warnings, faults, personal int }

func (f *Frame) marks() marks { return marks{len(f.Warnings), f.Faults, f.Personal} }

// doubt, when deferred, clears ok if a getter has panicked, warned, or asked who is reading. It hides all that,
// since the plain path will meet it again where it is due.
func (f *Frame) doubt(before marks, ok *bool) {
	if recover() != nil || f.marks() != before {
		f.Warnings = f.Warnings[:before.warnings]
		f.Faults = before.faults
		*ok = false
	}
}
