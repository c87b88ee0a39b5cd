package frame

import "github.com/uai-runtime/uai/internal/world/store"

// sharing keeps results that cannot change within one think or one query.
type sharing struct {
	memos []memo
	// epoch is 0 while the world may change; else it names the think that the memos belong to.
	epoch, epochs uint64
	// private counts reads of things that differ between candidates.
	private int

	// Copier is the world's.
	Copier   *Copier
	fetching fetching
	staged   staging
	// Personal counts the times that the game's code has asked what depends on who is thinking.
	Personal int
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

// SharedValue computes a value once between Freeze and Thaw, unless it depends on the candidate. The slot is
// below Size.Memos.
func (f *Frame) SharedValue(slot int, compute func(*Frame) store.Value) store.Value {
	m := &f.memos[slot]
	if f.epoch != 0 && m.epoch == f.epoch {
		return m.value
	}
	before := f.private + f.Faults
	v := compute(f)
	if f.epoch != 0 && f.private+f.Faults == before {
		m.epoch = f.epoch
		m.value = v
	}
	return v
}

// SharedItems is SharedValue for a set.
func (f *Frame) SharedItems(slot int, compute func(*Frame) []Item) []Item {
	m := &f.memos[slot]
	if f.epoch != 0 && m.epoch == f.epoch {
		return m.items
	}
	before := f.private + f.Faults
	items := compute(f)
	if f.epoch != 0 && f.private+f.Faults == before {
		m.epoch = f.epoch
		m.items = append(m.items[:0], items...)
	}
	return items
}
