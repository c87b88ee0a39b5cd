package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// Filter is a navigation filter.
type Filter struct {
	Name    string
	Costs   map[string]float64
	Exclude []string
}

// Navigator is the game's navigator.
type Navigator interface {
	Project(f *Frame, point geom.Vec, up, down float64, filter *Filter) (geom.Vec, bool)
	PathCosts(f *Frame, from geom.Vec, to []geom.Vec, filter *Filter, costs []float64)
	LineOfSight(f *Frame, from, to geom.Vec) bool
}

// reacher is a Navigator that can answer sooner if any finite cost will do for a path that exists.
type reacher interface {
	PathsExist(f *Frame, from geom.Vec, to []geom.Vec, filter *Filter, costs []float64)
}

// Batch is the items that a query is about to test, so that one request can cost the paths to all.
type Batch struct {
	Points []geom.Vec
	// Current is the one being tested.
	Current int

	answers []answer
}

// answer is the cost of the path from one point to each of a batch's points still to be tested.
type answer struct {
	// site is the place that asked for it, if any.
	site   *Site
	from   geom.Vec
	filter *Filter
	costs  []float64
	// existsOnly is true if a cost says no more than whether there is a path.
	existsOnly bool
}

// Reset empties the batch.
func (b *Batch) Reset() {
	b.Points = b.Points[:0]
	b.answers = b.answers[:0]
}

// Know gives room for the costs of the paths from a point to each of Points, for the caller to fill.
func (b *Batch) Know(from geom.Vec, filter *Filter, existsOnly bool) []float64 {
	costs := b.add(nil, from, filter)
	b.answers[len(b.answers)-1].existsOnly = existsOnly
	return costs
}

func (b *Batch) add(site *Site, from geom.Vec, filter *Filter) []float64 {
	b.answers = slices.Grow(b.answers, 1)[:len(b.answers)+1]
	a := &b.answers[len(b.answers)-1]
	*a = answer{site, from, filter, slices.Grow(a.costs[:0], len(b.Points))[:len(b.Points)], false}
	return a.costs
}

// cost gives the cost of the path to the point being tested. Each place asks about all points only
// once, since its start may differ for each.
func (b *Batch) cost(f *Frame, site *Site, from geom.Vec, filter *Filter, existsOnly bool) (cost float64, known bool) {
	asked := false
	for i := range b.answers {
		a := &b.answers[i]
		if a.from == from && a.filter == filter && (existsOnly || !a.existsOnly) {
			return a.costs[b.Current], true
		}
		asked = asked || a.site == site
	}
	// A path from each item to one place may happen to end at the item, and must not cost them all.
	if asked || from == b.Points[b.Current] {
		return 0, false
	}
	costs := b.add(site, from, filter)[b.Current:]
	f.PathCosts(site, from, b.Points[b.Current:], filter, costs)
	return costs[0], true
}

type pathScratch struct {
	to   [1]geom.Vec
	cost [1]float64
}

// PathCosts asks the navigator. Costs that it does not fill are nil.
func (f *Frame) PathCosts(site *Site, from geom.Vec, to []geom.Vec, filter *Filter, costs []float64) {
	for i := range costs {
		costs[i] = math.NaN()
	}
	if f.Navigator != nil {
		defer f.Rescue(site)
		f.Navigator.PathCosts(f, from, to, filter, costs)
	}
}

// PathsExist is PathCosts for a caller that asks only whether each cost is finite.
func (f *Frame) PathsExist(site *Site, from geom.Vec, to []geom.Vec, filter *Filter, costs []float64) {
	quick, ok := f.Navigator.(reacher)
	if !ok || f.NoShortcuts {
		f.PathCosts(site, from, to, filter, costs)
		return
	}
	for i := range costs {
		costs[i] = math.NaN()
	}
	defer f.Rescue(site)
	quick.PathsExist(f, from, to, filter, costs)
}

// PathCost gives the cost of one path, from the Batch if that has it. With existsOnly, any finite cost will do.
func (f *Frame) PathCost(site *Site, from, to geom.Vec, filter *Filter, existsOnly bool) float64 {
	if from.IsNil() || to.IsNil() {
		return math.NaN()
	}
	if b := f.Batch; b != nil && to == b.Points[b.Current] {
		if cost, known := b.cost(f, site, from, filter, existsOnly); known {
			return cost
		}
	}
	f.path.to[0] = to
	f.PathCosts(site, from, f.path.to[:], filter, f.path.cost[:])
	return f.path.cost[0]
}
