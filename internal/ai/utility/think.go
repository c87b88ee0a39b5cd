package utility

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
)

// Consider thinks if the agent is due and may be interrupted, and reports whether it did.
func (t *Thinker) Consider(b *Brain, plan *Plan) bool {
	if !t.Due(b) || !t.Interruptible(b) {
		return false
	}
	t.think(b, plan)
	return true
}

// think is Think, recorded in the trace if there is one.
func (t *Thinker) think(b *Brain, plan *Plan) {
	switch {
	case b.Meter != nil:
		b.Meter.Enter(b.Node, true)
		t.Think(b, plan)
		b.Meter.Leave()
	case t.Trace.Detailed() && t.Trace.Sparing != nil:
		t.thinkSparingly(b, plan)
	case t.Trace.Detailed():
		t.Trace.Thought(b.Node, new(t.Explain(b, plan)))
	case b.Twin != nil && t.Trace == nil:
		t.thinkOnCopies(b, plan)
	default:
		t.Think(b, plan)
	}
}

// Think chooses, and writes nothing but the plan. The plan must Fit the brain.
func (t *Thinker) Think(b *Brain, plan *Plan) {
	frozen := t.begin(b)
	if t.usesFixedRatings() {
		t.buckets = b.fixedRatings
	} else {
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
		detail.With = detail.With[:0]
		detail.bestBucket, detail.bestDecision = t.bestBucket, t.bestDecision
		if chosen.decision != nil {
			if over := chosen.decision.Over; over != nil {
				detail.With = append(detail.With, t.withs[chosen.withAt:][:len(over.Entries)]...)
			}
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
	t.withs = t.withs[:0]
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
		if d.Over != nil {
			d.Over.load(&t.Run)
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
	if t.brain.BucketSelector.Highest() {
		t.chooseHighestBucket(options, chosen)
		return
	}
	score.Rank(options)
	sameBest := t.brain.BucketSelector.Random && keepsItsDraw(&t.bestBucket, options, t.boost)
	for chosen.decision == nil {
		picked := t.pick(&t.brain.BucketSelector, options, sameBest, uint64(len(options)))
		if picked < 0 {
			return
		}
		t.chooseDecision(t.buckets[options[picked].Index:][:1], chosen)
		// What is picked is near the front, so this moves fewer than deleting it would.
		copy(options[1:], options[:picked])
		options = options[1:]
	}
}

// chooseHighestBucket sorts the buckets only if the best has no candidate.
func (t *Thinker) chooseHighestBucket(options []score.Option, chosen *candidate) {
	t.chooseDecision(t.buckets[slices.MinFunc(options, score.ByRank).Index:][:1], chosen)
	if chosen.decision != nil {
		return
	}
	score.Rank(options)
	for i := 1; i < len(options) && chosen.decision == nil; i++ {
		t.chooseDecision(t.buckets[options[i].Index:][:1], chosen)
	}
}

// chooseDecision picks among the candidates of some buckets.
func (t *Thinker) chooseDecision(buckets []ratedBucket, chosen *candidate) {
	if len(buckets) == 0 {
		return
	}
	t.sift(buckets)
	if !t.brain.DecisionSelector.Highest() {
		t.drawDecision(buckets, chosen)
		return
	}
	// The running decision usually wins again, and the higher the bar the more is skipped.
	running := t.running.decision
	if running != nil && (len(buckets) > 1 || buckets[0].Bucket == running.Bucket) {
		if b := &t.buckets[running.Bucket.index]; b.utility > 0 {
			t.offer(b, running, t.penalties.Bound(running.lane()), chosen, false)
		}
	}
	if !t.NoShortcuts {
		t.offerPromising(buckets, chosen)
		return
	}
	for i := range buckets {
		for _, d := range buckets[i].Decisions {
			if d != running && buckets[i].utility > 0 {
				t.offerInFull(&buckets[i], d, 1, chosen, false)
			}
		}
	}
}
