package spatial

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/base/geom"
)

const (
	// leafSize is the most members in a leaf.
	leafSize = 8
	// fewMembers is how many members can be looked at one by one with no loss.
	fewMembers = 64
	// buildCost is about how many scans of a group take as long as building its tree.
	buildCost = 24
	// maxReserved is the largest group that makes room for its tree, and for its members to spread out, before it must.
	maxReserved = 8192
	// gone is the slot of a tree's entry whose member has left.
	gone = -1
)

// tree is a group's members in nested boxes. It serves the searches that suit the grid badly: those far wider
// or narrower than a cell, those for the nearest, and those that members' reach limits.
//
// It is built only once searches have wasted as much work as building takes. Changes then loosen it,
// until it is dropped. So a group that changes much and is seldom searched never pays for one.
type tree struct {
	built    atomic.Bool
	wasted   atomic.Int64
	building sync.Mutex

	nodes []node
	// entries[:boxed] are in the leaves. The rest joined later, or have no finite position.
	entries []leafEntry
	boxed   int32
	// entryOf goes with the group's members.
	entryOf []int32
	// movesLeft and joinsLeft count down to when it is dropped.
	movesLeft, joinsLeft int
}

type leafEntry struct {
	at           geom.Vec
	reach        float64
	slot         int32
	member, leaf int32
}

// node holds entries[from:to]. Its children are the next node and nodes[second], unless second is 0.
type node struct {
	box
	// reach is the longest of its members'.
	reach                    float64
	from, to, second, parent int32
}

type box struct{ low, high geom.Vec }

func (b *box) include(at geom.Vec) {
	b.low = geom.Vec{X: min(b.low.X, at.X), Y: min(b.low.Y, at.Y), Z: min(b.low.Z, at.Z)}
	b.high = geom.Vec{X: max(b.high.X, at.X), Y: max(b.high.Y, at.Y), Z: max(b.high.Z, at.Z)}
}

// dist2 is never more than the squared distance to a point inside, however either rounds.
func (b *box) dist2(to geom.Vec) float64 {
	d := geom.Vec{
		X: outside(to.X, b.low.X, b.high.X), Y: outside(to.Y, b.low.Y, b.high.Y), Z: outside(to.Z, b.low.Z, b.high.Z),
	}
	return d.Dot(d) * (1 - rounding)
}

func outside(v, low, high float64) float64 {
	switch {
	case v < low:
		return low - v
	case v > high:
		return v - high
	}
	return 0
}

// isFinite relies on 0 times an infinity being NaN.
func isFinite(at geom.Vec) bool { return at.Dot(geom.Vec{}) == 0 }

// waste notes that a search looked at some members in vain. Searches may call it side by side.
func (g *group) waste(entities []entity, members int) {
	t := g.tree
	if members <= fewMembers || t.built.Load() || t.wasted.Add(int64(members)) < buildCost*int64(len(g.members)) {
		return
	}
	t.building.Lock()
	defer t.building.Unlock()
	if !t.built.Load() {
		t.build(entities, g.members)
		t.built.Store(true)
	}
}

func (t *tree) drop() {
	t.built.Store(false)
	t.wasted.Store(0)
}

// reserve makes room for so many members, and for those that may join before it is dropped.
func (t *tree) reserve(members int) {
	entries := members + allowedJoins(members) + 1
	t.entries = slices.Grow(t.entries, max(entries-len(t.entries), 0))
	t.entryOf = slices.Grow(t.entryOf, max(entries-len(t.entryOf), 0))
	// A leaf is at least half full.
	t.nodes = slices.Grow(t.nodes, max(4*members/leafSize-len(t.nodes), 0))
}

func allowedJoins(members int) int { return 4 * int(math.Sqrt(float64(members))) }

