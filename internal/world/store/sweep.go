package store

import (
	"maps"
	"slices"
)

// spareNames is how many unused teams, tags and sets of tags are always kept. Names that come and go, as
// those of events do, are then not made again each time.
const spareNames = 256

func (g *groups) names() int { return len(g.teamGroup) + len(g.tagGroup) + len(g.tagSetAt) }

// sweepIfDue frees the teams, tags and sets of tags that no entity has. It looks at every slot, so it
// waits until the names have doubled and there have been changes enough to pay for that.
func (g *groups) sweepIfDue() {
	if g.names() < 2*g.namesKept+spareNames || g.changes < len(g.members)/8 {
		return
	}
	usedSets := make([]bool, len(g.tagSets))
	usedGroups := make([]bool, g.nextGroup)
	usedGroups[NoTeam] = true
	for _, m := range g.members {
		usedSets[m.tags] = true
		usedGroups[m.team] = true
	}
	for id, at := range g.tagSetAt {
		if !usedSets[at] {
			delete(g.tagSetAt, id)
			g.tagSets[at] = tagSet{}
			g.freeSets = append(g.freeSets, at)
		}
		for _, group := range g.tagSets[at].groups {
			usedGroups[group] = true
		}
	}
	unused := func(_ string, group int32) bool { return !usedGroups[group] }
	maps.DeleteFunc(g.tagGroup, unused)
	maps.DeleteFunc(g.teamGroup, unused)
	g.Teams = slices.DeleteFunc(g.Teams, func(group int32) bool { return !usedGroups[group] })
	g.freeGroups = g.freeGroups[:0]
	for group := firstNamedGroup; group < g.nextGroup; group++ {
		if !usedGroups[group] {
			g.freeGroups = append(g.freeGroups, group)
		}
	}
	// A map's order must not decide which numbers are used next.
	slices.Sort(g.freeSets)
	g.namesKept = g.names()
	g.changes = 0
}

// newGroup gives a group that no team or tag has.
func (g *groups) newGroup() int32 {
	if last := len(g.freeGroups) - 1; last >= 0 {
		group := g.freeGroups[last]
		g.freeGroups = g.freeGroups[:last]
		return group
	}
	g.nextGroup++
	return g.nextGroup - 1
}

// keepSet stores a set of tags, and gives its number.
func (g *groups) keepSet(set tagSet) int32 {
	if last := len(g.freeSets) - 1; last >= 0 {
		at := g.freeSets[last]
		g.freeSets = g.freeSets[:last]
		g.tagSets[at] = set
		return at
	}
	g.tagSets = append(g.tagSets, set)
	return int32(len(g.tagSets) - 1)
}
