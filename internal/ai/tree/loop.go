package tree

import "github.com/uai-runtime/uai/pkg/model"

// loopKind restarts its child on the tick after it finishes.
func loopKind() Kind {
	return Kind{
		Takes:   OneNode,
		Build:   buildLoop,
		Predict: func(f Facts) Behavior { return f.decorate(Behavior{}, true, Running, Running) },
	}
}

// untilKind is a loop that succeeds once a condition holds.
func untilKind() Kind {
	return Kind{Takes: ValueAndNode, Arg: Argument{"when", model.TypeBool}, Build: buildLoop, Predict: predictUntil}
}

func buildLoop(_ *Layout, n *Node) {
	until := n.Arg
	child := n.Children[0]
	n.Tick = func(r *Run, _ bool) Status {
		if until != nil && !r.Shielded(n) && r.holds(n, until) {
			return Success
		}
		r.Tick(child)
		return Running
	}
}

func predictUntil(f Facts) (own Behavior) {
	own.AddIf(!f.Arg.NeverPositive(), Success)
	return f.decorate(own, !f.Arg.AlwaysPositive(), Running, Running)
}
