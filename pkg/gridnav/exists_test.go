package gridnav_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestExistsOnlyFindsJustThePathsThatHaveACost(t *testing.T) {
	const size = 12
	random := rand.New(rand.NewPCG(1, 1))
	grid, err := gridnav.New(size, size)
	if err != nil {
		t.Fatal(err)
	}
	point := func() runtime.Vector {
		return runtime.Vector{X: float64(random.IntN(size+2) - 1), Y: float64(random.IntN(size+2) - 1)}
	}
	filters := []*runtime.NavigationFilter{nil, {Exclude: []string{"fire"}}}
	for range 2000 {
		if err := grid.Set(random.IntN(size), random.IntN(size),
			[]string{gridnav.Open, gridnav.Open, gridnav.Wall, "fire"}[random.IntN(4)]); err != nil {
			t.Fatal(err)
		}
		from := point()
		filter := filters[random.IntN(2)]
		for range 2 {
			to := []runtime.Vector{point(), from, point()}
			exists := make([]float64, 3)
			costs := make([]float64, 3)
			grid.PathCosts(runtime.PathRequest{From: from, To: to, Filter: filter, Costs: exists, ExistsOnly: true})
			grid.PathCosts(runtime.PathRequest{From: from, To: to, Filter: filter, Costs: costs})
			for i := range to {
				if math.IsInf(exists[i], 1) != math.IsInf(costs[i], 1) || to[i] != from && costs[i] == 0 {
					t.Fatalf("from %v to %v: %v if it only exists, and a cost of %v", from, to[i], exists[i], costs[i])
				}
			}
		}
	}
}
