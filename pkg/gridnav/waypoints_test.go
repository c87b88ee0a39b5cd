package gridnav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestPathOverOpenGroundIsStraightAndAppended(t *testing.T) {
	earlier := at(9, 9)
	to := runtime.Vector{X: 4.2, Y: 1.1}
	path, ok := openGrid(t, 6, 3).AppendPath([]runtime.Vector{earlier}, at(0, 0), to, nil)
	if !ok || !slices.Equal(path, []runtime.Vector{earlier, to}) {
		t.Errorf("path %v, %v", path, ok)
	}
}

func TestPathGoesRoundCostlyGround(t *testing.T) {
	path, _ := parse(t, ".~~~.", ".....").AppendPath(nil, at(0, 0), at(4, 0), someFilters()[1])
	if len(path) < 2 || path[0].Y != 1 || path[len(path)-2].Y != 1 {
		t.Errorf("path %v, want it along row 1", path)
	}
}

func TestAWalkerWhoAsksOnEveryStepArrives(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	filters := someFilters()
	for round := range 1500 {
		g := randomGrid(t, r, 12, 12)
		filter := filters[round%len(filters)]
		walker := randomPoint(r, 12)
		goal := randomPoint(r, 12)
		stride := []float64{0.1, 0.5, 1}[round%3]
		if round%5 < 2 {
			walker, goal = at(r.IntN(12), r.IntN(12)), at(r.IntN(12), r.IntN(12))
		}
		reachable := !math.IsInf(cost(g, walker, goal, filter), 1)
		start := walker
		for steps := 0; walker != goal; steps++ {
			path, ok := g.AppendPath(nil, walker, goal, filter)
			if ok != reachable || float64(steps)*stride > 300 {
				t.Fatalf("round %d: at %v after %d steps from %v: path %v, %v", round, walker, steps, start, path, ok)
			}
			if !ok {
				break
			}
			last := walker
			for _, point := range path {
				if _, free := g.Project(runtime.ProjectRequest{Point: point, Filter: filter}); !free ||
					!sees(g, last, point) {
					t.Fatalf("round %d: the way from %v to %v is blocked", round, last, point)
				}
				last = point
			}
			dx, dy := path[0].X-walker.X, path[0].Y-walker.Y
			if length := math.Hypot(dx, dy); length > stride {
				walker.X, walker.Y = walker.X+dx/length*stride, walker.Y+dy/length*stride
			} else {
				walker = path[0]
			}
		}
	}
}
