package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/spatial"
)

// FindAround pushes what a search matches from any of some centers, each once and in spawn order, and gives that.
// The game must have no neighbor search of its own.
func (f *Frame) FindAround(s Search, centers []Item) []Item {
	mark := len(f.Items)
	for i := range centers {
		s.Center = f.Where(&centers[i])
		f.Find(&s)
		if len(f.Items)-mark > 2*f.Count() {
			// The circles overlap so much that it is quicker to start from each entity.
			f.Items = f.Items[:mark]
			f.findNearAny(s, centers)
			break
		}
	}
	return f.Distinct(mark)
}

// Distinct sorts the entities above a mark on the stack into spawn order, drops the repeats, and gives the rest.
func (f *Frame) Distinct(mark int) []Item {
	f.sortBySpawn(f.Items[mark:])
	distinct := slices.CompactFunc(f.Items[mark:], func(a, b Item) bool { return a.Ent == b.Ent })
	f.Items = f.Items[:mark+len(distinct)]
	return distinct
}

func (f *Frame) findNearAny(s Search, centers []Item) {
	radius := s.Radius
	s.Radius = math.Inf(1)
	mark := len(f.Items)
	everyone := f.Find(&s)
	if math.IsInf(radius, 1) {
		return
	}
	if f.centers == nil {
		f.centers = spatial.New(f.CellSize, f.Plane)
	}
	for i := range centers {
		f.centers.Put(int32(i), f.Where(&centers[i]), []int32{0})
	}
	near := slices.DeleteFunc(everyone, func(item Item) bool {
		var dist2 float64
		area := spatial.Around(f.Position(item.Ent), radius)
		dist2, f.distances = f.centers.KthNearest(0, &area, 1, f.distances)
		return math.IsInf(dist2, 1)
	})
	f.Items = f.Items[:mark+len(near)]
	for i := range centers {
		f.centers.Remove(int32(i))
	}
}
