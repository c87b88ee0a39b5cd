package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/tools/tune"
)

const (
	// subsetWork bounds the sets of axes that the forecast is asked about, times its rows. maxSubsetTrials bounds those
	// that are really tried.
	subsetWork, maxSubsetTrials = 200_000, 6
	// enough is the lead that no trimming goes below, unless it was less already.
	enough = 0.001
	// comfortable is the same for rounding, which should not use up a margin just to save a digit.
	comfortable = 0.01
)

// trimmer makes a change smaller, and keeps what it has gained.
type trimmer struct {
	*searcher
	best     *trial
	wanted   set
	forecast *forecast
}

// trim gives a point that passes what a trial does, with fewer, smaller and shorter changes.
func (s *searcher) trim(found *trial) *trial {
	t := &trimmer{searcher: s, best: found, wanted: found.passed(), forecast: newForecast()}
	s.learn(t.forecast, found, every(len(s.axes)))
	t.dropAxes()
	if t.swapAxes() {
		t.dropAxes()
	}
	t.pullBack()
	for _, i := range members(s.changed(t.best.point)) {
		t.round(i)
	}
	return t.best
}

// keeps reports whether next passes the tests that a trial does, with no lead that has shrunk below a floor.
func (t *trial) keeps(next *trial, floor float64) bool {
	wanted := t.passed()
	if !next.passes(wanted) {
		return false
	}
	for g, lead := range next.gaps {
		if before, found := t.lead(g); wanted[g.test] && lead < floor && (!found || lead < before*0.9) {
			return false
		}
	}
	return true
}

// take makes a trial the best if it loses nothing.
func (t *trimmer) take(next *trial, floor float64) bool {
	kept := t.best.keeps(next, floor)
	if kept {
		t.best = next
		t.anchor(t.forecast, next)
	}
	return kept
}

// only gives a point with all but some axes back at the origin.
func (t *trimmer) only(p point, free set) point {
	kept := t.origin()
	for _, i := range members(free) {
		kept[i] = p[i]
	}
	return kept
}

// guess gives where the forecast has the tests pass, nearest to a point and moving only some axes.
func (t *trimmer) guess(from point, free set) (point, bool) {
	p := t.pose(t.forecast, t.best, from, t.wanted, free)
	if p.stuck {
		return nil, false
	}
	margin, ok := p.widest()
	if !ok {
		return nil, false
	}
	moves, _ := p.solve(margin, loose)
	return t.after(from, p, moves, 1), true
}

// takeDescent takes the point that a descent along some axes leads to.
func (t *trimmer) takeDescent(start point, free set, lessons int) bool {
	f := t.forecast.clone()
	found := t.descend(f, t.try(start), t.wanted, free, lessons)
	if !t.take(found, enough) {
		return false
	}
	t.forecast = f
	t.anchor(f, found)
	return true
}

func (t *trimmer) distance(i int) float64 {
	return math.Abs(t.axes[i].toScale(t.best.point[i]) - t.axes[i].toScale(t.axes[i].origin))
}

// dropAxes takes each change back, the smallest first, if the others can make up for it.
func (t *trimmer) dropAxes() {
	// With more axes than this, measuring the slopes again for each would cost more than the search did.
	const few = 10
	order := members(t.changed(t.best.point))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(t.distance(a), t.distance(b)) })
	for _, i := range order {
		free := with(t.changed(t.best.point), i, false)
		start := t.only(t.best.point, free)
		if t.take(t.try(start), enough) {
			continue
		}
		lessons := 0
		if count(free) <= few {
			lessons = 1
		}
		if guess, ok := t.guess(start, free); ok {
			t.takeDescent(guess, free, lessons)
		}
	}
}

// swapAxes looks for a smaller set of axes, which may have some that have not changed. Sets are tried by size, and a
// set grows only by an axis that moves a gap which it leaves closed.
func (t *trimmer) swapAxes() bool {
	most := count(t.changed(t.best.point)) - 1
	if most < 1 {
		return false
	}
	t.learn(t.forecast, t.best, every(len(t.axes)))
	waiting := []set{make(set, len(t.axes))}
	seen := map[string]bool{}
	maxSubsets := subsetWork / max(len(t.forecast.rows), 100)
	for asked, tried := 0, 0; asked < min(len(waiting), maxSubsets) && tried < maxSubsetTrials && !t.isOver(); asked++ {
		free := waiting[asked]
		if guess, ok := t.guess(t.origin(), free); ok && count(free) > 0 && count(free) <= most {
			tried++
			if t.takeDescent(guess, free, 2) {
				return true
			}
		}
		if count(free) >= most {
			continue
		}
		for _, i := range t.helpers(free) {
			more := with(free, i, true)
			if key := fmt.Sprint(members(more)); !seen[key] {
				seen[key] = true
				waiting = append(waiting, more)
			}
		}
	}
	return false
}

