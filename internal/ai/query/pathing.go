package query

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Pathing keeps the points that can be reached from their center, once projected onto the ground.
type Pathing struct {
	// Around is the set of centers.
	Around, Up, Down *expr.Expr
	Filter           *frame.Filter
	// Site is for a panic in the navigator.
	Site *frame.Site
}

type pathScratch struct {
	points []geom.Vec
	costs  []float64
	// center is the last that was searched from, and kept the cost of each point that it reached.
	center geom.Vec
	kept   []float64
	// exact is true if the query has a use for those costs.
	exact bool
}

// keepReachable cuts down the items from an index on, with one path request for them all.
func (p *Pathing) keepReachable(f *frame.Frame, center geom.Vec, from int) {
	s := &frame.Local[runs](f, 0).paths
	s.points = p.project(f, f.Items[from:], s.points[:0])
	s.costs = slices.Grow(s.costs[:0], len(s.points))[:len(s.points)]
	if s.exact {
		f.PathCosts(p.Site, center, s.points, p.Filter, s.costs)
	} else {
		f.PathsExist(p.Site, center, s.points, p.Filter, s.costs)
	}
	s.center = center
	s.kept = s.kept[:0]
	for i, cost := range s.costs {
		if cost < math.Inf(1) {
			f.Items[from].At = s.points[i]
			s.kept = append(s.kept, cost)
			from++
		}
	}
	f.Items = f.Items[:from]
}

// reaches reports whether there is a way to a point from any of the centers.
func (p *Pathing) reaches(f *frame.Frame, point geom.Vec) (reached bool) {
	s := &frame.Local[runs](f, 0).paths
	mark := len(f.Items)
	s.points = append(s.points[:0], point)
	s.costs = append(s.costs[:0], 0)
	centers := p.Around.Items(f)
	for i := 0; i < len(centers) && !reached; i++ {
		if center := f.Where(&centers[i]); !center.IsNil() {
			f.PathCosts(p.Site, center, s.points, p.Filter, s.costs)
			reached = s.costs[0] < math.Inf(1)
			if reached && center == s.center {
				s.kept = append(s.kept, s.costs[0])
			}
		}
	}
	f.Items = f.Items[:mark]
	return reached
}

func (p *Pathing) project(f *frame.Frame, items []frame.Item, into []geom.Vec) []geom.Vec {
	if f.Navigator == nil {
		return into
	}
	up, down := p.Up.Num(f), p.Down.Num(f)
	defer f.Rescue(p.Site)
	for i := range items {
		if ground, ok := f.Navigator.Project(f, items[i].At, up, down, p.Filter); ok {
			into = append(into, ground)
		}
	}
	return into
}
