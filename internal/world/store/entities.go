package store

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/world/spatial"
)

// Entity is a slot and the generation of its owner. The zero Entity is nil.
type Entity struct {
	Slot int32
	Gen  uint32
}

// Bits packs an entity into one cell of node state.
func (e Entity) Bits() uint64 { return uint64(uint32(e.Slot))<<32 | uint64(e.Gen) }

// FromBits undoes Bits.
func FromBits(bits uint64) Entity { return Entity{int32(bits >> 32), uint32(bits)} }

// The cells that every entity has, in every graph.
const (
	PositionAt = 0
	FacingAt   = 1
	NameAt     = 0
	TeamAt     = 1
)

// Store holds a world's entities and globals.
type Store struct {
	Rows    Table
	Globals Table
	// Gens is odd for a slot in use. Slot 0 is never used, and matches no entity.
	Gens []uint32
	// Serials gives each slot's place in spawn order, from 1.
	Serials []uint64
	// Spawned is the last serial given out.
	Spawned uint64
	// Index is nil until some definition searches for neighbors.
	Index *spatial.Index

	groups
	free     []int32
	attached []any
	count    int
	// nextGen is 0 until Renew. reviving is what Revive was given and Add has yet to give.
	nextGen  uint32
	reviving []Entity
}

// New makes a store with no entities.
func New(width Widths, globals Table) Store {
	s := Store{
		Rows:    NewTable(width, 1),
		Globals: NewTable(globals.Width, 1),
		Gens:    []uint32{2},
		Serials: []uint64{0},
		groups:  newGroups(),
	}
	s.Globals.Fill(0, &globals)
	return s
}

// Alive reports whether e is neither nil nor removed.
func (s *Store) Alive(e Entity) bool {
	return uint(e.Slot) < uint(len(s.Gens)) && s.Gens[uint(e.Slot)] == e.Gen
}

// At gives the entity in a slot that is in use.
func (s *Store) At(slot int32) Entity { return Entity{slot, s.Gens[slot]} }

// Count gives the number of entities.
func (s *Store) Count() int { return s.count }

// Add makes an entity whose keys are those of blank. It is in no search until it is placed.
func (s *Store) Add(blank *Table) Entity {
	e := s.nextEntity()
	s.Gens[e.Slot] = e.Gen
	// Removing it must not allocate.
	s.free = slices.Grow(s.free, len(s.Gens)-len(s.free))
	s.Spawned++
	s.count++
	s.Serials[e.Slot] = s.Spawned
	s.Rows.Fill(e.Slot, blank)
	return e
}

// Kill makes an entity read as gone. Its cells stay until Release, for its last nodes to read.
func (s *Store) Kill(e Entity) {
	s.Rows.RosterChanged()
	s.Gens[e.Slot]++
	s.count--
	if s.Index != nil {
		s.Index.Remove(e.Slot)
	}
}

// Release lets a killed entity's slot be used again.
func (s *Store) Release(slot int32) {
	s.Rows.empty(int(slot))
	if int(slot) < len(s.attached) {
		s.attached[slot] = nil
	}
	s.members[slot] = member{}
	delete(s.Signals, slot)
	s.free = append(s.free, slot)
}

// All gives every entity, in spawn order.
func (s *Store) All() []Entity {
	all := make([]Entity, 0, s.count)
	for slot, gen := range s.Gens {
		if gen%2 == 1 {
			all = append(all, Entity{int32(slot), gen})
		}
	}
	slices.SortFunc(all, func(a, b Entity) int { return cmp.Compare(s.Serials[a.Slot], s.Serials[b.Slot]) })
	return all
}

// Name gives the name of the entity in a slot.
func (s *Store) Name(slot int32) string { return s.Rows.Strs[int(slot)*s.Rows.Width.Strs+NameAt] }

// Named gives the first spawned entity that has a name, or nil. It looks at every entity.
func (s *Store) Named(name string) Entity {
	var found Entity
	for slot, gen := range s.Gens {
		if gen%2 == 1 && s.Name(int32(slot)) == name && (found.Slot == 0 || s.Serials[slot] < s.Serials[found.Slot]) {
			found = Entity{int32(slot), gen}
		}
	}
	return found
}

// Attach keeps the game's own value with an entity.
func (s *Store) Attach(slot int32, value any) {
	if missing := int(slot) + 1 - len(s.attached); missing > 0 {
		s.attached = extend(s.attached, missing)
	}
	s.attached[slot] = value
}

// Attached gives what Attach was given, or nil.
func (s *Store) Attached(slot int32) any {
	if uint(slot) < uint(len(s.attached)) {
		return s.attached[uint(slot)]
	}
	return nil
}
