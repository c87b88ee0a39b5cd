package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

var errUnsaved = errors.New("it was saved with no marshaler")

// Restoring says how to restore. Its functions may be nil.
type Restoring struct {
	// Resolve finds an entity that the snapshot refers to but does not hold.
	Resolve func(id string) store.Entity
	// Restored sees each entity once all are in place, before anything reads a bound key.
	Restored  func(id string, e store.Entity)
	Unmarshal func(key string, data []byte) (any, error)
}

// restorer is one snapshot being restored.
type restorer struct {
	Restoring
	world *World
	run   *tree.Run
	state *snapshot.State
	// entities is by Ref.
	entities []store.Entity
	// later and ticksLater are how far this world's clock is ahead of the snapshot's.
	later, ticksLater int64
	plans             map[string]*migrate.Plan
	decisions         map[uint64]*utility.Decision
	// warnings holds one for each key and action, and warned their subjects.
	warnings []tree.Event
	warned   map[string]bool
}

// Restore puts a whole world in place of this one's contents, or adds some entities to them. It gives
// the entities in spawn order. On an error it has changed nothing.
func (w *World) Restore(data []byte, restoring Restoring) ([]store.Entity, error) {
	if w.depth > 0 {
		return nil, errMidTick
	}
	state, err := snapshot.Decode(data)
	if err != nil {
		return nil, err
	}
	r := &restorer{
		Restoring: restoring, world: w, state: state, decisions: decisionsOf(w.Program), warned: map[string]bool{},
	}
	if err := errors.Join(r.match(), r.resolve()); err != nil {
		return nil, err
	}
	// This comes before the push, so that what is removed ends at once, in the world as it was.
	if state.World != nil {
		w.startOver(state)
	}
	r.run = &w.push().t.Run
	defer w.pop()
	r.later, r.ticksLater = w.Now-state.Time, w.Tick-state.Tick
	r.spawn()
	lost := r.fill()
	r.claims()
	made := r.entities[1:][:len(state.Entities)]
	for i := 0; i < len(made) && r.Restored != nil; i++ {
		r.Restored(string(state.Entities[i].ID), made[i])
	}
	w.warnOfLost(lost)
	for _, warning := range r.warnings {
		w.Announce(warning)
	}
	return made, nil
}

// match pairs the saved AIs' nodes with the running graph's.
func (r *restorer) match() error {
	r.plans = map[string]*migrate.Plan{}
	keys := &r.world.Keys.Entity
	for _, saved := range r.state.AIs {
		ai := r.world.Program.AI(saved.Name)
		if ai == nil {
			return fmt.Errorf("uai: agents in the snapshot run the AI %q, which is gone or no longer playable",
				saved.Name)
		}
		saved.Root.Walk(func(s *migrate.Shape) {
			s.Scratch = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(s.Scratch))),
				func(name string) bool { return keys.Find(name) == nil })
		})
		r.plans[saved.Name] = migrate.Match(saved.Root, ai.Root, false)
	}
	return nil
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

// startOver removes every entity, and takes a snapshot's clock and seed.
func (w *World) startOver(state *snapshot.State) {
	// An End may make more entities.
	for w.Count() > 0 {
		for _, e := range w.All() {
			w.Remove(e)
		}
	}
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
		w.setWarned(state.World.Warned)
	}
}

