package tree

import (
	"math"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// entryValue is a number that a node evaluates once, on entry. A constant is read afresh, so that
// editing it reaches a node that is already running.
type entryValue struct {
	value *expr.Expr
	at    int32
}

func (l *Layout) onEntry(n *Node, name string, value *expr.Expr) entryValue {
	return entryValue{value, l.Own(n, name, Raw)}
}

// get gives the number, or false if it is nil.
func (e entryValue) get(r *Run, n *Node, first bool) (float64, bool) {
	if first || e.value.IsConst() {
		r.SetFloat(e.at, e.value.Num(&r.Frame))
	}
	v := r.Float(e.at)
	if math.IsNaN(v) {
		r.BecauseNil(n, e.value)
	}
	return v, !math.IsNaN(v)
}

// stopwatch times a node from its entry.
type stopwatch struct {
	seconds entryValue
	started int32
}

func (l *Layout) stopwatch(n *Node, seconds *expr.Expr) stopwatch {
	return stopwatch{l.onEntry(n, "seconds", seconds), l.Own(n, "started", Time)}
}

// check gives Success once the time is up, Running before, and Failure if the time is nil.
func (s stopwatch) check(r *Run, n *Node, first bool) Status {
	if first {
		r.Cells[s.started] = Stamp(r.Now)
	}
	switch seconds, ok := s.seconds.get(r, n, first); {
	case !ok:
		return Failure
	case r.Passed(Unstamp(r.Cells[s.started]), frame.Nanos(seconds)):
		return Success
	default:
		return Running
	}
}
