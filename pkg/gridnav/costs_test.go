package gridnav_test

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func costsFrom(g *gridnav.Grid, from runtime.Vector, to []runtime.Vector, filter *runtime.NavigationFilter) []float64 {
	costs := make([]float64, len(to))
	g.PathCosts(runtime.PathRequest{From: from, To: to, Filter: filter, Costs: costs})
	return costs
}

func TestCostsOfKnownPaths(t *testing.T) {
	cautious := someFilters()[1]
	noWay := math.Inf(1)
	for _, c := range []struct {
		name     string
		rows     []string
		from, to runtime.Vector
		want     float64
	}{
		{"same cell", []string{"."}, at(0, 0), runtime.Vector{X: 0.4, Y: -0.5, Z: 9}, 0},
		{"knight's move", []string{"...", "..."}, at(0, 0), at(2, 1), 1 + math.Sqrt2},
		{"round a corner", []string{".#", ".."}, at(0, 0), at(1, 1), 2},
		{"round an excluded corner", []string{".^", ".."}, at(0, 0), at(1, 1), 2},
		{"between two corners", []string{".#", "#."}, at(0, 0), at(1, 1), noWay},
		{"across water", []string{".~~."}, at(0, 0), at(3, 0), 0.5 + 4 + 4 + 0.5},
		{"across fire", []string{".^."}, at(0, 0), at(2, 0), noWay},
		{"out of fire", []string{"^.."}, at(0, 0), at(2, 0), 2},
		{"out of a wall", []string{"#."}, at(0, 0), at(1, 0), noWay},
		{"from outside", []string{".."}, at(-1, 0), at(1, 0), noWay},
		{"to the far edge", []string{".."}, at(0, 0), runtime.Vector{X: 1.5}, noWay},
		{"to far away", []string{".."}, at(0, 0), runtime.Vector{X: 1e300}, noWay},
		{"to nowhere", []string{".."}, at(0, 0), runtime.Vector{X: math.NaN()}, noWay},
	} {
		if got := cost(parse(t, c.rows...), c.from, c.to, cautious); !near(got, c.want) {
			t.Errorf("%s: cost %v, want %v", c.name, got, c.want)
		}
	}
}

func TestCostsAgreeWithPlainDijkstraAsTheMapChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	filters := someFilters()
	for round := range 200 {
		width, height := 1+r.IntN(16), 1+r.IntN(16)
		g := randomGrid(t, r, width, height)
		x := r.IntN(width)
		y := r.IntN(height)
		filter := filters[round%len(filters)]
		cells := allCells(g)
		for range 3 {
			want := plainDijkstra(g, x, y, filter)
			for i, got := range costsFrom(g, at(x, y), cells, filter) {
				if !near(got, want[i]) {
					t.Fatalf("round %d: from %d,%d to %v costs %v, want %v", round, x, y, cells[i], got, want[i])
				}
			}
			set(t, g, r.IntN(width), r.IntN(height), randomArea(r))
		}
	}
}

func TestCostsDoNotDependOnWhoAskedWhatBefore(t *testing.T) {
	for seed := range uint64(6) {
		g := randomGrid(t, rand.New(rand.NewPCG(2, seed)), 9, 8)
		filters := someFilters()
		cells := allCells(g)
		want := make([][][]float64, len(filters))
		for f, filter := range filters {
			for _, from := range cells {
				want[f] = append(want[f], costsFrom(g, from, cells, filter))
			}
		}
		var workers sync.WaitGroup
		for worker := range uint64(4) {
			workers.Go(func() {
				r := rand.New(rand.NewPCG(seed, worker))
				f := 0
				from := 0
				to := 0
				for i := range 2000 {
					// Runs from one cell take turns with runs to one cell.
					switch {
					case i%50 == 0:
						f = r.IntN(len(filters))
					case i%100 < 50:
						to = r.IntN(len(cells))
					default:
						from = r.IntN(len(cells))
					}
					if got := cost(g, cells[from], cells[to], filters[f]); got != want[f][from][to] {
						t.Errorf("from %v to %v costs %v alone, but %v with the rest", cells[from], cells[to], got,
							want[f][from][to])
						return
					}
				}
			})
		}
		workers.Wait()
	}
}

