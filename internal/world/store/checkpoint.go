package store

import (
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/spatial"
)

// Checkpoint is a copy of one store, which only that store can go back to.
type Checkpoint struct {
	rows, globals Table
	gens          []uint32
	serials       []uint64
	spawned       uint64
	free          []int32
	attached      []any
	count         int
	groups        groups
	// index is not copied. Going back files each entity in it again, at the position in filed.
	index *spatial.Index
	filed []geom.Vec
}

// Checkpoint copies the store.
func (s *Store) Checkpoint(c *Checkpoint) {
	if !s.SameRoster(c) {
		Copy(&c.gens, s.Gens)
		Copy(&c.serials, s.Serials)
	}
	c.rows.copyFrom(&s.Rows)
	c.globals.copyFrom(&s.Globals)
	Copy(&c.free, s.free)
	Copy(&c.attached, s.attached)
	c.spawned = s.Spawned
	c.count = s.count
	c.groups.copyGroups(&s.groups)
	c.index = s.Index
	c.filed = c.filed[:0]
	if s.Index != nil {
		for slot := range s.Gens {
			c.filed = append(c.filed, s.Index.At(int32(slot)))
		}
	}
}

// Rewind goes back to a checkpoint. Slots that were added since then stay, and are free.
func (s *Store) Rewind(c *Checkpoint) {
	// The generations that are undone must never be given out again.
	if s.nextGen == 0 {
		s.Renew()
	}
	slots := len(s.Gens)
	added := slots - len(c.gens)
	regrouped := s.rewindIndex(c)
	if !s.SameRoster(c) {
		s.rewindAttached(c)
		copy(s.Gens, c.gens)
		copy(s.Serials, c.serials)
	}
	s.Rows.copyFrom(&c.rows)
	s.Rows.grow(added)
	s.Globals.copyFrom(&c.globals)
	s.Spawned = c.spawned
	s.count = c.count
	s.copyGroups(&c.groups)
	s.members = extend(s.members, added)
	s.free = s.free[:0]
	for slot := slots - 1; slot >= len(c.gens); slot-- {
		s.Gens[slot] += s.Gens[slot] % 2
		s.free = append(s.free, int32(slot))
	}
	s.free = append(s.free, c.free...)
	for _, slot := range regrouped {
		s.Place(slot, c.filed[slot])
	}
}

func (c *Checkpoint) uses(slot int) bool { return slot < len(c.gens) && c.gens[slot]%2 == 1 }

// rewindAttached leaves the game's values with the entities that stay, and gives the revived theirs back.
func (s *Store) rewindAttached(c *Checkpoint) {
	for slot := range s.attached {
		switch {
		case c.uses(slot) && c.gens[slot] == s.Gens[slot]:
		case slot < len(c.attached):
			s.attached[slot] = c.attached[slot]
		default:
			s.attached[slot] = nil
		}
	}
}

// rewindIndex moves back the entities whose groups are as they were, and gives the slots of the others.
func (s *Store) rewindIndex(c *Checkpoint) (regrouped []int32) {
	alike := s.Index == c.index && s.edition == c.groups.edition
	s.Index = c.index
	s.regrouped = s.regrouped[:0]
	for slot := 0; slot < len(s.Gens) && s.Index != nil; slot++ {
		switch at := int32(slot); {
		case !c.uses(slot):
			s.Index.Remove(at)
		case !alike || s.Gens[slot] != c.gens[slot] || s.members[slot] != c.groups.members[slot]:
			s.regrouped = append(s.regrouped, at)
		case s.Index.At(at) != c.filed[slot]:
			s.Index.Move(at, c.filed[slot])
		}
	}
	return s.regrouped
}

func (t *Table) copyFrom(from *Table) {
	t.Width = from.Width
	t.HadNaN = from.HadNaN
	t.Contents = from.Contents
	Copy(&t.Nums, from.Nums)
	Copy(&t.Vecs, from.Vecs)
	Copy(&t.Ents, from.Ents)
	if !t.sameRoster(from) {
		Copy(&t.Strs, from.Strs)
		t.shareRoster(from)
	}
	Copy(&t.objs, from.Objects(0, len(from.objs)/max(from.Width.Objs, 1)))
	Copy(&t.Written, from.Written)
}

func (g *groups) copyGroups(from *groups) {
	Copy(&g.members, from.members)
	CopyMap(&g.Signals, from.Signals)
	g.changes = from.changes
	if g.edition == from.edition {
		return
	}
	g.edition = from.edition
	Copy(&g.Teams, from.Teams)
	Copy(&g.tagSets, from.tagSets)
	Copy(&g.freeGroups, from.freeGroups)
	Copy(&g.freeSets, from.freeSets)
	CopyMap(&g.teamGroup, from.teamGroup)
	CopyMap(&g.tagGroup, from.tagGroup)
	CopyMap(&g.tagSetAt, from.tagSetAt)
	g.nextGroup = from.nextGroup
	g.namesKept = from.namesKept
}

// Copy makes a slice equal to another, in the room that it has. What it cuts off is zeroed.
func Copy[T any](to *[]T, from []T) {
	clear((*to)[min(len(from), len(*to)):])
	*to = slices.Grow((*to)[:0], len(from))[:len(from)]
	copy(*to, from)
}

// CopyMap is Copy for a map.
func CopyMap[K comparable, V any](to *map[K]V, from map[K]V) {
	if *to == nil {
		*to = map[K]V{}
	}
	clear(*to)
	maps.Copy(*to, from)
}
