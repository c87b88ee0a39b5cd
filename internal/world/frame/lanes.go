package frame

import (
	"math/bits"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

const (
	// Width is how many items are evaluated side by side: one for each bit of a Mask.
	Width = 64
	// FewLanes is the number of items below which it is quicker to take them one by one.
	FewLanes = 4
)

// Mask is some of the lanes.
type Mask uint64

// FirstLanes gives the first so many lanes.
func FirstLanes(count int) Mask { return 1<<count - 1 }

// Lane gives one lane if in is true, and else none.
func Lane(i int, in bool) Mask {
	var bit Mask
	if in {
		bit = 1
	}
	return bit << (i & (Width - 1))
}

// First gives the lowest lane of a mask that has any.
func (m Mask) First() int { return bits.TrailingZeros64(uint64(m)) & (Width - 1) }

// Rest gives all but the lowest lane.
func (m Mask) Rest() Mask { return m & (m - 1) }

// Span gives how many lanes there are up to the highest.
func (m Mask) Span() int { return min(bits.Len64(uint64(m)), Width) }

// Count gives the number of lanes.
func (m Mask) Count() int { return bits.OnesCount64(uint64(m)) }

// Lanes is one pass over a set's members, up to Width at a time, with its scratch space.
type Lanes struct {
	Frame *Frame
	// Items are those in the lanes.
	Items []Item
	// Region is what expressions that run on intervals see.
	Region Region

	Nums Columns[float64]
	Vecs Columns[geom.Vec]
	Ents Columns[store.Entity]
	Strs Columns[string]

	reg     int
	hoisted []Hoisted
	// pass tells what this pass has hoisted from what earlier ones left.
	pass uint64
	// inner is for a pass that begins during this one.
	inner *Lanes
}

// Hoisted is the value of a part of an expression that does not read the item.
type Hoisted struct {
	Value store.Value
	// Varies is true if it turned out to depend on the item after all.
	Varies bool

	pass uint64
}

// Columns lends out a value for each lane.
type Columns[T any] struct{ free []*[Width]T }

// Take gives a column, which holds anything.
func (c *Columns[T]) Take() *[Width]T {
	last := len(c.free) - 1
	if last < 0 {
		return new([Width]T)
	}
	column := c.free[last]
	c.free = c.free[:last]
	return column
}

// Give returns what Take gave.
func (c *Columns[T]) Give(column *[Width]T) { c.free = append(c.free, column) }

// BeginLanes starts a pass over items that expressions see in a register. Nothing may be written before its End.
func (f *Frame) BeginLanes(reg int) *Lanes {
	if f.lanes == nil {
		f.lanes = &Lanes{}
	}
	l := f.lanes
	if l.inner == nil {
		l.inner = &Lanes{}
	}
	f.lanes = l.inner
	l.Frame = f
	l.reg = reg
	l.pass++
	return l
}

// Try puts the first of some items in the lanes, and works on them in an Attempt that costs so many steps for each.
// It reports whether that work counts.
func (l *Lanes) Try(items []Item, steps int, work func(live Mask)) bool {
	f := l.Frame
	l.Items = items[:min(len(items), Width)]
	if !f.Charge(int64(len(l.Items)) * int64(steps)) {
		return false
	}
	attempt := f.Attempt()
	work(FirstLanes(len(l.Items)))
	return !f.Spoiled(attempt) && f.Charge(0)
}

// Forget drops what has been hoisted.
func (l *Lanes) Forget() { l.pass++ }

// Aim puts an entity in the register.
func (l *Lanes) Aim(e store.Entity) { l.Frame.Regs[l.reg].Ent = e }

// End gives the scratch space back.
func (l *Lanes) End() { l.Frame.lanes = l }

// Load puts a lane's item in the register.
func (l *Lanes) Load(i int) { l.Frame.Load(l.reg, &l.Items[i]) }

// Hoisted gives the place of a numbered part, which the caller must fill unless it is known.
func (l *Lanes) Hoisted(slot int) (h *Hoisted, known bool) {
	for len(l.hoisted) <= slot {
		l.hoisted = append(l.hoisted, Hoisted{})
	}
	h = &l.hoisted[slot]
	known = h.pass == l.pass
	h.pass = l.pass
	return h, known
}
