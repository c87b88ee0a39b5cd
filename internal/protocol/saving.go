package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func (s *Session) savingCall(name string, a *arguments) work {
	switch name {
	case "snapshot":
		some := listOf(a, (*arguments).entity)
		return func() (any, error) { return s.snapshot(some) }
	case "restore":
		data := take[[]byte](a)
		return func() (any, error) { return s.restore(data) }
	case "checkpoint":
		slot := a.slot()
		return does(func() { s.checkpoint(slot) })
	case "rewind":
		slot := a.slot()
		return func() (any, error) { return nil, s.rewind(slot) }
	case "forget":
		slot := a.slot()
		return does(func() { delete(s.checkpoints, slot) })
	case "checksum":
		return gives(func() any { return s.world.Checksum() })
	}
	return nil
}

func (a *arguments) slot() int64 { return a.whole(1 << 53) }

// snapshot saves some entities, or with nil the whole world. Their ids are their numbers, which the game knows.
func (s *Session) snapshot(some []runtime.Entity) ([]byte, error) {
	options := runtime.SnapshotOptions{
		ID: func(e runtime.Entity) string { return strconv.FormatUint(e.Uint64(), 10) },
		MarshalObject: func(_ string, value any) ([]byte, error) {
			if object, ok := value.(wire.Object); ok {
				return binary.LittleEndian.AppendUint64(nil, object), nil
			}
			return nil, nil
		},
	}
	if some == nil {
		return s.world.Snapshot(options)
	}
	return s.world.SnapshotEntities(some, options)
}

// restore gives each entity as it was saved, followed by what it has become.
func (s *Session) restore(data []byte) ([]any, error) {
	saved := map[runtime.Entity]any{}
	entities, err := s.world.Restore(data, runtime.RestoreOptions{
		Restored: func(id string, e runtime.Entity) {
			if number, err := strconv.ParseUint(id, 10, 64); err == nil {
				saved[e] = wire.Entity(number)
			}
		},
		UnmarshalObject: func(_ string, data []byte) (any, error) {
			if len(data) != 8 {
				return nil, errors.New("it is not a number")
			}
			return binary.LittleEndian.Uint64(data), nil
		},
	})
	var pairs []any
	for _, e := range entities {
		pairs = append(pairs, saved[e], s.introduce(e))
	}
	return pairs, err
}

func (s *Session) checkpoint(slot int64) {
	if s.checkpoints == nil {
		s.checkpoints = map[int64]*runtime.Checkpoint{}
	}
	if s.checkpoints[slot] == nil {
		s.checkpoints[slot] = &runtime.Checkpoint{}
	}
	s.world.Checkpoint(s.checkpoints[slot])
}

func (s *Session) rewind(slot int64) error {
	if s.checkpoints[slot] == nil {
		return fmt.Errorf("there is no checkpoint %d", slot)
	}
	return s.world.Rewind(s.checkpoints[slot])
}
