package utility

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Think chooses, and writes nothing but the plan. The plan must Fit the brain.
func (t *Thinker) Think(b *Brain, plan *Plan) {
	frozen := t.begin(b)
	t.buckets = b.rated
	if t.buckets == nil || t.NoShortcuts {
		t.ratings = t.ratings[:0]
		for _, bucket := range b.Buckets {
			t.ratings = append(t.ratings, t.rateBucket(bucket, nil))
		}
		t.buckets = t.ratings
	}
	var chosen candidate
	switch {
	case t.running.decision != nil && b.SwitchCooldown != (tree.Span{}) && t.holdsOn(&chosen):
	case b.AllBuckets:
		t.chooseDecision(t.buckets, &chosen)
	default:
		t.chooseBucket(&chosen)
	}
	plan.Decision = chosen.decision
	plan.Utility = chosen.utility
	plan.Entity = chosen.target.Ent
	if detail := plan.Detail; detail != nil {
		detail.At = chosen.target.At
		detail.score = chosen.target.Score
		detail.writes = detail.writes[:0]
		detail.bestBucket, detail.bestDecision = t.bestBucket, t.bestDecision
		if chosen.decision != nil {
			shared := t.buckets[chosen.decision.Bucket.index].writes
			detail.writes = append(detail.writes, t.writes[shared.from:shared.to]...)
			detail.writes = append(detail.writes, t.writes[chosen.writes.from:chosen.writes.to]...)
		}
	}
	t.end(frozen)
}

func (t *Thinker) begin(b *Brain) (frozen bool) {
	t.brain = b
	t.boost = 1
	t.note = ""
	t.writes = t.writes[:0]
	if b.bestBucket != 0 {
		t.bestBucket, t.bestDecision = t.Cells[b.bestBucket], t.Cells[b.bestDecision]
	}
	d := b.Running(t.Cells)
	t.running.decision = d
	if d != nil {
		if d.cells.target != 0 {
			t.running.target = d.Target(&t.Run)
			d.aim(&t.Frame, &t.running.target)
		}
		t.boost = d.boost
		if t.boost == 0 {
			t.boost = t.inertia(d)
		}
	}
	return t.Freeze()
}

func (t *Thinker) end(frozen bool) {
	t.Scoring = nil
	t.Thaw(frozen)
}

func (t *Thinker) inertia(d *Decision) float64 {
	if d.Inertia.Bonus == nil ||
		d.Inertia.For != nil && t.Passed(d.startedAt(&t.Run), frame.Nanos(d.Inertia.For.Num(&t.Frame))) {
		return 1
	}
	if bonus := d.Inertia.Bonus.Num(&t.Frame); !math.IsNaN(bonus) {
		return max(1+bonus, 0)
	}
	return 1
}

// holdsOn keeps the running candidate during the switch cooldown, unless it is vetoed.
func (t *Thinker) holdsOn(chosen *candidate) bool {
	d := t.running.decision
	if t.Passed(d.startedAt(&t.Run), t.brain.SwitchCooldown.Nanos(&t.Frame)) {
		return false
	}
	if bucket := &t.buckets[d.Bucket.index]; bucket.utility > 0 {
		t.offer(bucket, d, 1, chosen, true)
	}
	if chosen.decision != nil {
		t.note = "switch_cooldown keeps what is running"
	}
	return chosen.decision != nil
}

// chooseBucket picks buckets until one has a candidate.
func (t *Thinker) chooseBucket(chosen *candidate) {
	if len(t.buckets) == 1 && t.brain.BucketSelector.Highest() {
		t.chooseDecision(t.buckets, chosen)
		return
	}
	options := t.bucketOptions[:0]
	for i := range t.buckets {
		if b := &t.buckets[i]; b.utility > 0 {
			running := t.running.decision != nil && t.running.decision.Bucket == b.Bucket
			options = append(options,
				score.Option{Name: b.Name, ID: b.ID, Utility: b.utility, Running: running, Index: i})
		}
	}
	t.bucketOptions = options
	if len(options) == 0 {
		return
	}
	score.Rank(options)
	settled := t.brain.BucketSelector.Random && keepsItsDraw(&t.bestBucket, options, t.boost)
	for chosen.decision == nil {
		picked := t.pick(&t.brain.BucketSelector, options, settled, uint64(len(options)))
		if picked < 0 {
			return
		}
		t.chooseDecision(t.buckets[options[picked].Index:][:1], chosen)
		options = slices.Delete(options, picked, picked+1)
	}
}

