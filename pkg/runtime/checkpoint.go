package runtime

import "github.com/uai-runtime/uai/internal/world/engine"

// Checkpoint is a copy of a world in memory, for rollback. The zero Checkpoint is empty and ready for
// [World.Checkpoint]. Keep and refill it: once it has grown to the world's size, nothing is allocated.
// It must not be copied once it is filled. To save a game, or to move it to another world, use [World.Snapshot].
type Checkpoint struct{ inner engine.Checkpoint }

// Checkpoint copies the world over whatever a checkpoint held, and changes nothing. Call it between ticks.
//
// The state S of a running [Action] or [Decorator] is copied by assignment. One that changes a slice or a map
// in place needs a method CopyFrom(from *S) on *S, which is then used instead and must share nothing that changes.
func (w *World) Checkpoint(into *Checkpoint) { w.inner().Checkpoint(&into.inner) }

// Rewind makes the world what it was at a checkpoint, so that the same inputs give the same events again.
// It reports no event and runs no action's End. A checkpoint can be rewound to many times, and in any order.
//
// Entities that were removed since then come back under their old handles, with the values that were attached
// to them. Those that were made since then are gone, and their handles stand for no later entity. The
// checkpoint's graph comes back too, but one that [World.Reload] has left waiting goes on waiting. Bound keys,
// attached values and the insides of objects are the game's to rewind.
//
// It fails, and changes nothing, if the checkpoint is empty or another world's, or if either call was made
// inside a tick.
func (w *World) Rewind(to *Checkpoint) error {
	if to == nil {
		to = &Checkpoint{}
	}
	return w.inner().Rewind(&to.inner)
}

// Checksum hashes the world's state, for peers to compare between ticks. It is equal for equal state, whether
// that was reached by playing, rewinding or restoring, and on every processor. It may differ between versions of uai.
//
// It leaves out bound keys and attached values. Of objects and actions' states it takes numbers, text, entities,
// structs and slices, but nothing that is behind a pointer or in a map. A state S that keeps something there, or
// has a field that differs between peers, needs a method Checksum() uint64 on *S, which is then used instead.
func (w *World) Checksum() uint64 { return w.inner().Checksum() }
