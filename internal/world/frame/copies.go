package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
)

// Nothing changes while an agent thinks, so a bound number can be read once into a cell of its own. A think that
// was compiled to read those cells then takes every shortcut that uai's own keys do.

// AddCopy gives a bound number the keys that read its copy. The game need not keep to a key's limits, so they have
// none.
func (s *Section) AddCopy(k *Key) {
	own := *k
	own.Get, own.Set = nil, nil
	own.Number = nil
	own.Min, own.Max = math.Inf(-1), math.Inf(1)
	own.Column = s.Width.Add(store.Num)
	others := own
	others.Fetched = true
	k.Copy, k.OthersCopy = &own, &others
}

// copyList is some bound numbers that are copied together: an entity's, and the globals.
type copyList struct {
	keys            []*Key
	entity, globals Bundle
}

func newCopyList(keys []*Key) (l copyList) {
	var entity, globals []Slot
	for _, k := range keys {
		if k.Global {
			globals = append(globals, Slot{k, k.Copy.Column.At})
		} else {
			entity = append(entity, Slot{k, k.Copy.Column.At})
			l.keys = append(l.keys, k)
		}
	}
	l.entity, l.globals = newBundle(entity, false), newBundle(globals, false)
	return l
}

// Reads is the bound numbers that one AI's thinks may read.
type Reads struct {
	// Own are read of the agent, or are globals. Others are read of any entity.
	Own, Others []*Key
	// private is those of Own that have no shared copies.
	own, private, others copyList
	// ownCells are where the agent's copies lie.
	ownCells []int
}

// Note adds a key.
func (r *Reads) Note(k *Key, ofOthers bool) {
	list := &r.Own
	if ofOthers {
		list = &r.Others
	}
	if !slices.Contains(*list, k) {
		*list = append(*list, k)
	}
}

// Shares reports whether the thinks read more than their agent's own numbers.
func (r *Reads) Shares() bool { return len(r.Others) > 0 || r.own.globals != nil }

// Shared is the bound numbers whose copies serve more than one agent.
type Shared struct{ copyList }

// ShareReads finishes the reads of all a program's AIs. It gives nil if they share nothing.
func ShareReads(all []*Reads) *Shared {
	var shared []*Key
	for _, r := range all {
		for _, k := range slices.Concat(r.Own, r.Others) {
			if (k.Global || slices.Contains(r.Others, k)) && !slices.Contains(shared, k) {
				shared = append(shared, k)
			}
		}
	}
	isShared := func(k *Key) bool { return slices.Contains(shared, k) }
	for _, r := range all {
		r.own, r.others = newCopyList(r.Own), newCopyList(r.Others)
		r.private = newCopyList(slices.DeleteFunc(slices.Clone(r.Own), isShared))
		for _, k := range r.own.keys {
			r.ownCells = append(r.ownCells, k.Copy.Column.At)
		}
	}
	if shared == nil {
		return nil
	}
	return &Shared{newCopyList(shared)}
}

// Copier knows which of a world's copies are fresh. Where many agents think together, every entity's are made first.
// Any other think fetches those of each entity that it looks at, so that a few thinks never pay for all.
type Copier struct {
	allAreMade, parallel bool
	// fetched holds, for each slot, the think that last fetched it.
	fetched []uint64
	think   uint64
	// doubtful is true once a fetch has gone wrong, so that the next thinks are not done twice.
	doubtful bool
}

// Begin starts a stretch in which agents think, on one goroutine or several, and nothing else happens. Unless shared
// is nil, it makes those copies for every entity.
func (c *Copier) Begin(f *Frame, shared *Shared, parallel bool) {
	c.parallel = parallel
	c.doubtful = false
	c.allAreMade = shared != nil && f.takesCopies() && f.copyAll(&shared.copyList)
}

// End makes the shared copies stale.
func (c *Copier) End() { c.allAreMade, c.parallel = false, false }

// fetching is a think that makes the copies of other entities as it comes to them.
type fetching struct {
	// list is nil at other times.
	list   *copyList
	before marks
	work   meter
}