func (t *Thinker) pick(selector *score.Selector, ranked []score.Option, settled bool, salt uint64) int {
	var draw uint64
	if !selector.Highest() {
		draw = mix.In(t.brain.Draw(&t.Frame), salt)
	}
	picked := selector.Pick(&t.Frame, ranked, settled, draw)
	if picked > 0 {
		t.note = "the selector did not pick the highest"
	}
	return picked
}

// chooseDecision picks among the candidates of some buckets.
func (t *Thinker) chooseDecision(buckets []ratedBucket, chosen *candidate) {
	if len(buckets) == 0 {
		return
	}
	sieve := t.brain.sieve
	if sieve == nil {
		sieve = buckets[0].sieve
	}
	t.penalties = sieve.Sift(t.Row, t.penalties)
	if !t.brain.DecisionSelector.Highest() {
		t.drawDecision(buckets, chosen)
		return
	}
	// The running decision usually wins again, and the higher the bar the more is skipped.
	running := t.running.decision
	penalties := t.penalties
	plain := t.NoShortcuts
	if running != nil && (len(buckets) > 1 || buckets[0].Bucket == running.Bucket) {
		if b := &t.buckets[running.Bucket.index]; b.utility > 0 {
			t.offer(b, running, penalties.Bound(running.lane()), chosen, false)
		}
	}
	for i := range buckets {
		b := &buckets[i]
		for j := 0; j < len(b.weights) && b.utility > 0; j++ {
			if !plain {
				j += penalties.Skip(b.firstLane+j, b.weights[j:], chosen.utility/(b.weight*b.scale))
				if j == len(b.weights) {
					break
				}
			}
			if d, bound := b.Decisions[j], penalties.Bound(b.firstLane+j); d != running &&
				(plain || !(bound*d.ceiling(b) < chosen.utility)) {
				t.offer(b, d, bound, chosen, false)
			}
		}
	}
}

// drawDecision gives each decision, with its best target, to a selector that wants them all.
func (t *Thinker) drawDecision(buckets []ratedBucket, chosen *candidate) {
	t.candidates = t.candidates[:0]
	t.decisionOptions = t.decisionOptions[:0]
	for i := range buckets {
		for _, d := range buckets[i].Decisions {
			var best candidate
			if buckets[i].utility > 0 {
				t.offer(&buckets[i], d, t.penalties.Bound(d.lane()), &best, false)
			}
			if best.decision != nil {
				t.decisionOptions = append(t.decisionOptions, score.Option{
					Name: d.Path, ID: d.ID, Utility: best.utility, Running: d == t.running.decision,
					Index: len(t.candidates),
				})
				t.candidates = append(t.candidates, best)
			}
		}
	}
	if len(t.candidates) == 0 {
		return
	}
	score.Rank(t.decisionOptions)
	boost := 1.0
	if slices.ContainsFunc(t.candidates, func(c candidate) bool { return c.running }) {
		boost = t.boost
	}
	settled := keepsItsDraw(&t.bestDecision, t.decisionOptions, boost)
	if picked := t.pick(&t.brain.DecisionSelector, t.decisionOptions, settled, 0); picked >= 0 {
		*chosen = t.candidates[t.decisionOptions[picked].Index]
	}
}

// keepsItsDraw reports whether the best option is still the remembered one, and if not remembers the new one.
func keepsItsDraw(remembered *uint64, ranked []score.Option, boost float64) bool {
	favorite := score.Favorite(ranked, boost)
	if *remembered == favorite || *remembered == ranked[0].ID && ranked[0].Running {
		return true
	}
	*remembered = favorite
	return false
}
