// Package compile checks a project against what the game supplies, and builds the immutable program
// that worlds run. It imports utility and its dependencies.
package compile

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Program is a compiled project. It never changes, and any number of worlds share it.
type Program struct {
	Project  *model.Project
	Registry *Registry
	Options  Options

	Keys   *frame.Keys
	Tables map[string]*expr.Table
	// SharedCopies is nil unless copies of bound numbers serve more than one agent.
	SharedCopies *frame.Shared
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
	// Attachment is what Options.Also made, so that it reaches every world that adopts the program. It may be nil.
	Attachment Attachment

	graph    Graph
	byName   map[string]*AI
	prefabs  map[string]*Prefab
	ownNames map[ownName]bool
}

func newProgram(project *model.Project, registry *Registry, options Options) *Program {
	// The symbols are of one compile, and tools compile again with a program's options.
	options.Symbols = nil
	p := &Program{Project: project, Registry: registry, Options: options, byName: map[string]*AI{}}
	p.Tables = map[string]*expr.Table{}
	p.graph = Graph{p}
	return p
}

// Attachment is something that a tool compiled together with a program, such as the sandbox's scenario and tests.
type Attachment interface{ AttachedTo() *Program }

// Graph is what runtime.Graph is defined as: a program, with no field that a game could reach.
type Graph struct{ program *Program }

// Graph gives the program's one graph.
func (p *Program) Graph() *Graph { return &p.graph }

// Program unwraps it.
func (g *Graph) Program() *Program { return g.program }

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
	// Root holds the AI's services and its history. Its children are Tree or Brain's node, then the wind-downs.
	Root  *tree.Node
	Tree  *tree.Node
	Brain *utility.Brain
	// Brains holds Brain, and every AI nested under Root.
	Brains   []*utility.Brain
	History  *utility.History
	Holdings utility.Holdings
	// WindDowns is nil if it has none.
	WindDowns *tree.WindDowns
	// Cells is the size of an agent's block of node state.
	Cells int
	// Blank is its agents' defaults.
	Blank  store.Table
	WakeOn []string

	layout  tree.Layout
	unbuilt []windDown
}

// Decisions gives those of all its brains.
func (ai *AI) Decisions() (all []*utility.Decision) {
	for _, brain := range ai.Brains {
		all = slices.AppendSeq(all, brain.Decisions())
	}
	return all
}

// Options are for the sandbox and tools.
type Options struct {
	// StandIns uses `sandbox` in place of whatever `host` declares and the Registry lacks.
	StandIns bool
	// Replay is nil unless the program is to replay a recording.
	Replay *Replay
	// Also compiles more values with the project, so that the program has what they need. It may be
	// called twice; only what the last call made is good.
	Also func(*Extra)
	// Symbols, if not nil, is given the table of every declaration and use, even if the project has mistakes.
	Symbols func(*symbols.Table)
}
