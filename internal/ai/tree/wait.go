package tree

import "github.com/uai-runtime/uai/pkg/model"

// waitKind succeeds once some seconds have passed.
func waitKind() Kind {
	return Kind{
		Takes: OneValue, Arg: Argument{Type: model.TypeDuration}, Build: buildWait, Predict: predictWait, Resumes: true,
	}
}

func buildWait(l *Layout, n *Node) {
	watch := l.stopwatch(n, n.Arg)
	n.Tick = func(r *Run, first bool) Status { return watch.check(r, n, first) }
}

func predictWait(f Facts) (b Behavior) {
	b.AddIf(!f.Once || f.Arg.Lo < leastSeconds, Success)
	b.AddIf(f.Arg.Nullable, Failure)
	b.AddIf(f.Arg.Hi > 0, Running)
	if f.Arg.Lo >= leastSeconds {
		b.Starts[Success] = f.Node
	}
	return b
}
