package score

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Set is the considerations of one bucket, decision, option or query, with their scorer.
type Set struct {
	// Ordered is in the order evaluated.
	Ordered []*Consideration
	Scorer  Scorer
	// Keys are those that its setters write.
	Keys []*frame.Key
	// Writes is the most that one rating adds to the overlay.
	Writes int
	// MaxModifier is the greatest weight that a modifier can give: 0 with none, infinite if not known.
	MaxModifier float64
	// HasAuto is true if any has `range: auto`.
	HasAuto bool

	scored  int
	bounded bool
	quick   quick
}

// NewSet orders considerations: setters first, as listed; then by cost, booleans first within a cost.
func NewSet(listed []*Consideration, scorer Scorer) *Set {
	s := &Set{Ordered: slices.Clone(listed), Scorer: scorer}
	for i, c := range listed {
		c.listed = i + 1
		c.slot = s.scored
		c.prepare()
		if c.Input != nil {
			s.scored++
		}
		s.HasAuto = s.HasAuto || c.Auto
		s.Writes += len(c.Setters) + int(min(c.Latch, 1))
		for _, setter := range c.Setters {
			s.Keys = append(s.Keys, setter.Key)
		}
		if weight, fixed := c.Modifier.Constant(); fixed {
			s.MaxModifier = max(s.MaxModifier, weight)
		} else if c.Modifier != nil {
			s.MaxModifier = math.Inf(1)
		}
	}
	slices.SortStableFunc(s.Ordered, func(a, b *Consideration) int { return cmp.Compare(a.rank(), b.rank()) })
	s.quick = quickSteps(s)
	s.prepareBounds()
	return s
}

func (c *Consideration) rank() int {
	switch {
	case len(c.Setters) > 0:
		return 0
	case c.Kind() == explain.Boolean:
		return 2 * int(c.Cost)
	default:
		return 2*int(c.Cost) + 1
	}
}

// Pass is how one candidate is rated.
type Pass struct {
	// Cells is the agent's node state if this is the running candidate, whose latches count.
	Cells []uint64
	// Need is the score below which the caller has no use for the result, so that costly work can be skipped.
	Need float64
	// Record, if not nil, takes each consideration's result.
	Record *explain.Rating
}

// Tally is a rating in progress.
type Tally struct {
	total float64
	done  int
	// modifier is the result of the last listed modifier that applies, and modifiedBy its place.
	modifier   float64
	modifiedBy int
	// scoresAt is where in Frame.Numbers each score is kept, if they must be.
	scoresAt int
}

// Rate gives a candidate's score, which is 0 after a veto, and the weight of its modifier, which is 0
// if none applies. What setters wrote is left on the frame's overlay.
func (s *Set) Rate(f *frame.Frame, pass *Pass) (score, modifier float64) {
	if s.quick != nil && pass.Record == nil && !f.NoShortcuts {
		return s.RateQuickly(f), 0
	}
	mark := len(f.Numbers)
	tally := Tally{}
	s.Begin(f, &tally)
	if s.Apply(f, s.Ordered, &tally, pass) {
		score, modifier = s.Finish(f, &tally, pass)
	}
	f.Numbers = f.Numbers[:mark]
	return score, modifier
}

func (s *Set) keepsScores() bool { return s.HasAuto || s.Scorer.Method == GamesOwn }

// Begin starts a rating in steps. It may push onto Frame.Numbers.
func (s *Set) Begin(f *frame.Frame, tally *Tally) {
	*tally = Tally{}
	tally.total = s.Scorer.Method.start()
	tally.scoresAt = len(f.Numbers)
	if s.keepsScores() {
		f.Numbers = slices.Grow(f.Numbers, s.scored)[:len(f.Numbers)+s.scored]
	}
}

// Apply evaluates some of the set's considerations, and reports whether none vetoed.
func (s *Set) Apply(f *frame.Frame, some []*Consideration, tally *Tally, pass *Pass) bool {
	method := s.Scorer.Method
	n := float64(s.scored)
	for _, c := range some {
		if c.Cost > expr.Low && pass.Need > 0 && s.bounded &&
			method.ceiling(tally.total, n-float64(tally.done), n) < pass.Need {
			return false
		}
		var result float64
		if c.Setters == nil && c.Latch == 0 {
			result = c.result(f)
		} else {
			result = c.resultWithWrites(f, pass)
		}
		if pass.Record != nil {
			c.record(f, result, pass)
		}
		switch {
		case result == 0:
			return false
		case c.Auto:
			s.take(f, c, tally, c.Input.Num(f))
		case c.Input != nil:
			s.take(f, c, tally, result)
		default:
			tally.takeModifier(c, result)
		}
	}
	return true
}

// takeModifier keeps the result of a modifier that applies, unless one that is listed later does.
func (t *Tally) takeModifier(c *Consideration, result float64) {
	if c.Modifier != nil && result != notApplied && c.listed > t.modifiedBy {
		t.modifier = result
		t.modifiedBy = c.listed
	}
}

// take adds a consideration's score to a tally, or under Auto its input.
func (s *Set) take(f *frame.Frame, c *Consideration, tally *Tally, value float64) {
	if !c.Auto {
		tally.total = s.Scorer.Method.add(tally.total, value, float64(s.scored))
		tally.done++
	}
	if s.keepsScores() {
		f.Numbers[tally.scoresAt+c.slot] = value
	}
}

func (c *Consideration) resultWithWrites(f *frame.Frame, pass *Pass) float64 {
	faults := f.Faults
	for _, setter := range c.Setters {
		v := setter.Value.Value(f)
		f.Narrow(setter.Key, &v)
		f.Overlay = append(f.Overlay, frame.Write{Key: setter.Key, Value: v})
	}
	switch {
	case f.Faults != faults:
		return 0
	case c.Latch == 0:
		return c.result(f)
	case c.isLatched(pass):
		return math.Float64frombits(pass.Cells[c.Latch])
	}
	latch := frame.Write{Latch: c.Latch}
	latch.Value.Num = c.result(f)
	f.Overlay = append(f.Overlay, latch)
	return latch.Value.Num
}

func (c *Consideration) isLatched(pass *Pass) bool {
	return c.Latch != 0 && pass.Cells != nil && pass.Cells[c.Latch] != 0
}

// Finish gives what Rate does, once every consideration has been applied.
func (s *Set) Finish(f *frame.Frame, tally *Tally, pass *Pass) (score, modifier float64) {
	if tally.modifier == noWeight {
		s.recordNoWeight(tally, pass)
		return 0, 0
	}
	if s.Scorer.Method != GamesOwn || s.scored == 0 {
		return s.Scorer.Method.finish(tally.total, float64(s.scored)), tally.modifier
	}
	score = s.Scorer.Game(f, f.Numbers[tally.scoresAt:][:s.scored])
	if score > 0 {
		return score, tally.modifier
	}
	Veto(pass.Record, "scorer", "the game's scorer gave 0")
	return 0, 0
}

// Weigh gives a modifier's weight if there is one, and else the usual one. Nil or less than 0 is 0.
func Weigh(modifier, usual float64) float64 {
	switch {
	case modifier > 0:
		return modifier
	case usual > 0:
		return usual
	default:
		return 0
	}
}
