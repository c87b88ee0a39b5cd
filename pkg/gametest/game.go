package gametest

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Game says how a test drives the game. Every field may be left out, and an error from any fails the test.
// The functions find the game's state through the world, as with [runtime.Data].
type Game struct {
	Registry *runtime.Registry
	// NewWorld makes the game with an empty world. It passes the options on, ahead of its own: they hold the
	// scenario's seed, its `up`, and its map as a navigator. The default is [runtime.NewWorld].
	NewWorld func(graph *runtime.Graph, options ...runtime.Option) (*runtime.World, error)
	// Spawn gives the game's own state to an entity that a test has just put in the world, as with
	// [runtime.World.Attach]. The keys that the test gives it are written afterwards.
	Spawn func(w *runtime.World, e runtime.Entity, traits Traits) error
	// Remove drops the game's own state for an entity. The test then removes it from the world, if it is still there.
	Remove func(w *runtime.World, e runtime.Entity) error
	// Set writes, for a test, a key that is bound with no setter. A global is "world.NAME", with a nil entity.
	Set func(w *runtime.World, e runtime.Entity, key string, value runtime.Value) error
	// Step plays one frame, which must tick the world once. The default does only that.
	Step func(w *runtime.World, delta time.Duration) error
	// Frame is the length of every frame, for a game that has a fixed one. The default is the scenario's `tick`.
	Frame time.Duration
}

// Traits are what a test says of a new entity.
type Traits struct {
	// AI is empty for a plain entity, and Prefab for one that is not made from any.
	Name, AI, Prefab, Team string
	Tags                   []string
	Position               runtime.Vector
}

// driver calls a game for the test that is running.
type driver struct {
	game Game
	t    testing.TB
}

func (d *driver) real() *sandbox.Real {
	registry := cmp.Or(d.game.Registry, runtime.NewRegistry())
	return &sandbox.Real{
		Registry: (*bridge.Registry)(registry).Core(), Tick: d.game.Frame,
		NewWorld: d.newWorld, Spawn: d.spawned, Remove: d.remove, Set: d.set, Step: d.step,
	}
}

func (d *driver) check(function string, err error) {
	if err != nil {
		d.t.Fatalf("Game.%s: %v", function, err)
	}
}

func (d *driver) newWorld(graph *runtime.Graph, options ...runtime.Option) *runtime.World {
	if d.game.NewWorld == nil {
		return runtime.NewWorld(graph, options...)
	}
	w, err := d.game.NewWorld(graph, options...)
	d.check("NewWorld", err)
	if w == nil || w.Graph() != graph {
		d.t.Fatal("Game.NewWorld must make a world on the graph that it is given")
	}
	return w
}

func (d *driver) spawned(w *runtime.World, e runtime.Entity) {
	core := (*bridge.World)(w).Core()
	slot := sandbox.ID(e).Slot
	traits := Traits{
		Name: w.Name(e), AI: w.AI(e), Prefab: core.Prefab(slot), Team: core.Rows.Get(slot, core.Keys.Team.Column).Str,
		Position: runtime.Vector(core.Rows.Get(slot, core.Keys.Position.Column).Vec),
	}
	for _, tag := range core.Tags(slot).Items {
		traits.Tags = append(traits.Tags, tag.Str)
	}
	d.spawn(w, e, traits)
}

func (d *driver) spawn(w *runtime.World, e runtime.Entity, traits Traits) {
	if d.game.Spawn != nil {
		d.check("Spawn", d.game.Spawn(w, e, traits))
	}
}

func (d *driver) remove(w *runtime.World, e runtime.Entity) {
	if d.game.Remove != nil {
		d.check("Remove", d.game.Remove(w, e))
	}
}

func (d *driver) set(w *runtime.World, e runtime.Entity, key string) {
	if d.game.Set == nil {
		d.t.Fatalf("the test writes %q, which is bound with no setter, so the Game needs a Set", key)
	}
	of := []runtime.Entity{e}
	if strings.HasPrefix(key, "world.") {
		e, of = runtime.Entity{}, nil
	}
	value := make([]runtime.Value, 1)
	d.check("Set", runtime.ReadColumn(w, key, of, value))
	d.check("Set", d.game.Set(w, e, key, value[0]))
}

func (d *driver) step(w *runtime.World, delta time.Duration) {
	if d.game.Step == nil {
		w.Tick(delta)
		return
	}
	before := w.Ticks()
	d.check("Step", d.game.Step(w, delta))
	if ticks := w.Ticks() - before; ticks != 1 {
		d.t.Fatalf("Game.Step must tick the world once, and did so %d times", ticks)
	}
}
