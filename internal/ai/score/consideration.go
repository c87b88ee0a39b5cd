// Package score rates a candidate by its considerations, and picks among candidates. Decisions, the
// utility selector and queries all score here. It imports expr and its dependencies.
//
// Each shortcut_*.go file is one way to do less work for the same result. A consideration that uses a field
// which a shortcut does not list takes the plain path.
package score

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// Consideration is one reason for or against a candidate. Any of its expressions may be nil.
type Consideration struct {
	Name string
	Pos  model.Pos
	// Def is what it was compiled from, for tools.
	Def  *model.Consideration
	Cost expr.Cost

	Setters               []Setter
	When, Input, Modifier *expr.Expr
	// From and To are the ends of the range, unless Auto.
	From, To     *expr.Expr
	Auto         bool
	Curve        curve.Curve
	Invert       bool
	Below, Above *float64
	// Latch is the agent's cell that keeps the result for the running candidate, or 0.
	Latch int32

	// listed is its place among all as written, and slot its place among the scored ones.
	listed, slot int
	// fixed is true for a constant range, from and to, under a built-in curve.
	fixed    bool
	from, to float64
	// inputAt is the agent's column that is the input, or -1.
	inputAt int
	// gate is When, if gated.
	gated bool
	gate  expr.Gate
	// notANumber warns of a NaN that the game stored in that column.
	notANumber *frame.Site
}

// Setter writes one of the agent's keys for the candidate's other considerations to read.
type Setter struct {
	Key   *frame.Key
	Value *expr.Expr
}

// Kind gives what the consideration mainly does.
func (c *Consideration) Kind() explain.Kind {
	switch {
	case c.Input != nil:
		return explain.Scored
	case c.Modifier != nil:
		return explain.Modifier
	case c.When != nil:
		return explain.Boolean
	default:
		return explain.Setter
	}
}

func (c *Consideration) prepare() {
	c.inputAt = -1
	if c.When != nil {
		c.gate, c.gated = c.When.Gate()
	}
	if c.Input == nil {
		return
	}
	from, fixedFrom := c.From.Constant()
	to, fixedTo := c.To.Constant()
	_, game := c.Curve.(*GameCurve)
	c.fixed = fixedFrom && fixedTo && !game
	c.from = from
	c.to = to
	if at, ok := c.Input.OwnNumber(); ok {
		c.inputAt = at
		c.notANumber = &frame.Site{Pos: c.Pos, Message: "`" + c.Input.Text + "` is not a number (NaN), so it scores 0"}
	}
}

// A result is 0 for a veto. Otherwise it is a score, 1 for a test that passed, a modifier's weight,
// or one of these.
const (
	notApplied = -1
	noWeight   = -2
)

// result evaluates all but the setters. That of an Auto one is only whether its `when` holds.
func (c *Consideration) result(f *frame.Frame) float64 {
	if c.Modifier != nil {
		return c.modify(f)
	}
	if c.When != nil && !c.When.Bool(f) {
		return 0
	}
	if c.Input == nil || c.Auto {
		return 1
	}
	input := c.input(f)
	if c.fixed {
		return c.Score(input, c.from, c.to)
	}
	return c.scoreIn(f, input, c.From.Num(f), c.To.Num(f))
}

func (c *Consideration) input(f *frame.Frame) float64 {
	if c.inputAt < 0 {
		return c.Input.Num(f)
	}
	input := f.Row[c.inputAt]
	if math.IsNaN(input) {
		f.Warn(c.notANumber)
	}
	return input
}

func (c *Consideration) modify(f *frame.Frame) float64 {
	faults := f.Faults
	if c.When != nil && !c.When.Bool(f) {
		if f.Faults != faults {
			return 0
		}
		return notApplied
	}
	if weight := c.Modifier.Num(f); weight > 0 {
		return weight
	}
	return noWeight
}

// Score maps an input, over a range, to 0..1.
func (c *Consideration) Score(input, from, to float64) float64 {
	x := Scale(input, from, to)
	switch {
	case math.IsNaN(x):
		return 0
	case c.Below != nil && input < from && input < to:
		return *c.Below
	case c.Above != nil && input > from && input > to:
		return *c.Above
	case c.Invert:
		return 1 - c.Curve.At(x)
	default:
		return c.Curve.At(x)
	}
}

// Scale gives where an input lies in a range, from 0 to 1, or NaN if any of them is nil.
func Scale(input, from, to float64) float64 {
	if from == to && !math.IsNaN(input) {
		if input >= to {
			return 1
		}
		return 0
	}
	return unit((input - from) / (to - from))
}

// Bounds encloses its score for inputs whose place in the range lies between two values, which
// may be outside 0..1. The range must be fixed.
func (c *Consideration) Bounds(fromX, toX float64) (low, high float64) {
	low, high = c.Curve.Bounds(min(max(fromX, 0), 1), min(max(toX, 0), 1))
	if c.Invert {
		low, high = 1-high, 1-low
	}
	before, after := c.Below, c.Above
	if c.from > c.to {
		before, after = after, before
	}
	if before != nil && fromX <= 0 {
		low, high = min(low, *before), max(high, *before)
	}
	if after != nil && toX >= 1 {
		low, high = min(low, *after), max(high, *after)
	}
	return low, high
}

// unit clamps to 0..1, and lets a NaN through.
func unit(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}
