package replay

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// seat is an agent's slot and a place's index.
type seat struct {
	slot  int32
	place int
}

// mind is what an agent would remember had it run the edited definitions all along. Latched results,
// the best at the last draw and failures come from the definitions, so the recorded ones would be the old ones'.
type mind struct {
	agent store.Entity
	// follows is true if its latest think, at clock, chose as recorded. progress is what that led to.
	follows  bool
	clock    recording.Clock
	progress utility.Progress
	failures []failure
}

// failure has its Span by the edited definitions, and by the recorded ones.
type failure struct {
	utility.Failure
	recorded int64
}

func (r *Replay) mindOf(at seat) *mind {
	if m := r.minds[at]; m == nil || m.agent != r.thinker.Self {
		r.minds[at] = &mind{agent: r.thinker.Self}
	}
	return r.minds[at]
}

func (r *Replay) edited() bool { return r.program.Meaning != r.defs.Meaning }

// loadMind gives the thinker the agent's state, and gives what is running.
func (r *Replay) loadMind(m *mind) utility.Progress {
	t := &r.thinker
	t.Cells = slices.Grow(t.Cells[:0], r.place.ai.Cells)[:r.place.ai.Cells]
	clear(t.Cells)
	r.loadAround()
	r.loadFailures(m)
	s := r.recordedProgress()
	// A second think at one moment means that the agent lost a claim, and never followed the first.
	own := &m.progress
	followed := m.follows && m.clock != r.reader.Clock
	if r.edited() && followed && own.Started == s.Started && own.Runs(s.Decision, &s.Target, s.With) {
		s.BestBucket = own.BestBucket
		s.BestDecision = own.BestDecision
		s.Latches = own.Latches
	}
	if !t.SetProgress(r.place.brain, &s) {
		r.lack("latch", s.Decision.Path)
	}
	r.loadCooldowns(s.Decision)
	return s
}

// loadAround fills the registers of the decisions and loops around an AI that is inside a tree.
func (r *Replay) loadAround() {
	around := r.place.brain.Around
	fits := len(around) == len(r.facts.Starting(recording.FactAround))
	for i, register := range around {
		d, _ := r.find(r.Reset().Byte(recording.FactAround).Count(i).Bytes)
		v := &r.thinker.Regs[register.Reg]
		*v = store.Nil()
		if !fits || d.Text() != string(register.Type.Kind) {
			fits = false
			continue
		}
		*v = d.Value()
		if d.Rest != "" {
			v.Num = d.Number()
		}
		r.check(&d)
	}
	if !fits {
		r.lack("ai", r.place.Path)
	}
}

// recordedProgress has nothing running if the edit took away the decision, or its kind of target, as a reload would.
func (r *Replay) recordedProgress() utility.Progress {
	d, running := r.fact(recording.FactRunning)
	if !running {
		return utility.Progress{}
	}
	s := utility.Progress{Decision: r.place.decisions[r.decisionPath(&d)]}
	isPoint := false
	s.Target, isPoint = d.Item()
	s.Target.Score = d.Number()
	s.Started = d.Int()
	s.With = d.With()
	r.check(&d)
	if s.Decision == nil || isPoint != s.Decision.Targets.ArePoints() || !s.Decision.Over.Fits(s.With) ||
		s.Decision.Targets.IsSelf() && s.Target.Ent != r.thinker.Self {
		return utility.Progress{}
	}
	if d, drawn := r.fact(recording.FactBest); drawn {
		s.BestBucket, s.BestDecision = d.ID(), d.ID()
		r.check(&d)
	}
	for _, fact := range r.facts.Starting(recording.FactLatch) {
		name := r.decode(fact.Question[1:])
		result := r.decode(fact.Answer)
		s.Latches = append(s.Latches, utility.Latch{Name: name.Text(), Result: result.Number()})
		r.check(&result)
	}
	return s
}

