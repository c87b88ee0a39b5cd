package engine

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Observer is a tool that follows a world. It is called on the world's own goroutine. One that needs more
// than the phases also implements [utility.Observer], [SpawnObserver], [Pacer], [Reviser] or [Tracer].
type Observer interface {
	Observe(Phase)
}

// Phase is a point in a tick or a turn.
type Phase uint8

const (
	// TickStarted comes once a waiting program is adopted, and before time passes. The world may be changed.
	TickStarted Phase = iota
	// ThinksDone comes before any agent acts. The world is as the thinks saw it, and must be left so.
	ThinksDone
	// TickEnded comes last in a tick.
	TickEnded
	// TurnEnded follows a turn that is not inside a tick or another turn.
	TurnEnded
	// Rewound follows a return to a checkpoint. What was seen since then has not happened.
	Rewound
)

// SpawnObserver is an Observer of what `spawn` nodes make.
type SpawnObserver interface {
	// Spawned comes once the entity has its `data`, and before anything else sees it. Its keys may be written.
	Spawned(store.Entity)
}

// Pacer is an Observer that pauses or speeds up a world.
type Pacer interface {
	// Pace runs in place of a tick. It may call tick any number of times, which goes to the pacers added earlier.
	Pace(dt time.Duration, tick func(dt time.Duration))
}

// Reviser is an Observer that has work of its own done on top of each reload, so that no tick is played without it.
type Reviser interface {
	// Revise gives the program to adopt in place of a loaded one that the world can run.
	Revise(loaded *compile.Program) *compile.Program
}

// Tracer is an Observer that gathers which nodes run.
type Tracer interface {
	// Trace gives the trace for every agent that is not watched. The tracer added last gets it.
	Trace() *tree.Trace
}

// TraceAll is the Tracer that does nothing else.
type TraceAll struct{ Into *tree.Trace }

// Observe implements Observer.
func (TraceAll) Observe(Phase) {}

// Trace implements Tracer.
func (t TraceAll) Trace() *tree.Trace { return t.Into }

// observers is who follows a world.
type observers struct {
	attaching sync.Mutex
	// attached is replaced, never changed, so that an observer may leave while it is being called.
	attached atomic.Pointer[observerSet]
	// thinkObserver and trace are what workers are given. They are nil unless an observer asks.
	thinkObserver utility.Observer
	trace         *tree.Trace
}

type observerSet struct {
	all    []Observer
	thinks []utility.Observer
	// tick plays a tick through every pacer.
	tick func(dt time.Duration)
}

// AddObserver adds an observer, unless it is there already. The observer must be comparable, as a pointer is.
// This is safe from any goroutine, except for a [utility.Observer] or a [Tracer].
func (w *World) AddObserver(o Observer) {
	w.attaching.Lock()
	defer w.attaching.Unlock()
	if all := w.Observers(); !slices.Contains(all, o) {
		w.setObservers(append(slices.Clip(all), o))
		w.equipWorkers(o)
	}
}

// RemoveObserver undoes AddObserver, and reports whether the observer was there.
func (w *World) RemoveObserver(o Observer) bool {
	w.attaching.Lock()
	defer w.attaching.Unlock()
	at := slices.Index(w.Observers(), o)
	if at < 0 {
		return false
	}
	w.setObservers(slices.Delete(slices.Clone(w.Observers()), at, at+1))
	w.equipWorkers(o)
	return true
}

// Observers gives the observers in the order added, which is the order that they are called in.
func (w *World) Observers() []Observer { return w.attached.Load().all }

func (w *World) setObservers(all []Observer) {
	set := &observerSet{all: all, tick: w.step}
	for _, o := range all {
		if pacer, ok := o.(Pacer); ok {
			inner := set.tick
			set.tick = func(dt time.Duration) { pacer.Pace(dt, inner) }
		}
		if thinks, ok := o.(utility.Observer); ok {
			set.thinks = append(set.thinks, thinks)
		}
	}
	w.attached.Store(set)
}

// equipWorkers follows the coming or going of an observer, if it is one that workers deal with.
func (w *World) equipWorkers(changed Observer) {
	switch changed.(type) {
	case utility.Observer, Tracer:
	default:
		return
	}
	w.thinkObserver = nil
	if set := w.attached.Load(); len(set.thinks) > 0 {
		w.thinkObserver = set
	}
	w.trace = nil
	for _, o := range w.Observers() {
		if tracer, ok := o.(Tracer); ok {
			w.trace = tracer.Trace()
		}
	}
	for _, worker := range w.actors {
		worker.t.Observer = w.thinkObserver
	}
}

func (w *World) notify(phase Phase) {
	for _, o := range w.Observers() {
		o.Observe(phase)
	}
}

// Thought implements utility.Observer.
func (s *observerSet) Thought(t *utility.Thinker, b *utility.Brain, plan *utility.Plan, again bool) {
	for _, o := range s.thinks {
		o.Thought(t, b, plan, again)
	}
}

// Ended implements utility.Observer.
func (s *observerSet) Ended(t *utility.Thinker, d *utility.Decision) {
	for _, o := range s.thinks {
		o.Ended(t, d)
	}
}

// reportThinks shows observers the thinks of a tick. Doing so afterwards keeps them in spawn order
// on any number of workers, and out of the time budget.
func (wk *worker) reportThinks(agents ...*Agent) {
	again := false
	for _, a := range agents {
		if wk.t.Observer == nil {
			return
		}
		if a.thought && !a.idle {
			wk.bind(a)
			wk.t.Observer.Thought(&wk.t, a.ai.Brain, &a.plan, again)
			wk.agent = nil
			again = true
		}
	}
}
