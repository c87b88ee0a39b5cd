package engine

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Spawn makes an agent, or with no AI a plain entity. It takes defaults from a prefab, unless that is empty.
// An agent made during a tick starts on the next.
func (w *World) Spawn(ai *compile.AI, prefab, name string, tags []string) store.Entity {
	e := w.add(w.Program.Defaults(ai, prefab), name, tags...)
	if prefab != "" {
		k := w.Keys.Prefab
		w.Rows.Put(e.Slot, k.Column, &store.Value{Str: prefab})
		w.Rows.MarkWritten(e.Slot, k.Bit, true)
	}
	w.Place(e.Slot, w.indexedPosition(e))
	if ai != nil {
		w.enlist(e, ai)
	}
	return e
}

// Defaults gives what an entity's keys hold until they are written.
func (w *World) Defaults(e store.Entity) *store.Table { return w.defaultsUnder(w.Program, e) }

// defaultsUnder is Defaults for any program that has the entity's AI.
func (w *World) defaultsUnder(p *compile.Program, e store.Entity) *store.Table {
	var ai *compile.AI
	if a := w.Agent(e); a != nil {
		ai = p.AI(a.ai.Name)
	}
	return p.Defaults(ai, w.Prefab(e.Slot))
}

func (w *World) add(blank *store.Table, name string, tags ...string) store.Entity {
	e := w.Add(blank)
	w.Rows.Put(e.Slot, w.Keys.Name.Column, &store.Value{Str: name})
	for _, k := range w.Keys.Entity.Fading {
		w.Rows.Row(e.Slot)[k.DriftAt] = float64(w.Now)
	}
	w.SetTags(e.Slot, tags...)
	w.SetTeam(e.Slot, w.Rows.Get(e.Slot, w.Keys.Team.Column).Str)
	return e
}

func (w *World) enlist(e store.Entity, ai *compile.AI) *Agent {
	a := &Agent{entity: e}
	a.begin(ai)
	w.agentsOf[ai.Name]++
	for len(w.bySlot) <= int(e.Slot) {
		w.bySlot = append(w.bySlot, nil)
	}
	w.Rows.RosterChanged()
	w.bySlot[e.Slot] = a
	w.agents = append(w.agents, a)
	w.untidy = w.untidy || w.Serials[e.Slot] != w.Spawned
	return a
}

// Emit makes a short-lived plain entity that agents within reach can find, and wakes those that wait for it.
func (w *World) Emit(tag string, at geom.Vec, reach float64, lasts int64) store.Entity {
	e := w.add(&w.Program.Blank, tag, tag)
	w.Signals[e.Slot] = store.Signal{Reach: reach, Born: w.Now, Lasts: lasts}
	w.signals = append(w.signals, e)
	w.Rows.Put(e.Slot, w.Keys.Position.Column, &store.Value{Vec: at})
	w.Rows.MarkWritten(e.Slot, w.Keys.Position.Bit, true)
	w.Place(e.Slot, at)
	if slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return slices.Contains(ai.WakeOn, tag) }) {
		w.wakeListeners(tag, at, reach)
	}
	return e
}

// wakeListeners makes due the agents within reach of a point that wake on a tag.
func (w *World) wakeListeners(tag string, at geom.Vec, reach float64) {
	hear := func(a *Agent) {
		if a != nil && !a.wake && slices.Contains(a.ai.WakeOn, tag) &&
			w.Outside().Position(a.entity).Distance(at) <= reach {
			a.wake = true
		}
	}
	// The index knows a bound position only as it was when the tick began.
	if w.Index == nil || w.Keys.Position.Get != nil {
		for _, a := range w.agents {
			hear(a)
		}
		return
	}
	// The index compares squares, which round differently.
	w.listeners = w.Index.Within(store.Everyone, at, reach*(1+1e-9), w.listeners[:0])
	for _, hit := range w.listeners {
		hear(w.bySlotOrNil(hit.Slot))
	}
}

// expireSignals removes the emitted entities whose time is up, once a think has had the chance to find them.
func (w *World) expireSignals(lastTick int64) {
	for _, e := range w.signals {
		if signal := w.Signals[e.Slot]; signal.Born < lastTick && w.Passed(signal.Born, signal.Lasts) {
			w.Remove(e)
		}
	}
	w.signals = slices.DeleteFunc(w.signals, func(e store.Entity) bool { return !w.Alive(e) })
}

// Retag replaces an entity's tags.
func (w *World) Retag(e store.Entity, tags []string) {
	if w.Alive(e) {
		w.SetTags(e.Slot, tags...)
		w.Place(e.Slot, w.Outside().Position(e))
	}
}

// change is a removal, or a change of AI, that waits until it is safe to end the entity's nodes.
type change struct {
	entity store.Entity
	remove bool
	ai     *compile.AI
}

