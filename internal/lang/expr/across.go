package expr

import (
	"math"
	"slices"
	"sync"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Across compiles expressions to run over many values of one register at once, with the same bits as their closures
// give. An operator is a loop over the lanes; a part that does not read the register runs once a pass; and any other
// part, such as a count or a sum, is its closure, called for each lane.
//
// Callers wrap the work in a frame.Attempt.
type Across struct {
	reg    int
	varies map[*Expr]bool
	// slots numbers the parts that are hoisted.
	slots map[*Expr]int
	// Cost is that of the costliest part that runs for each lane. The caller may reset it.
	Cost Cost
	// Measured is true if an item's Dist2 is its distance from the agent.
	Measured bool
}

// Filler works out an expression for the live lanes, and may put anything in the others.
type Filler[T any] func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T)

// NewAcross starts on the expressions that share passes over a register.
func NewAcross(register *Expr) *Across {
	return &Across{reg: register.Reg, varies: map[*Expr]bool{}, slots: map[*Expr]int{}}
}

// Prepared builds what runs across some expressions at once, so that no tick allocates for it. If they are vast, as
// parameters can make them, it waits until they are first run.
func Prepared[T any](build func() T, from ...*Expr) func() T {
	const vast = 1000
	prepared := sync.OnceValue(build)
	if !slices.ContainsFunc(from, func(e *Expr) bool { return e.size > vast || e.IsBad() }) {
		prepared()
	}
	return prepared
}

func (a *Across) slotOf(e *Expr) int {
	slot, known := a.slots[e]
	if !known {
		slot = len(a.slots)
		a.slots[e] = slot
	}
	return slot
}

// Varies reports whether e is known to depend on the register. The game's code and setters' keys may do so unseen,
// which shows in Frame.Private once they have run.
func (a *Across) Varies(e *Expr) bool {
	if e.random || e.outermost == noRegister {
		return e.random
	}
	varies, known := a.varies[e]
	if !known {
		varies = a.isItem(e)
		for _, arg := range e.Args {
			varies = varies || a.Varies(arg)
		}
		a.varies[e] = varies
	}
	return varies
}

func (a *Across) isItem(e *Expr) bool { return e.Op == OpRegister && e.Reg == a.reg }

// class says where the values of one class are kept.
type class[T any] struct {
	closure func(*Expr) func(*frame.Frame) T
	field   func(*store.Value) *T
	cells   func(*store.Table) (cells []T, width int)
	none    T
}

var (
	nums = class[float64]{
		func(e *Expr) func(*frame.Frame) float64 { return e.Num },
		func(v *store.Value) *float64 { return &v.Num },
		func(t *store.Table) ([]float64, int) { return t.Nums, t.Width.Nums }, math.NaN(),
	}
	vecs = class[geom.Vec]{
		func(e *Expr) func(*frame.Frame) geom.Vec { return e.Vec },
		func(v *store.Value) *geom.Vec { return &v.Vec },
		func(t *store.Table) ([]geom.Vec, int) { return t.Vecs, t.Width.Vecs }, geom.Nil(),
	}
	ents = class[store.Entity]{
		func(e *Expr) func(*frame.Frame) store.Entity { return e.Ent },
		func(v *store.Value) *store.Entity { return &v.Ent },
		func(t *store.Table) ([]store.Entity, int) { return t.Ents, t.Width.Ents }, store.Entity{},
	}
	strs = class[string]{
		func(e *Expr) func(*frame.Frame) string { return e.Str },
		func(v *store.Value) *string { return &v.Str },
		func(t *store.Table) ([]string, int) { return t.Strs, t.Width.Strs }, store.NoText,
	}
)

