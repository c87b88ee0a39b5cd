package query_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const retreat = `
keys:
  spot: {type: vector}
navigation_filters:
  cautious: {costs: {water: 4}}
queries:
  retreat:
    generate: {pathing_grid: {half_size: 30, filter: cautious}}
    tests:
      - %s
      - {input: 'distance(target, tagged("player"))', range: %s}
ais:
  soldier: {tree: {query: {name: retreat, into: spot}}}
`

// BenchmarkPathingGrid runs a 61 × 61 pathing_grid with a path test and a distance test. The map is a
// tenth wall and a twentieth water, and the agent moves each time, so that no search is reused.
func BenchmarkPathingGrid(b *testing.B) {
	const exists, cost = `when: path_exists(self, target, "cautious")`, `{input: 'path_cost(self, target, ` +
		`"cautious")', range: auto, invert: true}`
	for _, variant := range []struct{ name, path, span string }{
		{"fixed_range", exists, "[0, 60]"}, {"auto_range", exists, "auto"}, {"auto_path_cost", cost, "auto"},
	} {
		b.Run(variant.name, func(b *testing.B) {
			reg := runtime.NewRegistry()
			runtime.UseNavigator(reg, battlefield(b))
			position := runtime.AddKey[runtime.Vector](reg, "position")
			spot := runtime.AddKey[runtime.Vector](reg, "spot")
			world := runtime.NewWorld(uaitest.Graph(b, fmt.Sprintf(retreat, variant.path, variant.span), reg))
			soldier := uaitest.Spawn(b, world, "soldier")
			world.Add(runtime.Tagged("player"), runtime.At(runtime.Vector{X: 50, Y: 60}))
			b.ReportAllocs()
			for b.Loop() {
				position.Set(world, soldier, runtime.Vector{X: float64(32 + world.Ticks()%64), Y: 64})
				world.Tick(uaitest.Step)
				if spot.Get(world, soldier).IsNil() {
					b.Fatal("the query found nothing")
				}
			}
		})
	}
}

// battlefield is 128 × 128, with row 64 left open to walk along.
func battlefield(b *testing.B) *gridnav.Grid {
	grid, err := gridnav.New(128, 128)
	random := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < 128*128 && err == nil; i++ {
		if lot := random.IntN(20); lot < 3 && i/128 != 64 {
			err = grid.Set(i%128, i/128, []string{gridnav.Wall, gridnav.Wall, "water"}[lot])
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	return grid
}
