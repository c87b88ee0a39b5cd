package tree

// takeOverKind aborts the other branches that the priority composites above it are running, and succeeds.
func takeOverKind() Kind {
	return Kind{Takes: Nothing, Build: buildTakeOver, Predict: func(Facts) Behavior { return CanGive(Success) }}
}

func buildTakeOver(_ *Layout, n *Node) {
	n.Tick = func(r *Run, _ bool) Status {
		r.Preempt()
		return Success
	}
}
