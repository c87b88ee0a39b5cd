package tree

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// ranked is a child and the key that orders it: highest first, ties as listed.
type ranked struct {
	child int
	key   float64
}

// sortFrom orders the entries of r.order from a mark on.
func (r *Run) sortFrom(mark int) {
	slices.SortFunc(r.order[mark:], func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.key, a.key), cmp.Compare(a.child, b.child))
	})
}

// lot gives a child its own random number from the seed that its parent drew on entry.
func lot(seed uint64, child *Node) float64 { return mix.Unit(mix.Text(seed, child.Label)) }

// Shuffled is Sequence in an order drawn on entry.
func (l *Layout) Shuffled(n *Node, goOn Status, draw func(*frame.Frame) uint64) {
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
			r.Cells[seed] = draw(&r.Frame)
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
