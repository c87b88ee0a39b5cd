package protocol

import (
	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// changes finds what a tick or a turn did to the keys and the entities that the game asked about, by comparing
// them before and after. So the world keeps no list of writes, and a game that asks for nothing pays nothing.
type changes struct {
	keys   []reportedKey
	spawns bool
	// entities is the world's, in spawn order. It is nil when a call may have changed them.
	entities []runtime.Entity
	// origins gives, for each entity after a tick, its row before it or -1.
	origins []int
	changed []int
}

type reportedKey struct {
	name []byte
	// before has no name if the key was not there.
	before column
}

func (s *Session) report(keys []string, spawns bool) error {
	s.changes.spawns = spawns
	for _, name := range keys {
		if _, err := s.key([]byte(name)); err != nil {
			return err
		}
		s.changes.keys = append(s.changes.keys, reportedKey{name: []byte(name)})
	}
	return nil
}

func (c *changes) wanted() bool { return len(c.keys) > 0 || c.spawns }

// readAll fills a column for every entity. It reports false if a reload has dropped the key.
func (s *Session) readAll(name []byte, into *column) bool {
	k, err := s.key(name)
	entities := s.changes.entities
	if k.global {
		entities = []runtime.Entity{{}}
	}
	into.reset(k, len(entities))
	copy(into.entities, entities)
	return err == nil && into.readFrom(s.world) == nil
}

func (s *Session) noteBefore() {
	c := &s.changes
	if c.wanted() && c.entities == nil {
		c.entities = s.world.Entities()
	}
	for i := range c.keys {
		s.readAll(c.keys[i].name, &c.keys[i].before)
	}
}

func (s *Session) writeChanges() {
	c := &s.changes
	if !c.wanted() {
		return
	}
	s.matchEntities()
	for i := range c.keys {
		if s.readAll(c.keys[i].name, &s.column) {
			s.writeChanged(&c.keys[i].before, &s.column)
		}
	}
}

// matchEntities finds each entity's earlier row. Those that stay keep their order.
func (s *Session) matchEntities() {
	c := &s.changes
	before := c.entities
	c.entities = s.world.Entities()
	c.origins = c.origins[:0]
	next := 0
	skipRemoved := func() {
		for ; next < len(before) && !s.world.Alive(before[next]); next++ {
			s.writeRemoved(before[next])
		}
	}
	for _, e := range c.entities {
		if next < len(before) && before[next] != e {
			skipRemoved()
		}
		if next < len(before) && before[next] == e {
			c.origins = append(c.origins, next)
			next++
		} else {
			c.origins = append(c.origins, -1)
			s.writeSpawned(e)
		}
	}
	skipRemoved()
}

func (s *Session) writeRemoved(e runtime.Entity) {
	if s.changes.spawns {
		s.reply.Begin(wire.Removed)
		s.reply.U64(e.Uint64())
		s.reply.End()
	}
}

func (s *Session) writeSpawned(e runtime.Entity) {
	if !s.changes.spawns {
		return
	}
	var prefab [1]string
	// A project with no prefabs has no such key, which leaves the name empty.
	_ = runtime.ReadColumn(s.world, frame.PrefabKey, []runtime.Entity{e}, prefab[:])
	s.reply.Begin(wire.Spawned)
	s.reply.U64(e.Uint64())
	s.reply.Text(prefab[0])
	s.reply.Text(s.world.AI(e))
	s.reply.End()
}

func (s *Session) writeChanged(before, after *column) {
	c := &s.changes
	c.changed = c.changed[:0]
	retyped := before.valueType != after.valueType
	for row := range after.entities {
		origin := 0
		if !after.global {
			origin = c.origins[row]
		}
		if retyped || origin < 0 || !after.same(row, before, origin) {
			c.changed = append(c.changed, row)
		}
	}
	if len(c.changed) == 0 {
		return
	}
	s.reply.Begin(wire.Column)
	s.reply.Text(after.name)
	s.reply.U32(len(c.changed))
	for _, row := range c.changed {
		s.reply.U64(after.entities[row].Uint64())
		after.encode(&s.reply, row)
	}
	s.reply.End()
}
