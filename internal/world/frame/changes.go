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

// Changer is a Bundle that can read, change and write its numbers in one call, since none of them can warn.
type Changer interface {
	// Change takes a change for each of the agent's slots. It reports false, having written nothing, if it cannot
	// make them all. It keeps s as a Read and a Write would.
	Change(f *Frame, list []Change, s *Staged) bool
}

// Changes is changes to some of an agent's own numbers, of which the game keeps one or more.
type Changes struct {
	list []Change
	keys []*Key
	// read has the keys that are not given constants, and may be nil.
	read, write Bundle
	// changer is write, if that is a Changer.
	changer Changer
	bits    uint64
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
	c.changer, _ = c.write.(Changer)
	return c
}

// Staged is the numbers on their way from getters to setters.
type Staged struct {
	Values [MaxChanged]float64
	// Writing is the index of the one being written, or -1 while all are being read.
	Writing int
	before  marks
}

// Take gives the number that is to be written next.
func (s *Staged) Take(at int) float64 {
	s.Writing = at
	return s.Values[at]
}

// Apply reads all the numbers, and then writes them all. It reports false, having done nothing, if the plain path
// must do it.
func (c *Changes) Apply(f *Frame) (done bool) {
	if f.NoShortcuts || len(f.Supposed) > 0 || len(f.Signals) > 0 && !f.knownToGame(c.keys[0], f.Self) {
		return false
	}
	s := &f.staged
	s.Writing = -1
	s.before = f.marks()
	defer func() {
		if !done && (s.Writing < 0 || !f.LetPanic) {
			done = c.recovered(f, recover())
		}
	}()
	if c.changer == nil || !c.changer.Change(f, c.list, s) {
		values := s.Values[:len(c.list)]
		if c.read != nil {
			c.read.Read(f, f.Self, values)
		}
		if f.marks() != s.before || !c.change(values) {
			return false
		}
		c.markWritten(f)
		c.write.Write(f, f.Self, s)
		return true
	}
	c.markWritten(f)
	return true
}

func (c *Changes) markWritten(f *Frame) {
	f.Rows.Written[int(f.Self.Slot)*f.Rows.Width.Words] |= c.bits
}

// recovered ends an Apply that stopped early, and reports whether that is done.
func (c *Changes) recovered(f *Frame, cause any) bool {
	s := f.staged
	if s.Writing < 0 || cause == nil {
		// The plain path will meet a getter's panic or warning again, and report it.
		f.takeBack(s.before)
		return false
	}
	// A setter's panic loses only its own write.
	c.markWritten(f)
	failed := c.keys[s.Writing]
	f.Fault(PanicSite(failed.Pos, "setter for", failed.Name), cause)
	for i := s.Writing + 1; i < len(c.keys); i++ {
		f.WriteNumber(c.keys[i], f.Self, s.Values[i])
	}
	return true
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
