// Package tree is behavior tree nodes, and the one place where they are entered, left and aborted.
//
// types.go is the table of built-in nodes, and kind.go says what a row holds. Each node's file has how it
// ticks and what warnings may assume of it. run.go does all that is the same for every node.
//
// Nodes are shared by all agents and never change. What a node must remember is in cells of the
// agent's block, which a Layout gives out. The package imports score and its dependencies.
package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// Status is the result of a tick, or how a node ended.
type Status uint8

// The statuses. No tick gives Aborted.
const (
	Success Status = iota + 1
	Failure
	Running
	Aborted
)

func (s Status) String() string {
	if s > Aborted {
		return ""
	}
	return [...]string{"", "success", "failure", "running", "aborted"}[s]
}

func statusOf(ok bool) Status {
	if ok {
		return Success
	}
	return Failure
}

// Node is one node at one place. Buckets, decisions, services and an AI as a whole are nodes too.
type Node struct {
	// Tick does the node's own work. first is true on the tick that it is entered.
	Tick func(r *Run, first bool) Status
	// Cell is 0 while it is idle. If the node is Exclusive, the cell also says which child is running.
	Cell      int32
	Exclusive bool
	// HasShield is true if it is an `uninterruptible`, as isShield says, or has one under it.
	HasShield, isShield bool
	// atOnce is true for an instant action that need not be entered and left.
	atOnce   bool
	Children []*Node
	Services []*Node
	OnEnd    []*Node
	flat     *flat
	// onlyWrites is its writes, if it is nothing but a `set`.
	onlyWrites *expr.Assignments

	// Load, End and After may be nil. Load fills the registers that its children read. End runs once
	// its children have been aborted, and After once its on_end has run.
	Load       func(r *Run)
	End, After func(r *Run, outcome Status)
	// Aborting may be nil. It runs before anything under the node is aborted, and gives the outcome to end with.
	Aborting func(r *Run) Status
	// forget is nil unless it is a `resume`.
	forget func(r *Run)

	// Outcome is the register in which its on_end reads how it ended, or nil. WindDown may be nil too.
	Outcome  *expr.Expr
	WindDown *WindDown

	// Own is cleared on entry. Edge is what its parent keeps about it. Timers outlive the branch.
	Own, Edge, Timers []Field
	// Hooks are other nodes that get single ticks from it, such as on_start.
	Hooks []*Node
	// Scratch lists the keys that it resets when it ends.
	Scratch []Reset
	// Action is the game's code that it runs, if any.
	Action Action
	// Extent is where its own cells and those under it stop, if its siblings use the same ones.
	Extent int32

	// Kind is nil unless it is a built-in node. Type cannot tell, since the game's node may hide one.
	Kind *Kind
	Info
	Operands
	form form

	verdict lazyVerdict
}

// Operands is what a node evaluates.
type Operands struct {
	// Arg is the value that its Kind describes.
	Arg *expr.Expr
	// Draw gives a random seed, if its Kind is Random.
	Draw     func(*frame.Frame) uint64
	Writes   *expr.Assignments
	Call     *Call
	Selector *UtilitySelector
	// Transitions are a state's own, or a machine's from any state.
	Transitions []*Transition
}

// Info says which node it is.
type Info struct {
	// Type is its type key. Variant tells apart nodes of one type that cannot continue each other's work.
	Type, Variant string
	Name          string
	// Label is its name, or else its type and its place among its like.
	Label string
	// Content is a hash of what is written in it.
	Content uint64
	Text    string
	Pos     model.Pos
	Parent  *Node
}

// Path gives the labels that lead to the node.
func (n *Node) Path() string {
	switch {
	case n.Parent == nil:
		return n.Label
	case n.Label == "":
		return n.Parent.Path()
	default:
		return n.Parent.Path() + "/" + n.Label
	}
}

// Walk visits n and every node under it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, group := range [...][]*Node{n.Services, n.Hooks, n.Children, n.OnEnd} {
		for _, child := range group {
			child.Walk(visit)
		}
	}
}

// Instant reports whether the node always finishes on its first tick and keeps no state.
func (n *Node) Instant() bool { return n.form.kind != stateful }
