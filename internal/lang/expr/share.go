package expr

import "github.com/uai-runtime/uai/internal/world/store"

// sharing keeps results that cannot change within one think or one query.
type sharing struct {
	memos []memo
	// epoch is 0 while the world may change; else it names the think that the memos belong to.
	epoch, epochs uint64
	// private counts reads of things that differ between candidates.
	private int
}

type memo struct {
	epoch uint64
	value store.Value
	items []Item
}

// Freeze starts a stretch in which nothing writes the world. Pass its result to Thaw.
func (f *Frame) Freeze() (outermost bool) {
	if f.epoch != 0 || f.NoShortcuts {
		return false
	}
	f.epochs++
	f.epoch = f.epochs
	return true
}

// Thaw ends what Freeze started.
func (f *Frame) Thaw(outermost bool) {
	if outermost {
		f.epoch = 0
	}
}

// Unshare says that what is being computed depends on the candidate.
func (f *Frame) Unshare() { f.private++ }

// Share makes a costly expression that reads no target run once a think, however many places have it.
func (c *Checker) Share(inner *Expr) *Expr {
	if inner.outermost != noRegister || inner.random || inner.IsBad() || inner.IsConst() {
		return inner
	}
	slot, known := c.memoSlots[inner.hash]
	if !known {
		slot = c.Size.Memos
		c.memoSlots[inner.hash] = slot
		c.Size.Memos++
	}
	e := *inner
	if inner.Type.Kind == SetKind {
		e.Items = func(f *Frame) []Item { return f.sharedItems(&f.memos[slot], inner) }
		return &e
	}
	return e.WithValue(func(f *Frame) store.Value { return f.sharedValue(&f.memos[slot], inner) })
}

func (f *Frame) sharedValue(m *memo, e *Expr) store.Value {
	if f.epoch != 0 && m.epoch == f.epoch {
		return m.value
	}
	before := f.private + f.Faults
	v := e.Value(f)
	if f.epoch != 0 && f.private+f.Faults == before {
		m.epoch = f.epoch
		m.value = v
	}
	return v
}

func (f *Frame) sharedItems(m *memo, e *Expr) []Item {
	if f.epoch != 0 && m.epoch == f.epoch {
		return m.items
	}
	before := f.private + f.Faults
	items := e.Items(f)
	if f.epoch != 0 && f.private+f.Faults == before {
		m.epoch = f.epoch
		m.items = append(m.items[:0], items...)
	}
	return items
}
