package lint

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// slack is far more than rounding can move a score, and far less than a designer means.
const slack = 1e-9

// rating bounds a list of considerations. Its upper ends hold for a candidate that is about to start,
// and its lower ends whenever its guards hold.
type rating struct {
	score interval.Interval
	// modifier encloses the weights that modifiers give, if modified. If replaced, one always applies.
	modifier           interval.Interval
	modified, replaced bool
	// guards are the signatures of its conditions. facts are those that surely hold while it is chosen.
	guards, facts []string
	limits        []limit
	// veto says why it is always vetoed, if it is, and culprit by what.
	veto    string
	culprit *score.Consideration
}

// rated says where a list of considerations stands.
type rated struct {
	limits []limit
	// gamesScorer is true where the scorer is the game's, even if a stand-in was compiled in its place.
	gamesScorer bool
	// lasting is true for a bucket, whose latched conditions may be out of date when a decision starts.
	lasting bool
}

func (l *linter) isGames(scorer *model.Scorer) bool {
	if scorer == nil {
		return false
	}
	name := scorer.Type.Text
	return !slices.Contains(score.ScorerNames(), name) || l.program.Hides(symbols.Scorer, name)
}

func (l *linter) rate(set *score.Set, at rated) rating {
	r := rating{limits: at.limits}
	mayVeto := false
	for _, c := range set.Ordered {
		if c.When != nil && c.Modifier == nil {
			mayVeto = l.assume(&r, c, at.lasting && c.Latch != 0) || mayVeto
		}
	}
	if r.veto != "" {
		return r
	}
	var lows, highs []float64
	for _, c := range set.Ordered {
		for _, setter := range c.Setters {
			_, faulty := l.bound(setter.Value, nil)
			mayVeto = mayVeto || faulty
		}
		switch {
		case c.Modifier != nil:
			mayVeto = l.modify(&r, c) || mayVeto
		case c.Input != nil:
			s := l.scoreOf(c, r.limits)
			lows, highs = append(lows, s.Lo), append(highs, s.Hi)
			if s.Hi == 0 {
				r.vetoedBy(c, fmt.Sprintf("`%s` always scores 0", c.Input.Text))
			}
		}
	}
	r.score = combined(set.Scorer.Method, lows, highs, at.gamesScorer)
	if mayVeto {
		r.score.Lo = 0
	}
	return r
}

func (r *rating) vetoedBy(c *score.Consideration, why string) {
	if r.veto == "" {
		r.veto = why
		r.culprit = c
	}
}

// assume takes a consideration's condition as holding. It reports whether it may veto even when its guards hold.
func (l *linter) assume(r *rating, c *score.Consideration, stale bool) (mayVeto bool) {
	if l.valueOf(c.When, nil).NeverPositive() {
		r.vetoedBy(c, fmt.Sprintf("`%s` is never true", c.When.Text))
		return true
	}
	for _, part := range conjuncts(c.When) {
		if l.valueOf(part, nil).AlwaysPositive() {
			continue
		}
		signature := l.signature(part)
		if signature == "" {
			mayVeto = true
			continue
		}
		r.guards = append(r.guards, signature)
		if stale {
			continue
		}
		limits, possible := narrowed(r.limits, part)
		if !possible {
			r.vetoedBy(c, fmt.Sprintf("`%s` cannot hold along with the other conditions", c.When.Text))
			return true
		}
		r.limits = limits
		r.facts = append(r.facts, signature)
	}
	return mayVeto
}

// modify takes in a modifier, and reports whether it may veto.
func (l *linter) modify(r *rating, c *score.Consideration) (mayVeto bool) {
	applies := interval.Point(1)
	if c.When != nil {
		applies, mayVeto = l.bound(c.When, r.limits)
	}
	if applies.NeverPositive() {
		return mayVeto
	}
	weight := l.valueOf(c.Modifier, r.limits).AsWeight()
	if r.modified {
		weight = weight.Or(r.modifier)
	}
	r.modifier = weight
	r.modified = true
	r.replaced = r.replaced || applies.AlwaysPositive()
	return mayVeto
}

// weight gives the weight that results, given the usual one.
func (r *rating) weight(usual interval.Interval) interval.Interval {
	switch {
	case r.replaced:
		return r.modifier
	case r.modified:
		return r.modifier.Or(usual)
	default:
		return usual
	}
}

func combined(method score.Method, lows, highs []float64, games bool) interval.Interval {
	switch {
	case len(lows) == 0:
		return interval.Point(1)
	case slices.Contains(highs, 0):
		return interval.Point(0)
	case games || method == score.GamesOwn:
		return interval.Interval{Lo: 0, Hi: math.Inf(1)}
	}
	total := interval.Interval{Lo: method.Combine(lows), Hi: method.Combine(highs)}
	if (method == score.Compensated || method == score.GeometricMean) && !slices.Equal(lows, highs) {
		total.Lo = total.Lo * (1 - slack)
		total.Hi = min(total.Hi*(1+slack), 1)
	}
	return total
}

// scoreOf encloses the score of a consideration that has an input.
func (l *linter) scoreOf(c *score.Consideration, limits []limit) interval.Interval {
	s, nullable := l.scoreOfNumbers(c, limits)
	if nullable {
		s.Lo = 0
	}
	return s
}

// scoreOfNumbers is scoreOf for inputs that are not nil. It reports whether there are others.
func (l *linter) scoreOfNumbers(c *score.Consideration, limits []limit) (s interval.Interval, nullable bool) {
	input := l.valueOf(c.Input, limits)
	x := interval.Anything()
	from, fixedFrom := c.From.Constant()
	to, fixedTo := c.To.Constant()
	if fixedFrom && fixedTo && !c.Auto {
		x = input.Scaled(from, to)
	} else {
		x.Nullable = input.Nullable || !l.isOrdinary(c.From, limits) || !l.isOrdinary(c.To, limits)
	}
	if l.originOf(c.Def.Curve) == fromGame {
		return interval.Interval{Lo: 0, Hi: 1}, x.Nullable
	}
	s.Lo, s.Hi = c.Bounds(x.Lo, x.Hi)
	return s, x.Nullable
}

// isOrdinary reports whether the end of a range is always a number that can be subtracted from another.
func (l *linter) isOrdinary(end *expr.Expr, limits []limit) bool {
	v := l.valueOf(end, limits)
	return !v.Nullable && v.Lo > -math.MaxFloat64/2 && v.Hi < math.MaxFloat64/2
}
