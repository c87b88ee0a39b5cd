package model

// States is the body of `states`: a state machine.
type States struct {
	// Go holds the transitions from any state.
	Go       []Transition
	Children []State
}

// State is one state of a machine.
type State struct {
	Pos         Pos
	Name        Name
	Description string
	Disabled    bool
	Services    []Service
	OnStart     []Node
	// Do is nil for `running`.
	Do    *Node
	OnEnd []Node
	// WindDown may be nil.
	WindDown *Node
	Go       []Transition
}

// Transition leads to a state, or ends its machine, once all that it lists holds.
type Transition struct {
	Pos Pos
	// One of To and Result is given. Result is "success" or "failure".
	To, Result  Name
	When, After Value
	// On is "success", "failure", "end" or empty.
	On Name
	// Via may be nil.
	Via *Node
	// Disabled is true if it is checked but takes no part.
	Disabled bool
}

func (*States) body() {}
