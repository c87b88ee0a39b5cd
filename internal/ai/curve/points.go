package curve

import (
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// corner is a point, with the way from it to the next.
type corner struct{ x, y, run, rise float64 }

func (c *corner) at(x float64) float64 { return clamp(c.y + float64(c.rise*((x-c.x)/c.run))) }

// points holds its corners in rising order of x. The last one leads on flat.
type points struct{ corners []corner }

// before gives the index of the last corner at or before x, or 0 if there is none.
func (c *points) before(x float64) int {
	i := 0
	end := len(c.corners)
	for end-i > 1 {
		if middle := (i + end) / 2; c.corners[middle].x <= x {
			i = middle
		} else {
			end = middle
		}
	}
	return i
}

func (c *points) At(x float64) float64 {
	start := &c.corners[c.before(x)]
	if x <= start.x {
		return clamp(start.y)
	}
	return start.at(x)
}

func (c *points) Bounds(from, to float64) (lo, hi float64) {
	y := between(c.At(from), c.At(to))
	for i := c.before(from) + 1; i < len(c.corners) && c.corners[i].x <= to; i++ {
		// Rounding may make the line that arrives miss the corner slightly.
		x := c.corners[i].x
		y = y.with(between(c.corners[i-1].at(x), c.corners[i].at(x)))
	}
	return y.ends()
}

func (b *builder) points(def *model.Curve) Curve {
	if len(def.Points) < 2 {
		b.errorf(diag.At(def.Points[0].X.Pos), "add a point, as in [[0, 0], [1, 1]], or use `type: constant`",
			"a curve needs at least two points")
	}
	corners := make([]corner, len(def.Points))
	for i, p := range def.Points {
		corners[i] = corner{x: p.X.Value, y: p.Y.Value, run: 1}
		if !b.usable(p.X.Value, diag.At(p.X.Pos), "a point's x") ||
			!b.usable(p.Y.Value, diag.At(p.Y.Pos), "a point's y") || i == 0 {
			continue
		}
		last := &corners[i-1]
		last.run, last.rise = p.X.Value-last.x, p.Y.Value-last.y
		if last.run <= 0 && inRange(last.x) {
			b.errorf(diag.At(p.X.Pos), "list the points from left to right; for a jump, use `segments` or `type: step`",
				"this point's x (%v) is not greater than the one before (%v)", p.X.Value, last.x)
		}
	}
	b.warnOfUnreachedPoint(def.Points)
	return &points{corners}
}

// warnOfUnreachedPoint catches points written in the input's own units.
func (b *builder) warnOfUnreachedPoint(all []model.Point) {
	for _, p := range all {
		if x := p.X.Value; !b.failed && (x < 0 || x > 1) {
			b.Diags.Warnf(diag.At(p.X.Pos), codeNoEffect, "give x from 0 to 1; `range` scales the input to that",
				"the curve never reaches this point, since its x (%v) is outside 0..1", x)
			return
		}
	}
}
