package lint

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

func isUninterruptible(n *tree.Node) bool { return n.Is(tree.UninterruptibleType) }

// isAction is true for the game's actions, whose children are only stand-ins.
func isAction(n *tree.Node) bool { return n.Call != nil && !n.Call.Quiet }

// contains reports whether a node, or any under it, passes a test.
func contains(n *tree.Node, test func(*tree.Node) bool) (found bool) {
	n.Walk(func(under *tree.Node) { found = found || test(under) })
	return found
}

// ownWrites gives a `set`'s writes to the agent and the world.
func ownWrites(n *tree.Node) []expr.Assignment {
	if n.Writes == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Writes.List), func(w expr.Assignment) bool { return len(w.Into.Args) > 0 })
}

// mayWrite reports whether a `set` in a node writes a key, of any entity.
func mayWrite(n *tree.Node, k *frame.Key) bool {
	return contains(n, func(under *tree.Node) bool {
		return under.Writes != nil &&
			slices.ContainsFunc(under.Writes.List, func(w expr.Assignment) bool { return w.Into.Key == k })
	})
}

// changes reports whether a `set` in a node writes a key that an expression reads.
func changes(n *tree.Node, e *expr.Expr) bool {
	return contains(n, func(under *tree.Node) bool {
		return slices.ContainsFunc(ownWrites(under), func(w expr.Assignment) bool { return reads(e, w.Into.Key) })
	})
}

// reads reports whether an expression reads a key, as far as it is analyzed.
func reads(e *expr.Expr, k *frame.Key) (found bool) {
	steps := 0
	e.Walk(func(part *expr.Expr) bool {
		steps++
		found = found || part.Op == expr.OpKey && part.Key == k
		return !found && steps < maxSteps
	})
	return found
}
