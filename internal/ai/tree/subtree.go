package tree

import (
	"slices"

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
		wanted := name.Str(&r.Frame)
		next := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Variant == wanted })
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

func predictSubtree(f Facts) Behavior {
	if f.Node.Variant == FromKey || len(f.Children) != 1 {
		return Unpredictable()
	}
	return f.Children[0]
}