// spawn makes every entity, so that their keys and nodes can then refer to each other.
func (r *restorer) spawn() {
	w := r.world
	whole := r.state.World
	// What is gone, or was not found, reads as an entity that has been removed.
	gone := w.Add(&w.Program.Blank)
	w.Kill(gone)
	w.Release(gone.Slot)
	w.Spawned--
	for i := 1 + len(r.state.Entities); i < len(r.entities); i++ {
		if !w.Alive(r.entities[i]) {
			r.entities[i] = gone
		}
	}
	for i, saved := range r.state.Entities {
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
		if saved.Agent != nil {
			w.enlist(e, w.Program.AI(saved.Agent.AI))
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
		e := r.entities[i+1]
		a := w.Agent(e)
		row := migrate.Row{Table: &w.Rows, At: e.Slot, Blank: &w.Program.Blank}
		if a != nil {
			row.Blank = &a.ai.Blank
		}
		triggered := rows.read(saved.Keys, row)
		w.Rows.Put(e.Slot, w.Keys.Name.Column, &store.Value{Str: string(saved.Name)})
		w.regroup(e)
		if a != nil {
			r.agent(a, saved.Agent)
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

func (r *restorer) agent(a *Agent, saved *snapshot.Agent) {
	w := r.world
	clear(a.cells)
	r.plans[saved.AI].Carry(&migrate.Carrier{
		From: saved.Cells, To: a.cells,
		Reset: func(name string) { w.resetKey(a.entity, name, &a.ai.Blank) },
		Translate: func(role tree.Role, cell uint64, owner *tree.Node) uint64 {
			switch role {
			case tree.Time:
				return tree.Stamp(tree.Unstamp(cell) + r.later)
			case tree.Tick:
				return tree.Stamp(tree.Unstamp(cell) + r.ticksLater)
			case tree.Entity:
				return r.entities[cell].Bits()
			default:
				return r.actionState(owner, saved.States[cell-1])
			}
		},
	})
	a.fit(a.ai)
	a.wake = saved.Due || r.state.Meaning != w.Program.Meaning
	w.SetInterval(a.entity, saved.Interval)
	w.Pause(a.entity, saved.Paused)
	if c := saved.Choice; c != nil && a.ai.Brain != nil {
		if d := r.decisions[c.Decision]; d != nil && slices.Contains(a.ai.Brain.Buckets, d.Bucket) {
			a.plan.Decision = d
			a.plan.Utility = float64(c.Utility)
			a.plan.Entity = r.entities[c.Entity]
		}
		if a.plan.Detail != nil {
			a.plan.Detail.At = c.Point.Vec()
		}
	}
	for _, failure := range saved.Failures {
		target := frame.Item{Ent: r.entities[failure.Entity], At: failure.Point.Vec()}
		w.failures.Add(&a.mind,
			utility.Failure{Decision: failure.Decision, Target: target, At: failure.At + r.later, Span: failure.Span})
	}
}

// actionState gives a running action its state, or 0 to have it start again.
func (r *restorer) actionState(n *tree.Node, blob snapshot.Blob) uint64 {
	err := errUnsaved
	if !blob.Unsaved {
		state := n.Action.NewState(r.run)
		err = r.world.rescued(func() error { return n.Action.Load(r.run, state, blob.Data) })
		if err == nil {
			return state
		}
		n.Action.Free(r.run, state)
	}
	r.warn(n.Pos, fmt.Sprintf("the action %q starts again", n.Type), err)
	return 0
}

func (r *restorer) warn(pos model.Pos, what string, why error) {
	if !r.warned[what] {
		r.warned[what] = true
		r.warnings = append(r.warnings,
			tree.Event{
				Kind: tree.Warning, Pos: pos, Text: fmt.Sprintf("%s, since its state was not restored: %v", what, why),
			})
	}
}

// claims puts back those that linger, and those that a running decision still makes.
func (r *restorer) claims() {
	w := r.world
	for _, saved := range r.state.Claims {
		t := store.Of(saved.Type)
		c := claims.Claim{
			Thing:   claims.ThingOf(saved.Name, t.Class(), r.value(nil, t, &saved.On), float64(saved.Radius)),
			Holder:  claims.Holder{Agent: r.entities[saved.Agent], Decision: saved.Decision},
			Lingers: saved.Lingers, Span: saved.Span,
		}
		if c.Lingers {
			c.Ended = saved.Ended + r.later
			w.claims.Add(c)
			continue
		}
		d := w.claiming(&c)
		if d == nil || int(saved.Agent) > len(r.state.Entities) {
			continue
		}
		// An agent that joins a world gives way to those who are there. Its next think may claim anew.
		if most, _ := d.Claim.Max.Constant(); r.state.World == nil &&
			float64(w.claims.Others(&c.Thing, c.Agent)) >= max(most, 1) {
			w.Wake(c.Agent)
		} else {
			w.claims.Add(c)
		}
	}
}
