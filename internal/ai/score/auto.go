package score

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// leastAuto is the least score under `range: auto`, which never vetoes.
const leastAuto = 0.001

// Spread is the least and greatest finite input of a `range: auto` test.
type Spread struct{ least, greatest float64 }

// NoSpread gives the spread of no items.
func NoSpread() Spread { return Spread{math.Inf(1), math.Inf(-1)} }

// Widen takes in the input of one item that passed every filter.
func (s *Spread) Widen(f *frame.Frame, c *Consideration, tally *Tally) {
	input := f.Numbers[tally.scoresAt+c.slot]
	if !math.IsNaN(input) && !math.IsInf(input, 0) && tally.modifier != noWeight {
		s.least, s.greatest = min(s.least, input), max(s.greatest, input)
	}
}

// ApplyAuto scores a `range: auto` test, now that the spread of all items is known.
func (s *Set) ApplyAuto(f *frame.Frame, c *Consideration, spread Spread, tally *Tally, record *explain.Rating) {
	cell := &f.Numbers[tally.scoresAt+c.slot]
	input := *cell
	score := 1.0
	allEqual := spread.least > spread.greatest || input == spread.least && input == spread.greatest
	if math.IsNaN(input) || !allEqual {
		score = max(c.scoreIn(f, input, spread.least, spread.greatest), leastAuto)
	}
	*cell = score
	tally.total = s.Scorer.Method.add(tally.total, score, float64(s.scored))
	if record == nil {
		return
	}
	for i, other := range s.Ordered {
		if other == c {
			describeScore(&record.Considerations[i], input, spread.least, spread.greatest)
			record.Considerations[i].Score = explain.Number(score)
		}
	}
}
