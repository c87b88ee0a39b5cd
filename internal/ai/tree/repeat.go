package tree

import "github.com/uai-runtime/uai/pkg/model"

// repeatKind tries its child, once a tick, until it has given again so many times or gives anything
// else. again is Success for `repeat` and Failure for `retry`.
func repeatKind(again Status) Kind {
	return Kind{
		Takes:   ValueAndNode,
		Arg:     Argument{"times", model.TypeInt},
		Build:   func(l *Layout, n *Node) { buildRepeat(l, n, again) },
		Predict: func(f Facts) Behavior { return predictRepeat(f, again) },
		Resumes: true,
	}
}

func buildRepeat(l *Layout, n *Node, again Status) {
	limit := l.onEntry(n, "times", n.Arg)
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

func predictRepeat(f Facts, again Status) (own Behavior) {
	own.AddIf(f.Arg.Lo <= 0, again)
	own.AddIf(f.Arg.Nullable, Failure)
	own.AddIf(f.Arg.Hi > 1 && f.Children[0].Can[again], Running)
	return f.decorate(own, !f.Arg.NeverPositive(), Success, Failure)
}
