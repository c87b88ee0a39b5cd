package tree

import (
	"fmt"
	"slices"
)

// parallelKind ticks its unfinished children in order.
func parallelKind() Kind {
	return Kind{
		Takes:      Nodes,
		Build:      buildParallel,
		Predict:    func(f Facts) Behavior { return PredictSideBySide(f, untilOf(f.Node)) },
		SideBySide: true,
		Resumes:    true,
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

// untilOf reads a parallel's setting, which is its Text.
func untilOf(n *Node) Until {
	switch n.Text {
	case "any":
		return Any
	case "first":
		return First
	}
	return All
}

func buildParallel(l *Layout, n *Node) {
	until := untilOf(n)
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

// PredictSideBySide is the behavior of Run.SideBySide.
func PredictSideBySide(f Facts, until Until) Behavior {
	nodes := f.Node.Children
	children := f.Children
	goOn := statusOf(until != Any)
	for i, child := range children {
		f.Reachable(nodes[i])
		if child.RunsOn() || until != First && child.Can[goOn] {
			continue
		}
		children = children[:i+1]
		if i+1 < len(nodes) {
			f.Unreachable(nodes[i+1], "put it first, or remove it",
				fmt.Sprintf("%s always ends the %s on its first tick", Mention(nodes[i]), f.Node.Type))
		}
		break
	}
	b := InAnyOrder(children, goOn)
	if until == First {
		b.AddIf(slices.ContainsFunc(children, func(child Behavior) bool { return child.Can[goOn] }), goOn)
	}
	return b
}
