package engine

import (
	"cmp"
	"slices"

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

// Retag replaces an entity's tags.
func (w *World) Retag(e store.Entity, tags []string) {
	if w.Alive(e) {
		w.SetTags(e.Slot, tags...)
		w.Place(e.Slot, w.Outside().Position(e))
	}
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
