package frame

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/spatial"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Item is a member of a set: an entity, or with a nil Ent a point.
type Item struct {
	Ent store.Entity
	At  geom.Vec
	// Dist2 is its squared distance from the set's center, which is the agent unless a query says otherwise.
	Dist2 float64
	// Score is what a query gave it.
	Score float64
}

// Relation is how one entity stands to another. Several may be or-ed together.
type Relation uint8

// The relations.
const (
	Hostile Relation = 1 << iota
	Friendly
	Neutral
	// Itself adds the agent to a set.
	Itself
	Anyone = Hostile | Friendly | Neutral
)

// maxTeamSearches is how many teams are searched one by one; with more, one search of everyone is cheaper.
const maxTeamSearches = 8

// Where gives an item's position.
func (f *Frame) Where(item *Item) geom.Vec {
	if item.Ent.Slot == 0 {
		return item.At
	}
	return f.Position(item.Ent)
}

// Rank orders entities by when they were spawned. Points all have the same rank.
func (f *Frame) Rank(item *Item) uint64 { return f.Serials[item.Ent.Slot] }

// Load puts an item in a register.
func (f *Frame) Load(reg int, item *Item) {
	v := &f.Regs[reg]
	v.Ent = item.Ent
	v.Vec = item.At
	v.Num = item.Score
}

// InSpawnOrder gives a sorted copy of items on the stack. The index's own order depends on its history.
func (f *Frame) InSpawnOrder(items []Item) []Item {
	mark := len(f.Items)
	f.Items = append(f.Items, items...)
	if len(items) > 0 && items[0].Ent.Slot != 0 {
		f.sortBySpawn(f.Items[mark:])
	}
	return f.Items[mark:]
}

func (f *Frame) sortBySpawn(items []Item) {
	slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(f.Rank(&a), f.Rank(&b)) })
}

// PushEntity adds an entity to the set being made, unless it is gone.
func (f *Frame) PushEntity(e store.Entity) {
	if f.Alive(e) {
		f.Items = append(f.Items, Item{Ent: e, Dist2: squared(f.Position(e), f.Position(f.Self))})
	}
}

// PushPoint adds a point to the set being made, unless it is nil.
func (f *Frame) PushPoint(at geom.Vec) {
	if !at.IsNil() {
		f.Items = append(f.Items, Item{At: at, Dist2: squared(at, f.Position(f.Self))})
	}
}

func squared(a, b geom.Vec) float64 {
	d := a.Sub(b)
	return d.Dot(d)
}

// RelationOf gives how a stands to b.
func (f *Frame) RelationOf(a, b store.Entity) Relation {
	if f.Relate != nil {
		return f.Relate(f, a, b)
	}
	return teamRelation(f.Team(a.Slot), f.Team(b.Slot))
}

func teamRelation(a, b int32) Relation {
	switch {
	case a == store.NoTeam || b == store.NoTeam:
		return Neutral
	case a == b:
		return Friendly
	default:
		return Hostile
	}
}

// Search is one look for neighbors.
type Search struct {
	Relations Relation
	// Tag is empty for any.
	Tag    string
	Center geom.Vec
	Radius float64

	// tagGroup is 0 until Tag has been looked up, and then its group, or -1 if it has none.
	tagGroup int32
}

// searchScratch is the space that searches reuse.
type searchScratch struct {
	hits      []spatial.Hit
	groups    [maxTeamSearches + 1]int32
	distances []float64
	slots     []int32
	censuses  map[censusKey]*Census
	// centers is empty between searches.
	centers *spatial.Index
	// reserved is how many entities there is room for.
	reserved int
}

// maxReserved is the most entities for which scratch space is made before it is needed.
const maxReserved = 4096

// ReserveSearches makes room for a search that finds every entity, with a filtered copy of that. Otherwise the space
// would grow on whichever tick first found more than any before it. Call it while no set is being read.
func (f *Frame) ReserveSearches() {
	entities := min(len(f.Gens), maxReserved)
	if f.Index == nil || entities <= f.reserved {
		return
	}
	f.reserved = entities
	f.hits = slices.Grow(f.hits[:0], entities)
	f.slots = slices.Grow(f.slots[:0], entities)
	f.distances = slices.Grow(f.distances[:0], entities)
	f.Items = slices.Grow(f.Items, 2*entities)
	f.sharedItems = slices.Grow(f.sharedItems[:0], 2*entities)
}

// Find pushes the entities that a search matches, and gives them.
func (f *Frame) Find(s *Search) []Item {
	mark := len(f.Items)
	if !(s.Radius >= 0) || f.Index == nil {
		return nil
	}
	f.offerSelf(s)
	if f.Neighbors != nil && !math.IsInf(s.Radius, 1) && s.Relations&Anyone != 0 {
		f.askGame(s)
		return f.Items[mark:]
	}
	area := f.areaOf(s)
	groups, sift := f.groupsOf(s)
	for _, group := range groups {
		f.hits = f.Index.Find(group, &area, f.hits[:0])
		f.takeHits(s, sift)
	}
	return f.Items[mark:]
}

