package fit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/tools/tune"
)

const (
	// combPoints is about how many points a comb tries along all axes together. Those are the same in every comb.
	combPoints = 300
	// It descends from the best fewestStarts of those. With few axes that is cheap, so it takes startsTimesAxes.
	fewestStarts, startsTimesAxes = 3, 100
	// combHalvings bounds the search between two points of a line.
	combHalvings = 16
)

// teeth are the distances from the origin at which a comb tries each axis, the farthest first.
var teeth = []float64{10, 7, 5, 3, 2, 1.4, 1.1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1}

// comb looks for a point at which a few tests pass, where slopes did not lead to one: an input is beyond its range,
// a curve has a step or a second hump, or a threshold has a narrow window. It gives nil if it finds none.
func (s *searcher) comb(wanted set) *trial {
	var starts []*trial
	origin := s.try(s.origin())
	for _, points := range s.combLines() {
		line := s.tryAll(points)
		for i := 1; i < len(line); i++ {
			line[i-1] = s.between(line[i-1], line[i], wanted)
		}
		for i, t := range line {
			if t.passes(wanted) {
				return t
			}
			if t.valid && byLoss(wanted)(t, origin) != 0 && t == least(line[max(i-1, 0):min(i+2, len(line))], wanted) {
				starts = append(starts, t)
			}
		}
	}
	slices.SortStableFunc(starts, byLoss(wanted))
	most := max(fewestStarts, startsTimesAxes/max(len(s.axes), 1))
	for _, start := range starts[:min(len(starts), most)] {
		if found := s.descend(newForecast(), start, wanted, every(len(s.axes)), maxSteps); found.passes(wanted) {
			return found
		}
	}
	return nil
}

// combLines gives points along each axis but the weights', whose slopes tell all, and each range and curve reversed.
func (s *searcher) combLines() (lines [][]point) {
	origin, shaping := s.origin(), s.shapingAxes()
	skip := 1 + 2*len(teeth)*len(shaping)/combPoints
	for _, i := range shaping {
		a := &s.axes[i]
		line := []point{origin}
		for some := range slices.Chunk(teeth, min(skip, len(teeth)/3)) {
			line = append(line, origin.with(i, a.moved(a.origin, some[0])), origin.with(i, a.moved(a.origin, -some[0])))
		}
		slices.SortFunc(line, func(p, q point) int { return cmp.Compare(p[i], q[i]) })
		lines = append(lines, line)
		if k := s.partner(i, "range[0]", "range[1]"); k >= 0 {
			lines = append(lines, []point{origin.with(i, a.clamp(origin[k])).with(k, s.axes[k].clamp(origin[i]))})
		}
		if k := s.partner(i, "slope", "y_shift"); k >= 0 {
			top := s.axes[k].clamp(origin[k] + origin[i])
			lines = append(lines, []point{origin.with(i, a.clamp(-origin[i])).with(k, top)})
		}
	}
	return lines
}

// partner gives the axis of another field of the same range or curve, if an axis is of one field. Otherwise it gives
// -1.
func (s *searcher) partner(i int, field, other string) int {
	owner, isField := strings.CutSuffix(s.numbers.All[s.axes[i].number].Address, "."+field)
	return slices.IndexFunc(s.axes, func(a axis) bool {
		return isField && s.numbers.All[a.number].Address == owner+"."+other
	})
}

// shapingAxes gives those that are not weights.
func (s *searcher) shapingAxes() (axes []int) {
	for i, a := range s.axes {
		if s.numbers.All[a.number].Role != tune.Weight {
			axes = append(axes, i)
		}
	}
	return axes
}

// between looks for where the wanted tests of two trials all pass, if each passes some that the other fails. It gives
// a if there is no such place. The two differ on one axis.
func (s *searcher) between(a, b *trial, wanted set) *trial {
	if !a.valid || !b.valid {
		return a
	}
	ofA, ofB := both(a.passed(), wanted), both(b.passed(), wanted)
	if a.passes(ofB) || b.passes(ofA) {
		return a
	}
	low, high := a, b
	for range combHalvings {
		p := slices.Clone(low.point)
		for i := range p {
			if p[i] != high.point[i] {
				p[i] = s.axes[i].clamp(significant((p[i]+high.point[i])/2, 9))
			}
		}
		switch middle := s.try(p); {
		case middle.passes(ofA) && middle.passes(ofB):
			return middle
		case middle.passes(ofA):
			low = middle
		case middle.passes(ofB):
			high = middle
		default:
			return a
		}
	}
	return a
}
