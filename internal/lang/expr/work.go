package expr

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

// charge counts steps, and reports whether the agent is still within its limit.
func (f *Frame) charge(steps int64) bool {
	if m := &f.work; m.agent != f.Self || m.tick != f.Tick {
		*m = meter{agent: f.Self, tick: f.Tick}
	}
	f.work.steps += steps
	return f.work.steps <= maxWork
}

// afford charges for some steps on each of some members, and warns if that is too much.
func (f *Frame) afford(members, each int, site *Site) bool {
	if f.charge(int64(members) * int64(each)) {
		return true
	}
	f.Warn(site)
	return false
}

func overworkedAt(pos model.Pos) *Site {
	return &Site{
		pos,
		"this found nothing: the agent's sets and queries need more than the limit of 50,000,000 steps in one tick",
	}
}

// Metered makes a set that is empty once the agent has done too much, given the steps that each member costs.
func Metered(set *Expr, each int, pos model.Pos) *Expr {
	e := *set
	site := overworkedAt(pos)
	e.Items = func(f *Frame) []Item {
		if !f.afford(0, 0, site) {
			return nil
		}
		if items := set.Items(f); f.afford(len(items), each, site) {
			return items
		}
		return nil
	}
	return &e
}
