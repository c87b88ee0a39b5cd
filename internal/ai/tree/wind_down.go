package tree

import (
	"fmt"
	"slices"
)

// WindDownType is the Type of a WindDown's node.
const WindDownType = "wind_down"

// WindDown is what runs after its owner is aborted. It outlives the owner, whose cells an alternative may take at
// once, so its node is a child of the agent's root and has cells that nothing shares.
type WindDown struct {
	// Node has the owner as its Parent, and what the designer wrote as its one child.
	Node *Node
	// Index is Node's place among the root's children.
	Index int

	queue *WindDowns
	// place is its number in the queue, and ticked the tick that it last had.
	place, ticked int32
	// around holds the nodes that fill the registers that it reads, outermost first.
	around []remembered
}

// remembered is a node, and where the copy of its Own cells starts.
type remembered struct {
	node *Node
	copy int32
}

// WindDowns is the queue of one AI's wind-downs.
type WindDowns struct {
	all []*WindDown
	// used is a cell that is 0 only if none is queued, which spares most ticks the search.
	used int32
}

// WindDowns starts the queue of a root whose first child is built.
func (l *Layout) WindDowns(root *Node) *WindDowns {
	return &WindDowns{used: l.Own(root, "winds down", Raw)}
}

// WindDown makes n, which has its child, the wind-down of its Parent. One inside another must come after it.
func (l *Layout) WindDown(queue *WindDowns, root, n *Node) *WindDown {
	w := &WindDown{
		Node: n, Index: len(root.Children), queue: queue, place: l.Own(n, "place", Raw),
		ticked: l.Own(n, "ticked", Tick),
	}
	for _, outer := range slices.Backward(n.loadersAround()) {
		w.around = append(w.around, remembered{outer, l.next})
		for _, field := range outer.Own {
			l.Own(n, fmt.Sprintf("%d %s", len(w.around), field.Name), field.Role)
		}
	}
	n.Parent.WindDown = w
	n.Load = w.load
	n.Tick = w.tick
	root.Children = append(root.Children, n)
	queue.all = append(queue.all, w)
	return w
}

// IsWindDown reports whether n is a WindDown's node.
func (n *Node) IsWindDown() bool {
	return n.Parent != nil && n.Parent.WindDown != nil && n.Parent.WindDown.Node == n
}

// loadersAround gives the nodes around n that fill registers, innermost first. A wind-down fills all beyond it.
func (n *Node) loadersAround() (loaders []*Node) {
	for outer := n.Parent; outer != nil; outer = outer.Parent {
		if outer.Load != nil {
			loaders = append(loaders, outer)
		}
		if outer.IsWindDown() {
			break
		}
	}
	return loaders
}

// HoldBack makes the game's actions under a node wait for the queue. It passes over hooks and services, whose one
// tick would be lost, and the parts of a stand-in, whose action has started already.
func (q *WindDowns) HoldBack(n *Node) {
	if c := n.Call; c != nil && !c.Quiet {
		if !c.Instant {
			c.waitsFor = q
		}
		return
	}
	for _, child := range n.Children {
		q.HoldBack(child)
	}
}

// Place gives its number in an agent's queue, which is higher for a later one, or 0 if it is not queued.
func (w *WindDown) Place(cells []uint64) uint64 {
	if !IsRunning(cells, w.Node.Cell) {
		return 0
	}
	return cells[w.place]
}

// Queued gives an agent's wind-downs in the order in which they run. The queue may be nil.
func (q *WindDowns) Queued(cells []uint64) (queued []*Node) {
	for w := q.after(cells, 0); w != nil; w = q.after(cells, w.Place(cells)) {
		queued = append(queued, w.Node)
	}
	return queued
}

// after gives the first one in the queue behind a place, or nil.
func (q *WindDowns) after(cells []uint64, place uint64) (next *WindDown) {
	if q == nil || cells[q.used] == 0 {
		return nil
	}
	for _, w := range q.all {
		if at := w.Place(cells); at > place && (next == nil || at < next.Place(cells)) {
			next = w
		}
	}
	return next
}

// join queues a wind-down as its owner ends, and reports whether it is first. One that is still queued from an
// earlier abort goes on as it is.
func (w *WindDown) join(r *Run) (first bool) {
	if IsRunning(r.Cells, w.Node.Cell) {
		return false
	}
	var last uint64
	for _, other := range w.queue.all {
		last = max(last, other.Place(r.Cells))
	}
	for _, field := range w.Node.Own {
		r.Cells[field.At] = 0
	}
	for _, outer := range w.around {
		for i, field := range outer.node.Own {
			r.Cells[int(outer.copy)+i] = r.Cells[field.At]
		}
	}
	r.Cells[w.Node.Cell] = entered
	r.Cells[w.place] = last + 1
	r.Cells[w.queue.used] = 1
	return last == 0
}

// load has the nodes around fill their registers from their cells as those were at the abort.
func (w *WindDown) load(r *Run) {
	cells := r.Cells
	r.past = slices.Grow(r.past[:0], len(cells))[:len(cells)]
	r.Cells = r.past
	for _, outer := range w.around {
		for i, field := range outer.node.Own {
			r.past[field.At] = cells[int(outer.copy)+i]
		}
		for _, child := range outer.node.Children {
			r.past[child.Cell] = entered
		}
		outer.node.Load(r)
	}
	r.Cells = cells
}

func (w *WindDown) tick(r *Run, _ bool) Status {
	// A rival may have aborted the owner earlier in this tick. Only a turn comes twice in one.
	now := Stamp(r.World.Tick)
	if r.Cells[w.ticked] == now && r.Salt == 0 {
		return Running
	}
	r.Cells[w.ticked] = now
	w.load(r)
	return r.Tick(w.Node.Children[0])
}

// Tick ticks the first in the queue, and each next one as soon as that has finished.
func (q *WindDowns) Tick(r *Run) {
	if r.Cells[q.used] == 0 || r.PostponesWindDowns {
		return
	}
	// A wind-down takes over from none of the branches that are waiting around its owner.
	pending := r.pending
	r.pending = pending[len(pending):]
	r.PostponesWindDowns = true
	first := q.after(r.Cells, 0)
	for first != nil && r.Tick(first.Node) != Running {
		first = q.after(r.Cells, 0)
	}
	if first == nil {
		r.Cells[q.used] = 0
	}
	r.PostponesWindDowns = false
	r.pending = pending
}

// holdsBack reports whether an action must wait before it starts.
func (q *WindDowns) holdsBack(r *Run, action *Node) bool {
	first := q.after(r.Cells, 0)
	if first != nil && r.Trace.Detailed() {
		r.Because(action, "it waits for the wind-down of "+first.Node.Parent.Label)
	}
	return first != nil
}

// leaveWindingDown is the last step of aborting a node that has a wind-down. That joins the queue before After,
// which then leaves the node's claims to it.
func (r *Run) leaveWindingDown(n *Node) {
	first := n.WindDown.join(r)
	if n.After != nil {
		n.After(r, Aborted)
	}
	if first {
		n.WindDown.queue.Tick(r)
	}
}
