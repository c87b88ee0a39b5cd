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

// reportsActions says whether anyone listens to them.
func (r *Run) reportsActions() bool { return r.Wanted&(1<<ActionStart|1<<ActionEnd) != 0 }

// atOnce must do what Run.Tick would for an idle node that runsAtOnce, while nobody listens to actions.
func (c *Call) atOnce(r *Run) Status {
	if !c.onceHasArgs {
		return c.atOnceWithArgs(r)
	}
	status := c.callOnce(r, nil)
	r.Engine.ApplyChanges()
	if status == Success {
		return status
	}
	return c.valid(r, status)
}

func (c *Call) atOnceWithArgs(r *Run) Status {
	mark := len(r.Values)
	values, missing := expr.PushArgs(&r.Frame, c.Args)
	if missing != nil {
		r.Values = r.Values[:mark]
		r.BecauseNil(c.node, missing.Value)
		return Failure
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
