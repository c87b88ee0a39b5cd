package protocol

import (
	"slices"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// changes finds what a tick or a turn did to the keys that the game asked about, by comparing them before and
// after. So the world keeps no list of writes, and a game that asks for nothing pays nothing.
type changes struct {
	keys []reportedKey
	// entities are those that the game knows of. It is nil after a call, which may have changed them.
	entities []runtime.Entity
	rows     []int
}

type reportedKey struct {
	name []byte
	// before has no type if the key was not there.
	before column
}

// known is attached to each entity that the game has been given, which one that an AI emits has not.
type known struct{}

// introduce gives the game a new entity.
func (s *Session) introduce(e runtime.Entity) any {
	s.world.Attach(e, known{})
	return entityValue(e)
}

func (s *Session) report(keys []string) error {
	for _, name := range keys {
		if _, err := s.key([]byte(name)); err != nil {
			return err
		}
		s.changes.keys = append(s.changes.keys, reportedKey{name: []byte(name)})
	}
	return nil
}

// readAll fills a column for every entity. It reports false if a reload has dropped the key.
func (s *Session) readAll(name []byte, into *column) bool {
	if s.changes.entities == nil {
		s.changes.entities = slices.DeleteFunc(s.world.Entities(), func(e runtime.Entity) bool {
			_, isKnown := runtime.Attached[known](s.world, e)
			return !isKnown
		})
	}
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
	for i := range s.changes.keys {
		s.readAll(s.changes.keys[i].name, &s.changes.keys[i].before)
	}
}

func (s *Session) writeChanges() {
	for i := range s.changes.keys {
		if reported := &s.changes.keys[i]; s.readAll(reported.name, &s.column) {
			s.writeChanged(&reported.before, &s.column)
		}
	}
}

func (s *Session) writeChanged(before, after *column) {
	rows := s.changes.rows[:0]
	retyped := before.valueType != after.valueType
	for row, e := range after.entities {
		if (retyped || !after.same(before, row)) && (after.global || s.world.Alive(e)) {
			rows = append(rows, row)
		}
	}
	s.changes.rows = rows
	if len(rows) == 0 {
		return
	}
	s.reply.Begin(wire.Column)
	s.reply.Text(after.name)
	s.reply.U32(len(rows))
	for _, row := range rows {
		s.reply.U64(after.entities[row].Uint64())
		after.encode(&s.reply, row)
	}
	s.reply.End()
}
