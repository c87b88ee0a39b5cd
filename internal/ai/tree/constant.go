package tree

// constantKind always gives one status: `success`, `failure` and `running`.
func constantKind(status Status) Kind {
	return Kind{
		Takes:   Nothing,
		Build:   func(_ *Layout, n *Node) { buildConstant(n, status) },
		Predict: func(Facts) Behavior { return CanGive(status) },
	}
}

func buildConstant(n *Node, status Status) {
	if status != Running {
		n.form = form{kind: constant, result: status}
	}
	n.Tick = func(*Run, bool) Status { return status }
}
