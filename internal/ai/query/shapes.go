package query

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Shape makes points around a center.
type Shape interface {
	// Count gives the most points that it would make, or NaN if its parameters make no sense.
	// Where they are all constant it takes a nil frame.
	Count(f *frame.Frame) float64
	push(f *frame.Frame, center geom.Vec)
}

// reach gives how many whole steps fit in a distance, forgiving rounding.
func reach(distance, spacing float64) float64 {
	if !(spacing > 0 && distance >= 0) || math.IsInf(spacing, 0) {
		return math.NaN()
	}
	return math.Floor(distance/spacing + margin)
}

func squareOfSteps(steps float64) float64 { return (float64(2*steps) + 1) * (float64(2*steps) + 1) }

// Grid is points at whole multiples of Spacing from the center, row by row.
type Grid struct{ HalfSize, Spacing *expr.Expr }

// Count implements Shape.
func (g Grid) Count(f *frame.Frame) float64 {
	return squareOfSteps(reach(g.HalfSize.Num(f), g.Spacing.Num(f)))
}

func (g Grid) push(f *frame.Frame, center geom.Vec) {
	spacing := g.Spacing.Num(f)
	steps := reach(g.HalfSize.Num(f), spacing)
	at := len(f.Items)
	f.Items = slices.Grow(f.Items, int(squareOfSteps(steps)))[:at+int(squareOfSteps(steps))]
	clear(f.Items[at:])
	for north := -steps; north <= steps; north++ {
		for east := -steps; east <= steps; east++ {
			f.Items[at].At = center.Add(f.Plane.Along(float64(east*spacing), float64(north*spacing)))
			at++
		}
	}
}

// Ring is Points on each of Rings circles, spread evenly from Inner to Outer. One ring lies at Outer.
type Ring struct{ Inner, Outer, Rings, Points *expr.Expr }

// Count implements Shape.
func (r Ring) Count(f *frame.Frame) float64 {
	rings, points := r.Rings.Num(f), r.Points.Num(f)
	if !(rings >= 1 && points >= 1 && r.Inner.Num(f) >= 0 && r.Outer.Num(f) >= 0) {
		return math.NaN()
	}
	return rings * points
}

func (r Ring) push(f *frame.Frame, center geom.Vec) {
	inner := r.Inner.Num(f)
	outer := r.Outer.Num(f)
	rings := r.Rings.Num(f)
	points := r.Points.Num(f)
	for ring := 0.0; ring < rings; ring++ {
		radius := outer
		if rings > 1 {
			radius = inner + (outer-inner)*ring/(rings-1)
		}
		for point := 0.0; point < points; point++ {
			north, east := portable.Sincos(2 * math.Pi * point / points)
			offset := f.Plane.Along(float64(radius*tidy(east)), float64(radius*tidy(north)))
			f.Items = append(f.Items, frame.Item{At: center.Add(offset)})
		}
	}
}

// tidy makes the sine of a half turn 0, so that a ring's points on the axes are whole.
func tidy(v float64) float64 {
	if math.Abs(v) < 1e-15 {
		return 0
	}
	return v
}

// Cone is the points of a grid, turned to face Direction, that lie ahead within Radius. Angle is its
// whole width in degrees.
type Cone struct{ Direction, Angle, Radius, Spacing *expr.Expr }

// Count implements Shape.
func (c Cone) Count(f *frame.Frame) float64 {
	return squareOfSteps(reach(c.Radius.Num(f), c.Spacing.Num(f)))
}

func (c Cone) push(f *frame.Frame, center geom.Vec) {
	east, north := f.Plane.Flatten(c.Direction.Vec(f))
	length := portable.Hypot(east, north)
	if !(length > 0) {
		return
	}
	radius, spacing := c.Radius.Num(f), c.Spacing.Num(f)
	steps := reach(radius, spacing)
	_, widest := portable.SincosDegrees(min(c.Angle.Num(f), 360) / 2)
	ahead := f.Plane.Along(east/length, north/length)
	left := f.Plane.Along(-north/length, east/length)
	for along := -steps; along <= steps; along++ {
		for across := -steps; across <= steps; across++ {
			away := portable.Hypot(along, across)
			if away > 0 && away <= radius/spacing+margin && along/away >= widest-margin {
				at := center.Add(ahead.Scale(along * spacing)).Add(left.Scale(across * spacing))
				f.Items = append(f.Items, frame.Item{At: at})
			}
		}
	}
}
