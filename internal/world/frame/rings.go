package frame

import "math"

const (
	// ringGrowth is how much wider, or how much fuller, each ring is than the last.
	ringGrowth = 4
	// gridRings is how many rings are measured in cells before the index is asked how far the nearest are.
	gridRings = 2
	// recordedRings is how many there are in all in a recording, which holds the game's answers for just those.
	recordedRings = 4
	// fewEntities is how many a world must have for rings to be worth it.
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
	// The index knows a bound position only as it was when the tick began.
	stale := f.Keys.Position.Get != nil
	limited := !math.IsInf(r.Search.Radius, 1)
	r.count++
	switch {
	case f.NoShortcuts || f.Count() < fewEntities || f.Neighbors != nil || f.Index == nil:
		return false
	case f.Interceptor != nil && (limited || r.count > recordedRings):
		return false
	case f.Interceptor != nil:
		r.Radius = max(f.CellSize, r.Radius*ringGrowth)
	case r.members == 0 && r.count <= gridRings && (r.Filtered || stale || !f.hasTree(&r.Search)):
		r.Radius = max(f.CellSize, r.Radius*ringGrowth)
	case stale:
		r.Radius = r.measure(f) + f.CellSize
	default:
		r.Radius = r.measure(f)
	}
	return r.Radius < r.Search.Radius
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
		if radius := math.Sqrt(least)*(1+1e-12) + 1e-150; radius > r.Radius {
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

func (f *Frame) hasTree(s *Search) bool {
	groups, _ := f.groupsOf(s)
	for _, group := range groups {
		if f.Index.HasTree(group) {
			return true
		}
	}
	return false
}
