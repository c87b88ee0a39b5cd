package gridnav

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// AppendPath appends the points to walk through, in straight lines, to get from one point to another.
// They follow the cheapest path, straightened wherever the ground is clear and of one cost. They leave
// out from, keep its height, and end with to itself. If there is no way it returns path unchanged, and
// false. The filter may be nil.
//
// All who walk to one cell share a search, so a walker can ask again on every tick.
func (g *Grid) AppendPath(
	path []runtime.Vector, from, to runtime.Vector, filter *runtime.NavigationFilter,
) ([]runtime.Vector, bool) {
	start, goal := g.locate(from), g.locate(to)
	if !g.walkable(goal, filter) {
		return path, false
	}
	origin, far := goal, start
	if !g.walkable(start, filter) {
		origin, far = start, goal
	}
	f := g.acquire(origin, filter)
	defer f.Unlock()
	if f.crosses(from, to, f.tariff.cheapest) {
		return append(path, to), true
	}
	if math.IsInf(f.costTo(far), 1) {
		return path, false
	}
	kept := len(path)
	height := g.heightOf(from)
	for c := far; c != 0; c = f.marks[c].previous {
		path = append(path, g.center(c, height))
	}
	route := path[kept:]
	if origin != goal {
		slices.Reverse(route)
	}
	route[0] = from
	route[len(route)-1] = to
	if len(route) == 1 {
		return path, true
	}
	return path[:kept+f.straighten(route)], true
}

// straighten moves the points of a route at which it must turn, and its last, to its front, and counts them.
func (f *flood) straighten(route []runtime.Vector) int {
	anchor := route[0]
	turns := 0
	for i := 1; i < len(route); i++ {
		ground := f.halfStep(f.grid.locate(anchor)).straight
		if i+1 < len(route) && f.halfStep(f.grid.locate(route[i])).straight == ground &&
			f.crosses(anchor, route[i+1], ground) {
			continue
		}
		anchor = route[i]
		route[turns] = anchor
		turns++
	}
	return turns
}

// crosses reports whether a straight line stays on walkable ground whose half step is the one given.
func (f *flood) crosses(from, to runtime.Vector, ground float64) bool {
	return ground < never && f.grid.trace(from, to, mustClearCorners, func(c cell) bool {
		return f.halfStep(c).straight == ground
	})
}
