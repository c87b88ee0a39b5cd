package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
)

// FromKey is the Variant of a `tree` node whose tree a key names. Any other's is its tree's name.
const FromKey = "from_key"

// subtreeKind runs a tree from the `trees` section.
func subtreeKind() Kind { return Kind{Takes: TreeCall, Predict: predictSubtree} }

// Choose makes n run the child whose Variant an expression names, and abort it if the name changes.
func (l *Layout) Choose(n *Node, name *expr.Expr) {
	n.Exclusive = true
	n.Tick = func(r *Run, _ bool) Status {
		if r.Shielded(n) {
			return r.goStraight(n, Cursor(r.Cells, n.Cell))
		}
		next := n.childFor(name.Str(&r.Frame))
		if at := Cursor(r.Cells, n.Cell); at >= 0 && at != next {
			r.Abort(n.Children[at])
		}
		SetCursor(r.Cells, n.Cell, next)
		if next < 0 {
			r.BecauseNil(n, name)
			return Failure
		}
		return r.Tick(n.Children[next])
	}
}

// childFor gives the index of the child that is a variant, or -1. Inside Choose's closure, this would allocate.
func (n *Node) childFor(variant string) int {
	for i, child := range n.Children {
		if child.Variant == variant {
			return i
		}
	}
	return -1
}

func predictSubtree(f Facts) Behavior {
	if f.Node.Variant == FromKey || len(f.Children) != 1 {
		return Unpredictable()
	}
	return f.Children[0]
}
