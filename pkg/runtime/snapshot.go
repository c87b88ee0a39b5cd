package runtime

import (
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
)

// ErrUnreadableSnapshot is what the error of [World.Restore] wraps if the bytes are damaged, are not a
// snapshot, or have a form that only a later version reads.
var ErrUnreadableSnapshot = snapshot.ErrUnreadable

// SnapshotOptions says how to save what only the game knows. Every field may be nil, and none may change the world.
type SnapshotOptions struct {
	// ID gives the game's own id for an entity that is saved or referred to. No two may be the same.
	// By default, and where it gives "", the id is the entity's place in spawn order, such as "#3".
	ID func(e Entity) string
	// MarshalObject saves the value of an `object` key, named as in expressions: "path" or "world.map".
	// Where it gives nil, the key is not saved.
	MarshalObject func(key string, value any) ([]byte, error)
}

// Snapshot saves the whole world: every entity's keys, running decisions and nodes, timers and claims,
// and the globals, the clock and the seed. What the game keeps itself is not saved: the values of
// bound keys, and attached values. Call it between ticks. It changes nothing.
func (w *World) Snapshot(options SnapshotOptions) ([]byte, error) {
	saving := options.inner()
	saving.Whole = true
	return w.inner().Snapshot(saving)
}

// SnapshotEntities is [World.Snapshot] for some entities alone, such as an agent that is to be handed
// to another world. The error is [ErrGone] if one is nil or has been removed.
func (w *World) SnapshotEntities(entities []Entity, options SnapshotOptions) ([]byte, error) {
	saving := options.inner()
	for _, e := range entities {
		if !w.Alive(e) {
			return nil, ErrGone
		}
		saving.Entities = append(saving.Entities, e.id())
	}
	return w.inner().Snapshot(saving)
}

func (o SnapshotOptions) inner() engine.Saving {
	saving := engine.Saving{Marshal: o.MarshalObject}
	if o.ID != nil {
		saving.ID = func(e store.Entity) string { return o.ID(entityOf(e)) }
	}
	return saving
}

// RestoreOptions says how to restore what only the game knows. Every field may be nil.
type RestoreOptions struct {
	// Restored gets each new entity with its id, once all are in place and before any bound key is
	// read. It is where the game calls [World.Attach]. A panic in it fails the restore.
	Restored func(id string, e Entity)
	// Resolve finds, in this world, an entity that the snapshot refers to but does not hold. One that
	// it does not find reads as removed. It must not change the world.
	Resolve func(id string) Entity
	// UnmarshalObject undoes [SnapshotOptions.MarshalObject]. After an error the key is unset, with a
	// warning. It must not change the world.
	UnmarshalObject func(key string, data []byte) (any, error)

	// RenamedAIs gives the present name of each saved AI that has been renamed.
	RenamedAIs map[string]string
	// RenamedDecisions gives, under an AI's saved name, the present path of each of its decisions that has been
	// renamed, such as "combat/attack". A bucket's name stands for all that is in it.
	RenamedDecisions map[string]map[string]string
	// RenamedKeys gives the present name of each renamed key. A global is "world.NAME" on both sides.
	RenamedKeys map[string]string
	// RenamedPrefabs gives the present name of each renamed prefab, whose entities take their defaults from it.
	RenamedPrefabs map[string]string
	// MissingAI says what becomes of an agent whose AI is gone: it starts afresh with another AI, or with "" as a
	// plain entity, or is left out. Without it, such an agent fails the restore. It must not change the world.
	MissingAI func(id, ai string) (replacement string, leaveOut bool)
	// Dropped gets each saved run of an action or a decorator that does not go on, and so never gets its End.
	// It is called after Restored. A panic in it is a warning.
	Dropped func(DroppedAction)
}

// DroppedAction is a run of an action that a snapshot holds, and that the restored world does not go on with.
type DroppedAction struct {
	// AgentID is the agent's id in the snapshot. Agent is nil if it was left out.
	AgentID string
	Agent   Entity
	Action  string
	// State is what its MarshalBinary gave, or nil if it has none.
	State []byte
}

// Restore reads a snapshot, between ticks, and gives its entities in spawn order. They are new: an
// [Entity] from before does not stand for one.
//
// A whole world takes the place of all that is in this one, which is removed first, and then gives the
// same events as if it had never stopped. A snapshot of some entities adds them to this world, where
// their timers have as long left as they had.
//
// A graph that [World.Reload] has left waiting is adopted first. If the definitions have changed, state
// carries over as in a reload. An action whose state was not saved starts again, with a warning.
// On an error the world is as it was.
func (w *World) Restore(data []byte, options RestoreOptions) ([]Entity, error) {
	restoring := engine.Restoring{
		Unmarshal: options.UnmarshalObject, MissingAI: options.MissingAI,
		Renames: snapshot.Renames{
			AIs: options.RenamedAIs, Decisions: options.RenamedDecisions, Keys: options.RenamedKeys,
			Prefabs: options.RenamedPrefabs,
		},
		Dropped: func(d engine.Dropped) {
			var s commandState
			isCommand := d.StateType == commandStateType && s.UnmarshalBinary(d.State) == nil
			if isCommand && s.result == 0 && d.Agent.Slot != 0 {
				w.abortCommand(entityOf(d.Agent), d.Action, &s)
			}
			if options.Dropped != nil {
				options.Dropped(DroppedAction{
					AgentID: d.ID, Agent: entityOf(d.Agent), Action: d.Action, State: d.State,
				})
			}
		},
	}
	if options.Restored != nil {
		restoring.Restored = func(id string, e store.Entity) { options.Restored(id, entityOf(e)) }
	}
	if options.Resolve != nil {
		restoring.Resolve = func(id string) store.Entity { return options.Resolve(id).id() }
	}
	ids, err := w.inner().Restore(data, restoring)
	if err != nil {
		return nil, err
	}
	entities := make([]Entity, len(ids))
	for i, id := range ids {
		entities[i] = entityOf(id)
	}
	return entities, nil
}