func TestAClosedRoomInALargeMapCanOpen(t *testing.T) {
	g := openGrid(t, 100, 100)
	set(t, g, 1, 0, gridnav.Wall)
	set(t, g, 0, 1, "fire")
	cautious := someFilters()[1]
	for y := 50; y < 53; y++ {
		costs := costsFrom(g, at(50, y), []runtime.Vector{at(0, 0), at(99, y)}, cautious)
		if !math.IsInf(costs[0], 1) || costs[1] != 49 {
			t.Errorf("from row %d: %v, want no way in, and 49", y, costs)
		}
	}
	if got := cost(g, at(0, 9), at(0, 0), nil); got != 9 {
		t.Errorf("with no filter: %v, want 9", got)
	}
	set(t, g, 1, 0, gridnav.Open)
	if got := cost(g, at(9, 0), at(0, 0), cautious); got != 9 {
		t.Errorf("once open: %v, want 9", got)
	}
}

func TestEditsWhileOthersAsk(t *testing.T) {
	g := openGrid(t, 12, 12)
	var workers sync.WaitGroup
	for worker := range uint64(3) {
		workers.Go(func() {
			r := rand.New(rand.NewPCG(3, worker))
			for range 500 {
				set(t, g, r.IntN(12), 1+r.IntN(11), randomArea(r))
				g.AppendPath(nil, at(r.IntN(12), r.IntN(12)), at(0, 0), nil)
				if got := cost(g, at(0, 0), at(11, 0), nil); got != 11 {
					t.Errorf("the untouched row costs %v, want 11", got)
				}
			}
		})
	}
	workers.Wait()
}

func TestSteadyQuestionsAllocateNothing(t *testing.T) {
	g := scatteredGrid(t)
	filter := someFilters()[1]
	cells := allCells(g)
	costs := make([]float64, len(cells))
	path := make([]runtime.Vector, 0, 256)
	i := 0
	ask := func() {
		for range 10 {
			i += 97
			g.PathCosts(runtime.PathRequest{From: cells[i], To: cells, Filter: filter, Costs: costs})
			g.PathCosts(runtime.PathRequest{From: cells[i+1], To: cells[:1], Costs: costs[:1]})
			g.AppendPath(path, cells[i], at(30, 30), filter)
			g.LineOfSight(runtime.SightRequest{From: cells[i], To: at(30, 30)})
			g.Project(runtime.ProjectRequest{Point: cells[i], Filter: filter})
		}
	}
	allocs := uaitest.Allocations(func() func() {
		g, i = scatteredGrid(t), 0
		return ask
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

// scatteredGrid is 61 × 61, with a tenth of its cells not open.
func scatteredGrid(t testing.TB) *gridnav.Grid {
	g := openGrid(t, 61, 61)
	r := rand.New(rand.NewPCG(4, 4))
	for range 372 {
		set(t, g, r.IntN(61), r.IntN(61), randomArea(r))
	}
	set(t, g, 30, 30, gridnav.Open)
	return g
}

func BenchmarkFlood61(b *testing.B) {
	g := scatteredGrid(b)
	center := at(30, 30)
	cells := allCells(g)
	costs := make([]float64, len(cells))
	run := func(name string, ask func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				// An edit makes every round search afresh.
				set(b, g, 30, 30, "road")
				set(b, g, 30, 30, gridnav.Open)
				ask()
			}
		})
	}
	filter := someFilters()[1]
	run("at once", func() { g.PathCosts(runtime.PathRequest{From: center, To: cells, Filter: filter, Costs: costs}) })
	run("one by one", func() {
		for i := range cells {
			g.PathCosts(runtime.PathRequest{From: center, To: cells[i : i+1], Filter: filter, Costs: costs[:1]})
		}
	})
	run("one by one to the center, unfiltered", func() {
		to := cells[len(cells)/2:][:1]
		for _, cell := range cells {
			g.PathCosts(runtime.PathRequest{From: cell, To: to, Costs: costs[:1]})
		}
	})
}
