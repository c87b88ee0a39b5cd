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
	// Teams lists the group of each team that an entity has, and of some that none has.
	Teams []int32
	// Signals holds the emitted entities, by slot.
	Signals map[int32]Signal

	members   []member
	teamGroup map[string]int32
	tagGroup  map[string]int32
	tagSets   []tagSet
	tagSetAt  map[string]int32
	nextGroup int32
	// scratch is for Place, and regrouped for Rewind.
	scratch, regrouped []int32

	freeGroups, freeSets []int32
	// namesKept counts the names that the last sweep left, and changes those of teams and tags since.
	namesKept, changes int
	// edition names the present set of teams and tags, so that a checkpoint need not copy them again.
	// editions counts those so far, and is never rewound.
	edition, editions uint64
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
		edition:   1,
		editions:  1,
	}
}

// beginEdition comes before a team or a set of tags is added.
func (g *groups) beginEdition() {
	g.editions++
	g.edition = g.editions
	g.sweepIfDue()
}

// Team gives the group of the team of the entity in a slot.
func (g *groups) Team(slot int32) int32 { return g.members[slot].team }

// IsTeam reports whether a group is that of the team of a name.
func (g *groups) IsTeam(group int32, name string) bool {
	found, known := g.teamGroup[name]
	return known && found == group
}

// TagGroup gives a tag's group, or false if it has none, as then no entity has the tag.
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
	g.changes++
	id := strings.Join(tags, "\x00")
	at, known := g.tagSetAt[id]
	if !known {
		g.beginEdition()
		set := tagSet{list: &List{}}
		for _, tag := range slices.Compact(slices.Sorted(slices.Values(slices.Clone(tags)))) {
			group, known := g.tagGroup[tag]
			if !known {
				group = g.newGroup()
				g.tagGroup[tag] = group
			}
			set.list.Items = append(set.list.Items, Value{Str: tag})
			set.groups = append(set.groups, group)
		}
		at = g.keepSet(set)
		g.tagSetAt[id] = at
	}
	g.members[slot].tags = at
}

// SetTeam records an entity's team, and reports whether that changed it. Searches see it once it is placed.
func (g *groups) SetTeam(slot int32, team string) bool {
	group, known := g.teamGroup[team]
	if !known {
		g.beginEdition()
		group = g.newGroup()
		g.teamGroup[team] = group
		g.Teams = append(g.Teams, group)
	}
	if g.members[slot].team == group {
		return false
	}
	g.members[slot].team = group
	g.changes++
	return true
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
