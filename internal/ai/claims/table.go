package claims

import (
	"cmp"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// entry is a claim in the table. Entry 0 stands for none.
type entry struct {
	Claim
	treeLinks
	queue int32
	// weight is 1 for the earliest of an agent's entries in a queue, and 0 for the rest: it takes up one place.
	weight int32
	// next is the same agent's next entry in the queue, or the next free entry.
	next int32
	// lingersAt is its index in Table.lingering.
	lingersAt int
}

// Table holds a world's claims. While agents think it is only read.
type Table struct {
	plane   geom.Plane
	entries []entry
	free    int32
	granted uint64

	queues     []queue
	freeQueues []int32
	queueOn    map[thingKey]int32
	places     map[string]*places

	held map[heldKey]int32
	// own gives the first of an agent's entries in a queue.
	own map[ownKey]int32
	// lingering is a heap, whose first ends soonest.
	lingering []int32
	// ending is Expire's scratch space.
	ending []int32
	// reserved holds the entries that Reserve keeps.
	reserved []int32

	// steps is nil unless a test counts the work.
	steps *int
}

// heldKey has the name, so that a holder has a claim of each name under one id, in whatever order they are listed.
type heldKey struct {
	Holder
	name string
}

func (c *Claim) heldKey() heldKey { return heldKey{c.Holder, c.Name} }

type ownKey struct {
	queue int32
	agent store.Entity
}

// New makes an empty table.
func New(plane geom.Plane) *Table {
	return &Table{
		plane:   plane,
		entries: make([]entry, 1),
		queues:  make([]queue, 1),
		queueOn: map[thingKey]int32{},
		places:  map[string]*places{},
		held:    map[heldKey]int32{},
		own:     map[ownKey]int32{},
	}
}

// MakeRoom lets so many claims come and go without allocating.
func (t *Table) MakeRoom(claims int) {
	const most = 4096
	claims = min(claims, most)
	if claims < cap(t.entries) {
		return
	}
	t.entries = slices.Grow(t.entries, claims)
	room := cap(t.entries)
	t.queues = slices.Grow(t.queues, room)
	t.freeQueues = slices.Grow(t.freeQueues, cap(t.queues))
	t.queueOn = withRoom(t.queueOn, room)
	t.held = withRoom(t.held, room)
	t.own = withRoom(t.own, room)
}

// withRoom copies a map into one of twice the room, since a map that is nearly full grows as its keys come and go.
func withRoom[K comparable](old map[K]int32, room int) map[K]int32 {
	larger := make(map[K]int32, 2*room)
	maps.Copy(larger, old)
	return larger
}

func (t *Table) step() {
	if t.steps != nil {
		*t.steps++
	}
}

// Grant gives a holder a claim in place of any that it had of that name, and of its agent's lingering ones on the
// same thing. It takes the seniority of one that it replaces, where that puts it ahead of nobody new.
func (t *Table) Grant(holder Holder, thing *Thing) {
	old := t.held[heldKey{holder, thing.Name}]
	if old != 0 && t.entries[old].Thing == *thing {
		return
	}
	// One that moves away from another of its agent's takes up a second place, and so is a newcomer.
	lends := func(c *Claim) bool { return (c.Lingers || c.Holder == holder) && (c.Thing == *thing || t.isAlone(c)) }
	order := t.entries[t.seniorEntry(thing, holder.Agent, lends)].Order
	if old != 0 {
		t.drop(old)
	}
	t.eachQueue(thing, func(q int32) {
		for at := t.own[ownKey{q, holder.Agent}]; at != 0; {
			next := t.entries[at].next
			if t.entries[at].Lingers {
				t.drop(at)
			}
			at = next
		}
	})
	t.insert(Claim{Thing: *thing, Holder: holder, Order: order})
}

// Add puts in a claim as the latest of all, whatever its Order.
func (t *Table) Add(c Claim) {
	c.Order = 0
	t.insert(c)
}

// insert makes a claim with no Order the latest.
func (t *Table) insert(c Claim) {
	if c.Order == 0 {
		t.granted++
		c.Order = t.granted
	}
	at := t.free
	if at != 0 {
		t.free = t.entries[at].next
	} else {
		at = int32(len(t.entries))
		t.entries = append(t.entries, entry{})
	}
	q := t.openQueue(&c.Thing)
	key := ownKey{q, c.Agent}
	t.entries[at] = entry{Claim: c, queue: q, next: t.own[key], weight: 1}
	t.own[key] = at
	t.enqueue(at)
	if t.entries[at].next != 0 {
		t.countOnce(key)
	}
	if c.Lingers {
		t.linger(at)
	} else {
		t.held[c.heldKey()] = at
	}
}

// Release ends a holder's claim of a name, if it has one: at once, or linger nanoseconds from now.
func (t *Table) Release(holder Holder, name string, now, linger int64) {
	at := t.held[heldKey{holder, name}]
	if at == 0 {
		return
	}
	if linger <= 0 && !slices.Contains(t.reserved, at) {
		t.leave(at)
		return
	}
	c := &t.entries[at].Claim
	delete(t.held, c.heldKey())
	c.Lingers = true
	c.Defense = Defense{}
	c.Ended = now
	c.Span = max(linger, 0)
	t.linger(at)
}

// Reserve keeps an agent's claims on some things past their release, until Unreserve, so that an agent that goes
// from one decision to another on the same thing keeps its seniority. It replaces what was reserved before.
func (t *Table) Reserve(agent store.Entity, things ...Thing) {
	old := len(t.reserved)
	for i := range things {
		t.reserved = append(t.reserved, t.seniorEntry(&things[i], agent, anyClaim))
	}
	for _, at := range t.reserved[:old] {
		if e := &t.entries[at]; e.Lingers && e.Span == 0 && !slices.Contains(t.reserved[old:], at) {
			t.leave(at)
		}
	}
	t.reserved = slices.Delete(t.reserved, 0, old)
}

// Unreserve drops the claims that only Reserve has kept.
func (t *Table) Unreserve() { t.Reserve(store.Entity{}) }

// DropAfter drops every claim whose Order is above one that Granted gave.
func (t *Table) DropAfter(order uint64) {
	for at := range t.entries {
		if t.entries[at].Order > order {
			t.drop(int32(at))
		}
	}
}

// Granted gives the highest Order so far.
func (t *Table) Granted() uint64 { return t.granted }

func (t *Table) drop(at int32) {
	e := &t.entries[at]
	if e.Lingers {
		t.stopLingering(at)
	} else {
		delete(t.held, e.heldKey())
	}
	for i := range t.reserved {
		if t.reserved[i] == at {
			t.reserved[i] = 0
		}
	}
	t.dequeue(at)
	t.disown(at)
	*e = entry{next: t.free}
	t.free = at
}

// All gives every claim, earliest first.
func (t *Table) All() []Claim {
	var all []Claim
	for i := range t.entries {
		if t.entries[i].Order != 0 {
			all = append(all, t.entries[i].Claim)
		}
	}
	slices.SortFunc(all, func(a, b Claim) int { return cmp.Compare(a.Order, b.Order) })
	return all
}
