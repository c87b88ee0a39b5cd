package frame

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
)

// sharing keeps results that cannot change within one think or one query.
type sharing struct {
	memos []memo
	// sharedItems holds the items of all this think's memos.
	sharedItems []Item
	// epoch is 0 while the world may change; else it names the think that the memos belong to.
	epoch, epochs uint64
	// private counts reads of things that differ between candidates.
	private int

	// Copier is the world's.
	Copier   *Copier
	fetching fetching
	staged   Staged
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
	f.sharedItems = f.sharedItems[:0]
	return true
}

// Thaw ends what Freeze started.
func (f *Frame) Thaw(outermost bool) {
	if outermost {
		f.epoch = 0
	}
}

// Frozen names the present stretch between Freeze and Thaw, or gives 0.
func (f *Frame) Frozen() uint64 { return f.epoch }

// Unshare says that what is being computed depends on the candidate.
func (f *Frame) Unshare() { f.private++ }

// Recall gives the place of a shared result, and reports whether it has been kept since Freeze. The slot is below
// Size.Memos.
func (f *Frame) Recall(slot int) (kept *store.Value, known bool) {
	m := &f.memos[slot]
	return &m.value, f.epoch != 0 && m.epoch == f.epoch
}

// Unshared changes whenever something is computed that must not be shared.
func (f *Frame) Unshared() int { return f.private + f.Faults }

// Keeps reports whether a result can be shared, given Unshared before it was computed. If so the caller must store it.
func (f *Frame) Keeps(slot, before int) bool {
	if f.epoch == 0 || f.Unshared() != before {
		return false
	}
	f.memos[slot].epoch = f.epoch
	return true
}

// SharedItems makes a set once between Freeze and Thaw, unless it depends on the candidate.
func (f *Frame) SharedItems(slot int, compute func(*Frame) []Item) []Item {
	m := &f.memos[slot]
	if _, known := f.Recall(slot); known {
		return m.items
	}
	before := f.Unshared()
	items := compute(f)
	if f.Keeps(slot, before) {
		from := len(f.sharedItems)
		f.sharedItems = append(f.sharedItems, items...)
		m.items = slices.Clip(f.sharedItems[from:])
	}
	return items
}
