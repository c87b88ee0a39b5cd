package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// span is a stretch of Thinker.writes.
type span struct{ from, to int32 }

type ratedBucket struct {
	*Bucket
	weight, utility float64
	// scale multiplies its candidates' utilities: its score under all_buckets, else 1.
	scale  float64
	writes span
}

type candidate struct {
	// decision is nil for none.
	decision *Decision
	target   frame.Item
	utility  float64
	running  bool
	rank     uint64
	writes   span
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

// rateBucket rates a bucket. record may be nil.
func (t *Thinker) rateBucket(b *Bucket, record *explain.Rating) ratedBucket {
	rated := ratedBucket{Bucket: b, weight: b.fixed, scale: 1}
	bucketScore := 1.0
	running := t.running.decision != nil && t.running.decision.Bucket == b
	if b.fixed < 0 {
		mark := len(t.Overlay)
		pass := score.Pass{Record: record}
		if running {
			pass.Cells = t.Cells
		}
		t.Scoring = &b.subject
		var modifier float64
		bucketScore, modifier = b.Considerations.Rate(&t.Frame, &pass)
		rated.weight = score.Weigh(modifier, b.Weight.Num(&t.Frame))
		rated.writes = t.keep(mark)
		t.Overlay = t.Overlay[:mark]
	}
	if bucketScore > 0 {
		rated.utility = bucketScore * rated.weight
	}
	if t.brain.AllBuckets {
		rated.scale = bucketScore
	} else if running {
		rated.utility *= t.boost
		t.recordInertia(record)
	}
	if record != nil {
		score.Conclude(record, bucketScore, rated.weight, rated.utility)
	}
	return rated
}

func (t *Thinker) recordInertia(record *explain.Rating) {
	if record != nil {
		record.Inertia = explain.Number(t.boost - 1)
	}
}

// rate gives a candidate's utility, and leaves what its setters wrote on the overlay. It may give 0
// for one whose score is below need. record may be nil.
func (t *Thinker) rate(b *ratedBucket, c *candidate, need float64, record *explain.Candidate) float64 {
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
	rated, modifier := d.Considerations.Rate(&t.Frame, &pass)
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
		utility *= t.boost
		t.recordInertia(pass.Record)
	}
	if record != nil {
		score.Conclude(pass.Record, rated, weight, utility)
	}
	if d.Claim != nil && utility > 0 && !t.claimable(d, record) {
		return 0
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

// targets gives a decision's targets, on Frame.Items or shared with other decisions.
func (t *Thinker) targets(d *Decision) []frame.Item {
	t.Scoring = &d.Bucket.subject
	switch {
	case d.Targets.Set != nil:
		return d.Targets.Set.Items(&t.Frame)
	case d.Targets.Query == nil:
		t.Items = append(t.Items, frame.Item{Ent: t.Self})
		return t.Items[len(t.Items)-1:]
	case d == t.running.decision:
		return d.Targets.Query.All(&t.Frame, &t.running.target)
	default:
		return d.Targets.Query.All(&t.Frame, nil)
	}
}

// runningAmong gives the index of the running candidate among a decision's targets, or -1.
func (t *Thinker) runningAmong(d *Decision, items []frame.Item) int {
	if d == t.running.decision {
		for i := range items {
			if d.cells.target == 0 || d.Targets.same(&items[i], &t.running.target) {
				return i
			}
		}
	}
	return -1
}

// ceiling gives the utility that a decision would have with a perfect score and no inertia.
func (d *Decision) ceiling(b *ratedBucket) float64 {
	weight := d.maxWeight * b.weight
	if d.maxModifier > weight {
		weight = d.maxModifier
	}
	return weight * b.scale
}

// offer replaces best with the decision's best candidate, if that beats it. bound is the most that
// the agent's own keys leave of its score; targets that cannot win with that are skipped.
func (t *Thinker) offer(b *ratedBucket, d *Decision, bound float64, best *candidate, onlyRunning bool) {
	if d.bare && d.ended == 0 && t.Mind.failures == 0 && !t.NoShortcuts {
		running := d == t.running.decision
		utility := d.Considerations.RateRow(&t.Frame) * (d.maxWeight * b.weight) * b.scale
		if running {
			utility *= t.boost
		}
		if utility > best.utility {
			best.decision = d
			best.utility = utility
			best.running = running
			best.target.Ent = t.Self
			best.rank = 0
			best.writes = span{}
			return
		}
		// Only a tie needs the rules below.
		if utility != best.utility || utility == 0 {
			return
		}
	}
	if d.ended != 0 && t.cooling(d, nil) {
		return
	}
	overlay := len(t.Overlay)
	if b.writes.to > b.writes.from {
		t.Overlay = append(t.Overlay, t.writes[b.writes.from:b.writes.to]...)
	}
	if d.cells.target != 0 {
		t.offerTargets(b, d, bound, best, onlyRunning)
	} else {
		t.trial.target.Ent = t.Self
		t.trial.rank = 0
		t.try(b, d, d == t.running.decision, best)
	}
	t.Overlay = t.Overlay[:overlay]
}

func (t *Thinker) offerTargets(b *ratedBucket, d *Decision, bound float64, best *candidate, onlyRunning bool) {
	mark := len(t.Items)
	targets := t.targets(d)
	try := func(i int, running bool) {
		t.trial.target, t.trial.rank = targets[i], t.Rank(&targets[i])
		if t.trial.rank == 0 {
			t.trial.rank = uint64(i)
		}
		t.try(b, d, running, best)
	}
	runningAt := t.runningAmong(d, targets)
	if runningAt >= 0 {
		try(runningAt, true)
	}
	bound *= d.ceiling(b)
	for i := 0; i < len(targets) && !onlyRunning && (t.NoShortcuts || !(bound < best.utility)); i++ {
		if i != runningAt && (t.NoShortcuts || !(bound*d.screen.Bound(&t.Frame, &targets[i]) < best.utility)) {
			try(i, false)
		}
	}
	t.Items = t.Items[:mark]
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
	c.utility = t.rate(b, c, need, nil)
	if c.beats(best) {
		best.decision = d
		best.target = c.target
		best.utility = c.utility
		best.running = running
		best.rank = c.rank
		best.writes = t.keep(mark)
	}
	t.Overlay = t.Overlay[:mark]
}
