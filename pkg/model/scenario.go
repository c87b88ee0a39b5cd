package model

// Scenario is the world that the CLI plays. A game ignores it.
type Scenario struct {
	Pos Pos
	// Name is empty unless it stands under `scenarios`. Use names the one that it has already been copied from.
	Name, Use Name
	// Seed is nil where the file gives none.
	Seed *uint64
	Tick Value
	// Up is "y", "z" or empty.
	Up       Name
	Globals  []Field
	Map      *Map
	Entities []Spawn
	Script   []ScriptStep
}

// Map is a scenario's ground. One cell is one unit, and row 0 is y = 0.
type Map struct {
	Pos Pos
	// Legend gives each character's area, or "wall".
	Legend []Field
	// Rows is one scalar, with a line for each row.
	Rows Value
}

// Prefab is a kind of entity. What the prefab named by Use gives is already merged into it.
type Prefab struct {
	Name        Name
	Description string
	Use         Name
	AI          Name
	Team        Value
	Tags        []Name
	Data        []Field
}

// Spawn makes entities. It is also the body of the sandbox's `spawn` node.
type Spawn struct {
	Pos      Pos
	Name     Name
	Count    Value
	AI       Name
	Team     Value
	Tags     []Name
	Position Value
	Facing   Value
	Data     []Field
	// Use names a prefab, which gives what the other fields do not.
	Use Name
}

// Change is what a script or a test does to the world.
type Change struct {
	// Entity is whose keys Set writes.
	Entity Name
	Set    []Field
	Remove Name
	Turn   Name
	Emit   *Emit
	Spawn  *Spawn
}

// ScriptStep is a change applied just before a tick.
type ScriptStep struct {
	Pos    Pos
	Tick   int
	Change Change
	// Every is how many ticks later it happens again, or 0 for never.
	Every int
}

// Test is a designer's test.
type Test struct {
	Pos         Pos
	Name        Name
	Description string
	Agent       Name
	// Variant, if given, is applied for this test.
	Variant Name
	// Scenario, if given, replaces the project's.
	Scenario *Scenario
	Steps    []TestStep
}

// TestStep changes the world, runs it, or expects something of it.
type TestStep struct {
	Pos    Pos
	Change Change
	// Run is a number of ticks or a duration.
	Run    Value
	Expect *Expect
}

// Expect is what a test demands. All that is given must hold.
type Expect struct {
	Pos   Pos
	Agent Name
	// Decision is a path, or null for none.
	Decision Value
	Target   Value
	Log      Value
	That     Value
	// Running is the name of a node.
	Running     Name
	Never       Name
	MaxSwitches *Number
	// Within and For are a number of ticks or a duration.
	Within Value
	For    Value
	// With gives values for the names of the decision's `over`.
	With []Field
}
