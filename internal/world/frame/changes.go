package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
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

// Changer is a Bundle that can change its numbers where they lie, and so reach each only once.
type Changer interface {
	// Change takes a change for each slot. It reports false, having done nothing, if it cannot make them all.
	Change(f *Frame, e store.Entity, list []Change) bool
}

// Changes is changes to some of an agent's own numbers, of which the game keeps one or more.
type Changes struct {
	list  []Change
	slots []Slot
	// read has the slots that are not given constants.
	read, write Bundle
	// inPlace is write, if that is a Changer.
	inPlace Changer
	bits    uint64
}

// NewChanges takes one change for each key, whose result fits it. Each key is Direct, or a bound number with a setter,
// and has a Bit below 64. It gives nil if none is bound.
func NewChanges(keys []*Key, list []Change) *Changes {
	first := slices.IndexFunc(keys, func(k *Key) bool { return k.Number != nil })
	if first < 0 || len(keys) > MaxChanged {
		return nil
	}
	c := &Changes{list: list}
	var read []Slot
	for i, k := range keys {
		c.slots = append(c.slots, Slot{k, i})
		c.bits |= 1 << k.Bit
		if !list[i].IsConstant {
			read = append(read, Slot{k, i})
		}
	}
	c.read, c.write = keys[first].Number.NewBundle(read), keys[first].Number.NewBundle(c.slots)
	c.inPlace, _ = c.write.(Changer)
	return c
}

// staging is the numbers on their way from getters to setters.
type staging struct {
	values [MaxChanged]float64
	// next is the slot being written, or -1 while all are being read.
	next int
}

// Apply reads all the numbers, and then writes them all. It reports false, having done nothing, if the plain path
// must do it.
func (c *Changes) Apply(f *Frame) bool {
	if f.NoShortcuts || len(f.Supposed) > 0 || !f.asksGame(c.slots[0].Key, f.Self) {
		return false
	}
	if c.inPlace != nil && c.inPlace.Change(f, f.Self, c.list) {
		c.markWritten(f)
		return true
	}
	s := &f.staged
	s.next = -1
	// A setter's panic loses only its own write.
	for c.applyUntilPanic(f); s.next >= 0 && s.next < len(c.slots); c.applyUntilPanic(f) {
		s.next++
	}
	return s.next >= 0
}

func (c *Changes) markWritten(f *Frame) {
	f.Rows.Written[int(f.Self.Slot)*f.Rows.Width.Words] |= c.bits
}

func (c *Changes) applyUntilPanic(f *Frame) {
	s := &f.staged
	before := f.marks()
	defer func() {
		switch {
		case s.next == len(c.slots):
		case s.next < 0:
			_ = recover()
			f.takeBack(before)
		case !f.LetPanic:
			if cause := recover(); cause != nil {
				k := c.slots[s.next].Key
				f.Fault(PanicSite(k.Pos, "setter for", k.Name), cause)
			}
		}
	}()
	values := s.values[:len(c.list)]
	if s.next < 0 {
		c.read.Read(f, f.Self, values)
		if f.marks() != before || !c.change(values) {
			return
		}
		c.markWritten(f)
		s.next = 0
	}
	c.write.Write(f, f.Self, values, &s.next)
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
