package tree

import (
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// cooldownKind fails, without ticking its child, until some seconds after the child last ended.
func cooldownKind() Kind {
	return Kind{
		Takes:   ValueAndNode,
		Arg:     Argument{"for", model.TypeDuration},
		Build:   buildCooldown,
		Predict: predictCooldown,
	}
}

func buildCooldown(l *Layout, n *Node) {
	seconds := n.Arg
	ended := l.Timer(n, "ended", Time)
	span := l.Timer(n, "span", Raw)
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
				r.Trace.Of(n).Reason.sayRemaining("cooling down", r.Now-Unstamp(last), int64(*r.Timer(span)))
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

func predictCooldown(f Facts) Behavior {
	b := f.decorate(CanGive(Failure), true, Success, Failure)
	// What its child starts is not started again on the next tick.
	b.Starts = [Running]*Node{}
	return b
}
