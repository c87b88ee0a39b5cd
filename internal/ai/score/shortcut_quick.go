package score

import (
	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/base/fields"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// quick is a set of nothing but cheap tests and scores over fixed ranges, laid out to be rated in one
// tight loop. It must give exactly what Apply and Finish would.
type quick []quickStep

var quickConsideration = fields.Of[Consideration]("Name", "Pos", "Def", "Cost", "When", "Input", "From", "To",
	"Curve", "Invert")

type quickStep struct {
	// A test has gate, or else when. A score has at, or else input.
	scored, gated, invert bool
	gate                  expr.Gate
	at                    int
	from, width           float64
	// shape is nil for a straight line.
	slope, intercept float64
	shape            curve.Curve
	when             func(*frame.Frame) bool
	input            func(*frame.Frame) float64
	notANumber       *frame.Site
}

// quickSteps gives nil for a set that needs more than that.
func quickSteps(s *Set) quick {
	q := make(quick, 0, len(s.Ordered))
	for _, c := range s.Ordered {
		if !quickConsideration.Covers(c) || c.Cost > expr.Low || s.keepsScores() ||
			c.Input != nil && (!c.fixed || c.from == c.to) {
			return nil
		}
		if c.When != nil {
			q = append(q, quickStep{gated: c.gated, gate: c.gate, when: c.When.Bool})
		}
		if c.Input != nil {
			step := quickStep{
				scored: true, invert: c.Invert, at: c.inputAt, input: c.Input.Num, from: c.from,
				width: c.to - c.from, notANumber: c.notANumber,
			}
			var straight bool
			step.slope, step.intercept, straight = curve.Line(c.Curve)
			if !straight {
				step.shape = c.Curve
			}
			q = append(q, step)
		}
	}
	return q
}

// IsQuick reports whether a set is nothing but cheap tests, and cheap scores over fixed ranges.
func (s *Set) IsQuick() bool { return s.quick != nil }

// RateQuickly is Rate for a set that IsQuick.
func (s *Set) RateQuickly(f *frame.Frame) float64 {
	q := s.quick
	method, n := s.Scorer.Method, float64(s.scored)
	multiplies := method == Product || method == GeometricMean
	total := method.start()
	row := f.Row
	for i := range q {
		step := &q[i]
		if !step.scored {
			if step.gated && step.gate.Holds(row) || !step.gated && step.when(f) {
				continue
			}
			return 0
		}
		var input float64
		if step.at >= 0 {
			input = row[step.at]
		} else {
			input = step.input(f)
		}
		score := unit((input - step.from) / step.width)
		switch {
		case !(score >= 0):
			if step.at >= 0 {
				f.Warn(step.notANumber)
			}
			return 0
		case step.shape != nil:
			score = step.shape.At(score)
		default:
			score = unit(float64(step.slope*score) + step.intercept)
		}
		if step.invert {
			score = 1 - score
		}
		if score == 0 {
			return 0
		}
		if multiplies {
			total *= score
		} else {
			total = method.add(total, score, n)
		}
	}
	return method.finish(total, n)
}
