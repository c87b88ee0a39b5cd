package utility

import (
	"slices"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Plan is the result of a think, kept until the agent acts on it.
type Plan struct {
	// Decision is nil if nothing was above 0.
	Decision *Decision
	Utility  float64
	Entity   store.Entity
	// Detail is nil unless the brain is Detailed, which keeps most agents small.
	Detail *Detail
}

// Detail is the part of a plan that only some AIs need.
type Detail struct {
	With                     frame.With
	At                       geom.Vec
	score                    float64
	writes                   []frame.Write
	bestBucket, bestDecision uint64
}

// Fit makes room in a plan for all that a brain can choose.
func (p *Plan) Fit(b *Brain) {
	if b.Detailed && p.Detail == nil {
		p.Detail = &Detail{writes: make([]frame.Write, 0, b.Writes)}
	}
}

// Target gives the plan's target.
func (p *Plan) Target() frame.Item {
	if p.Detail == nil {
		return frame.Item{Ent: p.Entity}
	}
	return frame.Item{Ent: p.Entity, At: p.Detail.At, Score: p.Detail.score}
}

// With gives the plan's values for its decision's `over`. They are good until the next think.
func (p *Plan) With() frame.With {
	if p.Detail == nil {
		return nil
	}
	return p.Detail.With
}

// ReserveRoom adds to a tick's total what a plan's setters will add to the world's state, and drops the writes that
// have no room. All agents think before any acts, so their plans could otherwise fill the memory.
func (p *Plan) ReserveRoom(f *frame.Frame, total *atomic.Int64) {
	p.Detail.writes = slices.DeleteFunc(p.Detail.writes, func(w frame.Write) bool {
		if w.Key == nil {
			return false
		}
		growth := f.Growth(w.Key, f.Self, &w.Value)
		return growth > 0 && !f.CanGrow(w.Key, total.Add(growth))
	})
}

func (p *Plan) writes() []frame.Write {
	if p.Detail == nil {
		return nil
	}
	return p.Detail.writes
}
