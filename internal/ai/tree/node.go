// Package tree is behavior tree nodes, and the one place where they are entered, left and aborted.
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
	Children  []*Node
	Services  []*Node
	OnEnd     []*Node
	flat      *flat
	// increments is its writes, if it is nothing but a `set` from a table.
	increments *expr.Assignments

	// Load, End and After may be nil. Load fills the registers that its children read. End runs once
	// its children have been aborted, and After once its on_end has run.
	Load       func(r *Run)
	End, After func(r *Run, outcome Status)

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

	Info
	Operands
	form form
}

// Operands is what a node evaluates, for tools to analyze. A node has at most one of them.
type Operands struct {
	// Arg is its condition, its duration or its `times`.
	Arg      *expr.Expr
	Writes   *expr.Assignments
	Call     *Call
	Selector *UtilitySelector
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

// Role says what a cell holds, for a snapshot to carry it to another world.
type Role string

// The roles.
const (
	Raw    Role = ""
	Time   Role = "time"
	Tick   Role = "tick"
	Entity Role = "entity"
	State  Role = "state"
)

// Field is one cell of node state. Reloads and snapshots find it by name.
type Field struct {
	Name string `json:"name"`
	Role Role   `json:"role,omitempty"`
	// At counts back from the block's end if it is negative.
	At int32 `json:"at"`
}

// Index gives where a cell lies in a block.
func Index(at int32, cells []uint64) int {
	if at < 0 {
		return len(cells) + int(at)
	}
	return int(at)
}

// Stamp gives a time or a tick as a cell, in which 0 means never.
func Stamp(when int64) uint64 { return uint64(when) ^ 1<<63 }

// Unstamp undoes Stamp.
func Unstamp(cell uint64) int64 { return int64(cell ^ 1<<63) }

// Layout gives out the cells of one AI's block.
type Layout struct {
	next, most, timers int32
}

// Size gives the number of cells in the block.
func (l *Layout) Size() int { return int(l.most + l.timers) }

func (l *Layout) take() int32 {
	l.next++
	l.most = max(l.most, l.next)
	return l.next - 1
}

// Node starts a node.
func (l *Layout) Node(info Info) *Node { return &Node{Info: info, Cell: l.take()} }

// Own gives a node a cell that is 0 on entry.
func (l *Layout) Own(n *Node, name string, role Role) int32 {
	n.Own = append(n.Own, Field{name, role, l.take()})
	return l.next - 1
}

// Edges gives a node a cell for each child, and the first one's index. The node clears them itself.
func (l *Layout) Edges(n *Node, name string) int32 {
	first := l.next
	for _, child := range n.Children {
		child.Edge = append(child.Edge, Field{name, Raw, l.take()})
	}
	return first
}

// Timer gives a node a cell that is never cleared. Read it with Index.
func (l *Layout) Timer(n *Node, name string, role Role) int32 {
	l.timers++
	n.Timers = append(n.Timers, Field{name, role, -l.timers})
	return -l.timers
}

// Alternatives builds n's children, of which only one runs at a time, over the same cells.
// Each must be started with Run.Enter.
func (l *Layout) Alternatives(n *Node, count int, build func(i int) *Node) {
	start, end := l.next, l.next
	for i := range count {
		l.next = start
		if child := build(i); child != nil {
			child.Extent = l.next
			n.Children = append(n.Children, child)
		}
		end = max(end, l.next)
	}
	l.next = end
	n.Exclusive = true
}

// Span is a duration that is evaluated when asked, and costs nothing if it is constant. The zero Span is 0.
type Span struct {
	fixed   int64
	seconds *expr.Expr
}

// SpanOf makes a span of an expression in seconds, which may be nil.
func SpanOf(seconds *expr.Expr) Span {
	if v, ok := seconds.Constant(); ok {
		return Span{fixed: frame.Nanos(v)}
	}
	return Span{seconds: seconds}
}

// Nanos evaluates the span.
func (s Span) Nanos(f *frame.Frame) int64 {
	if s.seconds == nil {
		return s.fixed
	}
	return frame.Nanos(s.seconds.Num(f))
}

// Fixed gives the span if it is constant.
func (s Span) Fixed() (int64, bool) { return s.fixed, s.seconds == nil }
