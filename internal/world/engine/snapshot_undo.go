package engine

import (
	"maps"
	"strconv"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
)

// backup is a world that a snapshot is about to replace. The game's Restored runs only once that world is
// gone, so this is the way back if it panics.
type backup struct {
	program *compile.Program
	state   *snapshot.State
	// entities, attached and watches are in spawn order.
	entities []store.Entity
	attached []any
	watches  []*watch
	// objects holds the values of `object` keys, which state refers to by index.
	objects []any
	warned  map[frame.Site]bool
}

func (w *World) backUp() *backup {
	b := &backup{program: w.Program, entities: w.All(), warned: maps.Clone(w.Warned)}
	for _, e := range b.entities {
		b.attached = append(b.attached, w.Attached(e.Slot))
		var watching *watch
		if a := w.Agent(e); a != nil {
			watching = a.watch
		}
		b.watches = append(b.watches, watching)
	}
	keepObject := func(_ string, value any) ([]byte, error) {
		b.objects = append(b.objects, value)
		return []byte(strconv.Itoa(len(b.objects) - 1)), nil
	}
	// An action whose marshaler fails is kept as one that has none.
	b.state, _ = w.save(Saving{Whole: true, Marshal: keepObject})
	return b
}

// putBack makes a world what it was, with the entities that the game knows.
func (b *backup) putBack(w *World) {
	w.removeAll()
	if refused := w.Program; refused != b.program {
		w.tidy()
		w.adopt(b.program)
		w.offerAgain(refused)
	}
	r := w.newRestorer(b.state, Restoring{Unmarshal: func(_ string, data []byte) (any, error) {
		index, err := strconv.Atoi(string(data))
		return b.objects[index], err
	}})
	r.revived = b.entities
	// Neither can fail: the AIs are the program's own, and there is no Resolve.
	_ = r.match(w.Program)
	_ = r.resolve()
	w.startOver(b.state)
	w.Warned = b.warned
	r.run = &w.push().t.Run
	defer w.pop()
	lost := r.populate()
	for i, e := range b.entities {
		w.Attach(e.Slot, b.attached[i])
		if b.watches[i] != nil {
			w.Agent(e).watch = b.watches[i]
			b.watches[i].reset()
		}
	}
	r.announce(lost)
	r.resume()
}

// discard removes what has been restored. No End runs, since none of it has run in this world.
func (r *restorer) discard() {
	w := r.world
	w.claims.DropAfter(r.claimsBefore)
	shapes := map[*compile.AI]*migrate.Shape{}
	for _, e := range r.made() {
		if a := w.bySlotOrNil(e.Slot); a != nil && a.entity == e {
			if shapes[a.ai] == nil {
				shapes[a.ai] = migrate.ShapeOf(a.ai.Root)
			}
			shapes[a.ai].EachRunning(a.cells, func(shape *migrate.Shape) { r.freeStates(shape, a.cells) })
			a.begin(a.ai)
		}
		w.Remove(e)
	}
	if w.Spawned == r.spawnedAfter {
		w.Spawned = r.spawnedBefore
	}
}

func (r *restorer) freeStates(shape *migrate.Shape, cells []uint64) {
	for _, field := range shape.Own {
		if state := cells[tree.Index(field.At, cells)]; field.Role == tree.State && state != 0 {
			shape.Node().Action.Free(r.run, state)
		}
	}
}
