package engine

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// worker thinks or acts for one agent at a time. It is the host of the nodes that it runs.
type worker struct {
	t     utility.Thinker
	world *World
	// agent is nil unless it is in the middle of one.
	agent *Agent
	// thinks counts those of this tick. share takes part in a tick's thinking; it is kept so that starting it allocates
	// nothing.
	thinks int
	share  func()
}

func (w *World) newWorker() *worker {
	k := &worker{world: w}
	k.t.Engine = k
	k.t.World = &w.World
	k.t.Claims = w.claims
	k.t.Failures = &w.failures
	k.t.Mind = &utility.Mind{}
	k.t.Observer = w.recorder
	k.prepare()
	return k
}

// prepare brings a worker up to date with its world.
func (k *worker) prepare() {
	w := k.world
	k.t.Reserve(w.Program.Size)
	k.t.Dt = w.dt
	k.t.Wanted = w.wanted
	k.t.Trace = w.Cover
	k.t.Notes = nil
}

func (k *worker) bind(a *Agent) {
	t := &k.t
	k.agent = a
	t.Cells = a.cells
	t.Mind = &a.mind
	t.Bind(a.entity)
	if a.watch != nil {
		t.Trace = a.watch.trace
		t.Notes = &a.watch.notes
	} else if t.Notes != nil {
		t.Trace = k.world.Cover
		t.Notes = nil
	}
}

// push gives a worker for acting, above those that are in the middle of an action.
func (w *World) push() *worker {
	if w.depth == len(w.actors) {
		w.actors = append(w.actors, w.newWorker())
	}
	k := w.actors[w.depth]
	w.depth++
	k.prepare()
	return k
}

func (w *World) pop() {
	w.actors[w.depth-1].release()
	w.depth--
}

// release ends a worker's time with an agent, and finishes what had to wait for that.
func (k *worker) release() {
	k.agent = nil
	k.t.Halted = false
	if len(k.t.Warnings) > 0 {
		k.world.reportWarnings(&k.t.Frame)
	}
	if len(k.world.changes) > 0 {
		k.world.applyChanges()
	}
}

// As runs some code as an entity, which may be nil, with the means to tick nodes and evaluate
// expressions that need size. Whatever it removes is torn down when it returns.
func (w *World) As(e store.Entity, size frame.Size, do func(t *utility.Thinker)) {
	k := w.push()
	defer w.pop()
	k.t.Reserve(size)
	if a := w.Agent(e); a != nil {
		k.bind(a)
	} else {
		k.t.Bind(e)
	}
	do(&k.t)
}

// Thinker implements utility.Host.
func (k *worker) Thinker() *utility.Thinker { return &k.t }

// Report implements tree.Host.
func (k *worker) Report(e tree.Event) {
	k.world.deliver(&k.t.Frame, e)
	k.ApplyChanges()
}

// ApplyChanges implements tree.Host.
func (k *worker) ApplyChanges() {
	if len(k.world.changes) > 0 {
		k.world.applyChanges()
	}
	k.t.Bind(k.t.Self)
}

// Remove implements tree.Host.
func (k *worker) Remove(e store.Entity) { k.world.Remove(e) }

// Spawn implements tree.Host.
func (k *worker) Spawn(ai, name string, tags []string) store.Entity {
	return k.world.Spawn(k.world.Program.AI(ai), name, tags)
}

// Emit implements tree.Host.
func (k *worker) Emit(tag string, at geom.Vec, reach float64, lasts int64) store.Entity {
	return k.world.Emit(tag, at, reach, lasts)
}
