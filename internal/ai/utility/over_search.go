package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// maxCombinations bounds the values that one think of one decision tries, over all its names. Each name
// multiplies the work, so a short file could otherwise stall a game for good.
const maxCombinations = 1_000_000

// TooManyMessage tells of that limit.
const TooManyMessage = "its `over` has more than the limit of 1,000,000 combinations to try"

// search goes through the combinations of one decision, depth first, in the order in which ties are settled.
type search struct {
	bucket   *ratedBucket
	decision *Decision
	sheet    score.Worksheet
	levels   [MaxOver + 1]level
	// hashes holds that of each level's present value.
	hashes [MaxOver + 1]uint64
	// tried counts the values tried so far, and is the rank of the present combination.
	tried uint64

	// watcher is nil for a think, which keeps best and its values.
	watcher  searchWatcher
	best     candidate
	bestWith frame.With
}

// searchWatcher is given the combinations in place of their being rated.
type searchWatcher interface {
	// skipsVetoed reports whether a veto is to skip what lies under it.
	skipsVetoed() bool
	// reached is told of a whole combination, whose target is that of Thinker.trial.
	reached(running bool)
	// vetoed and ranOut are told where the first so many names are vetoed, or leave the next with no value.
	vetoed(depth int, running bool)
	ranOut(depth int)
}

// course is how the values chosen so far stand to the running candidate.
type course struct {
	// running is true if they are its values, and onlyRunning if no other candidate may have them.
	running, onlyRunning bool
}

// offerCombinations replaces best with a decision's best combination, if that beats it.
func (t *Thinker) offerCombinations(b *ratedBucket, d *Decision, best *candidate, onlyRunning bool) {
	if !t.searchAll(b, d, nil, onlyRunning) {
		t.Warn(d.Over.TooMany)
		return
	}
	if s := t.search; s.best.decision != nil && s.best.beats(best) {
		*best = s.best
		best.withAt = int32(len(t.withs))
		t.withs = append(t.withs, s.bestWith...)
	}
}

// Rehearse does a think's work on a decision with `over`, for a profile to time, and keeps nothing of it.
func (t *Thinker) Rehearse(d *Decision) {
	t.running.decision = nil
	t.writes = t.writes[:0]
	frozen := t.Freeze()
	t.searchAll(&ratedBucket{Bucket: d.Bucket, weight: 1, utility: 1, scale: 1}, d, nil, false)
	t.end(frozen)
}

// searchAll reports false if there were too many combinations. The best of some would be no answer.
func (t *Thinker) searchAll(b *ratedBucket, d *Decision, watcher searchWatcher, onlyRunning bool) bool {
	if t.search == nil {
		t.search = &search{}
	}
	s := t.search
	s.bucket = b
	s.decision = d
	s.watcher = watcher
	s.tried = 0
	s.best = candidate{}
	s.sheet.Begin(d.Over.Stages)
	running := d == t.running.decision
	for i, e := range d.Over.levels {
		l := &s.levels[i]
		l.begin()
		switch {
		case running && e == d.Over.Target:
			l.running = valueOf(&t.running.target)
		case running:
			e.kept.read(&t.Run, &l.running)
		}
	}
	t.trial.target = frame.Item{Ent: t.Self}
	t.descend(0, course{running, onlyRunning})
	s.watcher = nil
	return s.tried <= maxCombinations
}

// descend tries all that lies under the values of the first so many levels.
func (t *Thinker) descend(depth int, at course) {
	s := t.search
	over := s.decision.Over
	if !t.passes(depth, &at) {
		return
	}
	if depth == len(over.levels) {
		t.reach(at.running)
		return
	}
	e := over.levels[depth]
	options := t.options(depth)
	if len(options) == 0 && s.watcher != nil {
		s.watcher.ranOut(depth)
	}
	for i := 0; i < len(options) && s.tried <= maxCombinations; i++ {
		o := &options[i]
		next := course{at.running && e.same(&o.value, &s.levels[depth].running), at.onlyRunning || o.onlyRunning}
		if next.onlyRunning && !next.running {
			continue
		}
		s.tried++
		s.hashes[depth] = o.hash
		t.Regs[e.Register.Reg] = o.value
		if e == over.Target {
			t.trial.target = itemOf(&o.value)
		}
		t.descend(depth+1, next)
	}
}

// passes works out the considerations that waited for the latest name, and reports whether any candidate is left.
func (t *Thinker) passes(depth int, at *course) bool {
	s := t.search
	if s.watcher != nil && !s.watcher.skipsVetoed() {
		return true
	}
	var cells []uint64
	if at.running {
		cells = t.Cells
	}
	t.Scoring = &s.decision.subject
	afresh, latched := s.sheet.Work(&t.Frame, s.hashes[:depth], cells)
	at.onlyRunning = at.onlyRunning || !afresh
	if !latched && s.watcher != nil {
		s.watcher.vetoed(depth, at.running)
	}
	return latched
}

func (t *Thinker) reach(running bool) {
	s := t.search
	if s.watcher != nil {
		s.watcher.reached(running)
		return
	}
	t.trial.rank = s.tried
	t.try(s.bucket, s.decision, running, &s.best)
	if s.best.rank == s.tried {
		s.bestWith = s.decision.Over.appendAimed(s.bestWith[:0], &t.Frame, MaxOver)
	}
}

func valueOf(item *frame.Item) store.Value {
	return store.Value{Ent: item.Ent, Vec: item.At, Num: item.Score}
}

func itemOf(v *store.Value) frame.Item { return frame.Item{Ent: v.Ent, At: v.Vec, Score: v.Num} }
