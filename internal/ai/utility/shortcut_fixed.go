package utility

import "github.com/uai-runtime/uai/internal/base/fields"

// What never changes is worked out once: a bucket's rating, a decision's inertia, and being due on every tick.
var (
	// knownBrain and knownBucket are what every shortcut of a think supports.
	knownBrain = fields.Of[Brain]("Name", "Node", "Buckets", "AllBuckets", "BucketSelector", "DecisionSelector",
		"SwitchCooldown", "Schedule", "Draw", "Around", "Detailed", "Writes")
	knownBucket   = fields.Of[Bucket]("Name", "ID", "Node", "Weight", "Considerations", "Decisions")
	fixedInertia  = fields.Of[Inertia]("Bonus")
	eagerSchedule = fields.Of[Schedule]("Stagger")
)

func (b *Brain) prepareEager() { b.eager = eagerSchedule.Covers(&b.Schedule) }

func (d *Decision) prepareBoost() {
	if bonus, fixed := d.Inertia.Bonus.Constant(); fixed && fixedInertia.Covers(&d.Inertia) {
		d.boost = max(1+bonus, 0)
	} else if d.Inertia == (Inertia{}) {
		d.boost = 1
	}
}

func (b *Brain) prepareFixedRatings() {
	// Inertia changes a bucket's utility, but with one bucket nothing is compared with that.
	allFixed := knownBrain.Covers(b) && (b.AllBuckets || len(b.Buckets) == 1 && b.BucketSelector.Highest())
	for _, bucket := range b.Buckets {
		bucket.fixed = -1
		weight, constant := bucket.Weight.Constant()
		if constant && len(bucket.Considerations.Ordered) == 0 && knownBucket.Covers(bucket) {
			bucket.fixed = max(weight, 0)
		}
		allFixed = allFixed && bucket.fixed >= 0
	}
	if !allFixed {
		return
	}
	for _, bucket := range b.Buckets {
		rated := ratedBucket{Bucket: bucket, weight: bucket.fixed, utility: bucket.fixed, scale: 1}
		b.fixedRatings = append(b.fixedRatings, rated)
	}
}

// usesFixedRatings reports whether the think in progress need not rate its buckets. Inertia that leaves
// nothing of a lone bucket's utility vetoes it.
func (t *Thinker) usesFixedRatings() bool {
	b := t.brain
	return b.fixedRatings != nil && !t.NoShortcuts && (b.AllBuckets || b.fixedRatings[0].utility*t.boost > 0)
}
