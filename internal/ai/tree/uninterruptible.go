package tree

// uninterruptibleKind keeps all that is above it from choosing again while its child runs.
func uninterruptibleKind() Kind {
	return Kind{
		Takes:   OneNode,
		Build:   buildUninterruptible,
		Predict: func(f Facts) Behavior { return f.decorate(Behavior{}, true, Success, Failure) },
	}
}

func buildUninterruptible(_ *Layout, n *Node) {
	n.isShield = true
	for above := n; above != nil && !above.HasShield; above = above.Parent {
		above.HasShield = true
	}
	n.Tick = holdingTriggers(n.Children[0])
}

// holdingTriggers gives the Tick of a node during which the agent's triggers wait. On its first tick, those who
// choose have already seen them. In a wind-down nothing waits: the agent goes on choosing, and would see them twice.
func holdingTriggers(child *Node) func(r *Run, first bool) Status {
	return func(r *Run, first bool) Status {
		if !first && !r.PostponesWindDowns {
			r.RenewTriggers()
		}
		return r.Tick(child)
	}
}

// Shielded reports whether an `uninterruptible` is running under a running node.
func (r *Run) Shielded(n *Node) bool { return n.HasShield && runsShield(n, r.Cells) }

func runsShield(n *Node, cells []uint64) bool {
	found := n.isShield
	RunningChildren(n, cells, func(child *Node) { found = found || child.HasShield && runsShield(child, cells) })
	return found
}

// shielded is the reason that explanations give.
const shielded = "held by an `uninterruptible`"

// goStraight ticks the running child of a node that may not choose again.
func (r *Run) goStraight(n *Node, child int) Status {
	r.Because(n, shielded)
	return r.Tick(n.Children[child])
}
