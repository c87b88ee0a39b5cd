package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/fields"
)

// A bare decision's utility is a constant times a quick score, so rating it needs no target, overlay or claim.
var bareDecision = fields.Of[Decision]("Name", "Path", "ID", "Node", "Bucket", "Weight", "Considerations",
	"Targets.Register", "TargetKey", "Interruptible", "Inertia.Bonus", "Inertia.For", "Cooldown", "RetryAfter",
	"OnStart", "OnGoing")

func (d *Decision) prepareBare() {
	d.bare = bareDecision.Covers(d) && !math.IsInf(d.maxWeight, 1) && d.Considerations.IsQuick() &&
		len(d.Bucket.Considerations.Keys) == 0
}

// offer does what offerInFull does.
func (t *Thinker) offer(b *ratedBucket, d *Decision, bound float64, best *candidate, onlyRunning bool) {
	if meter := t.brain.Meter; meter != nil {
		meter.Enter(d.Node, true)
		defer meter.Leave()
	}
	// With no timer and no failure, neither `cooldown` nor `retry_after` can veto.
	if d.bare && d.ended == 0 && t.Mind.failures == 0 && !t.NoShortcuts {
		running := d == t.running.decision
		t.Scoring = &d.subject
		utility := d.Considerations.RateQuickly(&t.Frame) * (d.maxWeight * b.weight) * b.scale
		if running {
			utility = t.boosted(utility)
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
		// Only a tie needs the full rules.
		if utility != best.utility || utility == 0 {
			return
		}
	}
	t.offerInFull(b, d, bound, best, onlyRunning)
}
