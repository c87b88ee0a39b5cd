package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
)

func buildTree(x *Index) {
	for range buildCost {
		x.Wasted(0, math.MaxInt)
	}
}

func TestTheTreeAgreesWithAScanWhileMembersComeAndGo(t *testing.T) {
	withTree := 0
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 2))
		spread := []float64{4, 30, 3000}[seed%3]
		place := func() geom.Vec {
			return geom.Vec{X: number(random, spread), Y: number(random, spread), Z: number(random, 2)}
		}
		index := New([]float64{0.01, 5, 1e5, 1}[seed%4], geom.ZUp)
		want := make(plain, 400)
		reaches := make([]float64, len(want))
		for range 3000 {
			slot := random.Int32N(int32(len(want)))
			switch e := &want[slot]; random.IntN(9) {
			case 0, 1, 2:
				e.at, e.groups = place(), []int32{0}
				reaches[slot] = []float64{math.Inf(1), 0, spread / 8, spread}[random.IntN(4)]
				index.PutWithReach(slot, e.at, reaches[slot], e.groups)
			case 3:
				e.groups = nil
				index.Remove(slot)
			case 4:
				e.at = place()
				index.Move(slot, e.at)
			case 5, 6:
				e.at.Y += spread / 50
				index.Move(slot, e.at)
			default:
				if random.IntN(10) == 0 {
					buildTree(index)
				}
				if index.HasTree(0) {
					withTree++
				}
				area := Area{Center: place(), Radius: math.Abs(number(random, spread)), Listener: place()}
				unheard := func(hit Hit) bool { return want[hit.Slot].at.Distance(area.Listener) > reaches[hit.Slot] }
				if area.Listener.Length() > 1e100 || math.IsNaN(area.Listener.Length()) {
					area.Listener = geom.Nil()
				}
				heard := slices.DeleteFunc(want.within(0, area.Center, area.Radius), unheard)
				if got := slices.DeleteFunc(index.Find(0, &area, nil), unheard); !sameHits(got, heard) {
					t.Fatalf("seed %d: %+v: got %v, want %v", seed, area, got, heard)
				}
				k := 1 + random.IntN(12)
				if got, _ := index.KthNearest(0, &area, k, nil); got != kthLeast(heard, k) {
					t.Fatalf("seed %d: %+v: number %d is at %v, want %v", seed, area, k, got, kthLeast(heard, k))
				}
			}
		}
	}
	if withTree < 5000 {
		t.Errorf("only %d searches had a tree", withTree)
	}
}

func kthLeast(hits []Hit, k int) float64 {
	distances := slices.Repeat([]float64{math.Inf(1)}, k)
	for _, hit := range hits {
		if !math.IsNaN(hit.Dist2) {
			distances = append(distances, hit.Dist2)
		}
	}
	slices.Sort(distances)
	return distances[k-1]
}

func TestSearchesThatSuitTheGridBadlyGetATree(t *testing.T) {
	for name, c := range map[string]struct {
		step    geom.Vec
		radius  float64
		hasTree bool
	}{
		"a radius of one cell": {geom.Vec{X: 0.5}, 1, false},
		"a wide radius":        {geom.Vec{X: 500}, 1000, true},
		"a narrow radius":      {geom.Vec{X: 0.0005}, 0.001, true},
		"a tower":              {geom.Vec{Z: 1}, 1, true},
		"a short reach":        {geom.Vec{X: 40}, math.Inf(1), true},
	} {
		index := New(1, geom.ZUp)
		for slot := range int32(1000) {
			index.PutWithReach(slot, c.step.Scale(float64(slot)), min(c.radius, 1000), []int32{0})
		}
		for slot := range int32(2 * buildCost) {
			index.Find(0, &Area{Center: index.At(slot), Radius: c.radius, Listener: index.At(slot)}, nil)
		}
		if index.HasTree(0) != c.hasTree {
			t.Errorf("%s: a tree: %v", name, !c.hasTree)
		}
	}
}

func TestRegularSpacingSpreadsOverTheTable(t *testing.T) {
	for _, spacing := range []float64{16, 100, 1000, 4096, 1 << 14, 1e6, 1 << 40} {
		for _, columns := range []int32{1, 64, 4096} {
			index := New(1, geom.ZUp)
			for slot := range int32(4096) {
				index.Put(slot, geom.Vec{X: float64(slot % columns), Y: float64(slot / columns)}.Scale(spacing),
					[]int32{0})
			}
			for _, b := range index.groups[0].buckets {
				if b.count > 4 {
					t.Fatalf("%d columns, %v apart: one bucket holds %d", columns, spacing, b.count)
				}
			}
		}
	}
}