func (r *Replay) loadFailures(m *mind) {
	t := &r.thinker
	if t.Failures == nil {
		t.Failures = utility.NewFailures(&t.Store)
		t.Mind = &utility.Mind{}
	}
	t.Failures.Clear(t.Mind)
	// Only those that the edit makes last longer are carried.
	// The recording has the rest, unless a change of AI ended them.
	m.failures = slices.DeleteFunc(m.failures, func(f failure) bool { return !t.Passed(f.At, f.recorded) })
	known := make(map[failure]bool, len(m.failures))
	for _, carried := range m.failures {
		known[carried] = true
	}
	for _, fact := range r.facts.Starting(recording.FactFailure) {
		what := r.decode(fact.Question[1:])
		span := r.decode(fact.Answer)
		failure := failure{recorded: span.Int()}
		failure.Decision = what.ID()
		failure.Span = failure.recorded
		failure.Target, _ = what.Item()
		failure.At = what.Int()
		if what.Rest != "" {
			failure.With = what.ID()
		}
		r.check(&what)
		for d := range r.place.brain.Decisions() {
			if fixed, ok := d.RetryAfter.Fixed(); ok && d.ID == failure.Decision && r.edited() {
				failure.Span = fixed
			}
		}
		if !known[failure] {
			known[failure] = true
			m.failures = append(m.failures, failure)
		}
	}
	m.failures = slices.DeleteFunc(m.failures, func(f failure) bool {
		return t.Passed(f.At, f.Span) || f.Target.At.IsNil()
	})
	for _, failure := range m.failures {
		t.Failures.Add(t.Mind, failure.Failure)
	}
}

// loadCooldowns sets the timers that cooldowns read.
func (r *Replay) loadCooldowns(running *utility.Decision) {
	t := &r.thinker
	for d := range r.place.brain.Decisions() {
		timer := r.place.ai.History.Kept(t.Cells, d.ID)
		if timer == nil || d == running {
			continue
		}
		if at, ended, known := r.ended(d.ID); ended {
			*timer = tree.Stamp(at)
		} else if from, _ := r.historyFrom(); !known && !t.Passed(from, d.Cooldown.Nanos(&t.Frame)) {
			r.lack("history", d.Path)
		}
	}
}

// historyFrom gives when the recording began, if the agent had a past by then.
func (r *Replay) historyFrom() (from int64, partial bool) {
	d, partial := r.fact(recording.FactHistory)
	return d.Int(), partial
}

func (r *Replay) ended(id uint64) (at int64, ended, known bool) {
	d, found := r.find(r.Reset().Byte(recording.FactEnded).ID(id).Bytes)
	_, partial := r.historyFrom()
	ended = d.Rest != ""
	return d.Int(), ended, found || !partial
}

// owner finds a decision or a bucket among the agent's, and gives its path and its brain, or nil.
func (r *Replay) owner(id uint64) (path string, brain *utility.Brain) {
	for _, b := range r.place.ai.Brains {
		for _, bucket := range b.Buckets {
			if bucket.ID == id {
				return bucket.Name, b
			}
			if at := slices.IndexFunc(bucket.Decisions, func(d *utility.Decision) bool { return d.ID == id }); at >= 0 {
				return bucket.Decisions[at].Path, b
			}
		}
	}
	return "", nil
}

// Since implements frame.Minds.
func (r *Replay) Since(_ *frame.Frame, id uint64) float64 {
	at, ended, known := r.ended(id)
	if ended {
		return float64(r.world.Now-at) / 1e9
	}
	if path, brain := r.owner(id); !known && brain != nil {
		r.lack("history", path)
	}
	return math.Inf(1)
}

// RunningFor implements frame.Minds.
func (r *Replay) RunningFor(_ *frame.Frame, id uint64) float64 {
	if d, running := r.find(r.Reset().Byte(recording.FactStarted).ID(id).Bytes); running {
		return float64(r.world.Now-d.Int()) / 1e9
	}
	return 0
}

// Last implements frame.Minds.
func (r *Replay) Last(_ *frame.Frame, id uint64) bool {
	path, brain := r.owner(id)
	if brain == nil {
		return false
	}
	d, found := r.find(r.Reset().Byte(recording.FactLast).Text(brain.Name).Bytes)
	if _, partial := r.historyFrom(); !found && partial {
		r.lack("history", path)
	}
	decision, bucket := d.ID(), d.ID()
	return found && (id == decision || id == bucket)
}
