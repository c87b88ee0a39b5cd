package store

import (
	"slices"
	"sync/atomic"
)

// renewals counts the calls of Renew in this process, the only place where an Entity can be kept.
var renewals atomic.Uint32

// Renew makes entities that are added from here on differ from those of every other store.
func (s *Store) Renew() {
	// Multiples of the golden ratio stay as far from each other, and from 0, as any can.
	s.nextGen = renewals.Add(1)*0x9e3779b9 | 1
}

// Revive has the next calls of Add give these entities again, in order. Their slots must be free.
func (s *Store) Revive(entities []Entity) {
	wanted := make(map[int32]bool, len(entities))
	for _, e := range entities {
		wanted[e.Slot] = true
	}
	s.free = slices.DeleteFunc(s.free, func(slot int32) bool { return wanted[slot] })
	s.reviving = entities
}

// nextEntity gives a slot that is not in use, with a generation that it has not had.
func (s *Store) nextEntity() (e Entity) {
	if len(s.reviving) > 0 {
		e = s.reviving[0]
		s.reviving = s.reviving[1:]
		return e
	}
	if last := len(s.free) - 1; last >= 0 {
		e.Slot = s.free[last]
		s.free = s.free[:last]
	} else {
		e.Slot = int32(len(s.Gens))
		s.Gens = append(s.Gens, 0)
		s.Serials = append(s.Serials, 0)
		s.members = append(s.members, member{})
		s.Rows.grow(1)
	}
	e.Gen = s.Gens[e.Slot] + 1
	if s.nextGen != 0 {
		e.Gen = s.nextGen
		s.nextGen += 2
	}
	return e
}