func (f *Frame) offerSelf(s *Search) {
	if s.Relations&Itself != 0 && (s.Tag == "" || f.HasTag(f.Self.Slot, s.Tag)) {
		f.offer(s, f.Self)
	}
}

// areaOf gives where the index must look. Only a search by tag finds emitted entities, which have a reach.
func (f *Frame) areaOf(s *Search) spatial.Area {
	area := spatial.Around(s.Center, s.Radius)
	if s.Tag != "" && len(f.Signals) > 0 {
		area.Listener = f.Position(f.Self)
	}
	return area
}

// groupsOf gives, until the next call, the index's groups that hold what a search matches. If sift is
// false they hold nothing else.
func (f *Frame) groupsOf(s *Search) (groups []int32, sift bool) {
	groups = f.groups[:0]
	switch {
	case s.Relations&Anyone == 0:
		return nil, false
	case s.Tag != "":
		if s.tagGroup == 0 {
			group, _ := f.TagGroup(s.Tag)
			s.tagGroup = cmp.Or(group, -1)
		}
		if s.tagGroup > 0 {
			groups = append(groups, s.tagGroup)
		}
		return groups, s.Relations&Anyone != Anyone || len(f.Signals) > 0
	case s.Relations&Anyone == Anyone || f.Relate != nil || len(f.Teams) > maxTeamSearches:
		return append(groups, store.Everyone), true
	}
	if s.Relations&Neutral != 0 {
		groups = append(groups, store.NoTeam)
	}
	mine := f.Team(f.Self.Slot)
	for _, team := range f.Teams {
		if s.Relations&teamRelation(mine, team) != 0 {
			groups = append(groups, team)
		}
	}
	return groups, false
}

// takeHits pushes what the index found. If sift is false, all are known to match.
func (f *Frame) takeHits(s *Search, sift bool) {
	stale := f.IndexIsStale()
	if !sift && !stale {
		f.takeAllHits()
		return
	}
	for _, hit := range f.hits {
		e := f.At(hit.Slot)
		switch {
		case hit.Slot == f.Self.Slot || sift && !f.matches(s, e):
		case stale:
			f.offer(s, e)
		default:
			f.Items = append(f.Items, Item{Ent: e, Dist2: hit.Dist2})
		}
	}
}

func (f *Frame) takeAllHits() {
	count := len(f.Items)
	items := slices.Grow(f.Items, len(f.hits))[:count+len(f.hits)]
	gens, self := f.Gens, f.Self.Slot
	for _, hit := range f.hits {
		item := &items[count]
		*item = Item{}
		item.Ent = store.Entity{Slot: hit.Slot, Gen: gens[hit.Slot]}
		item.Dist2 = hit.Dist2
		if hit.Slot != self {
			count++
		}
	}
	f.Items = items[:count]
}

// askGame uses the game's own neighbor search, which cannot know of emitted entities.
func (f *Frame) askGame(s *Search) {
	take := func(e store.Entity) {
		if e != f.Self && f.Alive(e) && (s.Tag == "" || f.HasTag(e.Slot, s.Tag)) && f.matches(s, e) {
			f.offer(s, e)
		}
	}
	for _, e := range f.Neighbors(f, s.Center, s.Radius) {
		if _, emitted := f.Signals[e.Slot]; !emitted {
			take(e)
		}
	}
	if group, known := f.TagGroup(s.Tag); known && len(f.Signals) > 0 {
		area := f.areaOf(s)
		f.hits = f.Index.Find(group, &area, f.hits[:0])
		for _, hit := range f.hits {
			if _, emitted := f.Signals[hit.Slot]; emitted {
				take(f.At(hit.Slot))
			}
		}
	}
}

func (f *Frame) matches(s *Search, e store.Entity) bool {
	if s.Tag != "" && len(f.Signals) > 0 {
		signal, emitted := f.Signals[e.Slot]
		if emitted && !(f.Position(e).Distance(f.Position(f.Self)) <= signal.Reach) {
			return false
		}
	}
	return s.Relations&Anyone == Anyone || s.Relations&f.RelationOf(f.Self, e) != 0
}

func (f *Frame) offer(s *Search, e store.Entity) {
	if d2 := squared(f.Position(e), s.Center); d2 <= s.Radius*s.Radius || math.IsInf(s.Radius, 1) {
		f.Items = append(f.Items, Item{Ent: e, Dist2: d2})
	}
}

// Nearer orders by distance, with those that are nowhere last, and then by spawn order.
func (f *Frame) Nearer(a, b *Item) int {
	if order := cmp.Compare(-b.Dist2, -a.Dist2); order != 0 {
		return order
	}
	return cmp.Compare(f.Rank(a), f.Rank(b))
}
