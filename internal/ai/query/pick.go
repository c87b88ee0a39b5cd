package query

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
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
	bestFirst := pick.TopPercent == nil && !q.Tests.HasAuto && r.record == nil && f.MayReorder()
	switch {
	case bestFirst && q.scoresLazily && present == nil:
		for _, i := range r.live {
			r.items[i].Score = q.Tests.Ceiling(&r.ratings[i].tally)
		}
		chosen = r.bestOf(r.scoreInFull)
	case bestFirst && len(q.costlyFilters) > 0:
		r.sift(q.costlyRest)
		r.conclude()
		chosen = r.bestOf(r.passesFilters)
		if chosen != r.present && r.keeps(pick, chosen) && r.passesFilters(r.present) {
			chosen = r.present
		}
	default:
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

// bestOf finishes the items in order of the most that they can score, until none is left that could be the best.
// finish may lower an item's Score, and reports whether it passes.
func (r *run) bestOf(finish func(i int32) bool) int32 {
	r.heap = append(r.heap[:0], r.live...)
	for i := len(r.heap)/2 - 1; i >= 0; i-- {
		r.sink(i)
	}
	best := int32(none)
	for len(r.heap) > 0 && (best == none || r.isAhead(r.heap[0], best)) {
		next := r.heap[0]
		r.heap[0] = r.heap[len(r.heap)-1]
		r.heap = r.heap[:len(r.heap)-1]
		r.sink(0)
		if finish(next) && (best == none || r.isAhead(next, best)) {
			best = next
		}
	}
	return best
}

func (r *run) isAhead(a, b int32) bool {
	x, y := r.items[a].Score, r.items[b].Score
	return x > y || x == y && a < b
}

func (r *run) passesFilters(i int32) bool { return r.passesAlone(i, r.costlyFilters) }

func (r *run) scoreInFull(i int32) bool { return r.passesAlone(i, r.costly) && r.finish(i) }

// passesAlone applies costly tests to one item, with what the generator knows of the path to it.
func (r *run) passesAlone(i int32, tests []*score.Consideration) bool {
	r.startBatch([]int32{i})
	passed := r.passes(i, tests)
	r.f.Batch = nil
	return passed
}

func (r *run) sink(i int) {
	for {
		top := i
		for child := 2*i + 1; child <= 2*i+2 && child < len(r.heap); child++ {
			if r.isAhead(r.heap[child], r.heap[top]) {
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
