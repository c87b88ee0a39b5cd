package utility

import (
	"github.com/uai-runtime/uai/internal/base/fields"
	"github.com/uai-runtime/uai/internal/world/store"
)

// In most acts the running decision has won again. If it brings nothing to store, it is simply ticked.
var (
	goingOnBrain = fields.Of[Brain]("Name", "Node", "Buckets", "AllBuckets", "BucketSelector", "DecisionSelector",
		"SwitchCooldown", "Schedule", "Draw", "Around")
	goingOnBucket   = fields.Of[Bucket]("Name", "ID", "Node", "Weight", "Considerations", "Decisions")
	goingOnDecision = fields.Of[Decision]("Name", "Path", "ID", "Node", "Bucket", "Weight", "Considerations",
		"Targets.Register", "Targets.Set", "Interruptible", "Inertia", "Cooldown", "RetryAfter", "OnStart", "OnGoing")
)

func (d *Decision) prepareGoingOn(b *Brain) {
	d.storesNothing = goingOnBrain.Covers(b) && goingOnBucket.Covers(d.Bucket) && goingOnDecision.Covers(d)
}

// goesOnAsItIs reports whether the running decision has won again on the same live target, and brings
// nothing to store. It loads the target.
func (t *Thinker) goesOnAsItIs(d *Decision, target store.Entity) bool {
	if !d.storesNothing || t.NoShortcuts || !t.Alive(target) {
		return false
	}
	if d.cells.target == 0 {
		return true
	}
	t.Regs[d.Targets.Register.Reg].Ent = target
	return t.Cells[d.cells.target] == target.Bits()
}
