package store

import "sync/atomic"

// The roster is the part of a world that most ticks leave alone: which entities there are, their text, and
// which are agents. A checkpoint and a world whose rosters have the same stamp need not copy it.

// stamps counts those given out in this process.
var stamps atomic.Uint64

// RosterChanged must follow any change to the roster.
func (t *Table) RosterChanged() { t.roster = 0 }

// SameRoster reports whether the store's roster is known to be that of a checkpoint.
func (s *Store) SameRoster(c *Checkpoint) bool { return s.Rows.sameRoster(&c.rows) }

func (t *Table) sameRoster(other *Table) bool { return t.roster != 0 && t.roster == other.roster }

// shareRoster gives t the stamp of a table whose roster it has just copied.
func (t *Table) shareRoster(from *Table) {
	if from.roster == 0 {
		from.roster = stamps.Add(1)
	}
	t.roster = from.roster
}
