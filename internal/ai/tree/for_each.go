package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// AtOnce is the Variant of a `for_each` that gives every item one tick, within one tick.
const AtOnce = "at_once"

// ForEach makes n tick its child for one item of a list after another, at most one a tick, with the
// item in a register. The list is read on each tick.
func (l *Layout) ForEach(n *Node, list, item *expr.Expr) {
	index, load := l.cursorIn(n, list, item)
	child := n.Children[0]
	n.Tick = func(r *Run, _ bool) Status {
		left := load(r)
		if left == 0 {
			return Success
		}
		if status := r.Tick(child); status != Success || left == 1 {
			return status
		}
		r.Cells[index]++
		return Running
	}
}

// cursorIn gives a loop a cell for its place in its list, and a function that loads the item there.
func (l *Layout) cursorIn(n *Node, list, item *expr.Expr) (index int32, load func(*Run) (left int)) {
	index = l.Own(n, "index", Raw)
	child := n.Children[0]
	load = func(r *Run) (left int) {
		mark := len(r.Values)
		items, _ := list.Elements(&r.Frame)
		r.Values = r.Values[:mark]
		if at := r.Cells[index]; at < uint64(len(items)) {
			r.Regs[item.Reg] = items[at]
			return len(items) - int(at)
		}
		r.Regs[item.Reg] = store.Nil()
		return 0
	}
	n.Load = func(r *Run) {
		if IsRunning(r.Cells, child.Cell) {
			load(r)
		}
	}
	return index, load
}

// ForEachAtOnce makes n give its child one tick for each item that a list has on entry, and succeed.
func (l *Layout) ForEachAtOnce(n *Node, list, item *expr.Expr) {
	child := n.Children[0]
	// Only a wind-down, which outlives the tick, finds its item by the index.
	index, _ := l.cursorIn(n, list, item)
	size := 0
	child.Walk(func(*Node) { size++ })
	overworked := &frame.Site{
		Pos: n.Pos, Message: "this `for_each` fails: the agent needs more than the limit of steps in one tick",
	}
	n.Variant = AtOnce
	n.Tick = func(r *Run, _ bool) Status {
		mark := len(r.Values)
		items, _ := list.Elements(&r.Frame)
		r.Values = r.Values[:mark]
		if !r.Afford(len(items), size, overworked) {
			return Failure
		}
		// The child may change the list.
		r.Values = append(r.Values, items...)
		for i := 0; i < len(items) && !r.Halted; i++ {
			r.Cells[index] = uint64(i)
			r.Regs[item.Reg] = r.Values[mark+i]
			r.Once(child)
		}
		r.Values = r.Values[:mark]
		if r.Halted {
			return Running
		}
		return Success
	}
}
