package tree

import "github.com/uai-runtime/uai/internal/lang/expr"

// Remap makes n give its child's result as another: onSuccess or onFailure.
func (l *Layout) Remap(n *Node, onSuccess, onFailure Status) {
	child := n.Children[0]
	n.form = form{kind: remap, result: onSuccess, otherwise: onFailure}
	n.Tick = func(r *Run, _ bool) Status {
		switch r.Tick(child) {
		case Success:
			return onSuccess
		case Failure:
			return onFailure
		default:
			return Running
		}
	}
}

// Loop makes n restart its child on the tick after it finishes. until may be nil; else n succeeds once it holds.
func (l *Layout) Loop(n *Node, until *expr.Expr) {
	child := n.Children[0]
	n.Arg = until
	n.Tick = func(r *Run, _ bool) Status {
		if until != nil && r.holds(n, until) {
			return Success
		}
		r.Tick(child)
		return Running
	}
}

// Guard makes n fail, aborting its child, on any tick when a condition is false.
func (l *Layout) Guard(n *Node, when *expr.Expr) {
	child := n.Children[0]
	n.Arg = when
	n.form = form{kind: guard, test: when}
	n.Tick = func(r *Run, _ bool) Status {
		if !r.holds(n, when) {
			return Failure
		}
		return r.Tick(child)
	}
}

// Repeat makes n try its child, once a tick, until it has given again so many times or gives anything
// else. again is Success for `repeat` and Failure for `retry`.
func (l *Layout) Repeat(n *Node, times *expr.Expr, again Status) {
	limit := l.onEntry(n, "times", times)
	count := l.Own(n, "count", Raw)
	child := n.Children[0]
	n.Tick = func(r *Run, first bool) Status {
		most, ok := limit.get(r, n, first)
		if !ok {
			return Failure
		}
		if float64(r.Cells[count]) >= most {
			return again
		}
		if status := r.Tick(child); status != again {
			return status
		}
		r.Cells[count]++
		if float64(r.Cells[count]) >= most {
			return again
		}
		return Running
	}
}
