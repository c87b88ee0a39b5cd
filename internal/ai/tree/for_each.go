package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
)

// ForEach makes n tick its child for one item of a list after another, at most one a tick, with the
// item in a register. The list is read on each tick.
func (l *Layout) ForEach(n *Node, list, item *expr.Expr) {
	index := l.Own(n, "index", Raw)
	child := n.Children[0]
	load := func(r *Run) (left int) {
		items := store.Items(list.Obj(&r.Frame))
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
