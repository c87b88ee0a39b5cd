// Package compile checks a project against what the game supplies, and builds the immutable program
// that worlds run. It imports utility and its dependencies.
package compile

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Program is a compiled project. It never changes, and any number of worlds share it.
type Program struct {
	Project  *model.Project
	Registry *Registry
	Options  Options

	Keys *frame.Keys
	// Handles holds the key for each of Host.Keys.
	Handles []*frame.Key
	// Blank is a plain entity's defaults, and Globals the world's.
	Blank, Globals store.Table
	// AIs holds the playable ones, sorted by name. Default is nil if there is none.
	AIs     []*AI
	Default *AI
	Filters []*frame.Filter
	// Sets holds every list of considerations that a playable AI has, for tools.
	Sets []*score.Set

	Size frame.Size
	// CellSize is the neighbor index's, or 0 if nothing searches.
	CellSize float64
	// Navigates is where a navigator is first needed, if anywhere.
	Navigates *model.Pos
	// Meaning is the same for projects that differ only in comments, layout, scenario and tests.
	Meaning uint64

	Warnings model.Diagnostics
	// Unplayable lists the functions that are used but have no stand-in. The sandbox cannot run such a program.
	Unplayable model.Diagnostics

	// TunedFrom is the loaded program of which this one is a copy with other numbers, or nil. It is set
	// once, before the program is shared.
	TunedFrom *Program
	// Extras is for Options.Also to keep what it made, so that it reaches every world that adopts the program.
	Extras any
	// Public is the handle that the game holds. It is set once, before the program is shared.
	Public any

	byName map[string]*AI
}

// Loaded gives the program as it was before any tuning.
func (p *Program) Loaded() *Program {
	if p.TunedFrom != nil {
		return p.TunedFrom
	}
	return p
}

// AI gives the playable AI of a name, or nil.
func (p *Program) AI(name string) *AI { return p.byName[name] }

// AI is all that one kind of agent runs.
type AI struct {
	Name string
	Def  *model.AI
	// Root holds the AI's services and its history. Its one child is Tree, or else Brain's node.
	Root  *tree.Node
	Tree  *tree.Node
	Brain *utility.Brain
	// Brains holds Brain, and every AI nested under Root.
	Brains  []*utility.Brain
	History *utility.History
	// Cells is the size of an agent's block of node state.
	Cells int
	// Blank is its agents' defaults.
	Blank  store.Table
	WakeOn []string

	layout tree.Layout
}

// Options are for the sandbox and tools.
type Options struct {
	// StandIns uses `sandbox` in place of whatever `host` declares and the Host lacks.
	StandIns bool
	// Replay is nil unless the program is to replay a recording.
	Replay *Replay
	// Also compiles more values with the project, so that the program has what they need. It may be
	// called twice; only what the last call made is good.
	Also func(*Extra)
}
