package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
)

var errUnsaved = errors.New("it was saved with no marshaler")

// Restoring says how to restore. Its functions may be nil.
type Restoring struct {
	// Resolve finds an entity that the snapshot refers to but does not hold.
	Resolve func(id string) store.Entity
	// Restored sees each entity once all are in place, before anything reads a bound key.
	Restored  func(id string, e store.Entity)
	Unmarshal func(key string, data []byte) (any, error)
	Renames   snapshot.Renames
	// MissingAI gives another AI, or "" for none, to an agent whose own is gone; or leaves the agent out.
	MissingAI func(id, ai string) (replacement string, leaveOut bool)
	Dropped   func(Dropped)
}

// restorer is one snapshot being restored.
type restorer struct {
	Restoring
	world *World
	run   *tree.Run
	state *snapshot.State
	// entities is by Ref.
	entities []store.Entity
	// gone stands for each that is removed, left out or not found.
	gone store.Entity
	// later and ticksLater are how far this world's clock is ahead of the snapshot's.
	later, ticksLater int64
	decisions         map[uint64]*utility.Decision
	// savedAIs is by the name in the snapshot, and fates goes with its entities.
	savedAIs map[string]*savedAI
	fates    []fate
	dropped  []Dropped
	// warnings holds one for each key and action, and warned their subjects.
	warnings []tree.Event
	warned   map[string]bool
	// revived is nil unless the entities are to be those of a backup.
	revived []store.Entity
	// claimsBefore, spawnedBefore and spawnedAfter are the world's counts, for discard.
	claimsBefore, spawnedBefore, spawnedAfter uint64
}

func (w *World) newRestorer(state *snapshot.State, restoring Restoring) *restorer {
	return &restorer{Restoring: restoring, world: w, state: state, warned: map[string]bool{}}
}

