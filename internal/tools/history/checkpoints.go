package history

import (
	"errors"
	"time"

	"github.com/uai-runtime/uai/internal/world/engine"
)

const (
	// A checkpoint is due after both of these. They bound what going back plays again.
	ticksPerCheckpoint, timePerCheckpoint = 20, int64(900 * time.Millisecond)
	// agentBytes is about what a checkpoint takes for an entity, besides its keys and nodes.
	agentBytes = 256
)

// ErrGone is the error for a moment that a history lacks.
var ErrGone = errors.New("that moment is no longer kept")

// Start is a world between two ticks: as a checkpoint for itself to return to, and as a snapshot for another.
type Start struct {
	checkpoint engine.Checkpoint
	snapshot   []byte
}

// Checkpoint comes just before each tick of a world that repeats exactly, so that GoBack can return to it. edited
// says whether anything but a tick has changed the world since the last.
func (r *Recorder) Checkpoint(edited bool) {
	w := r.world
	w.Adopt()
	due := w.Tick%ticksPerCheckpoint == 0 && w.Now-r.savedAt >= timePerCheckpoint
	if !due && !edited && !r.Fresh() && w.Program == r.last.Program {
		return
	}
	r.savedAt = w.Now
	r.before = &Start{}
	w.Checkpoint(&r.before.checkpoint)
	// A world that cannot be saved is just not played again.
	r.before.snapshot, _ = w.Snapshot(engine.Saving{Whole: true})
	size := float64(w.Count()) * (w.Program.StateSize(nil) + agentBytes)
	for _, a := range w.Agents() {
		size += a.AI().NodeBytes()
	}
	r.Charge(int(size) + len(r.before.snapshot))
}

// Route gives the moments to play again in order to reach one: from the last that has a checkpoint.
func (v *View) Route(serial int64) ([]Moment, error) {
	if !v.Has(serial) {
		return nil, ErrGone
	}
	at := v.Find(serial)
	for from := at; from >= 0; from-- {
		if v.Moments[from].Before != nil {
			return v.Moments[from : at+1], nil
		}
	}
	return nil, errors.New("the inspector did not see that tick begin; choose a later one")
}

// GoBack rewinds the world and plays a route again, so that all that came later is undone. Its last tick is played
// under the present definitions, which is how a change is tried on the very moment that went wrong.
func (r *Recorder) GoBack(route []Moment, tick func(dt time.Duration)) error {
	w := r.world
	w.Adopt()
	present, refused := w.Program, w.Troubles.Refused
	if err := w.Rewind(&route[0].Before.checkpoint); err != nil {
		return err
	}
	for i, m := range route {
		if i == len(route)-1 && w.Program != present {
			w.Reload(present)
		}
		tick(time.Duration(m.Now - w.Now))
	}
	if refused != nil {
		// Coming back to the present definitions counts as a good reload, but the files are no better for it.
		w.Troubles.Refused = refused
	}
	return nil
}
