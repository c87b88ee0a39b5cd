package claims

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/store"
)

// queue is the claims on exactly one thing, by Order. It is a treap (a search tree kept shallow by
// random priorities) whose nodes know their sizes, so that nobody walks it to count or to leave.
type queue struct {
	root int32
	// slot is its number in the band that holds it, if it is on a point.
	slot int32
}

type treeLinks struct{ left, right, size int32 }

// thingKey is a Thing with its numbers as bits, since a map could never find a NaN again.
type thingKey struct {
	name, text string
	numbers    [4]uint64
	ent        store.Entity
	class      store.Class
}

func (t *Thing) key() thingKey {
	bits := math.Float64bits
	numbers := [4]uint64{bits(t.At.X), bits(t.At.Y), bits(t.At.Z), bits(t.Radius)}
	return thingKey{t.Name, t.Text, numbers, t.Ent, t.Class}
}

func (t *Table) thingOf(q int32) *Thing { return &t.entries[t.queues[q].root].Thing }

// eachQueue visits the queues whose claims are on a thing. visit may empty the one that it is given.
func (t *Table) eachQueue(thing *Thing, visit func(q int32)) {
	if thing.Class == store.Vec {
		t.eachNear(thing, visit)
	} else if q := t.queueOn[thing.key()]; q != 0 {
		visit(q)
	}
}

// openQueue gives the queue on a thing, making it if there is none.
func (t *Table) openQueue(thing *Thing) int32 {
	key := thing.key()
	q := t.queueOn[key]
	if q != 0 {
		return q
	}
	q = takeIndex(&t.queues, &t.freeQueues)
	t.queueOn[key] = q
	if thing.Class == store.Vec {
		t.place(q, thing)
	}
	return q
}

// takeIndex gives a free index of a list, which grows if it has none.
func takeIndex[T any](list *[]T, free *[]int32) int32 {
	if last := len(*free) - 1; last >= 0 {
		index := (*free)[last]
		*free = (*free)[:last]
		return index
	}
	var zero T
	*list = append(*list, zero)
	*free = slices.Grow(*free, cap(*list))
	return int32(len(*list) - 1)
}

// link puts an entry into its queue's tree.
func (t *Table) link(at int32) {
	e := &t.entries[at]
	e.size = e.weight
	q := &t.queues[e.queue]
	earlier, later := t.split(q.root, e.Order)
	q.root = t.join(t.join(earlier, at), later)
}

// unlink undoes link.
func (t *Table) unlink(at int32) {
	e := &t.entries[at]
	q := &t.queues[e.queue]
	earlier, rest := t.split(q.root, e.Order)
	_, later := t.split(rest, e.Order+1)
	q.root = t.join(earlier, later)
}

func (t *Table) enqueue(at int32) {
	t.link(at)
	if e := &t.entries[at]; e.Class == store.Vec {
		t.places[e.Name].claims++
	}
}

func (t *Table) dequeue(at int32) {
	t.unlink(at)
	e := &t.entries[at]
	if e.Class == store.Vec {
		t.places[e.Name].claims--
	}
	if t.queues[e.queue].root != 0 {
		return
	}
	if e.Class == store.Vec {
		t.unplace(e.queue, &e.Thing)
	}
	delete(t.queueOn, e.key())
	t.freeQueues = append(t.freeQueues, e.queue)
}

// rank counts the agents with a claim in a queue whose Order is below a given one.
func (t *Table) rank(q int32, order uint64) int {
	at := t.queues[q].root
	if order == newcomer {
		return int(t.entries[at].size)
	}
	count := 0
	for at != 0 {
		t.step()
		if e := &t.entries[at]; e.Order < order {
			count += int(t.entries[e.left].size + e.weight)
			at = e.right
		} else {
			at = e.left
		}
	}
	return count
}

// split cuts a tree into the entries below an Order and the rest.
func (t *Table) split(at int32, order uint64) (earlier, later int32) {
	if at == 0 {
		return 0, 0
	}
	e := &t.entries[at]
	if e.Order < order {
		e.right, later = t.split(e.right, order)
		return t.resized(at), later
	}
	earlier, e.left = t.split(e.left, order)
	return earlier, t.resized(at)
}

// join undoes split.
func (t *Table) join(earlier, later int32) int32 {
	if earlier == 0 || later == 0 {
		return earlier + later
	}
	a, b := &t.entries[earlier], &t.entries[later]
	if mix.In(0, a.Order) > mix.In(0, b.Order) {
		a.right = t.join(a.right, later)
		return t.resized(earlier)
	}
	b.left = t.join(earlier, b.left)
	return t.resized(later)
}

func (t *Table) resized(at int32) int32 {
	t.step()
	e := &t.entries[at]
	e.size = t.entries[e.left].size + e.weight + t.entries[e.right].size
	return at
}

// walk visits each agent's earliest claim in a tree.
func (t *Table) walk(at int32, visit func(*Claim)) {
	if at != 0 {
		t.walk(t.entries[at].left, visit)
		if t.entries[at].weight != 0 {
			visit(&t.entries[at].Claim)
		}
		t.walk(t.entries[at].right, visit)
	}
}
