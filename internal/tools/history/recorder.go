package history

import (
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

const (
	// Limit is the most bytes that a world's history holds.
	Limit = 256 << 20
	// Span is how much game time is kept. A world with long ticks keeps leastMoments, and one in which
	// little time passes mostMoments.
	Span                      = int64(time.Minute)
	leastMoments, mostMoments = 600, 20_000

	// worthRepeating is the most units of a think that is put again for a fresh tape, once its agent has thought since.
	worthRepeating = 1000

	// programBytes is about what a compiled program takes for each byte of its files.
	programBytes = 100
)

// Recorder keeps a running world's past. The world's goroutine owns it.
type Recorder struct {
	*Tape
	world   *engine.World
	program *compile.Program
	// last is the latest moment.
	last Moment
	// minds goes by slot.
	minds []mind
	turns
	// faulty holds the bound keys whose getters have failed since the tape was last fresh.
	faulty map[frame.Cell]bool
	row    keyRow
	// before and seen are of the coming moment.
	before *Start
	seen   bool
	// savedAt is the time of the last checkpoint.
	savedAt int64
}

// mind is what has been kept of one agent.
type mind struct {
	agent *engine.Agent
	// trace is the one that was last put, and settled its count then.
	trace   *tree.Trace
	settled int
	// choices holds the latest of each of its AIs, by the index of the visit.
	choices []*explain.Choice
	appetite
	// ran outlasts the agent, since an entity may be given another.
	ran role
}

// role is an entity, by its serial, with the AI that it runs.
type role struct {
	serial uint64
	ai     string
	thinks bool
}

// NewRecorder starts to trace every agent, until Close. limit is in bytes.
func NewRecorder(w *engine.World, limit int) *Recorder {
	r := &Recorder{Tape: NewTape(limit), world: w, faulty: map[frame.Cell]bool{}}
	r.Prepare()
	w.AddObserver(r)
	return r
}

// Close ends the tracing.
func (r *Recorder) Close() {
	r.world.RemoveObserver(r)
	for _, a := range r.world.Agents() {
		a.Unfollow()
	}
}

func (r *Recorder) mindOf(a *engine.Agent) *mind {
	slot := int(a.Entity().Slot)
	for len(r.minds) <= slot {
		r.minds = append(r.minds, mind{})
	}
	m := &r.minds[slot]
	if m.agent != a {
		*m = mind{agent: a, appetite: appetite{thinks: 1, switches: 1}, ran: m.ran}
	}
	return m
}

// Observe implements engine.Observer.
func (r *Recorder) Observe(phase engine.Phase) {
	switch phase {
	case engine.TickStarted:
		r.Prepare()
	case engine.ThinksDone:
		stats := r.world.Stats()
		r.timeThinks(stats.Time)
		if stats.Thinks > 0 {
			r.putSeen()
		}
	default:
	}
}

// Thought implements utility.Observer.
func (r *Recorder) Thought(t *utility.Thinker, _ *utility.Brain, _ *utility.Plan, _ bool) {
	if t.Turn {
		r.putSeen()
	}
}

// Ended implements utility.Observer.
func (*Recorder) Ended(*utility.Thinker, *utility.Decision) {}

// putSeen notes the keys as a moment's first thinks saw them.
func (r *Recorder) putSeen() {
	if !r.seen {
		r.seen = true
		r.putKeys()
	}
}

// Record makes a moment of the world as it is.
func (r *Recorder) Record(serial int64, bodies []Body) {
	w := r.world
	if w.Tick < r.last.Tick {
		// It has loaded a snapshot.
		r.Undo(w.Tick - 1)
	}
	if r.Fresh() {
		clear(r.faulty)
	}
	if r.program != w.Program {
		r.program = w.Program
		for _, file := range w.Program.Project.Files {
			r.Charge(programBytes * len(file.Text))
		}
	}
	for i := range bodies {
		Bodies.Put(r.Tape, bodies[i].Serial, &bodies[i])
	}
	r.putKeys()
	for _, a := range w.Agents() {
		r.putMind(a)
	}
	r.elapsed = w.Now - r.last.Now
	r.last = Moment{Serial: serial, Tick: w.Tick, Now: w.Now, Program: w.Program, Before: r.before}
	r.before, r.seen = nil, false
	r.End(r.last)
}

// Last gives the latest moment that was recorded. Its serial is 0 if there is none, or the world was rewound since.
func (r *Recorder) Last() Moment { return r.last }

// Rewound forgets what a return to a checkpoint has undone.
func (r *Recorder) Rewound() {
	r.Undo(r.world.Tick)
	r.last = Moment{Tick: r.world.Tick, Now: r.world.Now}
}

// Forget drops the moments that are too old, but none from the serial pinned on.
func (r *Recorder) Forget(pinned int64) {
	r.Trim(func(m *Moment, later int) bool {
		return later < mostMoments && (m.Serial >= pinned || r.last.Now-m.Now < Span || later < leastMoments)
	})
}

func (r *Recorder) putKeys() {
	w := r.world
	f := w.Outside()
	put := func(owner uint64, keys []*frame.Key, e store.Entity, stored *cells) {
		r.row.Stored = stored
		r.row.fill(f, keys, e, r.Read)
		keyRows.Put(r.Tape, owner, &r.row)
	}
	put(0, w.Keys.Section(true).List, store.Entity{}, nil)
	keys := slices.DeleteFunc(slices.Clone(w.Keys.Section(false).List), inCells)
	var stored cells
	for slot, gen := range w.Gens {
		if gen%2 == 1 {
			stored.point(f, slot)
			put(w.Serials[slot], keys, w.At(int32(slot)), &stored)
		}
	}
}

// Read gives a key, or nil if the game's getter for it fails. A history asks about entities that no agent does, so
// such a failure must not reach the game as a warning or a panic.
func (r *Recorder) Read(k *frame.Key, e store.Entity) store.Value {
	f := r.world.Outside()
	if k.Get == nil {
		return f.Read(k, e)
	}
	cell := frame.Cell{Key: k, Entity: e}
	if r.faulty[cell] {
		return store.Nil()
	}
	faults, warnings := f.Faults, len(f.Warnings)
	letPanic := f.LetPanic
	f.LetPanic = false
	v := f.Read(k, e)
	f.LetPanic = letPanic
	f.Warnings = f.Warnings[:warnings]
	if f.Faults != faults {
		r.faulty[cell] = true
	}
	return v
}

func (r *Recorder) putMind(a *engine.Agent) {
	w := r.world
	m := r.mindOf(a)
	owner := w.Serials[a.Entity().Slot]
	// It may have been spawned since Prepare.
	a.Follow(m.detail)
	s := w.Standing(a)
	runs := role{owner, s.AI.Name, s.AI.Brain != nil}
	if m.ran.serial == owner && m.ran != runs {
		// What it weighed under another AI must not pass for its latest.
		Thinks.Put(r.Tape, owner, &explain.Think{})
		queries.Put(r.Tape, owner, new([]explain.Query))
	}
	m.ran = runs
	thoughtAt := a.ThoughtAt()
	// A reload or a rewind begins another trace, and another inspector may have settled this one.
	whole := r.Fresh() || s.Trace != m.trace || s.Trace.Settled != m.settled
	bytes := r.putStanding(a, &s, thoughtAt, whole)
	if s.Own != nil && (s.Own.Think.ThoughtAt == w.Tick || r.Fresh()) {
		think := s.Own.Think
		if thoughtAt > think.ThoughtAt && m.units > worthRepeating {
			think = new(*think)
			think.Buckets = []explain.Bucket{}
		}
		bytes += Thinks.Put(r.Tape, owner, think)
	}
	units, switched := 0, false
	for _, v := range s.Trace.Changed {
		if v.Weighed && v.Think != nil && v.Think.ThoughtAt == w.Tick {
			units += costOfThink(v.Think)
			switched = m.noteChoice(v) || switched
		}
	}
	since := w.Tick
	if r.Fresh() {
		since = 0
	}
	if ran := a.Queries(since); ran != nil {
		units += costOfQueries(ran, w.Tick)
		bytes += queries.Put(r.Tape, owner, new(ran))
	}
	if units > 0 {
		units += bytes / bytesPerUnit
	}
	r.learn(&m.appetite, thoughtAt == w.Tick, switched, units)
	s.Trace.Settle()
	m.trace, m.settled = s.Trace, s.Trace.Settled
}

// noteChoice reports whether a visit's think has chosen anew.
func (m *mind) noteChoice(v *tree.Visit) (switched bool) {
	for len(m.choices) <= int(v.Index) {
		m.choices = append(m.choices, nil)
	}
	choice, was := v.Think.Chosen, m.choices[v.Index]
	m.choices[v.Index] = choice
	if choice == nil || was == nil {
		return choice != was
	}
	a, b := choice.Target.Point, was.Target.Point
	return choice.Decision != was.Decision || choice.With != was.With || choice.Target.Name != was.Target.Name ||
		a != nil && b != nil && *a != *b
}
