package engine

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/store"
)

// OutsideRun is Outside for reaching the states of the game's actions.
func (w *World) OutsideRun() *tree.Run { return &w.outside.t.Run }

// AIName gives the name of an entity's AI, also while it is torn down, or "" if it has none.
func (w *World) AIName(e store.Entity) string {
	if a := w.bySlotOrNil(e.Slot); a != nil && a.entity == e {
		return a.ai.Name
	}
	return ""
}

// actingAI gives the name of the AI of the innermost agent that is in the middle of its nodes, or "".
func (w *World) actingAI() string {
	for i := w.depth - 1; i >= 0; i-- {
		if a := w.actors[i].agent; a != nil {
			return a.ai.Name
		}
	}
	return ""
}
