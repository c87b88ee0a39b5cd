package tree

import (
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Once runs one of the game's actions from start to finish, with a state of its own for that long.
type Once func(r *Run, args []store.Value) Status

// Fix builds the arguments into Once, if they are all constant and fix can.
func (c *Call) Fix(fix func(args []store.Value) Once) {
	if slices.ContainsFunc(c.Args, func(arg expr.Arg) bool { return !arg.Value.IsConst() }) {
		return
	}
	if values, missing := expr.PushArgs(&frame.Frame{}, c.Args); missing == nil {
		if once := fix(values); once != nil {
			c.Once, c.onceHasArgs = once, true
		}
	}
}

// runsAtOnce reports whether n is an instant action with nothing to do on entering or leaving it.
func runsAtOnce(n *Node) bool {
	if c := n.Call; c == nil || c.Once == nil || !c.Instant || c.child != nil {
		return false
	}
	rest := *n
	rest.Call, rest.Action = nil, nil
	rest.End, rest.Own = nil, nil
	return hasOnlyFlatFields(&rest)
}

// mayCallAtOnce reports whether a node that runsAtOnce is idle, and nobody would miss its start and its end.
func (r *Run) mayCallAtOnce(n *Node) bool {
	return r.Cells[n.Cell] == idle && r.takesShortcuts() && r.Wanted&(1<<ActionStart|1<<ActionEnd) == 0 &&
		r.Timekeeper == nil
}

// mayCallFixed reports whether callInOrder can take a node that runsAtOnce.
func (r *Run) mayCallFixed(n *Node) bool {
	return n.Call.onceHasArgs && !r.Halted && r.mayCallAtOnce(n)
}

// callInOrder is atOnce for an Exclusive node's children from one on, for as long as they give goOn and mayCallFixed.
// It gives the last that it called, and its status. One guard against panics serves them all.
func (r *Run) callInOrder(n *Node, from int, goOn Status) (at int, status Status) {
	var calling *Call
	defer func() {
		if calling == nil || r.LetPanic {
			return
		}
		if cause := recover(); cause != nil {
			r.Fault(calling.panicked, cause)
			r.Engine.ApplyChanges()
			status = Failure
		}
	}()
	children := n.Children
	for at = from; ; at++ {
		c := children[at].Call
		SetCursor(r.Cells, n.Cell, at)
		calling = c
		status = c.Once(r, nil)
		calling = nil
		r.Engine.ApplyChanges()
		if status != goOn {
			return at, c.valid(r, status)
		}
		if at+1 == len(children) || !children[at+1].atOnce || !r.mayCallFixed(children[at+1]) {
			return at, status
		}
	}
}

// atOnce must do what Run.Tick would for a node that runsAtOnce and mayCallAtOnce.
func (c *Call) atOnce(r *Run) Status {
	mark := len(r.Values)
	var values []store.Value
	if !c.onceHasArgs {
		var missing *expr.Arg
		values, missing = expr.PushArgs(&r.Frame, c.Args)
		if missing != nil {
			r.Values = r.Values[:mark]
			r.BecauseNil(c.node, missing.Value)
			return Failure
		}
	}
	status := c.callOnce(r, values)
	r.Engine.ApplyChanges()
	r.Values = r.Values[:mark]
	return c.valid(r, status)
}

func (c *Call) callOnce(r *Run, values []store.Value) (status Status) {
	status = Failure
	defer r.Rescue(c.panicked)
	return c.Once(r, values)
}
