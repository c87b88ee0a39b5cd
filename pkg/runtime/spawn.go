package runtime

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Trait is something that an entity is given when it is made.
type Trait struct{ apply func(*traits) }

type traits struct {
	name     string
	team     *string
	position *Vector
	tags     []string
	attached any
}

// Named gives an entity the name by which logs, events and explanations know it.
func Named(name string) Trait { return Trait{func(t *traits) { t.name = name }} }

// OnTeam sets an entity's `team`.
func OnTeam(team string) Trait { return Trait{func(t *traits) { t.team = &team }} }

// At sets an entity's `position`.
func At(position Vector) Trait { return Trait{func(t *traits) { t.position = &position }} }

// Tagged gives an entity tags.
func Tagged(tags ...string) Trait { return Trait{func(t *traits) { t.tags = append(t.tags, tags...) }} }

// Attaching keeps a value of the game's with an entity, for [Attached] to give back.
func Attaching(value any) Trait { return Trait{func(t *traits) { t.attached = value }} }

// Spawn makes an agent that runs an AI, or with an empty name the default one. It starts on the next tick.
func (w *World) Spawn(ai string, with ...Trait) (Entity, error) {
	found, err := w.playable(ai)
	if err != nil {
		return Entity{}, err
	}
	if err := w.inner().CheckSpawn(found, 1); err != nil {
		return Entity{}, fmt.Errorf("uai: %w", err)
	}
	return w.make(found, nil, with), nil
}

// Add makes a plain entity, which has keys but no AI.
func (w *World) Add(with ...Trait) Entity { return w.make(nil, nil, with) }

func (w *World) playable(name string) (*compile.AI, error) {
	program := w.inner().Program
	switch ai := program.AI(name); {
	case ai != nil:
		return ai, nil
	case name != "":
		return nil, fmt.Errorf("uai: there is no playable AI named %q; there are %q", name, w.Graph().AIs())
	case program.Default == nil:
		return nil, errors.New("uai: the definitions have no playable AI")
	default:
		return program.Default, nil
	}
}

func (w *World) make(ai *compile.AI, prefab *compile.Prefab, with []Trait) Entity {
	if prefab == nil {
		prefab = &compile.Prefab{}
	}
	t := traits{tags: slices.Clip(prefab.Tags)}
	for _, trait := range with {
		if trait.apply != nil {
			trait.apply(&t)
		}
	}
	core := w.inner()
	f := w.frame()
	e := core.Spawn(ai, prefab.Name, t.name, t.tags)
	if t.attached != nil {
		core.Attach(e.Slot, t.attached)
	}
	for _, given := range prefab.Data {
		// A bound key has no default, so the game is told the value.
		if given.Key.Set != nil {
			f.Write(given.Key, e, given.Value)
		}
	}
	if t.team != nil {
		f.Write(core.Keys.Team, e, store.Value{Str: *t.team})
	}
	if t.position != nil {
		f.Write(core.Keys.Position, e, store.Value{Vec: geom.Vec(*t.position)})
	}
	return entityOf(e)
}

// Remove makes an entity gone, and aborts what it runs. Removing one that is gone does nothing.
func (w *World) Remove(e Entity) { w.inner().Remove(e.id()) }

// Alive reports whether an entity is neither nil nor removed.
func (w *World) Alive(e Entity) bool { return w.inner().Alive(e.id()) }

// Entities gives every entity, in spawn order.
func (w *World) Entities() []Entity {
	ids := w.inner().All()
	all := make([]Entity, len(ids))
	for i, id := range ids {
		all[i] = entityOf(id)
	}
	return all
}

// Find gives the first spawned entity that has a name, or nil. It looks at every entity.
func (w *World) Find(name string) Entity { return entityOf(w.inner().Named(name)) }

// Name gives an entity's name, which is empty if it has none or is gone.
func (w *World) Name(e Entity) string { return View{w.frame()}.Name(e) }

// Attach replaces the value that is kept with an entity, for [Attached] to give back.
func (w *World) Attach(e Entity, value any) {
	if w.Alive(e) {
		w.inner().Attach(e.id().Slot, value)
	}
}

// SetTags replaces an entity's tags.
func (w *World) SetTags(e Entity, tags ...string) { w.inner().Retag(e.id(), tags) }

// Emission is an event that agents can find, such as a noise.
type Emission struct {
	Tag string
	At  Vector
	// Radius is how far away an agent can be and still find it. 0 is any distance.
	Radius float64
	// Lasts is how long it stays. It always stays for one think.
	Lasts time.Duration
}

// Emit makes a short-lived plain entity, as the `emit` node does. Its keys can then be set.
func (w *World) Emit(emission Emission) Entity {
	if emission.Radius == 0 {
		emission.Radius = math.Inf(1)
	}
	lasts := frame.Nanos(emission.Lasts.Seconds())
	return entityOf(w.inner().Emit(emission.Tag, geom.Vec(emission.At), emission.Radius, lasts))
}

// SpawnPrefab makes an entity with a prefab's AI, team, tags and data. Traits add tags, and replace the rest.
// Until a key is written it follows the prefab through reloads; a bound key's setter is called once.
func (w *World) SpawnPrefab(name string, with ...Trait) (Entity, error) {
	core := w.inner()
	prefab := core.Program.Prefab(name)
	if prefab == nil {
		return Entity{}, fmt.Errorf("uai: there is no prefab named %q; there are %q", name, w.Graph().Prefabs())
	}
	ai := core.Program.AI(prefab.AI)
	if err := core.CheckSpawn(ai, 1); err != nil {
		return Entity{}, fmt.Errorf("uai: %w", err)
	}
	return w.make(ai, prefab, with), nil
}