func (t *tree) build(entities []entity, members []ref) {
	t.reserve(len(members))
	t.entries = t.entries[:0]
	t.boxed = 0
	for i, r := range members {
		e := &entities[r.slot]
		t.entries = append(t.entries, leafEntry{at: e.at, reach: e.reach, slot: r.slot, member: int32(i)})
		if isFinite(e.at) {
			t.entries[i], t.entries[t.boxed] = t.entries[t.boxed], t.entries[i]
			t.boxed++
		}
	}
	t.nodes = t.nodes[:0]
	if t.boxed > 0 {
		t.split(0, t.boxed, 0)
	}
	t.entryOf = reaching(t.entryOf[:0], int32(len(members)-1))
	for i := range t.entries {
		t.entryOf[t.entries[i].member] = int32(i)
	}
	t.movesLeft = 4 * len(members)
	t.joinsLeft = allowedJoins(len(members))
}

// split adds the node for entries[from:to], and those under it.
func (t *tree) split(from, to, parent int32) {
	self := int32(len(t.nodes))
	entries := t.entries[from:to]
	n := node{box: box{entries[0].at, entries[0].at}, from: from, to: to, parent: parent}
	for i := range entries {
		n.include(entries[i].at)
		n.reach = max(n.reach, entries[i].reach)
		entries[i].leaf = self
	}
	t.nodes = append(t.nodes, n)
	if len(entries) <= leafSize {
		return
	}
	half := len(entries) / 2
	partition(entries, half, longestAxis(n.high.Sub(n.low)))
	t.split(from, from+int32(half), self)
	t.nodes[self].second = int32(len(t.nodes))
	t.split(from+int32(half), to, self)
}

// longestAxis gives the unit vector along a box's longest side.
func longestAxis(size geom.Vec) geom.Vec {
	switch max(size.X, size.Y, size.Z) {
	case size.X:
		return geom.Vec{X: 1}
	case size.Y:
		return geom.Vec{Y: 1}
	}
	return geom.Vec{Z: 1}
}

// partition puts the count entries that are lowest along an axis first. It is Hoare's selection, with
// pivots scattered so that no regular layout is its worst case.
func partition(entries []leafEntry, count int, axis geom.Vec) {
	low, high := 0, len(entries)-1
	for round := uint64(1); low < high; round++ {
		pivot := entries[low+int(round*0x9e3779b97f4a7c15>>33)%(high-low+1)].at.Dot(axis)
		i, j := low, high
		for i <= j {
			for entries[i].at.Dot(axis) < pivot {
				i++
			}
			for entries[j].at.Dot(axis) > pivot {
				j--
			}
			if i <= j {
				entries[i], entries[j] = entries[j], entries[i]
				i++
				j--
			}
		}
		if j < count {
			low = i
		}
		if count < i {
			high = j
		}
	}
}

// join adds the group's last member.
func (t *tree) join(slot int32, e *entity) {
	if t.built.Load() {
		t.entryOf = append(t.entryOf, 0)
		t.addUnboxed(int32(len(t.entryOf)-1), leafEntry{at: e.at, reach: e.reach, slot: slot})
	}
}

func (t *tree) addUnboxed(member int32, e leafEntry) {
	t.entryOf[member] = int32(len(t.entries))
	t.entries = append(t.entries, e)
	t.joinsLeft--
	if t.joinsLeft < 0 {
		t.drop()
	}
}

// leave removes a member, whose number the last one takes.
func (t *tree) leave(member int32) {
	if !t.built.Load() {
		return
	}
	t.entries[t.entryOf[member]].slot = gone
	last := len(t.entryOf) - 1
	t.entryOf[member] = t.entryOf[last]
	t.entryOf = t.entryOf[:last]
	if last < len(t.entries)/2 {
		t.drop()
	}
}

// move stretches the boxes around a member. One that jumps leaves them instead, or they would soon all overlap.
func (t *tree) move(member int32, to geom.Vec) {
	index := t.entryOf[member]
	e := &t.entries[index]
	if e.at == to {
		return
	}
	e.at = to
	if index >= t.boxed {
		return
	}
	leaf := &t.nodes[e.leaf]
	if around := &t.nodes[leaf.parent]; !isFinite(to) || leaf.dist2(to) > dist2(around.low, around.high) {
		jumped := *e
		e.slot = gone
		t.addUnboxed(member, jumped)
		return
	}
	for n := leaf; ; n = &t.nodes[n.parent] {
		before := n.box
		n.include(to)
		if n.box == before {
			break
		}
	}
	t.movesLeft--
	if t.movesLeft < 0 {
		t.drop()
	}
}
