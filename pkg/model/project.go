package model

// Project is a root file and all that it includes. Each section is sorted by name, since the order
// of a mapping's keys never matters.
type Project struct {
	// Files holds the root file first.
	Files   []File
	Keys    []Key
	Globals []Key
	// Host is nil when no file has a `host` section.
	Host      *Host
	Curves    []NamedCurve
	Functions []Function
	Tables    []Table
	// Considerations, Decisions and Buckets are the reusable ones. Each is already copied to where
	// it is used; they are here so that unused ones are checked too.
	Considerations    []Consideration
	Decisions         []Decision
	Buckets           []Bucket
	Trees             []Tree
	Queries           []Query
	NavigationFilters []NavigationFilter
	AIs               []AI
	Scenario          *Scenario
	Scenarios         []Scenario
	Prefabs           []Prefab
	// Tests and Experiments are in the order written.
	Tests       []Test
	Experiments []Experiment
	// Variants are all that the files declare, whether or not they are applied.
	Variants []Variant
	// Warnings are those found while loading.
	Warnings Diagnostics
	// Errors are mistakes that the loader skipped over. A project that has any does not compile, but
	// compiling it reports them together with the rest.
	Errors Diagnostics
	// Internal is what the loader passes on to the compiler, and may be nil. Keep it in a copy of a project. What it
	// holds is no part of the API.
	Internal any `json:"-"`
}

// Variant is a named set of edits to the project, such as a difficulty level or a mod.
type Variant struct {
	Name        Name
	Description string
	// Always is true for one that applies without being chosen.
	Always bool
	// Use names the variant that applies before it.
	Use Name
}

// File is one source file.
type File struct {
	// Path is the file's name as positions give it.
	Path string
	// Text is the content as UTF-8, without a byte order mark and with "\n" line ends.
	Text string
	// OnDisk is the file's absolute path. It is empty for one that was read from an fs.FS.
	OnDisk string
}

// Type is the type of a key, a parameter or a result.
type Type string

// The types.
const (
	TypeBool     Type = "bool"
	TypeInt      Type = "int"
	TypeFloat    Type = "float"
	TypeString   Type = "string"
	TypeEnum     Type = "enum"
	TypeColor    Type = "color"
	TypeDuration Type = "duration"
	TypeVector   Type = "vector"
	TypeEntity   Type = "entity"
	TypeQuery    Type = "query"
	TypeObject   Type = "object"
	TypeTrigger  Type = "trigger"
	TypeList     Type = "list"
	TypeTree     Type = "tree"
	TypeRow      Type = "row"
)

// Key declares a key, a global or a parameter.
type Key struct {
	Name        Name
	Description string
	// Type is always set: the loader infers it for the short form.
	Type Type
	// Of is the type of a list's items.
	Of Type
	// Values are an enum's names, or the trees or queries that the key may name.
	Values []Name
	// Patterns are the `values` that have a `*`. Values holds the names that each matches, at its place.
	Patterns []Name
	Default  Value
	Tagged   Name
	ReadOnly bool
	Min      *Number
	Max      *Number
	Rate     *Number
	// Table is the one that a row belongs to.
	Table Name
}

// Host declares what the game supplies.
type Host struct {
	Pos        Pos
	Actions    []HostAction
	Decorators []HostAction
	Functions  []HostFunction
	Sets       []HostFunction
	Curves     []HostCurve
	Scorers    []HostScorer
	Selectors  []HostSelector
	// Keys and Globals are those that the game uses.
	Keys, Globals []HostKey
	// NoNavigator is true if the game says that it has none.
	NoNavigator bool
	// Complete is where a file says that it lists all that the game supplies. It is zero if none does.
	Complete Pos
}

// HostKey is a key or a global that the game uses.
type HostKey struct {
	Name Name
	// Type, and for a list Of, are what the game reads it as.
	Type, Of Type
	// Bound is true if the game keeps its value, and ReadOnly if it also has no setter.
	Bound, ReadOnly bool
}

// HostAction declares one of the game's actions or decorators.
type HostAction struct {
	Name        Name
	Description string
	Params      []Key
	Instant     bool
	Sandbox     *Node
}

// HostFunction declares one of the game's functions or sets.
type HostFunction struct {
	Name        Name
	Description string
	// Params are in the order written for a list, and sorted by name for a mapping.
	Params []Key
	// Returns is a function's `returns`, or a set's `of`. It has no name.
	Returns Key
	Cost    Name
	Sandbox Value
}

// HostCurve declares one of the game's curves.
type HostCurve struct {
	Name        Name
	Description string
	Params      []Key
	Sandbox     *Curve
}

// HostScorer declares one of the game's scorers.
type HostScorer struct {
	Name        Name
	Description string
	Params      []Key
	Sandbox     *Scorer
}

// HostSelector declares one of the game's selectors.
type HostSelector struct {
	Name        Name
	Description string
	Params      []Key
	Sandbox     *Selector
}
