package explain

// Node is a tree node and how it last did.
type Node struct {
	// Type is the node's type key, or "bucket", "decision", "state" or "via".
	Type string `json:"type"`
	// Hides is true if it is the game's own node, though a built-in one has the same Type.
	Hides bool   `json:"hides,omitempty"`
	Name  string `json:"name,omitempty"`
	// Path identifies the node within the project.
	Path string `json:"path"`
	// Text is the node's argument as written, such as a condition's expression.
	Text string `json:"text,omitempty"`
	// Values gives an action's arguments as they last were, in the form of Text.
	Values string `json:"values,omitempty"`
	// StandIn is true for the nodes that the sandbox runs in place of the game's action.
	StandIn bool `json:"stand_in,omitempty"`
	// Status is "running", "success", "failure", "aborted", or empty if it was not seen to run.
	Status string `json:"status,omitempty"`
	// Tick is when it got that status.
	Tick int64 `json:"tick,omitempty"`
	// Order is its place, from 1, among the nodes that the explained tick visited; else 0.
	Order int `json:"order,omitempty"`
	// Reason says why it got that status.
	Reason string `json:"reason,omitempty"`
	// Interrupted is true if a running `resume` has yet to go back to it.
	Interrupted bool `json:"interrupted,omitempty"`
	// Rating is set on the children of a utility selector.
	Rating *Rating `json:"rating,omitempty"`
	// Think is set on an `ai` node.
	Think *Think `json:"think,omitempty"`
	// WhyNot covers the best losers of that think. The CLI and the inspector fill it in.
	WhyNot []WhyNot `json:"why_not,omitempty"`
	// Transitions are a state's own, or on a `states` node those from any state.
	Transitions []Transition `json:"transitions,omitempty"`
	Children    []Node       `json:"children,omitempty"`
	Place
}

// Transition is one way out of a state, and how it did on its node's Tick.
type Transition struct {
	// To is a state's name. If it is empty, the transition ends the machine with Result.
	To     string `json:"to,omitempty"`
	Result string `json:"result,omitempty"`
	// Text is its conditions, such as "after 2s, when health < 50".
	Text string `json:"text,omitempty"`
	// Checked is true if it was tested on that tick. It was then Taken, or else Reason says why not.
	Checked bool   `json:"checked"`
	Taken   bool   `json:"taken"`
	Reason  string `json:"reason,omitempty"`
	// TakenAt is the last tick on which it was seen to be taken, or 0.
	TakenAt int64 `json:"taken_at,omitempty"`
	Place
}

// Query is one run of a spatial query.
type Query struct {
	Name string `json:"name"`
	Tick int64  `json:"tick"`
	// Items are in the order generated.
	Items []Item `json:"items"`
	// Omitted counts the items that are left out. It is 0 unless a tool asked for a summary.
	Omitted int `json:"omitted,omitempty"`
	Place
	// For is the candidate that a think ran it for, or nil. Its Target is empty if the run served them all.
	For *Choice `json:"for,omitempty"`
	// Chosen is true if that candidate was.
	Chosen bool `json:"chosen,omitempty"`
	// Others holds the query's other runs of that tick, for the best candidates first. Of very many, the last
	// are left out.
	Others []Query `json:"others,omitempty"`
}

// Item is one point or entity that a query tested.
type Item struct {
	Target   Target     `json:"target"`
	Position [3]float64 `json:"position"`
	Rating
	Picked bool `json:"picked,omitempty"`
}
