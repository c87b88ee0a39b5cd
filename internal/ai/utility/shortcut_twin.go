package utility

import "github.com/uai-runtime/uai/internal/world/frame"

// Twin is a brain compiled again to read the game's numbers from copies, as if they were uai's own. It only thinks.
type Twin struct {
	Brain *Brain
	Reads *frame.Reads
}

// thinkOnCopies is Think for a brain that has a twin.
func (t *Thinker) thinkOnCopies(b *Brain, plan *Plan) {
	if !t.BeginCopies(b.Twin.Reads) {
		t.Think(b, plan)
		return
	}
	t.Think(b.Twin.Brain, plan)
	if !t.EndCopies() {
		t.Think(b, plan)
		return
	}
	if d := plan.Decision; d != nil {
		plan.Decision = b.Buckets[d.Bucket.index].Decisions[d.index]
	}
}
