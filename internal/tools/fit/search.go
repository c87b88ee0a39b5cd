package fit

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	// maxSteps bounds one descent.
	maxSteps = 30
	// restarts is how many times a search begins anew from a random point, before it gives up.
	restarts = 12
	// agreeing is how many of those must come back to the best so far, for it to give up sooner.
	agreeing = 3
	// scatter is how many random points it tries to find each of those.
	scatter = 8
	// progressShare is how much of the loss a step must remove to count as progress.
	progressShare = 0.03
)

// strides are the moves that are tried along each axis where no slope shows the way.
var strides = []float64{0.7, -0.7, 0.2, -0.2, 2, -2, 5, -5}

// stiffnesses are for ever more careful steps.
var stiffnesses = []float64{loose, 0.01, 0.3, 3, 30}

// solve gives a point at which the wanted tests pass, or nil. It begins anew at most so many times.
func (s *searcher) solve(wanted set, again int) *trial {
	all := every(len(s.axes))
	best := s.try(s.origin())
	loss := func(t *trial) float64 { return t.loss(wanted, margins[1]) }
	random := rand.New(rand.NewPCG(1, 2))
	start := best
	for attempt, alike := 0, 0; attempt <= again && alike < agreeing && !s.isOver(); attempt++ {
		f := newForecast()
		// Short steps mostly do better, but long ones reach other answers.
		f.wary = attempt%2 == 0 && len(s.shapingAxes()) > 0
		found := s.descend(f, start, wanted, all, maxSteps)
		if found.passes(wanted) {
			return found
		}
		improved := loss(found) < (1-progressShare)*loss(best)
		if improved {
			best = found
			alike = 0
		} else if loss(found) < (1+progressShare)*loss(best) && (!found.isBlind(wanted) || attempt >= restarts/2) {
			alike++
		}
		if (attempt == 0 || improved) && best.isBlind(wanted) {
			// Some failures, such as that of a `that`, have no slope.
			start = s.stride(best, wanted)
			if loss(start) < loss(best) {
				best = start
				attempt = max(attempt-1, 0)
				continue
			}
		}
		start = s.leap(best, wanted, attempt, random)
	}
	return s.passing(wanted)
}

// passing gives the first point so far at which the wanted tests pass, or nil.
func (s *searcher) passing(wanted set) *trial {
	if at := slices.IndexFunc(s.history, func(t *trial) bool { return t.passes(wanted) }); at >= 0 {
		return s.history[at]
	}
	return nil
}

// isBlind reports whether a wanted test fails for a reason that no gap between two utilities shows.
func (t *trial) isBlind(wanted set) bool {
	for _, i := range members(wanted) {
		for _, r := range t.tests[i] {
			if !r.Held && (r.Vetoed || r.Least() > 0) {
				return true
			}
		}
	}
	return false
}

// stride gives the best point that is one long move from a trial, of the shortest moves that help.
func (s *searcher) stride(from *trial, wanted set) *trial {
	best := from
	for pair := range slices.Chunk(strides, 2) {
		var points []point
		for i := range s.axes {
			for _, by := range pair {
				points = append(points, from.point.with(i, s.axes[i].moved(from.point[i], by)))
			}
		}
		best = least(append([]*trial{from}, s.tryAll(points)...), wanted)
		if best.loss(wanted, margins[1]) < (1-progressShare)*from.loss(wanted, margins[1]) {
			return best
		}
	}
	return from
}

// leap gives the best of some random points: in turn around the best so far and around the origin, ever farther off.
func (s *searcher) leap(best *trial, wanted set, attempt int, random *rand.Rand) *trial {
	center := best.point
	if attempt%2 == 1 {
		center = s.origin()
	}
	reach := 0.15 * float64(1+attempt)
	points := make([]point, scatter)
	for k := range points {
		points[k] = slices.Clone(center)
		for i := range s.axes {
			if len(s.axes) < 3 || random.IntN(2) == 0 {
				points[k][i] = s.axes[i].moved(center[i], reach*random.NormFloat64())
			}
		}
	}
	if found := least(s.tryAll(points), wanted); found.valid {
		return found
	}
	return best
}

func least(trials []*trial, wanted set) *trial { return slices.MinFunc(trials, byLoss(wanted)) }

func byLoss(wanted set) func(a, b *trial) int {
	return func(a, b *trial) int { return cmp.Compare(a.loss(wanted, margins[1]), b.loss(wanted, margins[1])) }
}

// descend follows the forecast until the wanted tests pass with a margin, or it is of no more help. It measures
// slopes at most so many times.
func (s *searcher) descend(f *forecast, t *trial, wanted, free set, lessons int) *trial {
	best := t
	isFresh := false
	for step, slow := 0, 0; step < maxSteps && t.valid && !s.isOver() && slow < 3; step++ {
		if lessons > 0 && !isFresh && (len(f.rows) == 0 || slow > 0 || f.lacks(t, wanted)) {
			s.learn(f, t, free)
			isFresh = true
			lessons--
		}
		s.anchor(f, t)
		p := s.pose(f, t, t.point, wanted, free)
		margin, _ := p.widest()
		if t.passes(wanted) && (p.least() >= margin/2 || slow > 0 && p.least() >= comfortable/2) {
			return t
		}
		tries := stiffnesses
		if f.wary {
			tries = append([]float64{min(t.loss(wanted, margin), 1), 0.03}, stiffnesses[2:]...)
		}
		if !isFresh {
			// Old slopes are more likely at fault than the size of the step.
			tries = tries[:2]
		}
		next := s.step(t, p, wanted, margin, tries)
		before, after := t.loss(wanted, margin), next.loss(wanted, margin)
		switch {
		case after < (1-progressShare)*before && (isFresh || after < before/2):
			slow = 0
		case next == t && (isFresh || lessons == 0):
			return best
		case isFresh || slow == 0 || lessons == 0:
			slow++
		}
		isFresh = isFresh && next == t
		t = next
		if t.passes(wanted) || !best.passes(wanted) {
			best = t
		}
	}
	return best
}

// least gives the least gap that the free axes move, as they stand.
func (p *problem) least() float64 {
	least := margins[0]
	for i := range p.rows {
		least = min(least, p.rows[i].base)
	}
	return least
}

// step gives a better point than a trial, or that trial. Where the full move fails it tries ever stiffer ones.
func (s *searcher) step(t *trial, p *problem, wanted set, margin float64, tries []float64) *trial {
	share := 1.0
	for _, stiffness := range tries {
		moves, _ := p.solve(margin, stiffness)
		next := s.try(s.after(t.point, p, moves, share))
		if next == t || next.loss(wanted, margin) < t.loss(wanted, margin)*(1-1e-6) {
			return next
		}
		share *= 0.8
	}
	return t
}
