package frame

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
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
		slices.SortFunc(f.Items[mark:], func(a, b Item) int { return cmp.Compare(f.Rank(&a), f.Rank(&b)) })
	}
	return f.Items[mark:]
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
}

// Find pushes the entities that a search matches, and gives them.
func (f *Frame) Find(s *Search) []Item {
	mark := len(f.Items)
	if !(s.Radius >= 0) || f.Index == nil {
		return nil
	}
	if s.Relations&Itself != 0 && (s.Tag == "" || f.HasTag(f.Self.Slot, s.Tag)) {
		f.offer(s, f.Self)
	}
	switch mine := f.Team(f.Self.Slot); {
	case s.Relations&Anyone == 0:
	case f.Neighbors != nil && !math.IsInf(s.Radius, 1):
		f.askGame(s)
	case s.Tag != "":
		if group, ok := f.TagGroup(s.Tag); ok {
			f.scan(s, group, true)
		}
	case s.Relations&Anyone == Anyone || f.Relate != nil || len(f.Teams) > maxTeamSearches:
		f.scan(s, store.Everyone, true)
	default:
		if s.Relations&Neutral != 0 {
			f.scan(s, store.NoTeam, false)
		}
		for _, team := range f.Teams {
			if s.Relations&teamRelation(mine, team) != 0 {
				f.scan(s, team, false)
			}
		}
	}
	return f.Items[mark:]
}

// scan takes a group's members in range. If sift is false they are all known to match.
func (f *Frame) scan(s *Search, group int32, sift bool) {
	f.hits = f.Index.Within(group, s.Center, s.Radius, f.hits[:0])
	stale := f.Keys.Position.Get != nil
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
	if s.Tag != "" {
		for slot := range f.Signals {
			take(f.At(slot))
		}
	}
}

func (f *Frame) matches(s *Search, e store.Entity) bool {
	if s.Tag != "" && len(f.Signals) > 0 {
		if signal, emitted := f.Signals[e.Slot]; emitted &&
			!(f.Position(e).Distance(f.Position(f.Self)) <= signal.Reach) {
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
	return cmp.Or(cmp.Compare(-b.Dist2, -a.Dist2), cmp.Compare(f.Rank(a), f.Rank(b)))
}
