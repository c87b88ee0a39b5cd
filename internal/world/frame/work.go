package frame

import (
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxWork bounds the steps that one agent spends on sets and queries in one tick. Each one nested in
// another multiplies the work, so a short file could otherwise stall a game for good.
const maxWork = 50_000_000

// meter counts the steps of one agent on one tick.
type meter struct {
	agent store.Entity
	tick  int64
	steps int64
}

// Charge counts steps, and reports whether the agent is still within its limit.
func (f *Frame) Charge(steps int64) bool {
	if m := &f.work; m.agent != f.Self || m.tick != f.Tick {
		*m = meter{agent: f.Self, tick: f.Tick}
	}
	f.work.steps += steps
	return f.work.steps <= maxWork
}

// Afford charges for some steps on each of some members, and warns if that is too much.
func (f *Frame) Afford(members, each int, site *Site) bool {
	if f.Charge(int64(members) * int64(each)) {
		return true
	}
	f.Warn(site)
	return false
}

// OverworkedAt is the warning for a set or a query that the limit on work stopped.
func OverworkedAt(pos model.Pos) *Site {
	return &Site{
		pos,
		"this found nothing: the agent's sets and queries need more than the limit of 50,000,000 steps in one tick",
	}
}
