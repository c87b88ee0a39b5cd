// Package engine runs a program: the tick, its workers, entities' comings and goings, reloads and
// events. It imports compile, migrate and their dependencies.
package engine

import (
	"cmp"
	"math"
	"time"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/spatial"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Config is what a world is made with. The zero Config is good.
type Config struct {
	Seed    uint64
	Workers int
	Plane   geom.Plane
	// Navigator, if nil, is the host's.
	Navigator frame.Navigator
	Relate    func(f *frame.Frame, a, b store.Entity) frame.Relation
	Neighbors func(f *frame.Frame, center geom.Vec, radius float64) []store.Entity
	LetPanic  bool
	// NoShortcuts turns off every shortcut of the evaluator.
	NoShortcuts bool
	// Budget and MinFrameRate are 0 for none. Clock is nil for the system's.
	Budget       time.Duration
	MinFrameRate float64
	Clock        func() time.Time
	// StateLimit is in bytes, and 0 for DefaultStateLimit.
	StateLimit int64
	// Profile, if not nil, is told whose AI the calling goroutine turns to, and "" when it is done.
	Profile func(ai string)
	// Unheard gets the warnings that no subscriber wants. It may be nil.
	Unheard func(f *frame.Frame, e tree.Event)
}

// World is one set of entities running one program. One goroutine owns it; only Reload, Refuse and
// the adding and removing of observers are safe from others.
type World struct {
	frame.World
	Program *compile.Program
	// Public is the handle that the game holds, and Data the game's own value for the world.
	Public, Data any
	// States holds the pools of the game's actions' states, by action.
	States map[string]any

	// agents is in spawn order, once tidy has run. bySlot is nil for a plain entity.
	agents, bySlot []*Agent
	untidy         bool
	signals        []store.Entity
	listeners      []spatial.Hit
	claims         *claims.Table
	bids           utility.Bids
	failures       *utility.Failures
	// agentsOf counts the agents of each AI, by its name, for stateLimit.
	agentsOf   map[string]int
	stateLimit int64
	// dt is the present tick's, in seconds. turns counts those given so far.
	dt    float64
	turns uint64

	// actors is a stack, since one agent's action may remove another, whose nodes then end.
	actors []*worker
	depth  int
	// outside reads and writes for the game.
	outside         *worker
	changes         []change
	applyingChanges bool

	scheduler
	copies
	triggers
	audience
	inbox
	observers
	profile func(ai string)
	// Troubles is kept for a tool that looks later.
	Troubles Troubles
}

// New makes an empty world.
func New(p *compile.Program, config Config) *World {
	w := &World{Program: p, States: map[string]any{}, claims: claims.New(config.Plane)}
	w.World = frame.World{
		Store: store.New(p.Keys.Entity.Width, p.Globals), Keys: p.Keys, Seed: config.Seed, Plane: config.Plane,
		Minds:     w,
		Navigator: config.Navigator, Relate: config.Relate, Neighbors: config.Neighbors,
		NoShortcuts: config.NoShortcuts, LetPanic: config.LetPanic, Warned: map[frame.Site]bool{},
	}
	if w.Navigator == nil {
		w.Navigator = p.Registry.Navigator
	}
	w.failures = utility.NewFailures(&w.Store)
	w.agentsOf = map[string]int{}
	w.stateLimit = cmp.Or(config.StateLimit, DefaultStateLimit)
	w.unheard = config.Unheard
	w.profile = config.Profile
	w.outside = w.newWorker()
	w.setObservers(nil)
	w.configure(w, config)
	w.buildIndex()
	return w
}

// Outside gives the frame through which the game reads and writes. It belongs to no agent.
func (w *World) Outside() *frame.Frame { return &w.outside.t.Frame }

// OutsideRun is Outside for reaching the states of the game's actions.
func (w *World) OutsideRun() *tree.Run { return &w.outside.t.Run }

// buildIndex makes the neighbor index that the program wants, unless it is there already.
func (w *World) buildIndex() {
	size := w.Program.CellSize
	if size == w.CellSize {
		return
	}
	w.CellSize = size
	w.Index = nil
	if size > 0 {
		w.Index = spatial.New(size, w.Plane)
		for _, e := range w.All() {
			w.Place(e.Slot, w.indexedPosition(e))
		}
	}
}

// indexedPosition leaves a bound position to the next poll, since the game may not know the entity yet.
func (w *World) indexedPosition(e store.Entity) geom.Vec {
	return w.Rows.Get(e.Slot, w.Keys.Position.Column).Vec
}

// Since implements frame.Minds.
func (w *World) Since(f *frame.Frame, id uint64) float64 {
	if a := w.bySlotOrNil(f.Self.Slot); a != nil {
		return a.ai.History.Since(a.cells, id, w.Now)
	}
	return math.Inf(1)
}

// RunningFor implements frame.Minds.
func (w *World) RunningFor(f *frame.Frame, id uint64) float64 {
	if a := w.bySlotOrNil(f.Self.Slot); a != nil {
		if started, running := a.ai.History.StartedAt(a.cells, id); running {
			return float64(w.Now-started) / 1e9
		}
	}
	return 0
}

// Last implements frame.Minds.
func (w *World) Last(f *frame.Frame, id uint64) bool {
	a := w.bySlotOrNil(f.Self.Slot)
	return a != nil && a.ai.History.Last(a.cells, id)
}

// Claims implements frame.Minds.
func (w *World) Claims(f *frame.Frame, name string, class store.Class, on store.Value) int {
	return utility.CountClaims(w.claims, f, name, class, on)
}

// AllClaims gives every claim that is held or lingers.
func (w *World) AllClaims() []claims.Claim { return w.claims.All() }
