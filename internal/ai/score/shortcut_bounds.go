package score

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/fields"
	"github.com/uai-runtime/uai/internal/lang/expr"
)

// boundedConsideration is what the bounds on a score allow for: those of a Sieve, a Screen and Pass.Need.
var boundedConsideration = fields.Of[Consideration]("Name", "Pos", "Def", "Cost", "Setters", "When", "Input",
	"Modifier", "From", "To", "Auto", "Curve", "Invert", "Below", "Above", "Latch")

func (s *Set) prepareBounds() {
	unsupported := func(c *Consideration) bool { return !boundedConsideration.Covers(c) }
	s.bounded = s.Scorer.Method != GamesOwn && !slices.ContainsFunc(s.Ordered, unsupported)
}

// Bounded reports whether the score is known to be at most 1, and to rise with each consideration's.
func (s *Set) Bounded() bool { return s.bounded }

// Ceiling gives the most that a rating of a bounded set can still come to, times its weight, once its modifiers are in.
func (s *Set) Ceiling(tally *Tally) float64 {
	n := float64(s.scored)
	return s.Scorer.Method.ceiling(tally.total, n-float64(tally.done), n) * Weigh(tally.modifier, 1)
}

// ceiling gives the best result that a total can still reach with some of n scores to come.
func (m Method) ceiling(total, toCome, n float64) float64 {
	switch {
	case m == Average:
		total += toCome
	case m == Max && toCome > 0:
		total = 1
	}
	return m.finish(total, n) * slack
}

// slack widens every bound by far more than rounding can move a score.
const slack = 1 + 1e-9

const (
	// steps is how finely a table divides a range. Finer tables prune little more, and crowd the cache.
	steps = 64
	// overlap widens each step, so that rounding cannot put an input in a step that does not cover it.
	overlap = 1e-6
)

// ruler divides a range into steps, with one more at each end for inputs outside it.
type ruler struct{ scale, offset float64 }

func newRuler(from, to float64) ruler {
	scale := steps / (to - from)
	return ruler{scale, 1 - float64(from*scale)}
}

func (r ruler) step(input float64) int {
	step := float64(input*r.scale) + r.offset
	if step >= steps+1 {
		return steps + 1
	}
	if step > 0 {
		return int(step)
	}
	return 0
}

// span gives the inputs that a step covers, from the ruler's start towards its end.
func (r ruler) span(step int) (from, to float64) {
	first := float64(step) - overlap
	last := float64(step+1) + overlap
	if step == 0 {
		first = math.Inf(-1)
	} else if step > steps {
		last = math.Inf(1)
	}
	return (first - r.offset) / r.scale, (last - r.offset) / r.scale
}

// tabulable reports whether a table can bound a consideration. Its range must be wide enough, for where
// it lies, that rounding stays within the overlap.
func (s *Set) tabulable(c *Consideration) bool {
	width := math.Abs(c.to - c.from)
	return s.bounded && s.Scorer.Method != Max && c.Input != nil && c.fixed && c.Latch == 0 &&
		width > 1e-100 && width < 1e100 && math.Abs(c.from) < width*1e5
}

// factor bounds what one consideration does to the set's score, for the inputs in a step. The product
// of such factors is at least the score, whatever the other considerations give.
func (s *Set) factor(c *Consideration, r ruler, step int) float64 {
	from, to := r.span(step)
	from, to = (from-c.from)/(c.to-c.from), (to-c.from)/(c.to-c.from)
	_, best := c.Bounds(min(from, to), max(from, to))
	return s.factorOf(best)
}

// factorOf is factor for a consideration whose score is at most best.
func (s *Set) factorOf(best float64) float64 {
	switch method, n := s.Scorer.Method, float64(s.scored); {
	case best == 0:
		return 0
	case method == Max:
		return 1
	case method == Average:
		return 1 - (1-best)/n
	case method == Min:
		return GeometricMean.finish(best, n)
	default:
		return method.finish(method.add(1, best, n), n)
	}
}

// IsCostly reports whether any consideration is worth some work to avoid.
func (s *Set) IsCostly() bool {
	return slices.ContainsFunc(s.Ordered, func(c *Consideration) bool { return c.Cost > expr.Low })
}
