package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Inertia favors the running candidate, or with a negative bonus tires of it.
// Bonus is nil for none, and For is nil for always.
type Inertia struct{ Bonus, For *expr.Expr }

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

// boosted applies inertia to the utility of what is running. Nothing stays nothing, even times infinity.
func (t *Thinker) boosted(utility float64) float64 {
	if utility == 0 || t.boost == 0 {
		return 0
	}
	return utility * t.boost
}

// recordInertia adds the bonus to the finished record of what is running.
func (t *Thinker) recordInertia(record *explain.Rating) {
	record.Inertia = explain.Number(t.boost - 1)
	if t.boost == 0 {
		score.Veto(record, "inertia", "an inertia bonus of -1 or less leaves no utility")
	}
}

// heldOn is the note of a think that holdsOn decided.
const heldOn = "switch_cooldown keeps what is running"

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
		t.note = heldOn
	}
	return chosen.decision != nil
}
