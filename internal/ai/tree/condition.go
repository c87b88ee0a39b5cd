package tree

import "github.com/uai-runtime/uai/pkg/model"

// conditionKind succeeds if an expression holds.
func conditionKind() Kind {
	return Kind{Takes: OneValue, Arg: Argument{Type: model.TypeBool}, Build: buildCondition, Predict: predictCondition}
}

func buildCondition(_ *Layout, n *Node) {
	test := n.Arg
	n.form = form{kind: condition, test: test}
	n.Tick = func(r *Run, _ bool) Status { return statusOf(r.holds(n, test)) }
}

func predictCondition(f Facts) (b Behavior) {
	b.AddIf(!f.Arg.NeverPositive(), Success)
	b.AddIf(!f.Arg.AlwaysPositive(), Failure)
	return b
}
