package score

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Option is a bucket, or a decision with its best target, whose utility is above 0.
type Option struct {
	Name    string
	ID      uint64
	Utility float64
	Running bool
	// Index is the caller's own, and rises in the order listed.
	Index int
}

// Selector picks an option. The zero Selector picks the highest.
type Selector struct {
	// Random draws from the Top best that are at most Deviation below the best.
	Random    bool
	Top       int
	Deviation float64
	Weighted  bool
	// Game is the game's own. It gives an index, or any other number for none.
	Game func(f *frame.Frame, options []Option, draw float64) int
}

// deviationSlack keeps 0.6 within 0.2 of 0.8, which rounding would not.
const deviationSlack = 1e-9

// Highest reports whether only the best option matters.
func (s *Selector) Highest() bool { return !s.Random && s.Game == nil }

// Rank sorts options best first.
func Rank(options []Option) { slices.SortFunc(options, ByRank) }

// ByRank orders options best first. Ties go to what is running, then to what is listed first.
func ByRank(a, b Option) int {
	switch {
	case a.Utility != b.Utility:
		return cmp.Compare(b.Utility, a.Utility)
	case a.Running:
		return -1
	case b.Running:
		return 1
	default:
		return cmp.Compare(a.Index, b.Index)
	}
}

// Favorite gives the id of the option that would be the best if the running one had no advantage: neither
// its boost nor the ties. Otherwise drawing any other would itself change which is best, and so draw again.
func Favorite(ranked []Option, boost float64) uint64 {
	if !slices.ContainsFunc(ranked, func(o Option) bool { return o.Running }) {
		return ranked[0].ID
	}
	even := func(o Option) float64 {
		if o.Running {
			return o.Utility
		}
		return o.Utility * boost
	}
	return slices.MinFunc(ranked, func(a, b Option) int {
		return cmp.Or(cmp.Compare(even(b), even(a)), cmp.Compare(a.Index, b.Index))
	}).ID
}

// Pick gives the index of one of the ranked options, or -1. If sameBest, the best one is the one that
// was best at the last draw, so what is running stays while it is in the pool.
func (s *Selector) Pick(f *frame.Frame, ranked []Option, sameBest bool, draw uint64) int {
	switch {
	case len(ranked) == 0:
		return -1
	case s.Game != nil:
		if i := s.Game(f, ranked, mix.Unit(draw)); i >= 0 && i < len(ranked) {
			return i
		}
		return -1
	case !s.Random:
		return 0
	}
	pool, total := s.Pool(ranked)
	if running := slices.IndexFunc(ranked[:pool], func(o Option) bool { return o.Running }); sameBest && running >= 0 {
		return running
	}
	left := mix.Unit(draw) * total
	for i := range pool - 1 {
		left -= s.Chance(&ranked[i])
		if !(left >= 0) {
			return i
		}
	}
	return pool - 1
}

// Pool gives how many of the ranked options a random selector draws from, and the sum of their chances.
func (s *Selector) Pool(ranked []Option) (size int, total float64) {
	for size < min(s.Top, len(ranked)) && !(ranked[0].Utility-ranked[size].Utility > s.Deviation+deviationSlack) {
		total += s.Chance(&ranked[size])
		size++
	}
	return size, total
}

// Chance gives how likely an option of the pool is, against the others.
func (s *Selector) Chance(o *Option) float64 {
	if s.Weighted {
		return o.Utility
	}
	return 1
}
