package sandbox

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// ground is the sandbox's navigator: a map, or with none an open plane at height 0.
type ground struct {
	grid  *gridnav.Grid
	plane geom.Plane
}

// Grid gives the map, or nil, for the inspector to draw.
func (g *ground) Grid() *gridnav.Grid { return g.grid }

func (g *ground) Project(r runtime.ProjectRequest) (runtime.Vector, bool) {
	if g.grid != nil {
		return g.grid.Project(r)
	}
	point := geom.Vec(r.Point)
	dropped := g.plane.Along(g.plane.Flatten(point))
	lift := point.Sub(dropped)
	height := lift.Y + lift.Z
	return runtime.Vector(dropped), height <= r.Down && -height <= r.Up
}

func (g *ground) PathCosts(r runtime.PathRequest) {
	if g.grid != nil {
		g.grid.PathCosts(r)
		return
	}
	for i, to := range r.To {
		r.Costs[i] = portable.Hypot(g.plane.Flatten(geom.Vec(to).Sub(geom.Vec(r.From))))
	}
}

func (g *ground) LineOfSight(r runtime.SightRequest) bool {
	return g.grid == nil || g.grid.LineOfSight(r)
}

// appendPath appends the points to walk through, ending with to, and reports whether there is a way.
func (g *ground) appendPath(path []runtime.Vector, from, to runtime.Vector) ([]runtime.Vector, bool) {
	if g.grid == nil {
		return append(path, to), true
	}
	return g.grid.AppendPath(path, from, to, nil)
}
