package engine

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// entitiesPerThink is the most entities, for each agent that may think, whose bound keys are all worth copying.
const entitiesPerThink = 32

// copies lets the thinks of a tick's first half read bound keys from cells.
type copies struct {
	copier frame.Copier
	// lastThinks is how many the tick before had, which is about as many as a budget allows.
	lastThinks int
	// While bound positions lie in their cells, the world has unbound as its keys, and cells holds what they replace.
	unbound  frame.Keys
	position frame.Key
	cells    []geom.Vec
}

// beginCopies must be followed by endCopies, with only thinks between them.
func (w *World) beginCopies(f *frame.Frame, agents []*Agent) {
	shared := w.Program.SharedCopies
	if shared != nil && !w.manyWillThink(agents, sharesCopies) {
		shared = nil
	}
	w.copier.Begin(f, shared, len(w.helpers) > 0)
	if !w.wantsPositionsCopied(agents) {
		return
	}
	if moved, _, ok := f.NextMoved(0); !ok || moved < len(w.Gens) {
		return
	}
	w.cells = w.cells[:0]
	for slot := range w.Gens {
		cell := w.positionCell(slot)
		w.cells = append(w.cells, *cell)
		*cell = w.Index.At(int32(slot))
	}
	w.position = *w.Keys.Position
	w.position.Get = nil
	w.unbound = *w.Keys
	w.unbound.Position = &w.position
	w.Keys = &w.unbound
}

func (w *World) wantsPositionsCopied(agents []*Agent) bool {
	k := w.Keys.Position
	if k.Get == nil || k.Replayed || w.Index == nil || w.Neighbors != nil || w.NoShortcuts {
		return false
	}
	return w.manyWillThink(agents, func(*Agent) bool { return true })
}

func sharesCopies(a *Agent) bool { return a.ai.Brain.Twin != nil && a.ai.Brain.Twin.Reads.Shares() }

// manyWillThink reports whether enough agents of some kind are due to pay for reading every entity.
func (w *World) manyWillThink(agents []*Agent, counts func(*Agent) bool) bool {
	missing := (len(w.Gens) + entitiesPerThink - 1) / entitiesPerThink
	if w.stats.Budget > 0 && w.lastThinks < missing {
		return false
	}
	for i := 0; i < len(agents) && missing > 0; i++ {
		if a := agents[i]; a.mayBeDue(w.Now) && counts(a) {
			missing--
		}
	}
	return missing == 0
}

func (w *World) endCopies() {
	w.copier.End()
	if w.Keys != &w.unbound {
		return
	}
	w.Keys = w.Program.Keys
	for slot, was := range w.cells {
		*w.positionCell(slot) = was
	}
}

func (w *World) positionCell(slot int) *geom.Vec {
	return &w.Rows.Vecs[slot*w.Rows.Width.Vecs+store.PositionAt]
}

// fileMoved is poll for a bound position alone. It gives the slot from which the plain way must go on.
func (w *World) fileMoved(f *frame.Frame) (next int) {
	for {
		slot, at, ok := f.NextMoved(next)
		if !ok {
			return next
		}
		if slot == len(w.Gens) {
			return slot
		}
		w.Index.Move(int32(slot), at)
		next = slot + 1
	}
}