func (f *Frame) takesCopies() bool {
	return !f.NoShortcuts && f.Interceptor == nil && len(f.Supposed) == 0
}

// BeginCopies makes the copies that a think starts with, and reports false if it must go without. Otherwise
// EndCopies must follow the think.
func (f *Frame) BeginCopies(r *Reads) bool {
	c := f.Copier
	switch {
	case !f.takesCopies():
		return false
	case c.allAreMade:
		return f.copyOne(&r.private, f.Self) && !f.hasNil(r.ownCells)
	case c.parallel && r.Shares(), c.doubtful && len(r.Others) > 0:
		return false
	case !f.copyOne(&r.own, f.Self) || f.hasNil(r.ownCells):
		return false
	}
	if len(r.Others) > 0 {
		if missing := len(f.Gens) - len(c.fetched); missing > 0 {
			c.fetched = append(c.fetched, make([]uint64, missing)...)
		}
		c.think++
		f.fetching = fetching{&r.others, f.marks(), f.work}
	}
	return true
}

// EndCopies reports whether the think stands. If not, it leaves no trace of it, and the plain think must follow.
func (f *Frame) EndCopies() bool {
	if f.fetching.list == nil {
		return true
	}
	f.fetching.list = nil
	if f.Copier.doubtful {
		f.takeBack(f.fetching.before)
		f.work = f.fetching.work
		clear(f.memos)
	}
	return !f.Copier.doubtful
}

// Fetch must come before a read of an entity's cell under a key that is Fetched.
func (f *Frame) Fetch(e store.Entity) {
	if f.fetching.list != nil {
		f.fetch(e)
	}
}

// Fetch is Frame.Fetch for the entities in some lanes.
func (l *Lanes) Fetch(live Mask) {
	for ; live != 0 && l.Frame.fetching.list != nil; live = live.Rest() {
		l.Frame.fetch(l.Items[live.First()].Ent)
	}
}

func (f *Frame) fetch(e store.Entity) {
	if c := f.Copier; c.fetched[e.Slot] != c.think {
		c.fetched[e.Slot] = c.think
		c.doubtful = c.doubtful || !f.copyOne(f.fetching.list, e)
	}
}

// hasNil matters because a nil input from one of the agent's cells is warned of, and from a getter is not.
// It may also be true for infinities, which only costs the shortcut.
func (f *Frame) hasNil(cells []int) bool {
	row, sum := f.Row, 0.0
	for _, at := range cells {
		sum += row[at]
	}
	return math.IsNaN(sum)
}

func (f *Frame) copyOne(l *copyList, e store.Entity) (ok bool) {
	if l.entity == nil && l.globals == nil {
		return true
	}
	defer f.doubt(f.marks(), &ok)
	if l.globals != nil {
		l.globals.Read(f, f.Self, f.Globals.Nums)
	}
	if l.entity != nil && (len(f.Signals) == 0 || f.knownToGame(l.keys[0], e)) {
		l.entity.Read(f, e, f.Rows.Row(e.Slot))
	} else if l.entity != nil {
		f.copyCells(l, e)
	}
	return true
}

func (f *Frame) copyAll(l *copyList) (ok bool) {
	defer f.doubt(f.marks(), &ok)
	if l.globals != nil {
		l.globals.Read(f, f.Self, f.Globals.Nums)
	}
	if l.entity == nil {
		return true
	}
	for slot, gen := range f.Gens {
		switch e := (store.Entity{Slot: int32(slot), Gen: gen}); {
		case gen%2 == 0:
		case f.asksGame(l.keys[0], e):
			l.entity.Read(f, e, f.Rows.Row(e.Slot))
		default:
			f.copyCells(l, e)
		}
	}
	return true
}

// copyCells is for an entity that the game does not know.
func (f *Frame) copyCells(l *copyList, e store.Entity) {
	row := f.Rows.Row(e.Slot)
	for _, k := range l.keys {
		row[k.Copy.Column.At] = row[k.Column.At]
	}
}
