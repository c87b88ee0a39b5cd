package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Query makes n write a query's result to a key. It fails, unsetting the key, if there is none.
func (l *Layout) Query(n *Node, into *frame.Key, result *expr.Expr) {
	n.Tick = func(r *Run, _ bool) Status {
		v := result.Value(&r.Frame)
		found := !r.IsNil(into.Column.Class, &v)
		if found || !into.Builtin {
			r.Write(into, r.Self, v)
		}
		if !found {
			r.Because(n, "no item passed the query's tests")
		}
		return statusOf(found)
	}
}
