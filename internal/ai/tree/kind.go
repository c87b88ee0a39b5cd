package tree

import "github.com/uai-runtime/uai/pkg/model"

// Kind is all that the loader, the compiler, the warnings and explanations know about a built-in node.
type Kind struct {
	Takes Shape
	// Arg describes the value of a node that takes OneValue or ValueAndNode.
	Arg Argument
	// Random asks the compiler for the node's Draw.
	Random bool
	// StandInOnly is true for the sandbox's own nodes.
	StandInOnly bool

	// Build takes the node's cells and sets its Tick. Its Children, Arg and Draw are ready. Every kind
	// with a common shape has one.
	Build func(l *Layout, n *Node)
	// Predict encloses what the node can do, for warnings. If it is nil they assume nothing.
	Predict func(f Facts) Behavior

	// SideBySide says that its children run together. NeedsAll says that it succeeds by way of each in
	// turn. Explanations then show the children that finished on earlier ticks.
	SideBySide, NeedsAll bool
	// Resumes says that a `resume` puts back its Own cells, its cursor and its children's "done" edges, and
	// ticks it as if it had never stopped. Any other node starts afresh.
	Resumes bool
}

// Argument is the one value that a node takes.
type Argument struct {
	// Field is the name that it has beside `do`. A leaf's has none.
	Field string
	// Type is what it must be. An int or a duration cannot be negative.
	Type model.Type
}

// Shape says what is written under a node's type key, and so which model.Body it has.
type Shape uint8

// The common shapes. Any node can have one, with no change to the loader or the compiler.
const (
	Nothing            Shape = iota + 1 // no body
	OneValue                            // model.Leaf
	OneNode                             // model.Decorator
	ValueAndNode                        // model.Decorator, written {FIELD: value, do: node}
	NodeOrValueAndNode                  // model.Decorator, written in either of those ways; its Arg may be nil
	Nodes                               // model.Composite

	// Each shape from here on belongs to one node, and has its own step in the loader and the compiler.

	RatedNodes           // model.UtilitySelector
	ListAndNode          // model.ForEach
	ClaimAndNode         // model.ClaimNode
	TestAndBranches      // model.If
	StatesAndTransitions // model.States
	KeysAndValues        // model.Set
	TreeCall             // model.Subtree
	AIName               // model.Leaf
	QueryCall            // model.QueryCall
	EventFields          // model.Emit
	EntityFields         // model.Spawn
	Arguments            // model.Call
)

// IsCommon reports whether nodes of this shape are made by their Build.
func (s Shape) IsCommon() bool { return s >= Nothing && s <= Nodes }

// HoldsNodes reports whether children are written in it: it is a composite's or a decorator's.
func (s Shape) HoldsNodes() bool {
	return s >= OneNode && s <= StatesAndTransitions
}

// NamesDefinition reports whether its child is a tree or an AI that is defined elsewhere.
func (s Shape) NamesDefinition() bool { return s == TreeCall || s == AIName }
