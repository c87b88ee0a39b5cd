package tree

import "strings"

// priorityKind is a sequence or a selector that starts from its first child on every tick.
func priorityKind(goOn Status) Kind {
	return Kind{
		Takes:   Nodes,
		Build:   func(_ *Layout, n *Node) { buildPriority(n, goOn) },
		Predict: func(f Facts) Behavior { return predictPriority(f, goOn) },
	}
}

func buildPriority(n *Node, goOn Status) {
	n.Exclusive = true
	n.form = form{kind: chain, result: goOn}
	n.Tick = func(r *Run, first bool) Status {
		was := Cursor(r.Cells, n.Cell)
		mark := len(r.pending)
		from := 0
		if r.Shielded(n) {
			r.Because(n, shielded)
			from = was
		} else if was > 0 {
			r.pending = append(r.pending, n.Children[was])
		}
		for i := from; i < len(n.Children); i++ {
			child := n.Children[i]
			if i == was {
				r.pending = r.pending[:mark]
				if i > 0 && !first && !IsRunning(r.Cells, child.Cell) {
					r.reportBranch(BranchCut, child)
					was = -1
				}
			}
			if status := r.Tick(child); status != goOn {
				r.pending = r.pending[:mark]
				if i < was {
					r.Abort(n.Children[was])
					r.reportBranch(BranchCut, n.Children[was])
				}
				if i != was && i > 0 && status == Running {
					r.reportBranch(BranchStart, child)
				}
				SetCursor(r.Cells, n.Cell, i)
				return status
			}
		}
		return goOn
	}
}

func predictPriority(f Facts, goOn Status) Behavior {
	return predictInOrder(f, goOn, func(action, later *Node) {
		hint := "use a plain `" + strings.TrimPrefix(f.Node.Type, "priority_") + "`, or put a condition before it"
		if action.Call != nil {
			hint += "; if it always finishes at once, declare it `instant: true`"
		}
		f.Restarts(f.Node, action, later, hint)
	})
}
