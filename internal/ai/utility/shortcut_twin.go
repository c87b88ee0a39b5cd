package utility

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
)

// Twin is a brain compiled again to read the game's numbers from copies, as if they were uai's own. It only thinks.
type Twin struct {
	Brain *Brain
	Reads *frame.Reads
	// originals is the other brain's decisions, as they are listed.
	originals []*Decision
}

// SetTwin gives a brain its twin.
func (b *Brain) SetTwin(twin *Brain, reads *frame.Reads) {
	originals := slices.SortedFunc(b.Decisions(), func(x, y *Decision) int { return x.listed - y.listed })
	b.Twin = &Twin{twin, reads, originals}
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
		plan.Decision = b.Twin.originals[d.listed]
	}
}
