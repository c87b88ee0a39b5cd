package store

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// The index's fixed groups. Teams and tags get theirs as they appear.
const (
	Everyone int32 = iota
	NoTeam
	firstNamedGroup
)

// Signal is what makes an entity an emitted one.
type Signal struct {
	// Reach is how far away an agent can be and still find it.
	Reach float64
	// Born and Lasts are in nanoseconds.
	Born, Lasts int64
}

type member struct{ team, tags int32 }

type tagSet struct {
	list   *List
	groups []int32
}

// groups interns teams and tags as groups of the index.
type groups struct {
	// Teams lists the group of each team seen so far.
	Teams []int32
	// Signals holds the emitted entities, by slot.
	Signals map[int32]Signal

	members   []member
	teamGroup map[string]int32
	tagGroup  map[string]int32
	tagSets   []tagSet
	tagSetAt  map[string]int32
	nextGroup int32
	scratch   []int32
}

func newGroups() groups {
	return groups{
		Signals:   map[int32]Signal{},
		members:   []member{{}},
		teamGroup: map[string]int32{"": NoTeam},
		tagGroup:  map[string]int32{},
		tagSets:   []tagSet{{list: &List{}}},
		tagSetAt:  map[string]int32{},
		nextGroup: firstNamedGroup,
	}
}

// Team gives the group of the team of the entity in a slot.
func (g *groups) Team(slot int32) int32 { return g.members[slot].team }

// TagGroup gives a tag's group, if any entity ever had it.
func (g *groups) TagGroup(tag string) (int32, bool) {
	group, ok := g.tagGroup[tag]
	return group, ok
}

// Tags gives the tags of the entity in a slot, sorted.
func (g *groups) Tags(slot int32) *List { return g.tagSets[g.members[slot].tags].list }

// HasTag reports whether the entity in a slot has a tag.
func (g *groups) HasTag(slot int32, tag string) bool {
	items := g.Tags(slot).Items
	for i := range items {
		if items[i].Str == tag {
			return true
		}
	}
	return false
}

// SetTags replaces an entity's tags. Searches see them once it is placed.
func (g *groups) SetTags(slot int32, tags ...string) {
	if len(tags) == 0 {
		g.members[slot].tags = 0
		return
	}
	id := strings.Join(tags, "\x00")
	at, known := g.tagSetAt[id]
	if !known {
		set := tagSet{list: &List{}}
		for _, tag := range slices.Compact(slices.Sorted(slices.Values(slices.Clone(tags)))) {
			group, _ := g.intern(g.tagGroup, tag)
			set.list.Items = append(set.list.Items, Value{Str: tag})
			set.groups = append(set.groups, group)
		}
		at = int32(len(g.tagSets))
		g.tagSets = append(g.tagSets, set)
		g.tagSetAt[id] = at
	}
	g.members[slot].tags = at
}

// SetTeam records an entity's team, and reports whether that changed it. Searches see it once it is placed.
func (g *groups) SetTeam(slot int32, team string) bool {
	group, added := g.intern(g.teamGroup, team)
	if added {
		g.Teams = append(g.Teams, group)
	}
	changed := g.members[slot].team != group
	g.members[slot].team = group
	return changed
}

func (g *groups) intern(names map[string]int32, name string) (group int32, added bool) {
	if group, ok := names[name]; ok {
		return group, false
	}
	names[name] = g.nextGroup
	g.nextGroup++
	return g.nextGroup - 1, true
}

// Place puts an entity in the index under its team and tags. An emitted one is found by its tag alone.
func (s *Store) Place(slot int32, at geom.Vec) {
	if s.Index == nil {
		return
	}
	m := s.members[slot]
	s.scratch = append(s.scratch[:0], s.tagSets[m.tags].groups...)
	if signal, emitted := s.Signals[slot]; emitted {
		s.Index.PutWithReach(slot, at, signal.Reach, s.scratch)
		return
	}
	s.scratch = append(s.scratch, Everyone, m.team)
	s.Index.Put(slot, at, s.scratch)
}
