package fit

import (
	"math"
	"slices"
)

const (
	// sampleStep is the move by which an expectation's slope is measured. It is long, to stand out from chance.
	sampleStep = 0.25
	// farthestStep is how far those slopes are trusted.
	farthestStep = 0.7
	// reluctance is the stiffness that keeps a number still if its slopes are only chance.
	reluctance = 0.05
	// spareRoom is how far inside a range it aims, since steps toward an end would only come ever nearer.
	spareRoom = 0.3
)

// together moves a few numbers at once, for expectations that pull against each other, as a win rate and a length do.
// It gives the best sample that it finds.
func (b *balancer) together() *sample {
	best := b.sample(b.base.point)
	free := members(every(len(b.axes)))
	// It goes on from a step that gains nothing, since the way may bend, or be level until it takes one more hit to
	// kill.
	for step, at := 0, best; step < maxMoves && at.misses != nil && !best.isDone() && !b.isOver(); step++ {
		slopes := b.slopes(at, free)
		if step == 0 {
			free = b.choose(at, slopes)
		}
		p := b.poseMeans(at, slopes, free)
		moves, _ := p.solve(spareRoom, reluctance)
		from := at.point
		at = b.sample(b.after(from, p, moves, 1))
		if at.misses == nil {
			// It broke a test.
			at = b.sample(b.after(from, p, moves, 0.3))
		}
		if at.isBetterThan(best) {
			best = at
		}
	}
	for _, i := range free {
		best = b.shorten(best, i)
	}
	return best
}

// slopes gives, for some axes, how each of a sample's rooms follows it.
func (b *balancer) slopes(m *sample, axes []int) map[int][]float64 {
	slopes := map[int][]float64{}
	for _, i := range axes {
		a := &b.axes[i]
		for _, by := range []float64{sampleStep, -sampleStep} {
			probe := b.sample(m.point.with(i, a.moved(m.point[i], by)))
			if step := a.toScale(probe.point[i]) - a.toScale(m.point[i]); probe.misses != nil && step != 0 {
				for k, room := range probe.rooms {
					slopes[i] = append(slopes[i], (room-m.rooms[k])/step)
				}
				break
			}
		}
	}
	return slopes
}

// choose takes the axis that leaves least to do, and so on, up to one for each expectation.
func (b *balancer) choose(m *sample, slopes map[int][]float64) (chosen []int) {
	for range min(len(m.misses), maxMoves) {
		best, left := -1, math.Inf(1)
		for i := range b.axes {
			if slopes[i] == nil || slices.Contains(chosen, i) {
				continue
			}
			p := b.poseMeans(m, slopes, append(slices.Clip(chosen), i))
			moves, _ := p.solve(spareRoom, reluctance)
			if cost := p.objective(spareRoom, reluctance).Func(moves); cost < left {
				best, left = i, cost
			}
		}
		if best >= 0 {
			chosen = append(chosen, best)
		}
	}
	return chosen
}

// poseMeans gives the problem of bringing every mean into its range, in one step along some axes.
func (b *balancer) poseMeans(m *sample, slopes map[int][]float64, axes []int) *problem {
	p := &problem{axes: axes}
	for k, i := range axes {
		p.limit(k, &b.axes[i], m.point[i], farthestStep)
	}
	for r, room := range m.rooms {
		posed := row{base: room}
		for k, i := range axes {
			// An open end has infinite room, and no slope.
			if slopes[i] != nil && !math.IsNaN(slopes[i][r]) {
				posed.slopes = append(posed.slopes, slope{k, slopes[i][r]})
			}
		}
		if len(posed.slopes) > 0 {
			p.rows = append(p.rows, posed)
		}
	}
	return p
}

// shorten takes one change back, or else rounds it, if the expectations hold no worse for that.
func (b *balancer) shorten(m *sample, i int) *sample {
	if !m.holds {
		return m
	}
	for _, value := range append([]float64{b.base.point[i]}, b.axes[i].shortNear(m.point[i])...) {
		// A little slack keeps a number that is just short of safe from keeping all its digits.
		if next := b.sample(m.point.with(i, value)); next.holds && next.loss() <= m.loss()+0.01 {
			return next
		}
	}
	return m
}
