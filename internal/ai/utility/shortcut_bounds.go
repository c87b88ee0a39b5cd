package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/fields"
)

// A candidate is not rated if a bound on its utility is below the best so far. The bound is its weights
// times what the sieve and the screen leave of its score, so it holds only for what is listed here.
var boundedDecision = fields.Of[Decision]("Name", "Path", "ID", "Node", "Bucket", "Weight", "Considerations",
	"Targets.Register", "Targets.Set", "Targets.Query", "Targets.Follows", "Over", "TargetKey", "Claim",
	"Interruptible", "Inertia.Bonus", "Inertia.For", "Cooldown", "RetryAfter", "OnStart", "OnGoing")

func (b *Brain) prepareBounds() {
	var sets []*score.Set
	for _, bucket := range b.Buckets {
		bucket.firstLane = len(sets)
		supported := knownBrain.Covers(b) && knownBucket.Covers(bucket)
		for _, d := range bucket.Decisions {
			sets = append(sets, d.prepareBounds(supported && boundedDecision.Covers(d)))
			weight := d.maxWeight
			if d.maxModifier > 0 {
				// A modifier replaces the bucket's weight too, so it has no bound of this kind.
				weight = math.Inf(1)
			}
			bucket.weights = append(bucket.weights, weight)
		}
		if !b.AllBuckets {
			bucket.sieve = score.NewSieve(sets)
			sets = nil
		}
	}
	if b.AllBuckets {
		b.sieve = score.NewSieve(sets)
	}
}

// prepareBounds gives what the sieve is to know of the decision. An infinite maxWeight rules nothing out.
func (d *Decision) prepareBounds(supported bool) *score.Set {
	set := d.Considerations
	d.maxWeight = math.Inf(1)
	d.maxModifier = set.MaxModifier
	supported = supported && set.Bounded()
	if supported && d.Weight.IsConst() {
		d.maxWeight = max(d.Weight.Num(nil), 0)
	}
	if !supported || !d.screened {
		return &score.Set{}
	}
	d.prepareTargetBounds()
	return set
}

// lane gives its place in its sieve.
func (d *Decision) lane() int { return d.Bucket.firstLane + d.index }

// ceiling gives the utility that a decision would have with a perfect score and no inertia.
func (d *Decision) ceiling(b *ratedBucket) float64 { return d.ceilingWith(b, d.maxWeight) }

// ceilingWith is ceiling when its own weight is known to be at most so much.
func (d *Decision) ceilingWith(b *ratedBucket, weight float64) float64 {
	weight *= b.weight
	if d.maxModifier > weight {
		weight = d.maxModifier
	}
	return weight * b.scale
}

// sift bounds the scores of some buckets' decisions by the agent's own keys.
func (t *Thinker) sift(buckets []ratedBucket) {
	sieve := t.brain.sieve
	if sieve == nil {
		sieve = buckets[0].sieve
	}
	t.penalties = sieve.Sift(t.Row, t.penalties)
}

// offerPromising offers the decisions that are not running, but for those that cannot beat the best so far.
func (t *Thinker) offerPromising(buckets []ratedBucket, best *candidate) {
	running := t.running.decision
	penalties := t.penalties
	for i := range buckets {
		b := &buckets[i]
		own := penalties[b.firstLane:]
		for j := 0; j < len(b.weights) && b.utility > 0; j++ {
			j = own.Next(j, b.weights, b.weight*b.scale, best.utility)
			if j == len(b.weights) {
				break
			}
			d, bound := b.Decisions[j], own.Bound(j)
			if d != running && !(bound*d.ceiling(b) < best.utility) {
				t.offer(b, d, bound, best, false)
			}
		}
	}
}
