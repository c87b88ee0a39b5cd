// Package claims keeps which agents hold which things. It imports only the store, spatial and geom.
package claims

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Thing is what a claim is on: an entity, some text, or a place.
type Thing struct {
	Name  string
	Class store.Class
	Ent   store.Entity
	Text  string
	// Points no farther apart than either's Radius are the same place.
	At     geom.Vec
	Radius float64
}

// ThingOf makes a thing of a value.
func ThingOf(name string, class store.Class, on store.Value, radius float64) Thing {
	thing := Thing{Name: name, Class: class}
	switch class {
	case store.Ent:
		thing.Ent = on.Ent
	case store.Vec:
		thing.At = on.Vec
		thing.Radius = radius
	default:
		thing.Text = on.Str
	}
	return thing
}

// Holder is an agent, and the decision for which it claims.
type Holder struct {
	Agent    store.Entity
	Decision uint64
}

// Claim is one holder's claim on one thing.
type Claim struct {
	Thing
	Holder
	// Lingers is true once the decision has ended; the claim then goes Span nanoseconds after Ended.
	Lingers     bool
	Ended, Span int64
}

// shelf is where the claims on one entity or one text are kept together.
type shelf struct {
	name, text string
	class      store.Class
	ent        store.Entity
}

func (t *Thing) shelf() shelf { return shelf{t.Name, t.Text, t.Class, t.Ent} }

func (t *Thing) overlaps(other *Thing) bool {
	d := t.At.Sub(other.At)
	radius := max(t.Radius, other.Radius)
	return d.Dot(d) <= radius*radius
}

// entry is a claim in its shelf's chain, or in its name's places. Entry 0 is the end of every chain.
type entry struct {
	Claim
	next int32
	// lingersAt is its index in Table.lingering.
	lingersAt int
}

// Table holds a world's claims. While agents think it is only read.
type Table struct {
	plane     geom.Plane
	entries   []entry
	free      int32
	shelves   map[shelf]int32
	places    map[string]*places
	held      map[Holder]int32
	lingering []int32
}

// New makes an empty table.
func New(plane geom.Plane) *Table {
	return &Table{
		plane: plane, entries: make([]entry, 1), shelves: map[shelf]int32{}, places: map[string]*places{},
		held: map[Holder]int32{},
	}
}

// each visits the entries that are on a thing. visit may drop the one that it is given.
func (t *Table) each(thing *Thing, visit func(at int32)) {
	if thing.Class == store.Vec {
		t.eachNear(thing, visit)
		return
	}
	for at := t.shelves[thing.shelf()]; at != 0; {
		next := t.entries[at].next
		visit(at)
		at = next
	}
}

// Others counts the claims on a thing that are not an agent's own. visit may be nil; else it sees each.
func (t *Table) Others(thing *Thing, agent store.Entity, visit func(*Claim)) int {
	count := 0
	t.each(thing, func(at int32) {
		if c := &t.entries[at].Claim; c.Agent != agent {
			count++
			if visit != nil {
				visit(c)
			}
		}
	})
	return count
}

// Grant gives a holder a claim in place of any that it had, and of its agent's lingering one on the same thing.
func (t *Table) Grant(holder Holder, thing *Thing) {
	if at, has := t.held[holder]; has && t.entries[at].Thing == *thing {
		return
	}
	t.Release(holder, 0, 0)
	t.each(thing, func(at int32) {
		if c := &t.entries[at].Claim; c.Lingers && c.Agent == holder.Agent {
			t.drop(at)
		}
	})
	t.Add(Claim{Thing: *thing, Holder: holder})
}

// Add puts in a claim as it is.
func (t *Table) Add(c Claim) {
	at := t.free
	if at != 0 {
		t.free = t.entries[at].next
	} else {
		at = int32(len(t.entries))
		t.entries = append(t.entries, entry{})
	}
	t.entries[at] = (entry{Claim: c})
	if c.Class == store.Vec {
		t.place(at)
	} else {
		t.entries[at].next = t.shelves[c.shelf()]
		t.shelves[c.shelf()] = at
	}
	if c.Lingers {
		t.linger(at)
	} else {
		t.held[c.Holder] = at
	}
}

func (t *Table) linger(at int32) {
	t.entries[at].lingersAt = len(t.lingering)
	t.lingering = append(t.lingering, at)
}

// Release ends a holder's claim, if it has one: at once, or linger nanoseconds from now.
func (t *Table) Release(holder Holder, now, linger int64) {
	at, has := t.held[holder]
	if !has {
		return
	}
	delete(t.held, holder)
	if linger <= 0 {
		t.drop(at)
		return
	}
	c := &t.entries[at].Claim
	c.Lingers = true
	c.Ended = now
	c.Span = linger
	t.linger(at)
}

// Holds reports whether any claim is held for a running decision.
func (t *Table) Holds() bool { return len(t.held) > 0 }

// Expire drops the lingering claims whose time has passed.
func (t *Table) Expire(passed func(since, span int64) bool) {
	for i := len(t.lingering) - 1; i >= 0; i-- {
		if at := t.lingering[i]; passed(t.entries[at].Ended, t.entries[at].Span) {
			t.drop(at)
		}
	}
}

// drop frees an entry that no running decision holds.
func (t *Table) drop(at int32) {
	e := &t.entries[at]
	if e.Lingers {
		last := t.lingering[len(t.lingering)-1]
		t.lingering[e.lingersAt] = last
		t.entries[last].lingersAt = e.lingersAt
		t.lingering = t.lingering[:len(t.lingering)-1]
	}
	if e.Class == store.Vec {
		t.places[e.Name].index.Remove(at)
	} else {
		t.unshelve(at)
	}
	*e = entry{next: t.free}
	t.free = at
}

func (t *Table) unshelve(at int32) {
	key := t.entries[at].shelf()
	next := t.entries[at].next
	switch first := t.shelves[key]; {
	case first != at:
		for t.entries[first].next != at {
			first = t.entries[first].next
		}
		t.entries[first].next = next
	case next == 0:
		delete(t.shelves, key)
	default:
		t.shelves[key] = next
	}
}

// All gives every claim.
func (t *Table) All() []Claim {
	var all []Claim
	for i := range t.entries {
		if t.entries[i].Name != "" {
			all = append(all, t.entries[i].Claim)
		}
	}
	return all
}
