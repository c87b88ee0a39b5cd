package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
)

// triggers tracks who has a trigger set, so that a tick looks at nobody else.
type triggers struct {
	firedAgents []*Agent
	// firedOthers holds plain entities, and nil for the world.
	// Their triggers last through the next tick's think and act.
	firedOthers []store.Entity
	// seenOthers counts those at its start that this tick's thinks saw.
	seenOthers int
	// firedGlobal is true once a global trigger has woken everyone for the next think.
	firedGlobal bool
}

// takeFired makes due the agents whose triggers were set. A global trigger makes them all due.
func (w *World) takeFired() {
	for _, e := range w.Fired {
		if a := w.Agent(e); a != nil {
			a.wake = true
			if !a.triggered {
				a.triggered = true
				w.firedAgents = append(w.firedAgents, a)
			}
			continue
		}
		if e.Slot == 0 {
			if w.firedGlobal {
				continue
			}
			w.firedGlobal = true
			for _, a := range w.agents {
				a.wake = true
			}
		}
		w.firedOthers = append(w.firedOthers, e)
	}
	w.Fired = w.Fired[:0]
}

// seeTriggers marks what this tick's thinks saw. It runs before anyone acts and can set a trigger anew.
func (w *World) seeTriggers() {
	for _, a := range w.firedAgents {
		if a.thought {
			w.Keys.Entity.SeeTriggers(w.Rows.Row(a.entity.Slot))
		}
	}
	w.firedGlobal = false
	w.seenOthers = len(w.firedOthers)
	for _, e := range w.firedOthers {
		if e.Slot == 0 {
			w.Keys.Globals.SeeTriggers(w.Globals.Nums)
		} else if w.Alive(e) {
			w.Keys.Entity.SeeTriggers(w.Rows.Row(e.Slot))
		}
	}
}

// clearTriggers ends a tick. A trigger that was set anew during it has been listed anew.
func (w *World) clearTriggers() {
	w.forgetCleared()
	for _, e := range w.firedOthers[:w.seenOthers] {
		if e.Slot == 0 {
			w.Keys.Globals.ClearTriggers(w.Globals.Nums)
		} else if w.Alive(e) {
			w.Keys.Entity.ClearTriggers(w.Rows.Row(e.Slot))
		}
	}
	w.firedOthers = slices.Delete(w.firedOthers, 0, w.seenOthers)
	w.seenOthers = 0
}

// forgetCleared drops the agents that have no trigger set. One that has lost its AI goes on as a plain entity.
func (w *World) forgetCleared() {
	w.firedAgents = slices.DeleteFunc(w.firedAgents, func(a *Agent) bool {
		if a.triggered && w.Agent(a.entity) != a && w.Alive(a.entity) {
			w.Fired = append(w.Fired, a.entity)
		}
		return !a.triggered || w.Agent(a.entity) != a
	})
}
