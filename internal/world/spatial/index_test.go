package spatial

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// plain is the reference: a list that is scanned.
type plain []struct {
	at     geom.Vec
	groups []int32
}

func (p plain) within(group int32, center geom.Vec, radius float64) (hits []Hit) {
	for slot, e := range p {
		d := e.at.Sub(center)
		if slices.Contains(e.groups, group) && (math.IsInf(radius, 1) || radius >= 0 && d.Dot(d) <= radius*radius) {
			hits = append(hits, Hit{int32(slot), d.Dot(d)})
		}
	}
	return hits
}

func sameHits(got, want []Hit) bool {
	slices.SortFunc(got, func(a, b Hit) int { return cmp.Compare(a.Slot, b.Slot) })
	return slices.EqualFunc(got, want, func(a, b Hit) bool {
		return a.Slot == b.Slot && cmp.Compare(a.Dist2, b.Dist2) == 0
	})
}

// number is often whole, to land on the edges of cells and searches, and sometimes extreme.
func number(random *rand.Rand, spread float64) float64 {
	extremes := []float64{
		math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -1e300, 1e200, 1e19, -1e19, 1e16, 1e-200, -1e-200,
		-1e-17, 0,
	}
	switch choice := random.IntN(40); {
	case choice == 0:
		return extremes[random.IntN(len(extremes))]
	case choice < 20:
		return math.Round(spread * (random.Float64() - 0.5))
	}
	return spread * (random.Float64() - 0.5)
}

func TestSearchesAgreeWithAScan(t *testing.T) {
	for seed := range uint64(48) {
		random := rand.New(rand.NewPCG(seed, 1))
		plane := geom.Plane(seed % 2)
		spread := []float64{4, 30, 300}[seed%3]
		place := func() geom.Vec {
			height := geom.Vec{Z: number(random, 2)}
			if plane == geom.YUp {
				height = geom.Vec{Y: height.Z}
			}
			return plane.Along(number(random, spread), number(random, spread)).Add(height)
		}
		index := New([]float64{1, 5, 0.3, 40, 0, math.Inf(1), 1e-300}[seed%7], plane)
		want := make(plain, 1+random.IntN(500))
		for range 4000 {
			slot := random.Int32N(int32(len(want)))
			switch e := &want[slot]; random.IntN(8) {
			case 0, 1:
				e.at = place()
				e.groups = []int32{0, random.Int32N(3), random.Int32N(6)}[:random.IntN(4)]
				index.Put(slot, e.at, e.groups)
			case 2:
				e.groups = nil
				index.Remove(slot)
			case 3:
				e.at = place()
				index.Move(slot, e.at)
			case 4:
				e.at.X += 0.01
				index.Move(slot, e.at)
			default:
				group := random.Int32N(8) / 2 * random.Int32N(3)
				center := place()
				radius := number(random, 12) + 4
				got := index.Within(group, center, radius, make([]Hit, 0, random.IntN(40)))
				if want := want.within(group, center, radius); !sameHits(got, want) {
					t.Fatalf("seed %d: within %v of %v: got %v, want %v", seed, radius, center, got, want)
				}
			}
		}
		for group := range int32(8) {
			if got, want := index.Size(group), len(want.within(group, geom.Vec{}, math.Inf(1))); got != want {
				t.Fatalf("seed %d: group %d has %d members, want %d", seed, group, got, want)
			}
		}
	}
}

func TestRoundingAtTheEdgeOfACell(t *testing.T) {
	index := New(5, geom.ZUp)
	for slot := range int32(100) {
		index.Put(slot, geom.Vec{X: -1e-200, Y: float64(slot) * 100}, []int32{0})
	}
	// Each distance rounds to the radius, though the member is in the next cell beyond it.
	for _, radius := range []float64{0, 5} {
		got := index.Within(0, geom.Vec{X: radius}, radius, []Hit{{Slot: -1}})
		if want := []Hit{{Slot: -1}, {0, radius * radius}}; !slices.Equal(got, want) {
			t.Errorf("radius %v: got %v, want %v", radius, got, want)
		}
	}
}

func TestMemoryIsBoundedWhileACrowdRoams(t *testing.T) {
	const members = 500
	index := New(1, geom.ZUp)
	for step := range 1000 {
		for slot := range int32(members) {
			// Some stay behind, so that buckets do not simply empty.
			if int(slot) >= step || step >= members {
				index.Put(slot, geom.Vec{X: float64(step), Y: float64(step / 7)}, []int32{0})
			}
		}
	}
	if g := index.groups[0]; len(g.pool.entries) > 16*members || len(g.buckets) > 2*members {
		t.Errorf("%d members take %d entries and %d buckets", members, len(g.pool.entries), len(g.buckets))
	}
}

func TestALongThinWorldSpreadsOverTheTable(t *testing.T) {
	for _, way := range []geom.Vec{{X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: -1}} {
		index := New(1, geom.ZUp)
		for slot := range int32(4096) {
			index.Put(slot, way.Scale(float64(slot)), []int32{0})
		}
		if fullest := slices.MaxFunc(index.groups[0].buckets, func(a, b bucket) int {
			return cmp.Compare(a.count, b.count)
		}); fullest.count > 4 {
			t.Errorf("along %v one bucket holds %d", way, fullest.count)
		}
	}
}

func TestSteadyUseDoesNotAllocate(t *testing.T) {
	index, at := armies(1024)
	hits := make([]Hit, 0, 32)
	step := 0
	lap := func() {
		for range 16 {
			step++
			for slot := range at {
				moved := at[slot].Add(geom.Vec{X: float64(step % 16)})
				index.Move(int32(slot), moved)
				hits = index.Within(int32(1-slot%2), moved, 5, hits[:0])
			}
		}
	}
	lap()
	if allocations := testing.AllocsPerRun(5, lap); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestSearchesRunSideBySide(t *testing.T) {
	index, at := armies(256)
	want := index.Within(0, at[100], 5, nil)
	var searches sync.WaitGroup
	for range 4 {
		searches.Go(func() {
			if got := index.Within(0, at[100], 5, nil); len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
	searches.Wait()
}