// Remove makes an entity gone at once. What it runs is aborted as soon as the game's code returns.
func (w *World) Remove(e store.Entity) {
	if w.Alive(e) {
		w.Kill(e)
		if a := w.bySlotOrNil(e.Slot); a != nil {
			a.idle = true
		}
		w.request(change{entity: e, remove: true})
	}
}

// SetAI aborts what an entity runs and gives it another AI, or with nil none. Its written keys stay.
func (w *World) SetAI(e store.Entity, ai *compile.AI) {
	if w.Alive(e) {
		w.request(change{entity: e, ai: ai})
	}
}

func (w *World) request(c change) {
	w.changes = append(w.changes, c)
	if w.depth == 0 {
		w.applyChanges()
	} else if worker := w.actorOf(c.entity); worker != nil {
		worker.t.Halted = true
	}
}

// actorOf gives the worker that is in the middle of an entity's nodes, or nil.
func (w *World) actorOf(e store.Entity) *worker {
	for _, worker := range w.actors[:w.depth] {
		if worker.agent != nil && worker.agent.entity == e {
			return worker
		}
	}
	return nil
}

// applyChanges makes the changes whose entities are not in the middle of a tick.
func (w *World) applyChanges() {
	if w.applyingChanges {
		return
	}
	w.applyingChanges = true
	worker := w.push()
	kept := 0
	for i := 0; i < len(w.changes); i++ {
		if c := w.changes[i]; w.actorOf(c.entity) == nil {
			w.apply(worker, c)
		} else {
			w.changes[kept] = c
			kept++
		}
	}
	w.changes = w.changes[:kept]
	w.depth--
	w.applyingChanges = false
}

func (w *World) apply(worker *worker, c change) {
	if !c.remove && !w.Alive(c.entity) {
		return
	}
	slot := c.entity.Slot
	a := w.bySlotOrNil(slot)
	if a != nil {
		worker.bind(a)
		// Each wind-down that this queues is aborted in its turn, before it has started.
		worker.t.PostponesWindDowns = true
		worker.t.Abort(a.ai.Root)
		worker.release()
		if isStateless(a.ai) {
			// A checkpoint does not copy these cells, and may bring them back.
			tree.SetCursor(a.cells, a.ai.Root.Cell, -1)
		}
		w.failures.Clear(&a.mind)
		w.agentsOf[a.ai.Name]--
	}
	switch {
	case a != nil && c.ai == nil:
		a.idle = true
		w.Rows.RosterChanged()
		w.bySlot[slot] = nil
		w.untidy = true
	case a != nil:
		a.begin(c.ai)
		w.agentsOf[c.ai.Name]++
	case c.ai != nil:
		w.enlist(c.entity, c.ai)
	}
	if c.remove {
		w.Release(slot)
	} else if w.Alive(c.entity) {
		w.takeDefaults(c.entity, w.Defaults(c.entity))
	}
}

// takeDefaults gives an entity's unwritten keys other defaults.
func (w *World) takeDefaults(e store.Entity, blank *store.Table) {
	for _, k := range w.Keys.Entity.List {
		if k != w.Keys.Name && !w.Rows.IsWritten(e.Slot, k.Bit) {
			w.Rows.Put(e.Slot, k.Column, new(blank.Get(0, k.Column)))
		}
	}
	w.regroup(e)
}

// regroup files an entity under the team and position in its cells.
func (w *World) regroup(e store.Entity) {
	w.SetTeam(e.Slot, w.Rows.Get(e.Slot, w.Keys.Team.Column).Str)
	w.Place(e.Slot, w.indexedPosition(e))
}

// tidy drops agents that are gone and puts the rest in spawn order. It waits while any is acting.
func (w *World) tidy() {
	if !w.untidy || w.depth > 0 {
		return
	}
	w.agents = slices.DeleteFunc(w.agents, func(a *Agent) bool { return w.bySlot[a.entity.Slot] != a })
	slices.SortFunc(w.agents, func(a, b *Agent) int {
		return cmp.Compare(w.Serials[a.entity.Slot], w.Serials[b.entity.Slot])
	})
	w.untidy = false
}

// poll files each entity under its bound position and team, which the game changes unseen.
// It reports whether the index then has each position, as anyone would read it.
func (w *World) poll() (filed bool) {
	f := w.Outside()
	team := w.Keys.Team
	moves := w.pollsPositions()
	changesTeams := team.Get != nil && !f.TeamsAreFiled()
	if !moves && !changesTeams {
		return false
	}
	from := 0
	if !changesTeams {
		from = w.fileMoved(f)
	}
	for i, gen := range w.Gens[from:] {
		e := store.Entity{Slot: int32(from + i), Gen: gen}
		switch {
		case gen%2 == 0:
		case changesTeams && w.SetTeam(e.Slot, f.Read(team, e).Str):
			w.Place(e.Slot, f.Position(e))
		case moves:
			w.Index.Move(e.Slot, f.Position(e))
		}
	}
	return moves && from == len(w.Gens)
}
