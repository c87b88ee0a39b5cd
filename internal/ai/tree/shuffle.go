package tree

// shuffleKind is a sequence or a selector in an order drawn on entry.
func shuffleKind(goOn Status) Kind {
	return Kind{
		Takes:   Nodes,
		Random:  true,
		Resumes: true,
		Build:   func(l *Layout, n *Node) { buildShuffle(l, n, goOn) },
		Predict: func(f Facts) Behavior { return InAnyOrder(f.Children, goOn) },
	}
}

func buildShuffle(l *Layout, n *Node, goOn Status) {
	seed := l.Own(n, "seed", Raw)
	done := l.Edges(n, "done")
	try := func(r *Run, child int) Status {
		SetCursor(r.Cells, n.Cell, child)
		status := r.Tick(n.Children[child])
		if status == goOn {
			r.Cells[done+int32(child)] = 1
		}
		return status
	}
	n.Exclusive = true
	n.Tick = func(r *Run, first bool) Status {
		if first {
			r.Cells[seed] = n.Draw(&r.Frame)
			clear(r.Cells[done:][:len(n.Children)])
		}
		status := goOn
		mark := len(r.order)
		if at := Cursor(r.Cells, n.Cell); at >= 0 {
			status = try(r, at)
			if status != goOn {
				return status
			}
		}
		for i, child := range n.Children {
			if r.Cells[done+int32(i)] == 0 {
				r.order = append(r.order, ranked{i, lot(r.Cells[seed], child)})
			}
		}
		r.sortFrom(mark)
		for i := mark; i < len(r.order) && status == goOn; i++ {
			status = try(r, r.order[i].child)
		}
		r.order = r.order[:mark]
		return status
	}
}
