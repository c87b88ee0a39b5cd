package frame

import (
	"math"
	"slices"
)

// MaxChanged is the most slots that Changes may have.
const MaxChanged = 16

// Change is `value = min(max(value + Add, Low), High)`, or if it IsConstant `value = Low`.
type Change struct {
	Add, Low, High float64
	IsConstant     bool
}

// Of gives the changed value.
func (c *Change) Of(v float64) float64 {
	v += c.Add
	switch {
	case c.IsConstant || v < c.Low:
		return c.Low
	case v > c.High:
		return c.High
	}
	return v
}

// Changes is changes to some of an agent's own numbers, of which the game keeps one or more.
type Changes struct {
	list []Change
	keys []*Key
	// read has the keys that are not given constants, and may be nil.
	read, write Bundle
	bits        uint64
}

// NewChanges takes one change for each key, whose result fits it. Each key is Direct, or a bound number with a setter,
// and has a Bit below 64. It gives nil if none is bound.
func NewChanges(keys []*Key, list []Change) *Changes {
	if len(keys) > MaxChanged || !slices.ContainsFunc(keys, func(k *Key) bool { return k.Number != nil }) {
		return nil
	}
	c := &Changes{list: list, keys: keys}
	var read, write []Slot
	for i, k := range keys {
		write = append(write, Slot{k, i})
		c.bits |= 1 << k.Bit
		if !list[i].IsConstant {
			read = append(read, Slot{k, i})
		}
	}
	c.read, c.write = newBundle(read, false), newBundle(write, true)
	return c
}

// Staged is the numbers on their way from getters to setters.
type Staged struct {
	values [MaxChanged]float64
	// writing is the index of the one being written, or -1 while all are being read.
	writing int
}

// Take gives the number that is to be written next.
func (s *Staged) Take(at int) float64 {
	s.writing = at
	return s.values[at]
}

// Apply reads all the numbers, and then writes them all. It reports false, having done nothing, if the plain path
// must do it.
func (c *Changes) Apply(f *Frame) (done bool) {
	if f.NoShortcuts || len(f.Supposed) > 0 || !f.AsksGame(c.keys[0], f.Self) {
		return false
	}
	s := &f.staged
	s.writing = -1
	before := f.marks()
	defer func() {
		switch {
		case done:
		case s.writing < 0:
			// The plain path will meet a getter's panic again, and report it.
			_ = recover()
			f.takeBack(before)
		case !f.LetPanic:
			c.writeRest(f, recover())
			done = true
		}
	}()
	values := s.values[:len(c.list)]
	if c.read != nil {
		c.read.Read(f, f.Self, values)
	}
	if f.marks() != before || !c.change(values) {
		return false
	}
	f.Rows.Written[int(f.Self.Slot)*f.Rows.Width.Words] |= c.bits
	c.write.Write(f, f.Self, s)
	return true
}

// writeRest follows a setter's panic, which loses only its own write. With no cause, the goroutine is exiting.
func (c *Changes) writeRest(f *Frame, cause any) {
	if cause == nil {
		return
	}
	s := f.staged
	failed := c.keys[s.writing]
	f.Fault(PanicSite(failed.Pos, "setter for", failed.Name), cause)
	for i := s.writing + 1; i < len(c.keys); i++ {
		f.WriteNumber(c.keys[i], f.Self, s.values[i])
	}
}

// change reports false if a result is nil.
func (c *Changes) change(values []float64) bool {
	list := c.list[:len(values)]
	for i, v := range values {
		v = list[i].Of(v)
		if math.IsNaN(v) {
			return false
		}
		values[i] = v
	}
	return true
}