// Restore puts a whole world in place of this one's contents, or adds some entities to them, under the
// program that waits if one does. It gives the entities in spawn order. On an error nothing is lost.
func (w *World) Restore(data []byte, restoring Restoring) ([]store.Entity, error) {
	if w.depth > 0 {
		return nil, errMidTick
	}
	state, err := snapshot.Decode(data)
	if err != nil {
		return nil, err
	}
	r := w.newRestorer(state, restoring)
	if err := state.Rename(&r.Renames); err != nil {
		return nil, err
	}
	if state.World == nil {
		err = r.join()
	} else {
		err = r.replace()
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(r.made(), func(e store.Entity) bool { return e == r.gone }), nil
}

// prepare does all that can fail before the world is touched.
func (r *restorer) prepare(program *compile.Program) error {
	if err := r.match(program); err != nil {
		return err
	}
	return errors.Join(r.checkSize(program), r.resolve())
}

// join adds some entities to the world.
func (r *restorer) join() error {
	r.world.Adopt()
	if err := r.prepare(r.world.Program); err != nil {
		return err
	}
	return r.bringIn()
}

// replace puts a whole world in place of this one's contents.
func (r *restorer) replace() error {
	w := r.world
	program := w.programWhenEmpty()
	if err := r.prepare(program); err != nil {
		return err
	}
	var before *backup
	if r.Restored != nil && !w.LetPanic {
		before = w.backUp()
	}
	// What is removed ends at once, in the world and under the program that it ran in.
	w.removeAll()
	w.adoptOffered(program)
	w.startOver(r.state)
	err := r.bringIn()
	if err != nil {
		before.putBack(w)
	}
	return err
}

// bringIn makes the entities and shows them to the game. If that fails, it removes them again.
func (r *restorer) bringIn() error {
	w := r.world
	r.run = &w.push().t.Run
	defer w.pop()
	w.Renew()
	lost := r.populate()
	for i := 0; i < len(r.made()) && r.Restored != nil; i++ {
		if r.fates[i].leftOut {
			continue
		}
		id := string(r.state.Entities[i].ID)
		err := w.rescued(func() error {
			r.Restored(id, r.made()[i])
			return nil
		})
		if err != nil {
			r.discard()
			return fmt.Errorf("uai: giving the game the restored entity %q: %w", id, err)
		}
	}
	r.announce(lost)
	r.reportDropped()
	r.resume()
	return nil
}

// populate makes the entities as they were saved. It gives the keys whose values did not all fit.
func (r *restorer) populate() (lost map[*frame.Key]bool) {
	w := r.world
	r.decisions = decisionsOf(w.Program)
	r.later = w.Now - r.state.Time
	r.ticksLater = w.Tick - r.state.Tick
	r.claimsBefore = w.claims.Granted()
	r.spawnedBefore = w.Spawned
	r.spawn()
	r.spawnedAfter = w.Spawned
	lost = r.fill()
	r.claims()
	return lost
}

func (r *restorer) made() []store.Entity { return r.entities[1:][:len(r.state.Entities)] }

func (r *restorer) announce(lost map[*frame.Key]bool) {
	r.world.warnOfLost(lost)
	for _, warning := range r.warnings {
		r.world.Announce(warning)
	}
}

func (r *restorer) resolve() error {
	first := 1 + len(r.state.Entities)
	r.entities = make([]store.Entity, first+len(r.state.Others))
	for i, id := range r.state.Others {
		if id == "" || r.Resolve == nil {
			continue
		}
		if err := r.world.rescued(func() error {
			r.entities[first+i] = r.Resolve(string(id))
			return nil
		}); err != nil {
			return fmt.Errorf("uai: resolving the id %q: %w", id, err)
		}
	}
	return nil
}

func (w *World) removeAll() {
	// An End may make more entities.
	for w.Count() > 0 {
		for _, e := range w.All() {
			w.Remove(e)
		}
	}
}

// startOver removes every entity, and takes a snapshot's clock and seed.
func (w *World) startOver(state *snapshot.State) {
	// A subscriber may have made some on hearing of a reload.
	w.removeAll()
	*w.claims = *claims.New(w.Plane)
	w.triggers = triggers{}
	w.Fired = nil
	w.signals = nil
	w.Now = state.Time
	w.Tick = state.Tick
	w.Seed = state.World.Seed
	w.turns = state.World.Turns
	w.dt = float64(state.World.Delta)
	clear(w.Warned)
	if state.Meaning == w.Program.Meaning {
		w.setWarned(withoutPanics(state.World.Warned))
	}
}

// spawn makes every entity, so that their keys and nodes can then refer to each other.
func (r *restorer) spawn() {
	w := r.world
	whole := r.state.World
	// What is gone, or was not found, reads as an entity that has been removed.
	r.gone = w.Add(&w.Program.Blank)
	w.Kill(r.gone)
	w.Release(r.gone.Slot)
	w.Spawned--
	for i := 1 + len(r.state.Entities); i < len(r.entities); i++ {
		if !w.Alive(r.entities[i]) {
			r.entities[i] = r.gone
		}
	}
	if r.revived != nil {
		w.Revive(r.revived)
	}
	for i, saved := range r.state.Entities {
		if r.fates[i].leftOut {
			r.entities[i+1] = r.gone
			continue
		}
		if whole != nil {
			w.Spawned = saved.Serial - 1
		}
		tags := make([]string, len(saved.Tags))
		for j, tag := range saved.Tags {
			tags[j] = string(tag)
		}
		e := w.add(&w.Program.Blank, string(saved.Name), tags...)
		r.entities[i+1] = e
		if saved.Signal != nil {
			signal := store.Signal{
				Reach: float64(saved.Signal.Reach), Born: saved.Signal.Born + r.later, Lasts: saved.Signal.Lasts,
			}
			w.Signals[e.Slot] = signal
			w.signals = append(w.signals, e)
		}
		if ai := r.fates[i].ai; ai != nil {
			w.enlist(e, ai)
		}
	}
	if whole != nil {
		w.Spawned = whole.Spawned
	}
}

// fill gives the globals and each entity what was saved of them. It gives the keys whose values did not all fit.
func (r *restorer) fill() (lost map[*frame.Key]bool) {
	w := r.world
	rows := r.newRowReader(r.state.Keys, &w.Keys.Entity)
	for i := range r.state.Entities {
		saved := &r.state.Entities[i]
		if r.fates[i].leftOut {
			r.drop(saved, store.Entity{}, nil)
			continue
		}
		e := r.entities[i+1]
		a := w.Agent(e)
		if k := w.Keys.Prefab; k != nil {
			w.Rows.Put(e.Slot, k.Column, &store.Value{Str: string(saved.Keys[k.Name].Text)})
		}
		triggered := rows.read(saved.Keys, migrate.Row{Table: &w.Rows, At: e.Slot, Blank: w.Defaults(e)})
		w.Rows.Put(e.Slot, w.Keys.Name.Column, &store.Value{Str: string(saved.Name)})
		w.regroup(e)
		if saved.Agent != nil {
			r.drop(saved, e, r.agent(a, saved.Agent))
		}
		if triggered && a != nil {
			a.triggered = true
			w.firedAgents = append(w.firedAgents, a)
		} else if triggered {
			w.firedOthers = append(w.firedOthers, e)
		}
	}
	if whole := r.state.World; whole != nil {
		globals := r.newRowReader(whole.Keys, &w.Keys.Globals)
		if globals.read(whole.Globals, migrate.Row{Table: &w.Globals, Blank: &w.Program.Globals}) {
			w.firedOthers = append(w.firedOthers, store.Entity{})
		}
		maps.Copy(rows.Lost, globals.Lost)
	}
	return rows.Lost
}
