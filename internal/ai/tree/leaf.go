package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Constant makes n always give one status.
func (l *Layout) Constant(n *Node, status Status) {
	if status != Running {
		n.form = form{kind: constant, result: status}
	}
	n.Tick = func(*Run, bool) Status { return status }
}

// Condition makes n succeed if an expression holds.
func (l *Layout) Condition(n *Node, test *expr.Expr) {
	n.Arg = test
	n.form = form{kind: condition, test: test}
	n.Tick = func(r *Run, _ bool) Status { return statusOf(r.holds(n, test)) }
}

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
		} else {
			r.BecauseNil(n, failed.Value)
		}
		return Failure
	}
}

// Log makes n report some text.
func (l *Layout) Log(n *Node, text *expr.Expr) {
	n.Tick = func(r *Run, _ bool) Status {
		if r.Wants(Log) {
			line := r.Show(text.Type, store.Value{Str: text.Str(&r.Frame)})
			r.Engine.Report(Event{Kind: Log, Agent: r.Self, Text: line, Pos: n.Pos})
		}
		return Success
	}
}

// Remove makes n remove an entity. It fails if that is gone already.
func (l *Layout) Remove(n *Node, entity *expr.Expr) {
	n.Tick = func(r *Run, _ bool) Status {
		e := entity.Ent(&r.Frame)
		if !r.Alive(e) {
			r.BecauseNil(n, entity)
			return Failure
		}
		r.Engine.Remove(e)
		r.Engine.ApplyChanges()
		return Success
	}
}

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
