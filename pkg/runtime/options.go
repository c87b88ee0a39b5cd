package runtime

import (
	"context"
	"log/slog"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Option changes how [NewWorld] makes a world.
type Option bridge.Option

func option(apply func(*bridge.Settings)) Option { return Option(bridge.NewOption(apply)) }

func onStart(do func(*engine.World)) Option {
	return option(func(s *bridge.Settings) { s.Started = append(s.Started, do) })
}

// WithSeed sets the seed of every random choice. The default is 1.
func WithSeed(seed uint64) Option { return option(func(s *bridge.Settings) { s.Seed = seed }) }

// WithWorkers lets agents think on several goroutines. The events are the same for any number. The default is 1.
func WithWorkers(workers int) Option { return option(func(s *bridge.Settings) { s.Workers = workers }) }

// WithYUp makes x,z the ground plane. By default it is x,y.
func WithYUp() Option { return option(func(s *bridge.Settings) { s.Plane = geom.YUp }) }

// WithData keeps a value of the game's with the world, for [Data] to give back.
func WithData(data any) Option { return onStart(func(w *engine.World) { w.Data = data }) }

// WithNavigator gives the world a navigator in place of the registry's.
func WithNavigator(navigator Navigator) Option {
	return option(func(s *bridge.Settings) { s.Navigator = adapt(navigator) })
}

// WithRelation replaces the rule that entities are friendly on one team, neutral if either has none,
// and else hostile. relate gives how a, the agent, stands to b.
func WithRelation(relate func(v View, a, b Entity) Relation) Option {
	site := frame.PanicSite(model.Pos{}, "option", "WithRelation")
	return option(func(s *bridge.Settings) {
		s.Relate = func(f *frame.Frame, a, b store.Entity) frame.Relation {
			defer f.Rescue(site)
			return relate(View{f}, entityOf(a), entityOf(b)).inner()
		}
	})
}

// WithNeighbors replaces the neighbor index with the game's own. search appends, once each, at least
// the entities within radius of center; those too far away, or of the wrong team or tag, are then dropped.
func WithNeighbors(search func(v View, center Vector, radius float64, found []Entity) []Entity) Option {
	site := frame.PanicSite(model.Pos{}, "option", "WithNeighbors")
	return option(func(s *bridge.Settings) {
		s.Neighbors = func(f *frame.Frame, center geom.Vec, radius float64) []store.Entity {
			defer f.Rescue(site)
			found := frame.Local[[]Entity](f, neighborSlot)
			ids := frame.Local[[]store.Entity](f, idSlot)
			*found = append((*found)[:0], search(View{f}, Vector(center), radius, (*found)[:0])...)
			*ids = (*ids)[:0]
			for _, e := range *found {
				*ids = append(*ids, e.id())
			}
			return *ids
		}
	})
}

// WithLogger logs warnings, reloads and `log` nodes; and, if the logger wants the debug level now, every
// start and end. Without it, warnings and refused reloads that no subscriber takes go to [slog.Default].
func WithLogger(logger *slog.Logger) Option {
	return onStart(func(w *engine.World) {
		kinds := []tree.EventKind{tree.Log, tree.Reload, tree.Warning}
		if logger.Enabled(context.Background(), slog.LevelDebug) {
			kinds = nil
		}
		w.Subscribe(func(f *frame.Frame, e tree.Event) { eventOf(f, &e).log(logger) }, kinds...)
	})
}

// WithPanics lets a panic in the game's code through, for a debugger. By default it is recovered: that
// action fails or that consideration vetoes, and a warning reports it once.
func WithPanics() Option { return option(func(s *bridge.Settings) { s.LetPanic = true }) }

// WithBudget stops each tick's thinking once it has taken so long. At least one agent thinks, and those
// who miss out go first on the next tick. Runs then depend on the clock, and no longer repeat exactly.
func WithBudget(budget time.Duration) Option {
	return option(func(s *bridge.Settings) { s.Budget = budget })
}

// WithMinFrameRate shrinks the budget while ticks come less often than so many a second, and lets it
// recover when they do not. With no [WithBudget], the full budget is one such frame.
func WithMinFrameRate(perSecond float64) Option {
	return option(func(s *bridge.Settings) { s.MinFrameRate = perSecond })
}

// WithStateLimit sets how many bytes all entities' keys, with their text and lists, and nodes may take together.
// A spawn, a definition's write, a change of AI, a reload or a restore that would pass it is refused. The default,
// which 0 also gives, is 1 GiB.
func WithStateLimit(bytes int64) Option {
	return option(func(s *bridge.Settings) { s.StateLimit = max(bytes, 0) })
}

// WithClock replaces the clock that the budget and [Stats] read. Each worker calls it.
func WithClock(now func() time.Time) Option {
	return option(func(s *bridge.Settings) { s.Clock = now })
}
