package runtime

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// UseNavigator lets definitions use `pathing_grid`, `path_exists`, `path_cost` and `line_of_sight`.
// The navigator may be nil if each world gets its own, by [WithNavigator].
func UseNavigator(reg *Registry, navigator Navigator) {
	reg.inner().Navigates = true
	reg.inner().Navigator = adapt(navigator)
}

// navigation is a Navigator as the evaluator calls it.
type navigation struct{ Navigator }

func adapt(navigator Navigator) frame.Navigator {
	if navigator == nil {
		return nil
	}
	return navigation{navigator}
}

// Unwrap lets a tool draw the game's navigator.
func (n navigation) Unwrap() Navigator { return n.Navigator }

func (n navigation) Project(f *frame.Frame, point geom.Vec, up, down float64, filter *frame.Filter) (geom.Vec, bool) {
	ground, ok := n.Navigator.Project(ProjectRequest{
		Point: Vector(point), Up: up, Down: down, Filter: (*NavigationFilter)(filter), Agent: entityOf(f.Self),
	})
	return geom.Vec(ground), ok
}

func (n navigation) PathCosts(f *frame.Frame, from geom.Vec, to []geom.Vec, filter *frame.Filter, costs []float64) {
	n.Navigator.PathCosts(pathRequest(f, from, to, filter, costs))
}

func (n navigation) PathsExist(f *frame.Frame, from geom.Vec, to []geom.Vec, filter *frame.Filter, costs []float64) {
	request := pathRequest(f, from, to, filter, costs)
	request.ExistsOnly = true
	n.Navigator.PathCosts(request)
}

func pathRequest(f *frame.Frame, from geom.Vec, to []geom.Vec, filter *frame.Filter, costs []float64) PathRequest {
	points := frame.Local[[]Vector](f, pathSlot)
	*points = (*points)[:0]
	for _, point := range to {
		*points = append(*points, Vector(point))
	}
	return PathRequest{
		From: Vector(from), To: *points, Filter: (*NavigationFilter)(filter), Costs: costs, Agent: entityOf(f.Self),
	}
}

func (n navigation) LineOfSight(f *frame.Frame, from, to geom.Vec) bool {
	return n.Navigator.LineOfSight(SightRequest{From: Vector(from), To: Vector(to), Agent: entityOf(f.Self)})
}

func (n navigation) Areas() ([]string, bool) {
	if lister, ok := n.Navigator.(AreaLister); ok {
		return lister.Areas(), true
	}
	return nil, false
}
