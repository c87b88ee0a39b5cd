// Package runtime runs uai definitions inside a game.
//
// # Embedding
//
// Put what the game supplies in a [Registry], load a project with package loader, and [Compile] the two
// into a [Graph]. Make a [World] on the graph, [World.Spawn] agents, and call [World.Tick] each frame.
//
// # What the game supplies
//
// [AddKey] and [AddGlobal] give typed handles on the data map; [BindField], [BindKey] and [BindGlobal]
// let definitions use the game's own state in place. [AddAction], [AddDecorator], [AddFunction], [AddSet],
// [AddCurve], [AddScorer] and [AddSelector] add to the format. [Registry.WriteHost] writes all that out,
// so that the CLI can check designers' files without the game.
//
// A script, which has no Go types to give, registers the project's own declarations with [AddCommand] or
// [AddDeclaredAction], [AddDeclaredFunction] and [AddDeclaredSet], and passes keys with [ReadColumn] and [WriteColumn].
// Package gametest runs designers' tests against all of this.
//
// # Parameters
//
// The game's code takes its parameters as a struct. A field named AimAt is `aim_at` in definitions.
//
//	Go type                 in definitions
//	bool                    bool
//	any integer type        int
//	float32, float64        float
//	string                  string; for a key also enum, query and tree
//	time.Duration           duration
//	color.NRGBA             color
//	Vector                  vector; so is any struct of just the floats X, Y and perhaps Z
//	Entity                  entity
//	a slice of those        list
//	anything else           object
//
// Tags say more: `uai:"name"` renames a field and `uai:"-"` skips it; `default:"3"` makes it optional,
// and `default:"nil"` lets it be nil; `enum:"a,b"` lists a string's values; `tagged:"door"` narrows an
// entity; `table:"weapons"` makes a string the name of one of a table's rows; `description:"…"` explains it.
// The fields of an embedded struct count as its owner's. A slice is good only until the call returns.
//
// # Saving and rolling back
//
// [World.Snapshot] saves a game as bytes. For netcode, [World.Checkpoint] and [World.Rewind] go back in memory,
// and [World.Checksum] tells whether two peers agree. Events are the same on every processor.
//
// # Finding out why
//
// [World.Subscribe] reports what agents do, and [World.Explain] why.
//
// # Later versions
//
// Structs other than [Vector] may gain fields, so build them with field names. Interfaces that a game
// implements gain no methods.
//
// # Goroutines
//
// A Graph never changes, and any number of worlds may share it. One goroutine owns a World and runs its
// actions; [World.Reload] and [World.ReloadFailed] are safe from any other. With [WithWorkers], the
// game's functions, sets, curves, scorers, selectors, getters and navigator must be safe for concurrent reads.
package runtime
