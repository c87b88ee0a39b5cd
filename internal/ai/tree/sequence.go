package tree

import "cmp"

// sequenceKind ticks its children in order for as long as they give goOn: Success for a sequence,
// Failure for a selector. It resumes at the running child.
func sequenceKind(goOn Status) Kind {
	return Kind{
		Takes:    Nodes,
		Build:    func(_ *Layout, n *Node) { buildSequence(n, goOn) },
		Predict:  func(f Facts) Behavior { return predictInOrder(f, goOn, nil) },
		NeedsAll: goOn == Success,
		Resumes:  true,
	}
}

func buildSequence(n *Node, goOn Status) {
	n.Exclusive = true
	n.form = form{kind: chain, result: goOn}
	n.Tick = func(r *Run, _ bool) Status {
		for i := max(Cursor(r.Cells, n.Cell), 0); i < len(n.Children); i++ {
			var status Status
			if child := n.Children[i]; child.atOnce && r.mayCallFixed(child) {
				i, status = r.callInOrder(n, i, goOn)
			} else {
				SetCursor(r.Cells, n.Cell, i)
				status = r.Tick(child)
			}
			if status != goOn {
				return status
			}
		}
		return goOn
	}
}

// predictInOrder calls runsAfter, which may be nil, for each child that can run on and that is reached only
// after starting an action.
func predictInOrder(f Facts, goOn Status, runsAfter func(action, child *Node)) (b Behavior) {
	var started *Node
	stop := opposite(goOn)
	for i, child := range f.Children {
		f.Reachable(f.Node.Children[i])
		if child.Can[stop] {
			b.add(stop, cmp.Or(started, child.Starts[stop]))
		}
		b.AddIf(child.RunsOn(), Running)
		if child.RunsOn() && started != nil && runsAfter != nil {
			runsAfter(started, f.Node.Children[i])
		}
		if !child.Can[goOn] {
			reportBlocked(f, i, goOn)
			return b
		}
		started = cmp.Or(started, child.Starts[goOn])
	}
	b.add(goOn, started)
	return b
}

// reportBlocked reports the child after one that never lets its parent go on.
func reportBlocked(f Facts, at int, goOn Status) {
	children := f.Node.Children
	if at+1 == len(children) {
		return
	}
	never, hint := "succeeds", "remove it, or put it first"
	switch {
	case !f.Children[at].Can[opposite(goOn)]:
		never = "ends"
		hint = "to run both, use `parallel`; a service, on_start, on_going and on_end get only one tick"
	case goOn == Failure:
		never = "fails"
		hint = "put it first, or give that one a condition; to run both, use a sequence"
	}
	f.Unreachable(children[at+1], hint, Mention(children[at])+" never "+never)
}
