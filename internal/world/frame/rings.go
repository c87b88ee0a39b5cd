package frame

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/spatial"
)

const (
	// ringGrowth is how much wider, or how much fuller, each ring is than the last.
	ringGrowth = 4
	// gridRings is how many rings are measured in cells before the index is asked how far the nearest are.
	gridRings = 2
	// recordedRings is how many there are in all in a recording, which holds the game's answers for just those.
	recordedRings = 4
	// fewEntities is how many can be looked at one by one with no loss.
	fewEntities = 64
)

// Rings widens a search until it has the nearest few of what it matches. The caller tries each Radius, and
// stops at the first that gives as many as it wants.
type Rings struct {
	Search Search
	Wanted int
	// Filtered is true if the caller tests what is found. A test can warn, so the radii must then not depend on
	// what the index happens to have ready.
	Filtered bool
	Radius   float64

	count int
	// members is how many the last ring was measured to hold.
	members int
}

// Widen sets the next Radius. It gives false once the caller must make the whole search.
func (r *Rings) Widen(f *Frame) bool {
	stale := f.IndexIsStale()
	limited := !math.IsInf(r.Search.Radius, 1)
	r.count++
	next := max(f.CellSize, r.Radius*ringGrowth)
	onGrid := r.members == 0 && r.count <= gridRings
	switch {
	case f.NoShortcuts || f.Count() < fewEntities || f.Neighbors != nil || f.Index == nil:
		return false
	case f.Interceptor != nil && (limited || r.count > recordedRings):
		return false
	case f.Interceptor != nil:
		r.Radius = next
	case r.count == 1 && !r.Filtered && f.MostFound(&r.Search) <= fewEntities/ringGrowth:
		// The whole search costs less than a few rings would.
		return false
	case onGrid && (stale || !r.isBetterMeasured(f, next)):
		r.Radius = next
	case stale:
		r.Radius = r.measure(f) + f.CellSize
	default:
		r.Radius = r.measure(f)
	}
	return r.Radius < r.Search.Radius
}

// MostFound gives the number of entities that a search looks among.
func (f *Frame) MostFound(s *Search) (members int) {
	groups, _ := f.groupsOf(s)
	for i := 0; i < len(groups) && f.Index != nil; i++ {
		members += f.Index.Size(groups[i])
	}
	return members
}

// measure gives a radius, wider than the last, that holds more members than the last was measured to.
func (r *Rings) measure(f *Frame) float64 {
	area := f.areaOf(&r.Search)
	groups, _ := f.groupsOf(&r.Search)
	for {
		// The agent may be one of them.
		r.members = max(r.Wanted+1, r.members*ringGrowth)
		least := math.Inf(1)
		for _, group := range groups {
			var dist2 float64
			if r.members <= f.Index.Size(group)/ringGrowth {
				dist2, f.distances = f.Index.KthNearest(group, &area, r.members, f.distances)
				least = min(least, dist2)
			}
		}
		// The square of a root may round to less than it was.
		if radius := float64(math.Sqrt(least)*(1+1e-12)) + 1e-150; radius > r.Radius {
			return radius
		}
	}
}

// Found tells the index how many members the search gave in the end, so that it can prepare for more like it.
func (r *Rings) Found(f *Frame, members int) {
	if members-r.Wanted > fewEntities && f.Index != nil && r.members == 0 && !r.Filtered {
		groups, _ := f.groupsOf(&r.Search)
		for _, group := range groups {
			f.Index.Wasted(group, members-r.Wanted)
		}
	}
}

// isBetterMeasured reports whether to measure the next ring, in place of trying a radius.
func (r *Rings) isBetterMeasured(f *Frame, radius float64) bool {
	area := f.areaOf(&r.Search)
	area.Radius = min(radius, area.Radius)
	groups, _ := f.groupsOf(&r.Search)
	for _, group := range groups {
		if r.Filtered && f.holds(group, &area, fewEntities) || !r.Filtered && f.Index.HasTree(group) {
			return true
		}
	}
	return false
}

// holds reports whether an area has at least so many of a group's members.
func (f *Frame) holds(group int32, area *spatial.Area, members int) bool {
	if f.Index.HasTree(group) {
		var dist2 float64
		dist2, f.distances = f.Index.KthNearest(group, area, members, f.distances)
		return !math.IsInf(dist2, 1)
	}
	f.hits = f.Index.Find(group, area, f.hits[:0])
	return len(f.hits) >= members
}
