package spatial

import (
	"math"
	"slices"
)

// minBuckets is the smallest table: enough that a search of 3 × 3 cells meets no bucket twice.
const minBuckets = 17

// ref names one of an entity's links.
type ref struct{ slot, link int32 }

func (r ref) in(entities []entity) *link { return &entities[r.slot].links[r.link] }

// group is one set of entities and its grid. A cell's bucket is east + north × stride, wrapped.
// Unlike wrapping each axis, that spreads a long, thin world over the whole table. The table's size is
// a prime, so that members at regular distances spread too.
type group struct {
	// slots goes with members.
	members []ref
	slots   []int32
	// buckets has size for the cells, and then one that no search visits, for those nowhere.
	buckets      []bucket
	size, stride int64
	pool         pool
	// tree is nil until the first member joins.
	tree *tree
}

// bucket is a block of the pool, of which the first count entries are in use.
type bucket struct{ start, count, room int32 }

func (g *group) bucketOf(c cell) *bucket {
	if c.east == nowhere || c.north == nowhere {
		return &g.buckets[g.size]
	}
	return &g.buckets[g.bucketNumber(c)]
}

func (g *group) bucketNumber(c cell) int64 {
	if c.north != int64(int32(c.north)) {
		// The product below must not overflow.
		c.north %= g.size
	}
	number := (c.east + c.north*g.stride) % g.size
	if number < 0 {
		number += g.size
	}
	return number
}

// wrapped is the remainder of a number that is less than twice the size.
func (g *group) wrapped(number int64) int64 {
	if number >= g.size {
		return number - g.size
	}
	return number
}

func primeFrom(n int64) int64 {
	for divisor := int64(2); divisor*divisor <= n; divisor++ {
		if n%divisor == 0 {
			return primeFrom(n + 1)
		}
	}
	return n
}

func (g *group) join(entities []entity, r ref) {
	r.in(entities).member = int32(len(g.members))
	g.members = append(g.members, r)
	g.slots = append(g.slots, r.slot)
	if g.tree == nil {
		g.tree = &tree{}
	}
	g.tree.join(r.slot, &entities[r.slot])
	if len(g.members) >= len(g.buckets) {
		g.rebuild(entities, primeFrom(max(minBuckets, 2*g.size)))
		return
	}
	g.place(entities, r)
}

func (g *group) leave(entities []entity, from cell, l link) {
	g.take(entities, from, l.entry)
	g.tree.leave(l.member)
	last := g.members[len(g.members)-1]
	g.members[l.member] = last
	last.in(entities).member = l.member
	g.members = g.members[:len(g.members)-1]
	g.slots[l.member] = last.slot
	g.slots = g.slots[:len(g.members)]
}

// rebuild lays the members out afresh in a table of size buckets.
func (g *group) rebuild(entities []entity, size int64) {
	g.size = size
	g.stride = int64(math.Sqrt(float64(size))) + 1
	g.buckets = make([]bucket, size+1)
	g.pool.reset()
	if size > fewMembers && size <= maxReserved {
		g.tree.reserve(int(size))
		g.pool.entries = slices.Grow(g.pool.entries, 2*minRoom*int(size))
	}
	for _, r := range g.members {
		g.place(entities, r)
	}
}

// place adds an entry for a member at its present position.
func (g *group) place(entities []entity, r ref) {
	e := &entities[r.slot]
	b := g.bucketOf(e.cell)
	if b.count == b.room {
		g.resize(entities, b, max(minRoom, 2*b.room))
	}
	g.write(entities, b.start+b.count, entry{e.at, r})
	b.count++
}

// take removes an entry from a cell. Buckets give back their room as they empty, or a crowd on the
// move would leave a large block in each.
func (g *group) take(entities []entity, from cell, index int32) {
	b := g.bucketOf(from)
	b.count--
	g.write(entities, index, g.pool.entries[b.start+b.count])
	switch {
	case b.count == 0:
		g.pool.release(b.start, b.room)
		*b = bucket{}
	case b.count <= b.room/4 && b.room > minRoom:
		g.resize(entities, b, b.room/2)
	}
}

func (g *group) resize(entities []entity, b *bucket, room int32) {
	start := g.pool.claim(room)
	for i := range b.count {
		g.write(entities, start+i, g.pool.entries[b.start+i])
	}
	if b.room > 0 {
		g.pool.release(b.start, b.room)
	}
	b.start, b.room = start, room
}

func (g *group) write(entities []entity, index int32, e entry) {
	g.pool.entries[index] = e
	e.in(entities).entry = index
}
