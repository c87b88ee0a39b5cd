package tree

import "github.com/uai-runtime/uai/internal/lang/expr"

// Set makes n write keys.
func (l *Layout) Set(n *Node, writes *expr.Assignments) {
	n.Writes = writes
	n.form = form{kind: assign, writes: writes}
	n.Tick = func(r *Run, _ bool) Status {
		failed := writes.Apply(&r.Frame)
		if failed == nil {
			return Success
		}
		if owner := failed.Into.Args; r.Trace.Detailed() && len(owner) > 0 && !r.Has(owner[0].Ent(&r.Frame)) {
			r.Because(n, "`"+failed.Into.Text+"` belongs to nobody")
		} else if r.Trace.Detailed() {
			r.Because(n, failed.Lack(&r.Frame))
		}
		return Failure
	}
}