// helpers gives the other axes of which a set needs at least one.
func (t *trimmer) helpers(free set) []int {
	p := t.pose(t.forecast, t.best, t.origin(), t.wanted, free)
	moves, _ := p.solve(2*enough, loose)
	z := t.scaled(t.after(t.origin(), p, moves, 1))
	helps := make(set, len(free))
	var fewest []int
	for i := range t.forecast.rows {
		r := &t.forecast.rows[i]
		if !t.wanted[r.test] || r.at(z) >= enough {
			continue
		}
		var others []int
		for _, s := range r.slopes {
			if !free[s.axis] {
				helps[s.axis] = true
				others = append(others, s.axis)
			}
		}
		// A gap that none of the set moves can be opened only by its own axes.
		if len(others) == len(r.slopes) && len(others) > 0 && (fewest == nil || len(others) < len(fewest)) {
			fewest = others
		}
	}
	if fewest != nil {
		return fewest
	}
	return members(helps)
}

// pullBack brings the changed numbers nearer to where they were.
func (t *trimmer) pullBack() {
	free := t.changed(t.best.point)
	if guess, ok := t.guess(t.origin(), free); ok && t.takeDescent(guess, free, 1) {
		return
	}
	// The forecast does not know what stands in the way, so halve the distance to it.
	for _, i := range members(free) {
		const halvings, spare = 5, 0.1
		a := &t.axes[i]
		start := a.toScale(t.best.point[i])
		good, bad := start, a.toScale(a.origin)
		at := func(z float64) *trial { return t.try(t.best.point.with(i, a.fromScale(z))) }
		for range halvings {
			if middle := (good + bad) / 2; t.best.keeps(at(middle), margins[0]) {
				good = middle
			} else {
				bad = middle
			}
		}
		t.take(at(good+math.Copysign(min(spare, math.Abs(start-good)), start-good)), margins[0])
	}
}

// round gives one number the fewest digits that lose nothing.
func (t *trimmer) round(i int) {
	for _, value := range t.axes[i].shortNear(t.best.point[i]) {
		floor := comfortable
		if value != significant(value, 2) {
			floor = enough
		}
		if p := t.best.point.with(i, value); !t.isOnEdge(p, i) && t.take(t.try(p), floor) {
			return
		}
	}
}

// isOnEdge reports whether the least move of one number would fail a test, as where it equals what it is compared
// with. No lead shows such a tie.
func (t *trimmer) isOnEdge(p point, i int) bool {
	const nudge = 1e-6
	a := &t.axes[i]
	if a.whole || t.numbers.All[a.number].Role == tune.Weight {
		return false
	}
	return slices.ContainsFunc([]float64{nudge, -nudge}, func(by float64) bool {
		near := t.try(p.with(i, a.moved(p[i], by)))
		return near.valid && !near.passes(t.wanted)
	})
}

// shortNear gives values near another, within the limits: those with the fewest digits first, and of two the nearer.
func (a *axis) shortNear(value float64) (values []float64) {
	const digits = 8
	reach := max(0.12*math.Abs(value), 0.1*math.Abs(value-a.origin))
	if a.unit != 0 {
		reach = 0.12 * a.unit
	} else {
		reach = min(reach, value/3)
	}
	first := int(math.Ceil(math.Log10(reach)))
	for power := first; power > first-digits; power-- {
		grid := math.Pow10(power)
		nearer := math.Round(value / grid)
		for _, steps := range []float64{nearer, nearer + math.Copysign(1, value/grid-nearer)} {
			short := significant(steps*grid, 12) + 0
			if math.Abs(short-value) <= reach && short == a.clamp(short) && !slices.Contains(values, short) {
				values = append(values, short)
			}
		}
	}
	return values
}
