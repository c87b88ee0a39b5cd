package tree

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Action is one of the game's actions or decorators. A state is a handle, never 0, into the world's pool.
type Action interface {
	NewState(r *Run) uint64
	Free(r *Run, state uint64)
	// Step is Start if first, else Update. n is the node that calls it.
	Step(r *Run, state uint64, first bool, args []store.Value, n *Node) Status
	// Restored follows Load, once the whole world is in place.
	Restored(r *Run, state uint64, args []store.Value)
	End(r *Run, state uint64, outcome Status)
	// Save gives the state's bytes, or false if the game gave it no marshaler. Load reads them into a new state.
	Save(r *Run, state uint64) ([]byte, bool, error)
	Load(r *Run, state uint64, data []byte) error
	// Digest adds the state to a checksum.
	Digest(r *Run, state uint64, d mix.Digest) mix.Digest
}

// Call is one use of the game's action or decorator.
type Call struct {
	// Action is nil for a stand-in, which runs the node's child, if it has one, in its place.
	Action Action
	// Once may be nil.
	Once Once
	Args []expr.Arg
	// Instant says that it never runs on, so it need not wait for another branch to be aborted.
	Instant bool
	// Quiet says that it takes nothing over and reports no events: a decorator, or a part of a stand-in.
	Quiet bool

	// onceHasArgs is true if Once has its arguments built in.
	onceHasArgs bool

	node              *Node
	child             *Node
	state             int32
	panicked, invalid *frame.Site
	// waitsFor is nil unless it must not start while the agent winds down.
	waitsFor *WindDowns
}

// Call makes n call the game.
func (l *Layout) Call(n *Node, c *Call) {
	role := State
	if c.Action == nil {
		role = Raw
	}
	c.node = n
	c.state = l.Own(n, "state", role)
	if len(n.Children) > 0 {
		c.child = n.Children[0]
	}
	c.panicked = frame.PanicSite(n.Pos, "action", n.Type)
	c.invalid = &frame.Site{
		Pos: n.Pos, Message: fmt.Sprintf("the game's action %q gave no valid status, so it fails", n.Type),
	}
	if c.Instant {
		c.invalid.Message = fmt.Sprintf("the action %q is instant but did not finish at once, so it fails", n.Type)
	}
	n.Call = c
	n.Action = c.Action
	n.Tick = c.tick
	n.End = c.end
}

func (c *Call) tick(r *Run, _ bool) Status {
	// A restored action whose state was not saved starts again, so the cell decides, not the entry.
	first := r.Cells[c.state] == 0
	mark := len(r.Values)
	values, missing := expr.PushArgs(&r.Frame, c.Args)
	if first && missing == nil && !c.Instant && !c.Quiet && len(r.pending) > 0 {
		// What is aborted may change what the arguments read.
		r.Values = r.Values[:mark]
		r.Preempt()
		if r.Halted {
			return Running
		}
		values, missing = expr.PushArgs(&r.Frame, c.Args)
	}
	if r.Trace.Detailed() {
		r.called(c, values)
	}
	status := Failure
	switch {
	case first && c.waitsFor != nil && c.waitsFor.holdsBack(r, c.node) && missing == nil:
		status = Running
	case missing != nil:
		r.BecauseNil(c.node, missing.Value)
	default:
		status = c.step(r, first, values)
	}
	r.Values = r.Values[:mark]
	return status
}

func (c *Call) step(r *Run, first bool, values []store.Value) Status {
	if first {
		r.Cells[c.state] = 1
		if c.Action != nil {
			r.Cells[c.state] = c.Action.NewState(r)
		}
		if !c.Quiet {
			r.KeepTime(c.node, c.node.Type, Running)
		}
		if !c.Quiet && r.Wants(ActionStart) {
			r.Engine.Report(Event{
				Kind: ActionStart, Agent: r.Self, Name: c.node.Type, Args: c.Args, Values: values, Pos: c.node.Pos,
			})
		}
	}
	status := Success
	switch {
	case c.Action != nil:
		status = c.callStep(r, first, values)
		r.Engine.ApplyChanges()
	case c.child != nil:
		status = r.Tick(c.child)
	}
	return c.valid(r, status)
}

func (c *Call) valid(r *Run, status Status) Status {
	if status < Success || status > Running || status == Running && c.Instant && !r.Halted {
		r.Warn(c.invalid)
		return Failure
	}
	return status
}

func (c *Call) callStep(r *Run, first bool, values []store.Value) (status Status) {
	status = Failure
	defer r.Rescue(c.panicked)
	return c.Action.Step(r, r.Cells[c.state], first, values, c.node)
}

func (c *Call) end(r *Run, outcome Status) {
	state := r.Cells[c.state]
	if state == 0 {
		return
	}
	r.Cells[c.state] = 0
	if c.Action != nil {
		c.callEnd(r, state, outcome)
		c.Action.Free(r, state)
		r.Engine.ApplyChanges()
	}
	if !c.Quiet {
		r.KeepTime(c.node, c.node.Type, outcome)
	}
	if !c.Quiet && r.Wants(ActionEnd) {
		r.Engine.Report(Event{Kind: ActionEnd, Agent: r.Self, Name: c.node.Type, Outcome: outcome, Pos: c.node.Pos})
	}
}

func (c *Call) callEnd(r *Run, state uint64, outcome Status) {
	defer r.Rescue(c.panicked)
	c.Action.End(r, state, outcome)
}
