package runtime

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Status is the result of one tick. The zero Status is not valid: an action that gives it fails, with a warning.
type Status uint8

// The statuses.
const (
	Success Status = iota + 1
	Failure
	Running
)

// String gives "success", "failure" or "running".
func (s Status) String() string { return tree.Status(s).String() }

// Outcome is how an action or a decision ended.
type Outcome uint8

// The outcomes.
const (
	Succeeded Outcome = iota + 1
	Failed
	Aborted
)

// String gives "success", "failure" or "aborted".
func (o Outcome) String() string {
	if o > Aborted {
		return ""
	}
	return [...]string{Succeeded: "success", Failed: "failure", Aborted: "aborted"}[o]
}

func outcomeOf(status tree.Status) Outcome {
	return [...]Outcome{tree.Success: Succeeded, tree.Failure: Failed, tree.Aborted: Aborted}[status]
}

// Action is something that the game does for an agent. P is its parameters, evaluated for each call.
// S is its state: each run of it starts with a zero S, which stays at one address until End returns.
// A snapshot saves it if *S implements [encoding.BinaryMarshaler] and [encoding.BinaryUnmarshaler].
// If it holds a slice, a map or a pointer, see [World.Checkpoint] and [World.Checksum] before rolling back.
type Action[P, S any] struct {
	Description string
	// Instant promises that it never gives Running. Trying it then aborts no other branch of a tree.
	Instant bool
	// Setup, if not nil, runs when compiling, for each place that uses the action. An error refuses the definitions.
	Setup func(Use[P]) error
	// Start gets its first tick, and Update each later one. With no Start, Update gets the first too.
	// With no Update, an action that is running runs until it is aborted. With neither, it succeeds.
	Start, Update func(c *Context, p P, s *S) Status
	// End, if not nil, runs exactly once for each start, however the action ends.
	End func(c *Context, s *S, o Outcome)
	// Restored, if not nil, runs in [World.Restore] for each run that goes on from a snapshot, as to ask again
	// for its path. It is skipped if an argument has become nil, since the action is then about to fail.
	Restored func(c *Context, p P, s *S)
}

// Use is one place in the definitions that uses an action or a decorator.
type Use[P any] struct {
	// Params has the parameters that are constant there. The rest are zero.
	Params   P
	constant []string
}

// IsConstant reports whether a parameter, named as in definitions, is constant there.
func (u Use[P]) IsConstant(param string) bool { return slices.Contains(u.constant, param) }

// AddAction makes an action a node that definitions can name.
func AddAction[P, S any](reg *Registry, name string, action Action[P, S]) {
	addAction(reg, name, newParams[P](reg, name), action)
}

func addAction[P, S any](reg *Registry, name string, params *params[P], action Action[P, S]) {
	code := newStateful[P, S](reg, name, params)
	code.end = action.End
	code.restored = action.Restored
	code.step = func(c *Context, p P, s *S, first bool, _ *tree.Node) Status {
		switch {
		case first && action.Start != nil:
			return action.Start(c, p, s)
		case action.Update != nil:
			return action.Update(c, p, s)
		case first:
			return Success
		default:
			return Running
		}
	}
	entry := code.entry(action.Description, action.Setup)
	entry.Instant = action.Instant
	first := action.Start
	if first == nil {
		first = action.Update
	}
	if first != nil && action.End == nil {
		entry.Once = code.once(first)
		entry.Fix = func(args []store.Value) tree.Once { return code.fixed(first, args) }
	}
	register(reg, &reg.inner().Actions, name, entry, tree.ReservedNames())
}

// Decorator is a node of the game's that has one child. P and S are as for an [Action].
type Decorator[P, S any] struct {
	Description string
	// Setup is as for an [Action].
	Setup func(Use[P]) error
	// Start, if not nil, runs before the first Tick.
	Start func(c *Context, p P, s *S)
	// Tick may tick the child or skip it, and gives the node's status. If that is not Running, a child
	// that is still running is aborted. With no Tick the child's status passes through.
	Tick func(c *Context, p P, s *S, child Child) Status
	// End, if not nil, runs exactly once for each start, after the child has ended.
	End func(c *Context, s *S, o Outcome)
	// Restored is as for an [Action].
	Restored func(c *Context, p P, s *S)
}

// Child is a decorator's child. It is good only until the call returns.
type Child struct {
	run  *tree.Run
	node *tree.Node
}

// Tick gives the child one tick. One that has finished starts afresh.
func (c Child) Tick() Status {
	c.run.Engine.ApplyChanges()
	return Status(c.run.Tick(c.node))
}

// Abort ends the child if it is running.
func (c Child) Abort() {
	c.run.Engine.ApplyChanges()
	c.run.Abort(c.node)
}

// AddDecorator makes a decorator a node that definitions can name, with its child under `do`.
func AddDecorator[P, S any](reg *Registry, name string, decorator Decorator[P, S]) {
	code := newStateful[P, S](reg, name, newParams[P](reg, name))
	code.end = decorator.End
	code.restored = decorator.Restored
	code.step = func(c *Context, p P, s *S, first bool, node *tree.Node) Status {
		if first && decorator.Start != nil {
			decorator.Start(c, p, s)
		}
		child := Child{c.run, node.Children[0]}
		if decorator.Tick == nil {
			return child.Tick()
		}
		return decorator.Tick(c, p, s, child)
	}
	entry := code.entry(decorator.Description, decorator.Setup)
	entry.Decorator = true
	register(reg, &reg.inner().Actions, name, entry, tree.ReservedNames())
}

func (a *stateful[P, S]) entry(description string, setup func(Use[P]) error) *compile.Action {
	entry := &compile.Action{Signature: a.params.signature(a.name, description), Code: a}
	if state := reflect.TypeFor[S](); state.Size() > 0 {
		entry.StateType = state.String()
	}
	if setup == nil {
		return entry
	}
	entry.Setup = func(args []expr.Arg) (err error) {
		defer refuseOnPanic(&err)
		var use Use[P]
		values := make([]store.Value, len(args))
		for i, arg := range args {
			if arg.Value.IsConst() {
				values[i] = arg.Value.Value(nil)
				use.constant = append(use.constant, arg.Name)
			}
		}
		use.Params = a.params.fresh(values)
		return setup(use)
	}
	return entry
}

// refuseOnPanic, when deferred, keeps a panic while compiling from ending a game that only reloaded.
func refuseOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("it panicked: %v", cause)
	}
}
