package gridnav

import "math"

// visit is a cell waiting to be expanded.
type visit struct {
	cost float64
	cell cell
}

// frontier hands out visits, cheapest first. Cells are expanded in order of cost, so visits made by
// steps of one price arrive already sorted: the two usual prices get a plain queue each, and only the
// rest pay for a heap.
type frontier struct {
	straight, diagonal ring
	others             heap
}

func newFrontier(room int) frontier {
	return frontier{newRing(room), newRing(room), make(heap, 0, room)}
}

func (f *frontier) clear() {
	f.straight.head, f.straight.tail = 0, 0
	f.diagonal.head, f.diagonal.tail = 0, 0
	f.others = f.others[:0]
}

func (f *frontier) pop() (visit, bool) {
	queue := &f.straight
	least := queue.least()
	if cost := f.diagonal.least(); cost < least {
		queue = &f.diagonal
		least = cost
	}
	if len(f.others) > 0 && f.others[0].cost < least {
		return f.others.pop(), true
	}
	if queue.head == queue.tail {
		return visit{}, false
	}
	return queue.pop(), true
}

// ring is a first-in, first-out queue. Its length is a power of two.
type ring struct {
	items      []visit
	head, tail int
}

func newRing(room int) ring {
	size := 1
	for size < room {
		size *= 2
	}
	return ring{items: make([]visit, size)}
}

func (r *ring) least() float64 {
	if r.head == r.tail {
		return math.Inf(1)
	}
	return r.items[r.head&(len(r.items)-1)].cost
}

func (r *ring) pop() visit {
	r.head++
	return r.items[(r.head-1)&(len(r.items)-1)]
}

func (r *ring) push(v visit) { r.offer(v, 1) }

// offer pushes a visit if count is 1, and not if it is 0.
func (r *ring) offer(v visit, count uint) {
	if r.tail-r.head == len(r.items) {
		// Two copies put every item at its index under the wider mask.
		r.items = append(r.items, r.items...)
	}
	r.items[r.tail&(len(r.items)-1)] = v
	r.tail += int(count)
}

// heap is a binary heap. container/heap would allocate for each visit.
type heap []visit

func (h *heap) push(v visit) {
	*h = append(*h, v)
	items := *h
	i := len(*h) - 1
	for ; i > 0 && items[(i-1)/2].cost > v.cost; i = (i - 1) / 2 {
		items[i] = items[(i-1)/2]
	}
	items[i] = v
}

func (h *heap) pop() visit {
	items := *h
	n := len(*h) - 1
	top := items[0]
	last := items[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && items[child+1].cost < items[child].cost {
			child++
		}
		if last.cost <= items[child].cost {
			break
		}
		items[i] = items[child]
		i = child
	}
	items[i] = last
	*h = items[:n]
	return top
}
