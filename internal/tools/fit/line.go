package fit

import (
	"cmp"
	"math"
	"slices"
)

// line is a search along one axis.
type line struct {
	*balancer
	axis int
	// samples are in the order of their values.
	samples []*sample
	best    *sample
}

func (l *line) scaleOf(m *sample) float64 { return l.axes[l.axis].toScale(m.point[l.axis]) }

// add plays the shortest value near one that is wanted, and no farther from it than a third of the way to any that has
// been played. It reports false if there is none.
func (l *line) add(wanted float64) bool {
	room := math.Inf(1)
	for _, m := range l.samples {
		room = min(room, math.Abs(m.point[l.axis]-wanted)/3)
	}
	near := l.axes[l.axis].shortNear(wanted)
	at := slices.IndexFunc(near, func(value float64) bool { return math.Abs(value-wanted) < room })
	if at < 0 {
		return false
	}
	m := l.sample(l.best.point.with(l.axis, near[at]))
	l.samples = append(l.samples, m)
	slices.SortFunc(l.samples, func(a, b *sample) int { return cmp.Compare(a.point[l.axis], b.point[l.axis]) })
	if m.isBetterThan(l.best) {
		l.best = m
	}
	return true
}

func (l *line) follow() *sample {
	for range maxPlays {
		if l.best.isDone() || l.isOver() || !l.narrow() && !l.widen() {
			break
		}
	}
	return l.best
}

// narrow plays between the best sample and a neighbor that overshoots, or else one at which a test fails.
func (l *line) narrow() bool {
	if l.best.misses == nil {
		return false
	}
	at := slices.Index(l.samples, l.best)
	worst := slices.MaxFunc(l.best.misses, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	check := slices.Index(l.best.misses, worst)
	for _, side := range []int{-1, 1} {
		// Samples that are no different from the best are passed over.
		near, far := at, at+side
		for far >= 0 && far < len(l.samples) && slices.Equal(l.samples[far].misses, l.best.misses) {
			near, far = far, far+side
		}
		if far < 0 || far >= len(l.samples) {
			continue
		}
		share := 0.5
		if misses := l.samples[far].misses; misses != nil && misses[check]*worst >= 0 && misses[check] != 0 {
			continue
		} else if misses != nil {
			share = max(0.25, min(worst/(worst-misses[check]), 0.75))
		} else if l.best.point[l.axis] == l.base.point[l.axis] && len(l.samples) > 4 {
			continue
		}
		from, to := l.scaleOf(l.samples[near]), l.scaleOf(l.samples[far])
		if l.add(l.axes[l.axis].fromScale(from + share*(to-from))) {
			return true
		}
	}
	return false
}

// widen plays past an end that is as good as the best sample. Of two, it takes the one that is nearer to the start.
func (l *line) widen() bool {
	a := &l.axes[l.axis]
	start := a.toScale(l.base.point[l.axis])
	ends := []*sample{l.samples[0], l.samples[len(l.samples)-1]}
	sides := []int{0, 1}
	if start-l.scaleOf(ends[0]) > l.scaleOf(ends[1])-start {
		slices.Reverse(sides)
	}
	for _, side := range sides {
		end := ends[side]
		stride := max(math.Abs(l.scaleOf(end)-start), firstStride) * float64(2*side-1)
		if end.misses != nil && end.loss() <= l.best.loss() && l.add(a.moved(end.point[l.axis], stride)) {
			return true
		}
	}
	return false
}
