package tree

import "github.com/uai-runtime/uai/pkg/model"

// timeoutKind fails, aborting its child, once some seconds have passed.
func timeoutKind() Kind {
	return Kind{
		Takes:   ValueAndNode,
		Arg:     Argument{"after", model.TypeDuration},
		Build:   buildTimeout,
		Predict: predictTimeout,
	}
}

func buildTimeout(l *Layout, n *Node) {
	watch := l.stopwatch(n, n.Arg)
	child := n.Children[0]
	n.Tick = func(r *Run, first bool) Status {
		switch watch.check(r, n, first) {
		case Running:
			return r.Tick(child)
		case Success:
			r.Because(n, "its time ran out")
		}
		return Failure
	}
}

func predictTimeout(f Facts) (own Behavior) {
	own.AddIf(f.Arg.Nullable || f.Arg.Lo < leastSeconds || f.Children[0].RunsOn(), Failure)
	if own.Fails() && !f.Arg.Nullable && f.Arg.Lo >= leastSeconds {
		own.Starts[Failure] = f.Node
	}
	return f.decorate(own, !f.Arg.NeverPositive(), Success, Failure)
}
