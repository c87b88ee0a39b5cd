package score

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Screen bounds a score from above by the target alone, from tables, at a fraction of the cost of rating
// it. It only ever rules out what cannot win, so it never changes a choice. The zero Screen rules out nothing.
type Screen struct {
	byKey, byDistance []term
	whole             bool
}

// term is a consideration's factor for each step of its input.
type term struct {
	ruler
	at      int
	factors *[steps + 2]float32
}

// NewScreen tabulates the considerations whose input is a plain key of the target. If measured, an
// item's Dist2 is its distance from the agent, and those on that distance are tabulated too.
func NewScreen(set *Set, target *expr.Expr, measured bool) Screen {
	s := Screen{whole: true}
	varies := expr.NewAcross(target).Varies
	for _, c := range set.Ordered {
		terms := len(s.byKey) + len(s.byDistance)
		switch in := c.Input; {
		case !set.tabulable(c):
		case in.Op == expr.OpKey && len(in.Args) == 1 && in.Args[0] == target && (in.Key.Direct() || in.Key.Fetched):
			s.byKey = append(s.byKey, set.tabulate(c, in.Key.Column.At))
		case measured && in.IsDistanceTo(target.Reg):
			s.byDistance = append(s.byDistance, set.tabulate(c, 0))
		}
		tabulated := len(s.byKey)+len(s.byDistance) > terms
		s.whole = s.whole && (tabulated && c.When == nil || !slices.ContainsFunc(c.parts(), varies))
	}
	return s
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
		f.Fetch(item.Ent)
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

// IsWhole reports whether it tabulates every consideration that reads the target.
func (s *Screen) IsWhole() bool { return s.whole }
