package model

// Experiment plays a scenario on many seeds and measures how it ends. A game ignores it.
type Experiment struct {
	Pos         Pos
	Name        Name
	Description string
	// Scenario, if given, replaces the project's.
	Scenario *Scenario
	// Seeds is how many are played, from 1.
	Seeds *Number
	// For is the longest that a run lasts, as a number of ticks or a duration.
	For   Value
	Until Value
	// Measure and Vary are in the order written.
	Measure []Field
	// Vary holds a list for each address, or for "variant". Each item is null, or a scalar whose text is the
	// value as a command line takes it.
	Vary []Field
	// Expect holds a list of two bounds for the mean of a measure. A null bound is open.
	Expect []Field
}
