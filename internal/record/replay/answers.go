package replay

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// answer gives what the game answered during the think.
func (r *Replay) answer(f *frame.Frame, asked recording.Asked) store.Value {
	d, found := r.find(asked.Question)
	if found && d.Rest == string(rune(recording.Depends)) {
		f.Unshare()
		d, found = r.find(r.Context(f, asked.Question))
	}
	if !found {
		r.lack(asked.Kind, asked.Name)
		return store.Nil()
	}
	defer r.check(&d)
	if d.Byte() == recording.Answered {
		return d.Value()
	}
	f.Faults++
	return store.Nil()
}

// neighbors answers a search with the game's narrowest one that took it in. The game may give
// too many, so that is enough.
func (r *Replay) neighbors(f *frame.Frame, center geom.Vec, radius float64) []store.Entity {
	prefix := r.Reset().Byte(recording.FactNeighbors).Vector(center).Bytes
	narrowest := math.Inf(1)
	for _, fact := range r.facts.Starting(prefix...) {
		if d := r.decode(fact.Question[len(prefix):]); d.Rest != "" {
			if searched := d.Number(); searched >= radius {
				narrowest = min(narrowest, searched)
			}
		}
	}
	return r.Neighbors(f, center, narrowest)
}
