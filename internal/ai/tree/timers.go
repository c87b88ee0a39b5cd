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
	n.Arg = value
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

// Wait makes n succeed once some seconds have passed.
func (l *Layout) Wait(n *Node, seconds *expr.Expr) {
	watch := l.stopwatch(n, seconds)
	n.Tick = func(r *Run, first bool) Status { return watch.check(r, n, first) }
}

// Timeout makes n fail, aborting its child, once some seconds have passed.
func (l *Layout) Timeout(n *Node, seconds *expr.Expr) {
	watch := l.stopwatch(n, seconds)
	child := n.Children[0]
	n.Tick = func(r *Run, first bool) Status {
		switch watch.check(r, n, first) {
		case Running:
			return r.Tick(child)
		case Success:
			r.Because(n, "its time ran out")
		}
		return Failure
	}
}

// Cooldown makes n fail, without ticking its child, until some seconds after the child last ended.
func (l *Layout) Cooldown(n *Node, seconds *expr.Expr) {
	ended, span := l.Timer(n, "ended", Time), l.Timer(n, "span", Raw)
	ticked := l.Own(n, "ticked", Raw)
	child := n.Children[0]
	n.Tick = func(r *Run, first bool) Status {
		if !first {
			return r.Tick(child)
		}
		next := uint64(frame.Nanos(seconds.Num(&r.Frame)))
		if seconds.IsConst() {
			*r.Timer(span) = next
		}
		if last := *r.Timer(ended); last != 0 && !r.Passed(Unstamp(last), int64(*r.Timer(span))) {
			if r.Trace.Detailed() {
				r.Because(n, Remaining("cooling down", r.Now-Unstamp(last), int64(*r.Timer(span))))
			}
			return Failure
		}
		r.Cells[ticked] = 1
		*r.Timer(span) = next
		return r.Tick(child)
	}
	n.End = func(r *Run, _ Status) {
		if r.Cells[ticked] != 0 {
			*r.Timer(ended) = Stamp(r.Now)
		}
	}
}
