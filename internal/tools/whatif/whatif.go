// Package whatif asks the real evaluator what an agent would choose if some keys were different, and
// leaves the world exactly as it was. It imports engine and its dependencies.
package whatif

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// AtTick calls do during one tick, when the world is as that tick's thinks saw it.
func AtTick(w *engine.World, tick int64, do func()) { w.AddObserver(&atTick{w, tick, do}) }

type atTick struct {
	world *engine.World
	tick  int64
	do    func()
}

// Observe implements engine.Observer.
func (a *atTick) Observe(phase engine.Phase) {
	if phase == engine.ThinksDone && a.world.Tick == a.tick {
		a.world.RemoveObserver(a)
		a.do()
	}
}

// Variable reports whether a key can be varied: a number, a bool or an enum that no setter overwrites.
func Variable(k *frame.Key) bool {
	return !k.Scratch && (k.Type.Numeric() || k.Type.Boolean() || k.Type.Kind == model.TypeEnum)
}

// Trial is an agent's mind, in a world where keys can be supposed.
type Trial struct {
	thinker *utility.Thinker
	brain   *utility.Brain
	plan    utility.Plan
	saved   []saved
}

// saved is what a supposition wrote over.
type saved struct {
	cell  frame.Cell
	value store.Value
	drift float64
}

// Try calls do with a trial of an agent that has a utility AI, and then undoes all that it supposed.
func Try(w *engine.World, a *engine.Agent, do func(*Trial)) {
	w.As(a.Entity(), frame.Size{}, func(thinker *utility.Thinker) {
		t := &Trial{thinker: thinker, brain: a.AI().Brain, plan: utility.Plan{Detail: &utility.Detail{}}}
		thinker.Notes = nil
		defer func() {
			t.Undo()
			thinker.Warnings = thinker.Warnings[:0]
		}()
		do(t)
	})
}

// Read gives a key's value.
func (t *Trial) Read(cell frame.Cell) store.Value { return t.thinker.Read(cell.Key, cell.Entity) }

// Suppose gives a key a value until Undo. It is no write: it wakes nobody, changes no age, and never
// calls the game's setter.
func (t *Trial) Suppose(cell frame.Cell, v store.Value) {
	w := t.thinker.World
	k := cell.Key
	table, row := w.Cells(k, cell.Entity)
	if !slices.ContainsFunc(t.saved, func(s saved) bool { return s.cell == cell }) {
		t.saved = append(t.saved, saved{cell: cell, value: table.Get(row, k.Column)})
		if k.Rate != 0 {
			t.saved[len(t.saved)-1].drift = table.Row(row)[k.DriftAt]
		}
		w.Supposed = append(w.Supposed, cell)
	}
	t.thinker.Narrow(k, &v)
	table.Put(row, k.Column, &v)
	if k.Rate != 0 {
		table.Row(row)[k.DriftAt] = float64(w.Now)
	}
}

// Undo takes back every supposition.
func (t *Trial) Undo() {
	w := t.thinker.World
	for _, s := range t.saved {
		k := s.cell.Key
		table, row := w.Cells(k, s.cell.Entity)
		table.Put(row, k.Column, &s.value)
		if k.Rate != 0 {
			table.Row(row)[k.DriftAt] = s.drift
		}
	}
	t.saved = t.saved[:0]
	w.Supposed = w.Supposed[:0]
}

// Choose gives the decision that the agent would choose, or nil.
func (t *Trial) Choose() *utility.Decision {
	t.thinker.Think(t.brain, &t.plan)
	return t.plan.Decision
}
