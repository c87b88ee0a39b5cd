package query

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// A query under a setter runs once for each candidate. If its generator does not read the candidate, a think makes the
// items once, and works out once for each item the cheap tests that do not read it either.

// maxRepeats is how many queries one think keeps.
const maxRepeats = 16

// generation is what a generator gave.
type generation struct {
	// costs is empty unless the generator found the cost of the path from one center to every item.
	center geom.Vec
	costs  []float64
}

// repeat is what the earlier runs of a query in this think have found.
type repeat struct {
	query *Query
	generation
	items []frame.Item
	// kept has each cheap test's results, for one batch of lanes after another.
	kept []score.Kept
}

// repeats belongs to one think.
type repeats struct {
	think uint64
	list  [maxRepeats]repeat
	count int
}

// recall gives nil if the query has not run in this think.
func (s *repeats) recall(f *frame.Frame, q *Query) *repeat {
	if s.think != f.Frozen() {
		s.think = f.Frozen()
		s.count = 0
	}
	for i := range s.count {
		if s.list[i].query == q {
			return &s.list[i]
		}
	}
	return nil
}

// keep starts a repeat with what a run has generated. It gives nil if there is no room.
func (s *repeats) keep(r *run) *repeat {
	if s.count == maxRepeats {
		return nil
	}
	p := &s.list[s.count]
	s.count++
	p.query = r.Query
	p.center = r.center
	p.costs = append(p.costs[:0], r.costs...)
	p.items = append(p.items[:0], r.items...)
	count := (len(r.items) + frame.Width - 1) / frame.Width * len(r.cheap)
	p.kept = slices.Grow(p.kept[:0], count)[:count]
	p.forget()
	return p
}

// forget drops the tests' results. p may be nil.
func (p *repeat) forget() {
	for i := 0; p != nil && i < len(p.kept); i++ {
		p.kept[i].Clear()
	}
}

// generateOnce is generate for a query that Repeats.
func (r *run) generateOnce(scratch *runs) {
	f := r.f
	r.repeat = scratch.repeats.recall(f, r.Query)
	if p := r.repeat; p != nil {
		f.Items = append(f.Items, p.items...)
		r.items = f.Items[r.itemsMark:]
		r.generated = len(r.items)
		r.center = p.center
		r.costs = append(r.costs[:0], p.costs...)
		return
	}
	before := f.Unshared()
	r.generate(scratch, r.Generate, nil)
	if f.Unshared() == before {
		r.repeat = scratch.repeats.keep(r)
	}
}

// keptFrom gives the results for the lanes that start at an item, or nil.
func (r *run) keptFrom(item int) []score.Kept {
	if r.repeat == nil {
		return nil
	}
	return r.repeat.kept[item/frame.Width*len(r.cheap):]
}
