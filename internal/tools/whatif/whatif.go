// Package whatif asks the real evaluator what an agent would choose if some keys were different, and
// leaves the world exactly as it was. It imports engine and its dependencies.
package whatif

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// Variable reports whether a key can be varied: a number, a bool, an enum or a row that no setter overwrites.
func Variable(k *frame.Key) bool {
	return !k.Scratch && (k.Type.Numeric() || k.Type.Boolean() || k.Type.Kind == model.TypeEnum ||
		k.Type.Kind == model.TypeRow && len(k.Type.Values) > 0)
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

// Try calls do with a trial of a think, and then undoes all that it supposed.
func Try(think Think, do func(*Trial)) {
	think.World.As(think.Agent.Entity(), frame.Size{}, func(thinker *utility.Thinker) {
		t := &Trial{thinker: thinker, brain: think.Brain, plan: utility.Plan{Detail: &utility.Detail{}}}
		thinker.Notes = nil
		if from := think.thinker; from != nil {
			copy(thinker.Regs, from.Regs)
			thinker.Dt = from.Dt
			thinker.Salt = from.Salt
		}
		defer func() {
			t.Undo()
			thinker.Salt = 0
			thinker.Warnings = thinker.Warnings[:0]
		}()
		do(t)
	})
}

// Survey gives the think in full, with at most so many of each decision's best targets.
func (t *Trial) Survey(targets int) explain.Think {
	w := t.thinker.World
	outer := w.Summary
	defer func() { w.Summary = outer }()
	w.Summary.Targets = targets
	return t.thinker.Explain(t.brain, &t.plan)
}

// Around gives the entities that the nodes around a nested AI hold: their targets and loop variables.
func (t *Trial) Around() (all []store.Entity) {
	for _, register := range t.brain.Around {
		if register.Type.Kind == model.TypeEntity && t.thinker.Has(register.Ent(&t.thinker.Frame)) {
			all = append(all, register.Ent(&t.thinker.Frame))
		}
	}
	return all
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
		w.Suppose(k, cell.Entity)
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
		w.Unsuppose(k, s.cell.Entity)
		if k.Rate != 0 {
			table.Row(row)[k.DriftAt] = s.drift
		}
	}
	t.saved = t.saved[:0]
}
