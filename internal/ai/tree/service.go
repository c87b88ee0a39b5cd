package tree

import "github.com/uai-runtime/uai/internal/lang/expr"

// Service makes n tick its one child at an interval, which may be nil for every tick.
// Its Cell is not a state: its owner's entry starts it afresh.
func (l *Layout) Service(n *Node, every *expr.Expr) {
	ranAt := l.Own(n, "ran", Time)
	interval := SpanOf(every)
	do := n.Children[0]
	n.Tick = func(r *Run, first bool) Status {
		dt := r.Dt
		// Constant increments on every tick need neither the interval nor `dt`.
		isTimed := every != nil || do.onlyWrites == nil || !do.onlyWrites.AreIncrements()
		if last := r.Cells[ranAt]; last != 0 && !first && isTimed {
			if !r.Passed(Unstamp(last), interval.Nanos(&r.Frame)) {
				return Running
			}
			r.Dt = float64(r.Now-Unstamp(last)) / 1e9
		}
		r.Cells[ranAt] = Stamp(r.Now)
		r.Once(do)
		r.Dt = dt
		return Running
	}
}

// Serve runs those of a node's services that are due. first is true on the node's first tick.
func (r *Run) Serve(owner *Node, first bool) {
	for _, service := range owner.Services {
		service.Tick(r, first)
	}
}
