package gridnav_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func at(x, y int) runtime.Vector { return runtime.Vector{X: float64(x), Y: float64(y)} }

func parse(t testing.TB, rows ...string) *gridnav.Grid {
	t.Helper()
	g, err := gridnav.Parse(rows, map[rune]string{'#': gridnav.Wall, '~': "water", '^': "fire"})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func openGrid(t testing.TB, width, height int) *gridnav.Grid {
	t.Helper()
	g, err := gridnav.New(width, height)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func set(t testing.TB, g *gridnav.Grid, x, y int, area string) {
	t.Helper()
	if err := g.Set(x, y, area); err != nil {
		t.Error(err)
	}
}

func cost(g *gridnav.Grid, from, to runtime.Vector, filter *runtime.NavigationFilter) float64 {
	var costs [1]float64
	g.PathCosts(runtime.PathRequest{From: from, To: []runtime.Vector{to}, Filter: filter, Costs: costs[:]})
	return costs[0]
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-9*max(1, min(a, b)) }

func randomArea(r *rand.Rand) string {
	return []string{gridnav.Wall, gridnav.Wall, "water", "fire", "road"}[r.IntN(5)]
}

func randomGrid(t testing.TB, r *rand.Rand, width, height int) *gridnav.Grid {
	g := openGrid(t, width, height)
	for range r.IntN(width*height + 1) {
		set(t, g, r.IntN(width), r.IntN(height), randomArea(r))
	}
	return g
}

func someFilters() []*runtime.NavigationFilter {
	return []*runtime.NavigationFilter{
		nil,
		{Costs: map[string]float64{"water": 4}, Exclude: []string{"fire"}},
		{Costs: map[string]float64{"water": 1.7, "road": 0.3, "fire": 12345.678}},
		{Costs: map[string]float64{"road": 0}, Exclude: []string{"water"}},
	}
}

func allCells(g *gridnav.Grid) (cells []runtime.Vector) {
	width, height := g.Size()
	for i := range width * height {
		cells = append(cells, at(i%width, i/width))
	}
	return cells
}

// plainUnit is the cost of one unit of distance in a cell.
func plainUnit(g *gridnav.Grid, x, y int, filter *runtime.NavigationFilter) float64 {
	area := g.At(x, y)
	if area == gridnav.Wall || filter != nil && slices.Contains(filter.Exclude, area) {
		return math.Inf(1)
	}
	if filter != nil {
		if unit, ok := filter.Costs[area]; ok {
			return unit
		}
	}
	return 1
}

// plainDijkstra is the textbook search, giving a cost for each of allCells.
func plainDijkstra(g *gridnav.Grid, fromX, fromY int, filter *runtime.NavigationFilter) []float64 {
	width, height := g.Size()
	blocked := func(x, y int) bool { return math.IsInf(plainUnit(g, x, y, filter), 1) }
	costs := slices.Repeat([]float64{math.Inf(1)}, width*height)
	done := make([]bool, width*height)
	if g.At(fromX, fromY) != gridnav.Wall {
		costs[fromY*width+fromX] = 0
	}
	for {
		best := -1
		for i, c := range costs {
			if !done[i] && !math.IsInf(c, 1) && (best < 0 || c < costs[best]) {
				best = i
			}
		}
		if best < 0 {
			break
		}
		done[best] = true
		x, y := best%width, best/width
		here := plainUnit(g, x, y, filter)
		if blocked(x, y) {
			here = 1
		}
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			if blocked(x+dx, y+dy) || dx != 0 && dy != 0 && (blocked(x+dx, y) || blocked(x, y+dy)) {
				continue
			}
			step := math.Hypot(float64(dx), float64(dy)) * (here + plainUnit(g, x+dx, y+dy, filter)) / 2
			next := best + dy*width + dx
			costs[next] = min(costs[next], costs[best]+step)
		}
	}
	if blocked(fromX, fromY) {
		costs[fromY*width+fromX] = math.Inf(1)
	}
	return costs
}
