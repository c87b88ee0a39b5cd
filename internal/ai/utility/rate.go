package utility

import (
	"cmp"
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// span is a stretch of Thinker.writes.
type span struct{ from, to int32 }

type candidate struct {
	// decision is nil for none.
	decision *Decision
	target   frame.Item
	utility  float64
	running  bool
	// withAt is where in Thinker.withs its values start, if its decision has `over`.
	withAt int32
	rank   uint64
	writes span
}

// beats orders candidates: ties go to what is running, then to what is listed first, then to the
// target spawned first.
func (c *candidate) beats(other *candidate) bool {
	switch {
	case c.utility != other.utility || other.decision == nil:
		return c.utility > other.utility
	case c.running != other.running:
		return c.running
	case c.decision != other.decision:
		return c.decision.listed < other.decision.listed
	default:
		return c.rank < other.rank
	}
}

// keep saves what setters have added to the overlay since a mark.
func (t *Thinker) keep(mark int) span {
	from := int32(len(t.writes))
	if len(t.Overlay) > mark {
		t.writes = append(t.writes, t.Overlay[mark:]...)
	}
	return span{from, int32(len(t.writes))}
}

// rate gives a candidate's utility, and leaves what its setters wrote on the overlay. It may give 0
// for one whose score is below need. record may be nil.
func (t *Thinker) rate(b *ratedBucket, c *candidate, need float64, record *explain.Candidate) float64 {
	utility := t.rateUnclaimed(b, c, need, record)
	if c.decision.Claim != nil && utility > 0 && !t.claimable(c.decision, utility, record) {
		return 0
	}
	return utility
}

// rateUnclaimed is rate as if the candidate's claims were free.
func (t *Thinker) rateUnclaimed(b *ratedBucket, c *candidate, need float64, record *explain.Candidate) float64 {
	d := c.decision
	pass := score.Pass{Need: need}
	if record != nil {
		pass.Record = &record.Rating
	}
	if t.Mind.failures != 0 && t.failedLately(d, &c.target, pass.Record) {
		return 0
	}
	if c.running {
		pass.Cells = t.Cells
	}
	t.Scoring = &d.subject
	d.aim(&t.Frame, &c.target)
	var rated, modifier float64
	if d.Over == nil || record != nil {
		rated, modifier = d.Considerations.Rate(&t.Frame, &pass)
	} else {
		rated, modifier = t.search.sheet.Rate(&t.Frame, &pass)
	}
	if rated == 0 && record == nil {
		return 0
	}
	weight := d.maxWeight
	utility := 0.0
	if math.IsInf(weight, 1) {
		weight = d.Weight.Num(&t.Frame)
	}
	weight = score.Weigh(modifier, weight*b.weight)
	if rated > 0 {
		utility = rated * weight * b.scale
	}
	if c.running {
		utility = t.boosted(utility)
	}
	if record != nil {
		score.Conclude(pass.Record, rated, weight, utility)
		if b.scale != 1 {
			record.BucketScore = explain.Number(b.scale)
		}
		if c.running {
			t.recordInertia(pass.Record)
		}
	}
	return utility
}

// cooling reports whether a decision's cooldown vetoes it. One that is running is not cooling.
func (t *Thinker) cooling(d *Decision, record *explain.Rating) bool {
	if d.ended == 0 || d == t.running.decision || *t.Timer(d.ended) == 0 {
		return false
	}
	ended := tree.Unstamp(*t.Timer(d.ended))
	cooldown := d.Cooldown.Nanos(&t.Frame)
	if t.Passed(ended, cooldown) {
		return false
	}
	if record != nil {
		score.Veto(record, "cooldown", tree.Remaining("cooling down", t.Now-ended, cooldown))
	}
	return true
}

// offerInFull replaces best with the decision's best candidate, if that beats it. bound is the most that
// the agent's own keys leave of its score; targets that cannot win with that are skipped.
func (t *Thinker) offerInFull(b *ratedBucket, d *Decision, bound float64, best *candidate, onlyRunning bool) {
	if d.ended != 0 && t.cooling(d, nil) {
		return
	}
	overlay, items := len(t.Overlay), len(t.Items)
	if b.writes.to > b.writes.from {
		t.Overlay = append(t.Overlay, t.writes[b.writes.from:b.writes.to]...)
	}
	switch {
	case d.narrows && t.MayReorder():
		t.offerPromisingTargets(b, d, bound, best, onlyRunning)
	case d.Over != nil:
		t.offerCombinations(b, d, best, onlyRunning)
	case d.cells.target != 0:
		t.offerTargets(b, d, bound, best, onlyRunning)
	default:
		t.trial.target.Ent = t.Self
		t.trial.rank = 0
		t.try(b, d, d == t.running.decision, best)
	}
	t.Overlay = t.Overlay[:overlay]
	t.Items = t.Items[:items]
}

func (t *Thinker) offerTargets(b *ratedBucket, d *Decision, bound float64, best *candidate, onlyRunning bool) {
	targets := t.targets(d)
	runningAt := t.runningAmong(d, targets)
	if runningAt >= 0 {
		t.tryTarget(b, d, targets, runningAt, true, best)
	}
	bound *= d.ceiling(b)
	for i := 0; i < len(targets) && !onlyRunning; i++ {
		// A recording holds no answers for the targets that the screen rules out.
		if i != runningAt && (t.NoShortcuts || !(bound*d.screen.Bound(&t.Frame, &targets[i]) < best.utility)) {
			t.tryTarget(b, d, targets, i, false, best)
		}
	}
}

func (t *Thinker) tryTarget(b *ratedBucket, d *Decision, targets []frame.Item, i int, running bool, best *candidate) {
	t.trial.target = targets[i]
	t.trial.rank = t.rankAmong(targets, i)
	t.try(b, d, running, best)
}

// rankAmong orders entities as they were spawned, and points as they are listed.
func (t *Thinker) rankAmong(targets []frame.Item, i int) uint64 {
	return cmp.Or(t.Rank(&targets[i]), uint64(i))
}

// try rates the trial candidate, whose target and rank are set, and makes it best if it beats that.
func (t *Thinker) try(b *ratedBucket, d *Decision, running bool, best *candidate) {
	c := &t.trial
	mark := len(t.Overlay)
	need := 0.0
	c.decision = d
	c.running = running
	if !running && !t.NoShortcuts {
		need = best.utility / d.ceiling(b)
	}
	c.utility = t.rateUnclaimed(b, c, need, nil)
	if c.beats(best) && (d.Claim == nil || t.claimable(d, c.utility, nil)) {
		best.decision = d
		best.target = c.target
		best.utility = c.utility
		best.running = running
		best.rank = c.rank
		best.writes = t.keep(mark)
	}
	t.Overlay = t.Overlay[:mark]
}
