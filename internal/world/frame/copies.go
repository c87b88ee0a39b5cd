package frame

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/world/store"
)

// Nothing changes while an agent thinks, so a bound number can be read once into a cell of its own. A think that
// was compiled to read those cells then takes every shortcut that uai's own keys do.

// plainReadCost is about how many copies can be made in the time that one read costs a think with no copies.
const plainReadCost = 4

// AddCopy gives a bound number the key that holds its copy. The game need not keep to a key's limits, so it has none.
func (s *Section) AddCopy(k *Key) {
	copied := *k
	copied.Get, copied.Set = nil, nil
	copied.Number = nil
	copied.Min, copied.Max = math.Inf(-1), math.Inf(1)
	copied.Column = s.Width.Add(store.Num)
	k.Copy = &copied
}

// Reads is the bound numbers that one AI's thinks may read.
type Reads struct {
	// Own are read of the agent, or are globals. Others are read of any entity.
	Own, Others []*Key
	// shared are those of Own that another agent may read, and private the rest.
	shared, private []*Key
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

// ShareReads finishes the reads of all a program's AIs, and gives the keys whose copies agents share.
func ShareReads(all []*Reads) (shared []*Key) {
	for _, r := range all {
		for _, k := range slices.Concat(r.Own, r.Others) {
			if (k.Global || slices.Contains(r.Others, k)) && !slices.Contains(shared, k) {
				shared = append(shared, k)
			}
		}
	}
	for _, r := range all {
		for _, k := range r.Own {
			if slices.Contains(shared, k) {
				r.shared = append(r.shared, k)
			} else {
				r.private = append(r.private, k)
			}
		}
	}
	return shared
}

// Copier decides when a world's shared copies are made. In a tick's first half, thinks go without them until they
// have spent as much on getters as copying every entity costs. So a few thinks never pay for all.
type Copier struct {
	// shared is nil except in a tick's first half.
	shared   []*Key
	parallel bool
	price    int64
	spent    atomic.Int64
	made     atomic.Bool
}

// Begin starts a stretch in which agents think, on one goroutine or several, and nothing else happens.
func (c *Copier) Begin(w *World, shared []*Key, parallel bool) {
	c.shared = shared
	c.parallel = parallel
	c.price = 1
	for _, k := range shared {
		if !k.Global {
			c.price += int64(len(w.Gens)) / plainReadCost
		}
	}
	c.spent.Store(0)
}

// End makes the shared copies stale.
func (c *Copier) End() {
	c.shared = nil
	c.parallel = false
	c.made.Store(false)
}

// Copy makes the copies that a think needs, and reports false if it must go without. Pay must then follow the think.
func (f *Frame) Copy(r *Reads) bool {
	f.getterCalls = 0
	switch c := f.Copier; {
	case f.NoShortcuts || f.Interceptor != nil || len(f.Supposed) > 0:
		return false
	case c.made.Load():
		return f.copyOwn(r.private) && !f.hasNilCopy(r.Own)
	case len(r.Others) > 0 || c.parallel && len(r.shared) > 0:
		return false
	}
	return f.copyOwn(r.Own) && !f.hasNilCopy(r.Own)
}

// hasNilCopy matters because a nil input from one of the agent's cells is warned of, and from a getter is not.
func (f *Frame) hasNilCopy(keys []*Key) bool {
	for _, k := range keys {
		if !k.Global && math.IsNaN(f.Row[k.Copy.Column.At]) {
			return true
		}
	}
	return false
}

// Pay counts what a think without copies spent on getters. The one that reaches the price makes the shared copies.
func (f *Frame) Pay() {
	c := f.Copier
	if c.shared == nil || f.getterCalls == 0 || f.NoShortcuts {
		return
	}
	if spent := c.spent.Add(f.getterCalls); spent >= c.price && spent-f.getterCalls < c.price {
		c.made.Store(f.copyAll(c.shared))
	}
}

func (f *Frame) copyOwn(keys []*Key) (ok bool) {
	if len(keys) == 0 {
		return true
	}
	defer f.doubt(f.marks(), &ok)
	for _, k := range keys {
		if k.Global {
			f.Globals.Nums[k.Copy.Column.At] = k.Number.Get(f, f.Self)
		} else {
			f.Row[k.Copy.Column.At] = k.Number.Get(f, f.Self)
		}
	}
	return true
}

func (f *Frame) copyAll(keys []*Key) (ok bool) {
	defer f.doubt(f.marks(), &ok)
	for _, k := range keys {
		if k.Global {
			f.Globals.Nums[k.Copy.Column.At] = k.Number.Get(f, f.Self)
		}
	}
	for slot, gen := range f.Gens {
		e := store.Entity{Slot: int32(slot), Gen: gen}
		for _, k := range keys {
			if gen%2 == 1 && !k.Global {
				f.Rows.Row(e.Slot)[k.Copy.Column.At] = f.unguardedNumber(k, e)
			}
		}
	}
	return true
}

// AllAreWhereFiled reports whether each entity's bound position, for whoever asks, is the one that the index has.
func (f *Frame) AllAreWhereFiled() (ok bool) {
	defer f.doubt(f.marks(), &ok)
	for slot, gen := range f.Gens {
		e := store.Entity{Slot: int32(slot), Gen: gen}
		if gen%2 == 0 {
			continue
		}
		at, filed := f.Position(e), f.Index.At(e.Slot)
		if at != filed && (!at.IsNil() || !filed.IsNil()) {
			return false
		}
	}
	return true
}
