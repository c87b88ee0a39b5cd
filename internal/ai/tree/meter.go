package tree

// Meter is told where the time of a tick goes. What is entered and not yet left is a stack.
type Meter interface {
	// Enter starts a node's tick or, if thinking, the rating of a decision or a whole brain's think.
	Enter(n *Node, thinking bool)
	Leave()
}

// MeterTicks makes each node under root report its ticks, so that others pay nothing for the means to. The program
// must be the caller's own. A flat subtree stays one piece, and counts as its top node.
func MeterTicks(root *Node, meter Meter) {
	root.Walk(func(n *Node) {
		tick, flat := n.Tick, n.flat
		if flat != nil {
			tick = func(r *Run, _ bool) Status { return flat.run(&r.Frame) }
		}
		if tick == nil {
			return
		}
		n.flat, n.onlyWrites = nil, nil
		n.atOnce = false
		n.Tick = func(r *Run, first bool) Status {
			meter.Enter(n, false)
			status := tick(r, first)
			meter.Leave()
			return status
		}
	})
}
