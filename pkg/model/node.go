package model

// Tree is an entry of the `trees` section.
type Tree struct {
	Name        Name
	Description string
	Params      []Key
	Root        Node
}

// Node is one node of a behavior tree, or one of a decision's actions.
type Node struct {
	// Type is the node's type key as written, such as "sequence" or the name of a game's action.
	Type        Name
	Name        Name
	Description string
	Disabled    bool
	Services    []Service
	OnEnd       []Node
	WindDown    *Node
	// Body is nil for `success`, `failure` and `running`.
	Body Body
}

// Service ticks a node at an interval for as long as its owner runs.
type Service struct {
	Pos   Pos
	Every Value
	Do    Node
}

// Body is what stands under a node's type key. Only this package's types implement it.
type Body interface{ body() }

// Composite is the body of the sequences, the selectors and `parallel`.
type Composite struct {
	Children []Node
	// Until is for `parallel`: "all", "any", "first" or empty.
	Until Name
}

// Decorator is the body of the built-in decorators.
type Decorator struct {
	// Arg is the decorator's `times`, `after`, `for`, `when` or `within`, if it has one.
	Arg Value
	Do  Node
}

// Leaf is the body of `condition`, `wait`, `log`, `ai` and the sandbox's `remove`.
type Leaf struct {
	Arg Value
}

// Set is the body of `set`. Its fields are sorted by name.
type Set struct {
	Fields []Field
}

// Subtree is the body of `tree`.
type Subtree struct {
	Name    Name
	FromKey Value
	With    []Field
}

// UtilitySelector is the body of `utility_selector`.
type UtilitySelector struct {
	Proportional bool
	// Fixed is `reevaluate: false`.
	Fixed      bool
	Hysteresis Value
	Scorer     *Scorer
	Children   []UtilityChild
}

// UtilityChild is one option of a UtilitySelector.
type UtilityChild struct {
	Pos            Pos
	Utility        Value
	Considerations []Consideration
	// Fixed is `reevaluate: false`.
	Fixed bool
	Do    Node
}

// ForEach is the body of `for_each`.
type ForEach struct {
	In     Value
	As     Name
	AtOnce bool
	Do     Node
}

// If is the body of `if`.
type If struct {
	When Value
	Then Node
	// Else may be nil.
	Else *Node
}

// Emit is the body of `emit`.
type Emit struct {
	Pos    Pos
	Tag    Value
	At     Value
	Radius Value
	Lasts  Value
	Data   []Field
}

// Call is the body of one of the game's actions or decorators, and of the sandbox's `walk`.
type Call struct {
	Args []Field
	// Do is a decorator's child.
	Do *Node
}

func (*Composite) body()       {}
func (*Decorator) body()       {}
func (*Leaf) body()            {}
func (*Set) body()             {}
func (*Subtree) body()         {}
func (*UtilitySelector) body() {}
func (*ForEach) body()         {}
func (*If) body()              {}
func (*Emit) body()            {}
func (*Call) body()            {}
func (*QueryCall) body()       {}
func (*Spawn) body()           {}
