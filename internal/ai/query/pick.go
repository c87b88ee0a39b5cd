package query

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Pick is a run mode. The zero Pick takes the best.
type Pick struct {
	// TopPercent, if not nil, takes a random item scoring within that percentage of the best. `any` is 100.
	TopPercent *expr.Expr
	Draw       func(*frame.Frame) uint64
	// Keep, if not nil, is how far below the best the present item may score and stay.
	Keep *expr.Expr
}

// margin keeps rounding from deciding whether a score is within a round distance of another.
const margin = 1e-9

// One runs the query and picks an item. present is what the caller has now; it counts only with Keep.
func (q *Query) One(f *frame.Frame, pick *Pick, present *frame.Item) (item frame.Item, found bool) {
	if pick.Keep == nil {
		present = nil
	}
	r := q.begin(f, q.Generate, present)
	var chosen int32
	if pick.TopPercent == nil && len(q.costlyFilters) > 0 && !q.Tests.HasAuto && r.record == nil &&
		f.Interceptor == nil && !f.NoShortcuts {
		r.sift(q.costlyRest)
		r.conclude()
		chosen = r.bestThatPasses()
		if chosen != r.present && r.keeps(pick, chosen) && r.passesFilters(r.present) {
			chosen = r.present
		}
	} else {
		r.sift(q.costly)
		r.conclude()
		chosen = r.choose(pick)
	}
	if chosen != none {
		item = r.items[chosen]
		found = true
		if r.record != nil {
			r.record.Items[chosen].Picked = true
		}
	}
	r.end()
	return item, found
}

func (r *run) best() int32 {
	best := int32(none)
	highest := 0.0
	for _, i := range r.live {
		if r.items[i].Score > highest {
			best = i
			highest = r.items[i].Score
		}
	}
	return best
}

func (r *run) choose(pick *Pick) int32 {
	best := r.best()
	if r.keeps(pick, best) {
		return r.present
	}
	if best == none || pick.TopPercent == nil {
		return best
	}
	least := r.items[best].Score * (1 - pick.TopPercent.Num(r.f)/100 - margin)
	draw := pick.Draw(r.f)
	chosen := best
	highest := uint64(0)
	for _, i := range r.live {
		if lot := mix.In(draw, uint64(i)); r.items[i].Score >= least && lot >= highest {
			chosen = i
			highest = lot
		}
	}
	return chosen
}

// keeps reports whether the present item has passed so far, and scores near enough to the best.
func (r *run) keeps(pick *Pick, best int32) bool {
	return r.present != none && best != none && slices.Contains(r.live, r.present) &&
		r.items[r.present].Score >= r.items[best].Score-pick.Keep.Num(r.f)-margin
}

// bestThatPasses applies the costly filters to the best items first. A heap orders only as many as that
// takes, and is not made at all if the very best passes.
func (r *run) bestThatPasses() int32 {
	if best := r.best(); best == none || r.passesFilters(best) {
		return best
	}
	r.heap = append(r.heap[:0], r.live...)
	for i := len(r.heap)/2 - 1; i >= 0; i-- {
		r.sink(i)
	}
	for last := len(r.heap) - 1; last > 0; last-- {
		r.heap[0] = r.heap[last]
		r.heap = r.heap[:last]
		r.sink(0)
		if r.passesFilters(r.heap[0]) {
			return r.heap[0]
		}
	}
	return none
}

// passesFilters applies the costly filters to one item, with what the generator knows of the path to it.
func (r *run) passesFilters(i int32) bool {
	r.startBatch([]int32{i})
	passed := r.passes(i, r.costlyFilters)
	r.f.Batch = nil
	return passed
}

func (r *run) sink(i int) {
	ahead := func(a, b int32) bool {
		x, y := r.items[a].Score, r.items[b].Score
		return x > y || x == y && a < b
	}
	for {
		top := i
		for child := 2*i + 1; child <= 2*i+2 && child < len(r.heap); child++ {
			if ahead(r.heap[child], r.heap[top]) {
				top = child
			}
		}
		if top == i {
			return
		}
		r.heap[i], r.heap[top] = r.heap[top], r.heap[i]
		i = top
	}
}
