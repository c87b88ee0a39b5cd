package tree

// remapKind gives its child's result as another: `invert`, `succeed` and `fail`.
func remapKind(onSuccess, onFailure Status) Kind {
	return Kind{
		Takes:   OneNode,
		Build:   func(l *Layout, n *Node) { l.Remap(n, onSuccess, onFailure) },
		Predict: func(f Facts) Behavior { return f.decorate(Behavior{}, true, onSuccess, onFailure) },
	}
}

// Remap makes n give its child's result as another: onSuccess or onFailure.
func (l *Layout) Remap(n *Node, onSuccess, onFailure Status) {
	child := n.Children[0]
	n.form = form{kind: remap, result: onSuccess, otherwise: onFailure}
	n.Tick = func(r *Run, _ bool) Status {
		switch r.Tick(child) {
		case Success:
			return onSuccess
		case Failure:
			return onFailure
		default:
			return Running
		}
	}
}
