package tree

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	DecisionStart EventKind = iota + 1
	DecisionEnd
	ActionStart
	ActionEnd
	Log
	Reload
	Warning
	StateStart
)

// Event is something that happened. Its slices are good only while it is being delivered.
type Event struct {
	Kind  EventKind
	Agent store.Entity
	// Name is a decision's path, or an action's or a state's name. From is the state before, if there was one.
	Name, From string
	Target     frame.Item
	With       frame.With
	Utility    float64
	Outcome    Status
	Args       []expr.Arg
	Values     []store.Value
	// Text is a log's, or a warning's message.
	Text  string
	Stack string
	Pos   model.Pos
	// OK and Diagnostics are a reload's.
	OK          bool
	Diagnostics model.Diagnostics
}

// Wants reports whether anyone listens to a kind of event.
func (r *Run) Wants(kind EventKind) bool { return r.Wanted&(1<<kind) != 0 }

// Timekeeper is told of each decision and action that has an event, with the event's name. It is for a tool that only
// adds up their times, since an Event costs as much as a simple decision does. The outcome is Running at a start.
type Timekeeper func(f *frame.Frame, n *Node, name string, outcome Status)

// KeepTime tells the timekeeper, if there is one.
func (r *Run) KeepTime(n *Node, name string, outcome Status) {
	if r.Timekeeper != nil {
		r.Timekeeper(&r.Frame, n, name, outcome)
	}
}
