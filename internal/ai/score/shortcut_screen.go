package score

import (
	"math"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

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
	return ruler{scale, 1 - from*scale}
}

func (r ruler) step(input float64) int {
	step := input*r.scale + r.offset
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
	return s.Scorer.Method != GamesOwn && s.Scorer.Method != Max && c.Input != nil && c.fixed && c.Latch == 0 &&
		width > 1e-100 && width < 1e100 && math.Abs(c.from) < width*1e5
}

// factor bounds what one consideration does to the set's score, for the inputs in a step. The product
// of such factors is at least the score, whatever the other considerations give.
func (s *Set) factor(c *Consideration, r ruler, step int) float64 {
	from, to := r.span(step)
	from, to = (from-c.from)/(c.to-c.from), (to-c.from)/(c.to-c.from)
	_, best := c.Bounds(min(from, to), max(from, to))
	switch method, n := s.Scorer.Method, float64(s.scored); {
	case best == 0:
		return 0
	case method == Average:
		return 1 - (1-best)/n
	case method == Min:
		return GeometricMean.finish(best, n)
	default:
		return method.finish(method.add(1, best, n), n)
	}
}

// Screen bounds a score from above by the target alone, from tables, at a fraction of the cost of rating
// it. It only ever rules out what cannot win, so it never changes a choice. The zero Screen rules out nothing.
type Screen struct{ byKey, byDistance []term }

// term is a consideration's factor for each step of its input.
type term struct {
	ruler
	at      int
	factors *[steps + 2]float32
}

// NewScreen tabulates the considerations whose input is a plain key of the target. If measured, an
// item's Dist2 is its distance from the agent, and those on that distance are tabulated too.
func NewScreen(set *Set, target *expr.Expr, measured bool) Screen {
	var s Screen
	for _, c := range set.Ordered {
		switch in := c.Input; {
		case !set.tabulable(c):
		case in.Op == expr.OpKey && len(in.Args) == 1 && in.Args[0] == target && in.Key.Direct():
			s.byKey = append(s.byKey, set.tabulate(c, in.Key.Column.At))
		case measured && in.Op == "distance" &&
			(spans(in.Args[0], in.Args[1], target) || spans(in.Args[1], in.Args[0], target)):
			s.byDistance = append(s.byDistance, set.tabulate(c, 0))
		}
	}
	return s
}

func spans(from, to, target *expr.Expr) bool {
	return from.IsOwnPosition() && to.Op == expr.OpPosition && to.Args[0] == target
}

func (s *Set) tabulate(c *Consideration, at int) term {
	t := term{newRuler(c.from, c.to), at, new([steps + 2]float32)}
	for step := range t.factors {
		t.factors[step] = math.Nextafter32(float32(s.factor(c, t.ruler, step)), 2)
	}
	return t
}

// Bound gives the most that a target leaves of the score.
func (s *Screen) Bound(f *frame.Frame, item *frame.Item) float64 {
	bound := 1.0
	if len(s.byKey) > 0 {
		row := f.Rows.Row(item.Ent.Slot)
		for i := range s.byKey {
			t := &s.byKey[i]
			bound *= float64(t.factors[t.step(row[t.at])])
		}
	}
	for i := range s.byDistance {
		t := &s.byDistance[i]
		bound *= float64(t.factors[t.step(math.Sqrt(item.Dist2))])
	}
	return bound
}
