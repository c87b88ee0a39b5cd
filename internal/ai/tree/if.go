package tree

// ifKind tests once, on entry, and runs its first child or else its second, if it has one.
func ifKind() Kind {
	return Kind{Takes: TestAndBranches, Predict: predictIf, Resumes: true}
}

// If makes n one. Its Arg and its Children are ready.
func (l *Layout) If(n *Node) {
	n.Exclusive = true
	n.form = form{kind: branch, test: n.Arg}
	n.Tick = func(r *Run, _ bool) Status {
		at := Cursor(r.Cells, n.Cell)
		if at < 0 {
			at = 1
			if r.holds(n, n.Arg) {
				at = 0
			}
		}
		if at == len(n.Children) {
			return Success
		}
		SetCursor(r.Cells, n.Cell, at)
		return r.Tick(n.Children[at])
	}
}

func predictIf(f Facts) (b Behavior) {
	reached := [...]bool{!f.Arg.NeverPositive(), !f.Arg.AlwaysPositive()}
	b.AddIf(len(f.Children) == 1 && reached[1], Success)
	for i, child := range f.Children {
		if !reached[i] {
			f.Unreachable(f.Node.Children[i], "correct the condition, or remove the branch",
				"the `if` around it, with `"+f.Node.Text+"`, never takes that branch")
			continue
		}
		f.Reachable(f.Node.Children[i])
		for _, status := range [...]Status{Success, Failure, Running} {
			b.AddIf(child.Can[status], status)
		}
	}
	return b
}
