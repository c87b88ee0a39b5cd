package tree

import "github.com/uai-runtime/uai/pkg/model"

// guardKind fails, aborting its child, on any tick when a condition is false.
func guardKind() Kind {
	return Kind{Takes: ValueAndNode, Arg: Argument{"when", model.TypeBool}, Build: buildGuard, Predict: predictGuard}
}

func buildGuard(_ *Layout, n *Node) {
	when := n.Arg
	child := n.Children[0]
	n.form = form{kind: guard, test: when}
	n.Tick = func(r *Run, first bool) Status {
		if r.Shielded(n) {
			return r.goStraight(n, 0)
		}
		if !r.holds(n, when) {
			if !first {
				r.reportBranch(BranchLeft, child)
			}
			return Failure
		}
		status := r.Tick(child)
		if first && status == Running {
			r.reportBranch(BranchStart, child)
		}
		return status
	}
}

func predictGuard(f Facts) (own Behavior) {
	own.AddIf(!f.Arg.AlwaysPositive(), Failure)
	return f.decorate(own, !f.Arg.NeverPositive(), Success, Failure)
}
