package engine

import "github.com/uai-runtime/uai/internal/world/frame"

// entitiesPerThink is the most entities, for each agent that may think, whose bound keys are all worth copying.
const entitiesPerThink = 32

// copies lets the thinks of a tick's first half read bound keys from cells.
type copies struct {
	copier frame.Copier
	// lastThinks is how many the tick before had, which is about as many as a budget allows.
	lastThinks int
}

// beginCopies must be followed by endCopies, with only thinks between them.
func (w *World) beginCopies(f *frame.Frame, agents []*Agent) {
	shared := w.Program.SharedCopies
	if shared != nil && !w.manyWillThink(agents, sharesCopies) {
		shared = nil
	}
	w.copier.Begin(f, shared, len(w.helpers) > 0)
	// A service may have moved something since the poll.
	if w.pollsPositions() && !w.Keys.Position.Replayed && w.manyWillThink(agents, func(*Agent) bool { return true }) {
		moved, _, ok := f.NextMoved(0)
		w.Filed = ok && moved == len(w.Gens)
	}
}

// pollsPositions reports whether the index must be told of the positions that the game keeps.
func (w *World) pollsPositions() bool {
	return w.Keys.Position.Get != nil && w.Index != nil && w.Neighbors == nil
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
	w.Filed = false
}

// considerFiled is consider for a turn. filed is what the poll just before it gave.
func (wk *worker) considerFiled(a *Agent, filed bool) {
	wk.world.Filed = filed
	defer func() { wk.world.Filed = false }()
	wk.consider(a)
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
