package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *Call) point(i int) *Expr { return c.Arg(i, store.Of(model.TypeVector)) }

func vectorLength(c *Call) *Expr {
	if !c.Takes(1, 1, "length(v)") {
		return Bad()
	}
	v := c.point(0)
	return fold(c.Make(model.TypeFloat, v).WithNum(func(f *frame.Frame) float64 { return v.Vec(f).Length() }))
}

func normalize(c *Call) *Expr {
	if !c.Takes(1, 1, "normalize(v)") {
		return Bad()
	}
	arg := c.point(0)
	site := c.nanSite(c.call)
	e := c.Make(model.TypeVector, arg)
	e.Vec = func(f *frame.Frame) geom.Vec {
		v := arg.Vec(f)
		return whole(f, v.Unit(), v, v, site)
	}
	return fold(e)
}

func dot(c *Call) *Expr {
	if !c.Takes(2, 2, "dot(a, b)") {
		return Bad()
	}
	a, b := c.point(0), c.point(1)
	return fold(c.Make(model.TypeFloat, a, b).WithNum(func(f *frame.Frame) float64 { return a.Vec(f).Dot(b.Vec(f)) }))
}

// rotate is never folded, since the world says which way is up.
func rotate(c *Call) *Expr {
	if !c.Takes(2, 2, "rotate(facing, 90)") {
		return Bad()
	}
	arg := c.point(0)
	angle := c.Arg(1, store.Of(model.TypeFloat))
	site := c.nanSite(c.call)
	e := c.Make(model.TypeVector, arg, angle)
	e.Vec = func(f *frame.Frame) geom.Vec {
		v := arg.Vec(f)
		degrees := angle.Num(f)
		sin, cos := portable.SincosDegrees(degrees)
		east, north := f.Plane.Flatten(v)
		height := v.Sub(f.Plane.Along(east, north))
		turned := f.Plane.Along(float64(east*cos)-float64(north*sin), float64(east*sin)+float64(north*cos))
		return whole(f, turned.Add(height), v, geom.Vec{X: degrees}, site)
	}
	return e
}

func angleTo(c *Call) *Expr {
	if !c.Takes(2, 2, "angle_to(self, target)") {
		return Bad()
	}
	viewer := c.Arg(0, store.Of(model.TypeEntity))
	seen := c.point(1)
	return c.Make(model.TypeFloat, viewer, seen).WithNum(func(f *frame.Frame) float64 {
		e := viewer.Ent(f)
		if !f.Has(e) {
			return math.NaN()
		}
		return degreesBetween(f.Read(f.Keys.Facing, e).Vec, seen.Vec(f).Sub(f.Position(e)))
	})
}

// degreesBetween stays exact near 0 and 180, where the arc cosine of a dot product would not.
func degreesBetween(a, b geom.Vec) float64 {
	cross := geom.Vec{
		X: float64(a.Y*b.Z) - float64(a.Z*b.Y),
		Y: float64(a.Z*b.X) - float64(a.X*b.Z),
		Z: float64(a.X*b.Y) - float64(a.Y*b.X),
	}
	return portable.Atan2Degrees(cross.Length(), a.Dot(b))
}
