package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// worker thinks or acts for one agent at a time. It is the engine that its nodes call.
type worker struct {
	t     utility.Thinker
	world *World
	// agent is nil unless it is in the middle of one.
	agent *Agent
	// thinks counts those of this tick.
	thinks int
	// share takes part in a tick's thinking. It is kept so that starting it allocates nothing.
	share func()
	// checksum is used only in the outside worker.
	checksum checksumScratch
}

func (w *World) newWorker() *worker {
	worker := &worker{world: w}
	worker.renew()
	return worker
}

// renew gives an idle worker empty scratch space. It keeps only the warnings that are still to be reported.
// What belongs to a tick or a tool waits for prepare and push, since the outside worker would keep it for good.
func (wk *worker) renew() {
	w := wk.world
	warnings := slices.Clone(wk.t.Warnings)
	wk.t = utility.Thinker{Claims: w.claims, Rivals: w, Failures: w.failures, Mind: &utility.Mind{}}
	wk.t.Engine = wk
	wk.t.World = &w.World
	wk.t.Copier = &w.copier
	wk.t.Warnings = warnings
	wk.t.Reserve(w.Program.Size)
}

// switchTo makes a program the world's. Scratch space goes with the old one, which it would keep alive.
func (w *World) switchTo(p *compile.Program) {
	w.Program = p
	w.Keys = p.Keys
	w.bids = utility.Bids{}
	for _, worker := range slices.Concat(w.actors, w.helpers, []*worker{w.outside}) {
		worker.renew()
	}
}

// prepare brings a worker up to date with its world.
func (wk *worker) prepare() {
	w := wk.world
	wk.t.Reserve(w.Program.Size)
	wk.t.Dt = w.dt
	wk.t.Wanted = w.wanted
	wk.t.Trace = w.trace
	wk.t.Notes = nil
	wk.t.PostponesWindDowns = false
}

// reserveScratch makes room, by the world's size, for what would otherwise grow on some later tick.
func (w *World) reserveScratch(first *worker) {
	const usualChanges = 16
	if len(w.actors) == 1 {
		// The second tears down what the first removes.
		w.actors = append(w.actors, w.newWorker())
		w.changes = slices.Grow(w.changes, usualChanges)
	}
	first.t.ReserveSearches()
	for _, helper := range w.helpers {
		helper.t.ReserveSearches()
	}
	if slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return len(ai.Holdings.All) > 0 }) {
		w.claims.MakeRoom(len(w.agents))
	}
}

func (wk *worker) bind(a *Agent) {
	t := &wk.t
	wk.agent = a
	t.Cells = a.cells
	t.Mind = &a.mind
	t.Bind(a.entity)
	if wk.world.profile != nil {
		wk.world.profile(a.ai.Name)
	}
	if a.watch != nil {
		t.Trace = a.watch.trace
		t.Notes = &a.watch.notes
		if t.Trace.Sparing != nil {
			t.Notes = nil
		}
	} else if t.Trace != wk.world.trace {
		t.Trace = wk.world.trace
		t.Notes = nil
	}
}

// push gives a worker for acting, above those that are in the middle of an action.
func (w *World) push() *worker {
	if w.depth == len(w.actors) {
		w.actors = append(w.actors, w.newWorker())
	}
	worker := w.actors[w.depth]
	w.depth++
	worker.prepare()
	worker.t.Observer = w.thinkObserver
	worker.t.Timekeeper = w.timekeeper
	return worker
}

func (w *World) pop() {
	w.actors[w.depth-1].release()
	w.depth--
}

// release ends a worker's time with an agent, and finishes what had to wait for that.
func (wk *worker) release() {
	wk.agent = nil
	wk.t.Halted = false
	if wk.world.profile != nil {
		wk.world.profile(wk.world.actingAI())
	}
	if len(wk.t.Warnings) > 0 {
		wk.world.reportWarnings(&wk.t.Frame)
	}
	if len(wk.world.changes) > 0 {
		wk.world.applyChanges()
	}
}

// As runs some code as an entity, which may be nil, with the means to tick nodes and evaluate
// expressions that need size. Whatever it removes is torn down when it returns.
func (w *World) As(e store.Entity, size frame.Size, do func(t *utility.Thinker)) {
	worker := w.push()
	defer w.pop()
	if size != (frame.Size{}) {
		worker.t.Reserve(size)
	}
	if a := w.Agent(e); a != nil {
		worker.bind(a)
	} else {
		worker.t.Bind(e)
	}
	do(&worker.t)
}

// Thinker implements tree.Engine.
func (wk *worker) Thinker() any { return &wk.t }

// Report implements tree.Engine.
func (wk *worker) Report(e tree.Event) {
	wk.world.deliver(&wk.t.Frame, &e)
	wk.ApplyChanges()
}

// ApplyChanges implements tree.Engine.
func (wk *worker) ApplyChanges() {
	if len(wk.world.changes) > 0 {
		wk.world.applyChanges()
	}
	wk.t.Bind(wk.t.Self)
}

// Remove implements tree.Engine.
func (wk *worker) Remove(e store.Entity) { wk.world.Remove(e) }

// Spawn implements tree.Engine.
func (wk *worker) Spawn(ai, prefab, name string, tags []string) store.Entity {
	return wk.world.Spawn(wk.world.Program.AI(ai), prefab, name, tags)
}

// Filled implements tree.Engine.
func (wk *worker) Filled(e store.Entity) {
	for _, o := range wk.world.Observers() {
		if spawns, ok := o.(SpawnObserver); ok {
			spawns.Spawned(e)
		}
	}
}

// Emit implements tree.Engine.
func (wk *worker) Emit(tag string, at geom.Vec, reach float64, lasts int64) store.Entity {
	return wk.world.Emit(tag, at, reach, lasts)
}
