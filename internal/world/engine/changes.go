package engine

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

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
