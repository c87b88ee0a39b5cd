package tree

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// Transition leads out of a state, or out of any state of a machine.
type Transition struct {
	// To is a state. If it is nil, the machine ends with Result.
	To     *Node
	Result Status
	// When and After may be nil.
	When, After *expr.Expr
	On          Finish
	// Via may be nil. Its child is the node that is written there.
	Via *Node
	// Text is its conditions, as written.
	Text string
	Pos  model.Pos

	// viaIndex is Via's place among the machine's children.
	viaIndex int
	verdict  lazyVerdict
}

// Finish is the results of a state's `do` that a transition waits for, or 0 if it waits for none.
type Finish uint8

// The values of `on`.
const (
	OnSuccess Finish = 1 << Success
	OnFailure Finish = 1 << Failure
	OnEither         = OnSuccess | OnFailure
)

// Destination names where a transition leads.
func (t *Transition) Destination() string {
	if t.To == nil {
		return t.Result.String()
	}
	return t.To.Name
}

func (t *Transition) goal() uint64 {
	if t.To == nil {
		return uint64(t.Result)
	}
	return stateID(t.To)
}

// holds tests a transition, and notes the first thing that it lacks.
func (m *machine) holds(r *Run, t *Transition) bool {
	return (t.On == 0 || m.hasFinished(r, t)) && (t.After == nil || m.hasLasted(r, t)) &&
		(t.When == nil || r.isMet(t))
}

func (m *machine) hasFinished(r *Run, t *Transition) bool {
	outcome := m.outcome(r)
	switch {
	case t.On&(1<<outcome) != 0:
		return true
	case outcome == Success:
		r.noteCheck(t, "the state's `do` succeeded")
	case outcome == Failure:
		r.noteCheck(t, "the state's `do` failed")
	default:
		r.noteCheck(t, "the state's `do` has not finished")
	}
	return false
}

func (m *machine) hasLasted(r *Run, t *Transition) bool {
	seconds := t.After.Num(&r.Frame)
	since := Unstamp(r.Cells[m.since])
	isNil := math.IsNaN(seconds)
	switch {
	case !isNil && r.Passed(since, frame.Nanos(seconds)):
		return true
	case !r.Trace.Detailed():
	case isNil:
		r.noteCheck(t, "`"+t.After.Text+"` is nil")
	default:
		r.check(t).Reason.sayRemaining("it waits", r.Now-since, frame.Nanos(seconds))
	}
	return false
}

func (r *Run) isMet(t *Transition) bool {
	met := t.When.Bool(&r.Frame)
	if !met && r.Trace.Detailed() {
		t.verdict.note(&r.check(t).Reason, &r.Frame, t.When, false)
	}
	return met
}

// Check is how a transition last did.
type Check struct {
	Tick int64
	// Reason says why it was not taken then. It is empty if it was.
	Reason Note
	// EverTaken is true if it was taken on any tick.
	EverTaken bool
	// TakenAt is the last such tick.
	TakenAt int64

	changed bool
}

// check gives a transition's check of this tick, to be changed.
func (r *Run) check(t *Transition) *Check {
	c := r.Trace.Checks[t]
	if c == nil {
		c = &Check{}
		r.Trace.Checks[t] = c
	}
	if !c.changed {
		c.changed = true
		r.Trace.Checked = append(r.Trace.Checked, t)
	}
	c.Tick = r.World.Tick
	return c
}

func (r *Run) noteCheck(t *Transition, reason string) {
	if r.Trace.Detailed() {
		r.check(t).Reason.say(reason)
	}
}

func (r *Run) noteTaken(t *Transition) {
	if r.Trace != nil {
		c := r.check(t)
		c.Reason.say("")
		c.EverTaken, c.TakenAt = true, c.Tick
	}
}

// describeTransitions gives those of a machine or a state as they did on its last tick. The trace may be nil.
func describeTransitions(n *Node, trace *Trace) (described []explain.Transition) {
	var visit *Visit
	if trace != nil {
		visit = trace.Visits[n]
	}
	for _, t := range n.Transitions {
		out := explain.Transition{Text: t.Text, Place: score.PlaceOf(t.Pos)}
		if t.To == nil {
			out.Result = t.Result.String()
		} else {
			out.To = t.To.Name
		}
		if visit != nil && visit.Status != 0 && trace.Checks[t] != nil {
			check := trace.Checks[t]
			out.TakenAt = check.TakenAt
			out.Checked = check.Tick == visit.Tick
			if out.Checked {
				out.Reason = check.Reason.String()
				out.Taken = out.Reason == ""
			}
		}
		described = append(described, out)
	}
	return described
}