// fill compiles what every class has: hoisted parts, keys, and closures.
func (c *class[T]) fill(a *Across, e *Expr) Filler[T] {
	switch {
	case !a.Varies(e):
		return c.hoisted(a, e)
	case e.Op == OpKey && e.Key.Direct():
		return c.cellsOf(a, e.Args[0], e.Key.Column.At)
	case e.Op == OpKey && e.Key.Fetched && a.isItem(e.Args[0]):
		cells := c.cellsOf(a, e.Args[0], e.Key.Column.At)
		return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) {
			l.Fetch(live)
			cells(l, live, out)
		}
	}
	a.Cost = max(a.Cost, e.Cost)
	return c.each(e)
}

// each leaves the other lanes as they are.
func (c *class[T]) each(e *Expr) Filler[T] {
	closure := c.closure(e)
	return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) {
		for ; live != 0; live = live.Rest() {
			i := live.First()
			l.Load(i)
			out[i] = closure(l.Frame)
		}
	}
}

// hoisted waits for a live lane, so that nothing runs which a test before it rules out.
func (c *class[T]) hoisted(a *Across, e *Expr) Filler[T] {
	shared := c.shared(a, e)
	each := c.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) {
		same, isShared := shared(l, live)
		if !isShared {
			each(l, live, out)
			return
		}
		for i := range out[:live.Span()] {
			out[i] = same
		}
	}
}

// shared gives the value that all lanes have, or false if they may differ after all, or none is live.
func (c *class[T]) shared(a *Across, e *Expr) func(*frame.Lanes, frame.Mask) (T, bool) {
	closure := c.closure(e)
	slot := a.slotOf(e)
	return func(l *frame.Lanes, live frame.Mask) (T, bool) {
		if live == 0 {
			return c.none, false
		}
		h, known := l.Hoisted(slot)
		value := c.field(&h.Value)
		if !known {
			before := l.Frame.Private()
			l.Load(live.First())
			*value = closure(l.Frame)
			h.Varies = l.Frame.Private() != before
		}
		return *value, !h.Varies
	}
}

// cellsOf reads one column of the rows of some entities.
func (c *class[T]) cellsOf(a *Across, owner *Expr, at int) Filler[T] {
	if a.isItem(owner) {
		// No member of a set is gone.
		return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) {
			cells, width := c.cells(&l.Frame.Rows)
			gather(out[:live.Span()], l.Items, cells[at:], width)
		}
	}
	fillOwners := a.entities(owner)
	return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) {
		owners := l.Ents.Take()
		fillOwners(l, live, owners)
		cells, width := c.cells(&l.Frame.Rows)
		for ; live != 0; live = live.Rest() {
			if i := live.First(); l.Frame.Has(owners[i]) {
				out[i] = cells[int(owners[i].Slot)*width+at]
			} else {
				out[i] = c.none
			}
		}
		l.Ents.Give(owners)
	}
}

func gather[T any](out []T, items []frame.Item, cells []T, width int) {
	items = items[:len(out)]
	for i := range out {
		out[i] = cells[int(items[i].Ent.Slot)*width]
	}
}

func (a *Across) entities(e *Expr) Filler[store.Entity] {
	if !a.isItem(e) {
		return ents.fill(a, e)
	}
	return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]store.Entity) {
		for i := range out[:live.Span()] {
			out[i] = l.Items[i].Ent
		}
	}
}

func (a *Across) points(e *Expr) Filler[geom.Vec] {
	switch {
	case a.isItem(e):
		return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]geom.Vec) {
			for i := range out[:live.Span()] {
				out[i] = l.Items[i].At
			}
		}
	case e.Op == OpPosition && a.Varies(e):
		cells, fillOwners := vecs.cellsOf(a, e.Args[0], store.PositionAt), a.entities(e.Args[0])
		return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]geom.Vec) {
			if l.Frame.Keys.Position.Get == nil {
				cells(l, live, out)
				return
			}
			owners := l.Ents.Take()
			fillOwners(l, live, owners)
			for ; live != 0; live = live.Rest() {
				out[live.First()] = l.Frame.Position(owners[live.First()])
			}
			l.Ents.Give(owners)
		}
	}
	return vecs.fill(a, e)
}
