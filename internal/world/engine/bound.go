package engine

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// entitiesPerThink is the most entities, for each agent that may think, whose positions are worth copying.
const entitiesPerThink = 32

// copies lets the thinks of a tick's first half read bound keys from cells.
type copies struct {
	copier frame.Copier
	// While bound positions lie in their cells, the world has unbound as its keys, and cells holds what they replace.
	unbound  frame.Keys
	position frame.Key
	cells    []geom.Vec
}

// beginCopies must be followed by endCopies, with only thinks between them.
func (w *World) beginCopies(f *frame.Frame, agents []*Agent) {
	w.copier.Begin(&w.World, w.Program.SharedCopies, len(w.helpers) > 0)
	if !w.wantsPositionsCopied(agents) || !f.AllAreWhereFiled() {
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
	due := 0
	for _, a := range agents {
		if a.mayBeDue(w.Now) {
			due++
		}
	}
	return due*entitiesPerThink >= len(w.Gens)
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
