package runtime

import (
	"errors"
	"log/slog"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// World is one set of entities running one graph: a match, a zone or a level. It holds no goroutine
// between ticks, so it needs no closing.
type World bridge.World

// NewWorld makes an empty world.
func NewWorld(graph *Graph, options ...Option) *World {
	var settings bridge.Settings
	settings.Seed = 1
	settings.Unheard = func(f *frame.Frame, e tree.Event) { eventOf(f, &e).log(slog.Default()) }
	for _, o := range options {
		bridge.Option(o).Apply(&settings)
	}
	core := engine.New(graph.inner(), settings.Config)
	for _, started := range settings.Started {
		started(core)
	}
	return (*World)(bridge.NewWorld(core))
}

func (w *World) inner() *engine.World { return (*bridge.World)(w).Core() }

func (w *World) frame() *frame.Frame { return w.inner().Outside() }

func (w *World) attached(e Entity) any { return w.frame().AttachedTo(e.id()) }

func (w *World) writable() {}

// Tick plays one frame: it adopts a reloaded graph if one waits, runs the AIs' services, lets each agent
// that is due think, and lets all act in spawn order. An action or a subscriber must not call it.
//
// A delta that is negative, over 100 years, or would take [World.Time] past 290 counts as 0, with a warning.
func (w *World) Tick(delta time.Duration) { w.inner().Step(delta) }

// Ticks gives the number of ticks so far.
func (w *World) Ticks() int64 { return w.inner().Tick }

// Time gives the sum of the ticks' lengths so far.
func (w *World) Time() time.Duration { return time.Duration(w.inner().Now) }

// Graph gives the graph that the world is running.
func (w *World) Graph() *Graph { return (*Graph)(w.inner().Program.Graph()) }

// Reload has the next tick or turn adopt a graph, whole or not at all, and report which with an
// [EventReload]. Keys, timers and what is running carry over by name. It is safe from any goroutine.
func (w *World) Reload(graph *Graph) { w.inner().Reload(graph.inner()) }

// ReloadFailed has the next tick report that a save did not load or compile, with an [EventReload].
// The world plays on unchanged. It is safe from any goroutine.
func (w *World) ReloadFailed(err error) {
	var mistakes model.Diagnostics
	if err != nil && !errors.As(err, &mistakes) {
		mistakes = model.Diagnostics{{Severity: model.SeverityError, Code: "unreadable", Message: err.Error(),
			Hint: "put the file back, and it will be loaded"}}
	}
	w.inner().Refuse(mistakes)
}

// SetBudget replaces the budget of [WithBudget]. 0 is none.
func (w *World) SetBudget(budget time.Duration) { w.inner().SetBudget(budget) }

// Stats is what one tick took, and what has happened to a world so far.
type Stats struct {
	// Thinks counts the agents that thought, and PutOff those that were due but missed the budget.
	Thinks, PutOff int
	// LongestWait is the most game time for which an agent that was due on this tick had been put off.
	LongestWait time.Duration
	// Time is how long the thinking took, and Budget how long it was allowed, or 0 with no budget.
	Time, Budget time.Duration
	// Acting is how long the rest took: services, trees, and the game's actions and subscribers.
	Acting time.Duration

	// Panics counts those recovered from the game's code since the world was made, reported or not.
	Panics int64
	// Reloads counts the graphs adopted since then, and FailedReloads the reloads that were refused.
	Reloads, FailedReloads int64
}

// Stats gives the figures of the last tick, and the totals.
func (w *World) Stats() Stats { return Stats(w.inner().Stats()) }
