package tree

// Sequence makes n tick its children in order for as long as they give goOn: Success for a
// sequence, Failure for a selector. It resumes at the running child.
func (l *Layout) Sequence(n *Node, goOn Status) {
	n.Exclusive = true
	n.form = form{kind: chain, result: goOn}
	n.Tick = func(r *Run, _ bool) Status {
		for i := max(Cursor(r.Cells, n.Cell), 0); i < len(n.Children); i++ {
			SetCursor(r.Cells, n.Cell, i)
			if status := r.Tick(n.Children[i]); status != goOn {
				return status
			}
		}
		return goOn
	}
}

// Priority is Sequence from the first child on every tick.
func (l *Layout) Priority(n *Node, goOn Status) {
	n.Exclusive = true
	n.form = form{kind: chain, result: goOn}
	n.Tick = func(r *Run, _ bool) Status {
		was := Cursor(r.Cells, n.Cell)
		mark := len(r.pending)
		if was > 0 {
			r.pending = append(r.pending, n.Children[was])
		}
		for i, child := range n.Children {
			if i == was {
				r.pending = r.pending[:mark]
			}
			if status := r.Tick(child); status != goOn {
				r.pending = r.pending[:mark]
				if i < was {
					r.Abort(n.Children[was])
				}
				SetCursor(r.Cells, n.Cell, i)
				return status
			}
		}
		return goOn
	}
}

// Until says when a parallel ends.
type Until uint8

// When a parallel ends.
const (
	All Until = iota
	Any
	First
)

// Parallel makes n tick its unfinished children in order.
func (l *Layout) Parallel(n *Node, until Until) {
	done := l.Edges(n, "done")
	n.Tick = func(r *Run, first bool) Status {
		if first {
			clear(r.Cells[done:][:len(n.Children)])
		}
		return r.SideBySide(n, done, until)
	}
}

// SideBySide ticks the children of n that its edge cells at done do not mark as finished.
func (r *Run) SideBySide(n *Node, done int32, until Until) Status {
	result := statusOf(until != Any)
	for i, child := range n.Children {
		if r.Cells[done+int32(i)] != 0 {
			continue
		}
		switch status := r.Tick(child); {
		case status == Running:
			result = Running
		case until == First, until == All && status == Failure, until == Any && status == Success:
			return status
		default:
			r.Cells[done+int32(i)] = 1
		}
	}
	return result
}
