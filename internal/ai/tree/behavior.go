package tree

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/base/interval"
)

// Behavior encloses what a node can do. Warnings rely on it, so it may say too much but never too little.
type Behavior struct {
	// Can is true for each status that a tick may give.
	Can [Aborted]bool
	// Starts is, for success and for failure, a game action that is not instant, or a timer, that the node
	// must have started to end that way; or nil.
	Starts [Running]*Node
}

// CanGive is the behavior of a node that may give these statuses.
func CanGive(statuses ...Status) (b Behavior) {
	for _, status := range statuses {
		b.Can[status] = true
	}
	return b
}

// Unpredictable is the behavior of a node that may give any status.
func Unpredictable() Behavior { return CanGive(Success, Failure, Running) }

// Fails reports whether it may fail.
func (b Behavior) Fails() bool { return b.Can[Failure] }

// RunsOn reports whether it may last longer than a tick.
func (b Behavior) RunsOn() bool { return b.Can[Running] }

// AddIf notes one more way to a status, if that way is possible.
func (b *Behavior) AddIf(possible bool, status Status) {
	if possible {
		b.add(status, nil)
	}
}

// add notes one more way to a status, on which an action, which may be nil, has started.
func (b *Behavior) add(status Status, started *Node) {
	if status != Running && (!b.Can[status] || started == nil) {
		b.Starts[status] = started
	}
	b.Can[status] = true
}

// Facts is what is known of a node at its place, before the game runs.
type Facts struct {
	Node *Node
	// Children go with the node's.
	Children []Behavior
	// Arg bounds a number or a condition, for which true is 1.
	Arg interval.Interval
	// Once is true where it gets a single tick: in a service, on_start, on_going or on_end.
	Once bool
	Findings
}

// leastSeconds is the duration below which one may round to nothing.
const leastSeconds = 1e-6

// Findings receives what a prediction finds wrong.
type Findings interface {
	// Reachable clears a node: a reusable one is at fault only if no use reaches it.
	Reachable(n *Node)
	Unreachable(n *Node, hint, why string)
	// Restarts says that parent starts an action again on every tick, which aborts a later child.
	Restarts(parent, action, later *Node, hint string)
}

// Mention names a node in a warning about another.
func Mention(n *Node) string { return fmt.Sprintf("the `%s` on line %d", n.Type, n.Pos.Line) }

// decorate adds a child's results, as onSuccess and onFailure, to what its decorator gives by itself.
// reached is false if the decorator never ticks it.
func (f Facts) decorate(own Behavior, reached bool, onSuccess, onFailure Status) Behavior {
	n := f.Node
	if !reached {
		f.Unreachable(n.Children[0], "correct that, or write `enabled: false` to switch the branch off",
			fmt.Sprintf("the `%s` around it, with `%s`, never ticks it", n.Type, n.Text))
		return own
	}
	f.Reachable(n.Children[0])
	child := f.Children[0]
	if child.Can[Success] {
		own.add(onSuccess, child.Starts[Success])
	}
	if child.Can[Failure] {
		own.add(onFailure, child.Starts[Failure])
	}
	own.AddIf(child.RunsOn(), Running)
	return own
}

// predictEither is for a leaf that finishes at once, with either result.
func predictEither(Facts) Behavior { return CanGive(Success, Failure) }

func opposite(status Status) Status { return Success + Failure - status }
