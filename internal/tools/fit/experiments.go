package fit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/tools/experiment"
)

const (
	// maxRounds bounds the sets of fresh seeds on which a change is checked. Each that refutes one joins the search.
	maxRounds = 4
	// firstStride is the first move along an axis, and maxPlays bounds those that follow.
	firstStride, maxPlays = 0.4, 10
	// maxMoves bounds the numbers that are moved in turn, where no one is enough.
	maxMoves = 8
)

// play plays each experiment that expects something. Round 0 has its own seeds, and each later one as many more.
func (s *searcher) play(ctx context.Context, p point, round int) (results []*experiment.Result, err error) {
	key := fmt.Sprint(p, round)
	if known, ok := s.played[key]; ok {
		return known, nil
	}
	draft, err := s.draft(p)
	if err != nil {
		return nil, err
	}
	for i := range draft.Project.Experiments {
		def := &draft.Project.Experiments[i]
		if len(def.Expect) == 0 {
			continue
		}
		plan, err := experiment.Prepare(draft.Source, def, edits.Of(draft.Project).Choice)
		if err != nil {
			return nil, err
		}
		seeds := plan.Seeds
		seeds.First += uint64(round * seeds.Count)
		result, err := plan.Play(ctx, experiment.Options{Seeds: seeds})
		err = cmp.Or(err, context.Cause(ctx))
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	s.played[key] = results
	return results, nil
}

// sample is how the experiments went at one point, over all the seeds of the search.
type sample struct {
	*trial
	// misses has, for each expectation in each row, how far its mean is above (or, if less than 0, below) the part of
	// its range that is safe from chance, in widths of its interval.
	misses []float64
	// rooms has two for each of those: how far the mean is inside the low end of that part, and inside the high end.
	rooms []float64
	// holds is true if every expectation does, on the experiment's own seeds and on all together.
	holds bool
}

func (m *sample) loss() (sum float64) {
	if m.misses == nil {
		return math.Inf(1)
	}
	for _, miss := range m.misses {
		sum += miss * miss
	}
	return sum
}

func (m *sample) isDone() bool { return m.holds && m.loss() == 0 }

// isBetterThan puts what holds first.
func (m *sample) isBetterThan(other *sample) bool {
	if m.holds != other.holds {
		return m.holds
	}
	return m.loss() < other.loss()
}

// balancer moves numbers until the experiments' expectations hold, and keeps the tests passing.
type balancer struct {
	*searcher
	base *trial
	// rounds is how many sets of seeds the search plays.
	rounds int
	// units has the width of each expectation's interval at the start.
	units []float64
}

// balance gives a point at which the experiments hold, on seeds that the search has not seen too. Failing that, it
// gives the trial's.
func (s *searcher) balance(from *trial, result *Result) point {
	b := &balancer{searcher: s, base: from, rounds: 1}
	if b.sample(from.point).holds {
		return from.point
	}
	for ; b.rounds <= maxRounds; b.rounds++ {
		best := b.search()
		if !best.holds {
			break
		}
		fresh, err := s.play(s.ctx, best.point, b.rounds)
		if err == nil && !slices.ContainsFunc(fresh, func(r *experiment.Result) bool { return !r.Passed() }) {
			result.Confirmed = fresh
			return best.point
		}
	}
	return from.point
}

func (b *balancer) sample(p point) *sample {
	m := &sample{trial: b.try(p)}
	if !b.base.keeps(m.trial, enough) {
		return m
	}
	var own []experiment.Check
	var means []float64
	for round := range b.rounds {
		results, err := b.play(b.ctx, p, round)
		if err != nil {
			return m
		}
		var checks []experiment.Check
		for _, result := range results {
			checks = append(checks, result.Checks()...)
		}
		if round == 0 {
			own, means = checks, make([]float64, len(checks))
		}
		for i, check := range checks {
			means[i] += check.Got.Mean / float64(b.rounds)
		}
	}
	m.holds = true
	m.misses = make([]float64, len(own))
	for i, check := range own {
		m.holds = m.holds && check.Holds() && (b.rounds == 1 || check.Low <= means[i] && means[i] <= check.High)
		above, below := b.rooms(i, check, means[i])
		m.misses[i] = max(-below, 0) - max(-above, 0)
		m.rooms = append(m.rooms, above, below)
	}
	return m
}

// rooms gives how far a mean is above the low end of the safe part of its range, and below the high end.
func (b *balancer) rooms(at int, check experiment.Check, mean float64) (above, below float64) {
	// A measure that no run has is farther off than any that one has.
	const lost = 1e6
	reach := (check.Got.High - check.Got.Low) / 2
	if math.IsNaN(reach) || math.IsInf(reach, 0) {
		reach = 0
	}
	if at == len(b.units) {
		b.units = append(b.units, cmp.Or(reach, 1))
	}
	if check.Got.N == 0 || math.IsNaN(mean) {
		return lost, -lost
	}
	inset := min(reach/2, (check.High-check.Low)/4)
	low, high := check.Low+inset, check.High-inset
	// Chance cannot take a rate past its ends.
	if check.Got.IsCondition() && check.Low <= 0 {
		low = 0
	}
	if check.Got.IsCondition() && check.High >= 1 {
		high = 1
	}
	return (mean - low) / b.units[at], (high - mean) / b.units[at]
}

// search moves the one number that does most, then others if that is not enough, and last several at once.
func (b *balancer) search() *sample {
	best := b.sample(b.base.point)
	for range maxMoves {
		from := best
		for _, l := range b.lines(from) {
			if found := l.follow(); found.isBetterThan(best) {
				best = found
			}
			if best.holds {
				return best
			}
		}
		if best == from {
			break
		}
	}
	if len(b.axes) > 1 && len(best.misses) > 1 {
		return b.together()
	}
	return best
}

// lines gives a line along each axis, in the order of what a first stride gains.
func (b *balancer) lines(from *sample) (lines []*line) {
	for i := range b.axes {
		l := &line{balancer: b, axis: i, samples: []*sample{from}, best: from}
		lines = append(lines, l)
		l.add(b.axes[i].moved(from.point[i], -firstStride))
		if l.best == from {
			l.add(b.axes[i].moved(from.point[i], firstStride))
		}
		if l.best.isDone() {
			break
		}
	}
	slices.SortStableFunc(lines, func(a, b *line) int { return cmp.Compare(a.best.loss(), b.best.loss()) })
	return lines
}
