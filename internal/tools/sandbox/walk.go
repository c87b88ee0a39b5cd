package sandbox

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// slack keeps rounding from costing a walker one more tick.
const slack = 1e-9

type walkParams struct {
	To     runtime.Vector
	Speed  float64 `default:"1"`
	Within float64 `default:"0"`
}

// addWalk registers `walk`. It has no state, and asks for the way on every tick, so it follows a moving
// target, an edited map and a restored snapshot alike.
func addWalk(registry *runtime.Registry) {
	position := runtime.AddKey[runtime.Vector](registry, "position")
	facing := runtime.AddKey[runtime.Vector](registry, "facing")
	runtime.AddAction(registry, compile.StandInPrefix+"walk", runtime.Action[walkParams, struct{}]{
		Description: "Walks to a point or an entity, around walls where there is a map.",
		Update: func(c *runtime.Context, p walkParams, _ *struct{}) runtime.Status {
			from := position.Get(c, c.Self())
			within := max(p.Within, 0)
			switch distance := geom.Vec(from).Distance(geom.Vec(p.To)); {
			case distance <= within:
				return runtime.Success
			case math.IsInf(distance, 0) || math.IsNaN(distance):
				return runtime.Failure
			}
			play, _ := runtime.Data[*Play](c)
			var found bool
			play.path, found = play.ground.appendPath(play.path[:0], from, p.To)
			if !found {
				return runtime.Failure
			}
			at, heading := advance(geom.Vec(from), play.path, max(p.Speed, 0)*c.Delta().Seconds(), within)
			position.Set(c, c.Self(), runtime.Vector(at))
			facing.Set(c, c.Self(), runtime.Vector(heading))
			if at.Distance(geom.Vec(p.To)) <= within {
				return runtime.Success
			}
			return runtime.Running
		},
	})
}

// advance goes at most reach along a path, and stops once it is within a distance of the path's end.
func advance(at geom.Vec, path []runtime.Vector, reach, within float64) (end, heading geom.Vec) {
	goal := geom.Vec(path[len(path)-1])
	for _, waypoint := range path {
		next := geom.Vec(waypoint)
		length := at.Distance(next)
		if length == 0 {
			continue
		}
		heading = next.Sub(at).Unit()
		if next == goal {
			next = shortOf(goal, heading, within)
			length -= within
		}
		if length > reach+slack {
			return at.Add(heading.Scale(reach)), heading
		}
		at = next
		reach = max(reach-length, 0)
		if at.Distance(goal) <= within {
			break
		}
	}
	return at, heading
}

// shortOf gives the point a distance before the goal. Rounding must not leave it any further away, or
// a designer's own `distance(self, target) <= 2` would be false after walking to within 2.
func shortOf(goal, heading geom.Vec, distance float64) geom.Vec {
	for shave := 0.0; ; shave = max(2*shave, distance*1e-15, math.SmallestNonzeroFloat64) {
		if point := goal.Sub(heading.Scale(max(distance-shave, 0))); point.Distance(goal) <= distance {
			return point
		}
	}
}
