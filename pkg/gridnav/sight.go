package gridnav

import (
	"math"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// graze is how near to a corner a line counts as going through it, whatever rounding did.
const graze = 1e-9

// LineOfSight reports whether the straight line between two points enters no wall. It may touch one
// wall's corner, but not pass between two that meet. The answer is the same both ways. Heights are ignored.
func (g *Grid) LineOfSight(r runtime.SightRequest) bool {
	if g.locate(r.To) < g.locate(r.From) {
		r.From, r.To = r.To, r.From
	}
	return g.trace(r.From, r.To, mayTouchCorners, nil)
}

// cornerRule says how many of the two cells beside a corner must be free for a line to go through it.
type cornerRule int

const (
	mayTouchCorners cornerRule = iota + 1
	mustClearCorners
)

// trace reports whether every cell along a line is free: no wall, and allowed if that is not nil.
func (g *Grid) trace(from, to runtime.Vector, rule cornerRule, allowed func(cell) bool) bool {
	cells := g.cells
	free := func(c cell) bool { return area(cells[c].Load()) != wallArea && (allowed == nil || allowed(c)) }
	at, end := g.locate(from), g.locate(to)
	if !free(at) || !free(end) {
		return false
	}
	fromX, fromY := g.flatten(from)
	toX, toY := g.flatten(to)
	atX, atY := g.coordinates(at)
	endX, endY := g.coordinates(end)
	x := newAxis(fromX, toX, atX, endX, 1)
	y := newAxis(fromY, toY, atY, endY, g.stride())
	tolerance := graze * (x.span + y.span)
	for at != end {
		// The line meets the edge across x first if x.gap/x.span < y.gap/y.span.
		lead := float64(x.gap*y.span) - float64(y.gap*x.span)
		switch {
		case y.left == 0 || x.left > 0 && lead < -tolerance:
			at += x.cross()
		case x.left == 0 || lead > tolerance:
			at += y.cross()
		default:
			one, other := free(at+x.step), free(at+y.step)
			if !one && !other || one != other && rule == mustClearCorners {
				return false
			}
			at += x.cross() + y.cross()
		}
		// This is free, which is too large to be inlined.
		if area(cells[at].Load()) == wallArea || allowed != nil && !allowed(at) {
			return false
		}
	}
	return true
}

// axis is a line's progress along x or y.
type axis struct {
	// span is the line's length, and gap the distance from its start to the next edge.
	span, gap float64
	step      cell
	left      int
}

func newAxis(from, to, firstCenter, lastCenter float64, step cell) axis {
	a := axis{
		span: math.Abs(to - from), gap: firstCenter + 0.5 - from, step: step,
		left: int(math.Abs(lastCenter - firstCenter)),
	}
	if to < from {
		a.gap = from - (firstCenter - 0.5)
		a.step = -step
	}
	return a
}

func (a *axis) cross() cell {
	a.gap++
	a.left--
	return a.step
}
