package spatial

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// armies mixes two teams so that about 20 enemies are within 5 of each agent. A slot's team is its
// parity, and group 2 is everyone.
func armies(agents int) (*Index, []geom.Vec) {
	random := rand.New(rand.NewPCG(1, 1))
	columns := int(math.Sqrt(float64(agents)))
	index := New(5, geom.ZUp)
	at := make([]geom.Vec, agents)
	for slot := range at {
		i, team := slot/2, slot%2
		at[slot] = geom.Vec{
			X: float64(i%columns*2+team) + random.Float64(), Y: float64(i/columns*2+team) + random.Float64(),
		}
		index.Put(int32(slot), at[slot], []int32{int32(team), 2})
	}
	return index, at
}

func eachSize(b *testing.B, run func(b *testing.B, index *Index, at []geom.Vec)) {
	for _, agents := range []int{4096, 100_000} {
		b.Run(fmt.Sprint(agents), func(b *testing.B) {
			index, at := armies(agents)
			run(b, index, at)
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*agents), "ns/agent")
		})
	}
}

func BenchmarkWithin(b *testing.B) {
	eachSize(b, func(b *testing.B, index *Index, at []geom.Vec) {
		var hits []Hit
		for b.Loop() {
			for slot := range at {
				hits = index.Within(int32(1-slot%2), at[slot], 5, hits[:0])
			}
		}
	})
}

// BenchmarkFixedGrid is what a programmer would write for a flat world of known size.
func BenchmarkFixedGrid(b *testing.B) {
	eachSize(b, func(b *testing.B, _ *Index, at []geom.Vec) {
		const side = 160
		cellOf := func(v geom.Vec) int { return int(v.Y/5+1)*side + int(v.X/5+1) }
		grid := new([2][side * side][]int32)
		for slot, v := range at {
			grid[slot%2][cellOf(v)] = append(grid[slot%2][cellOf(v)], int32(slot))
		}
		var hits []Hit
		for b.Loop() {
			for slot, v := range at {
				hits = hits[:0]
				for row := cellOf(v) - side; row <= cellOf(v)+side; row += side {
					for _, members := range grid[1-slot%2][row-1 : row+2] {
						for _, other := range members {
							dx, dy := at[other].X-v.X, at[other].Y-v.Y
							if d := dx*dx + dy*dy; d <= 25 {
								hits = append(hits, Hit{other, d})
							}
						}
					}
				}
			}
		}
	})
}

func BenchmarkMove(b *testing.B) {
	eachSize(b, func(b *testing.B, index *Index, at []geom.Vec) {
		for b.Loop() {
			for slot := range at {
				at[slot].X += 0.02
				index.Move(int32(slot), at[slot])
			}
		}
	})
}
