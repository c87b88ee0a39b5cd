package claims

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
)

// Promise keeps a place on a thing for an agent that is about to act, unless it has one there already.
// It is a claim that lingers for no time, which Grant then replaces.
func (t *Table) Promise(holder Holder, thing *Thing, now int64) {
	if t.seniorEntry(thing, holder.Agent, anyClaim) == 0 {
		t.Add(Claim{Thing: *thing, Holder: holder, Lingers: true, Ended: now})
	}
}

// DropPromises drops those that no agent has taken up.
func (t *Table) DropPromises() { t.Expire(atOnce, func(_, _ int64) bool { return true }) }

// Held gives a holder's claim of a name, or nil. It is good until the table next changes.
func (t *Table) Held(holder Holder, name string) *Claim {
	if at := t.held[heldKey{holder, name}]; at != 0 {
		return &t.entries[at].Claim
	}
	return nil
}

// Pass gives a holder's claim, with its seniority, to another holder of the same agent that has none.
func (t *Table) Pass(from Holder, name string, to uint64) {
	at := t.held[heldKey{from, name}]
	c := &t.entries[at].Claim
	delete(t.held, c.heldKey())
	c.Decision = to
	c.Defense = Defense{}
	t.held[c.heldKey()] = at
}

// Defense is what a rival must beat to steal a claim. The zero Defense cannot be beaten.
type Defense struct {
	// Yields is true if the claim has `steal`, and its holder can be interrupted.
	Yields bool
	// Utility is the holder's at its latest think.
	Utility float64
}

// Victims appends to a list the claims that must go for an agent to have room on a thing: the weakest of those
// that yield, and of equals the latest. It reports false if too few yield.
func (t *Table) Victims(list []Claim, thing *Thing, agent store.Entity, most float64) ([]Claim, bool) {
	start := len(list)
	ahead := 0
	t.EachAhead(thing, agent, func(c *Claim) {
		ahead++
		if c.Yields {
			list = append(list, *c)
		}
	})
	needed := max(float64(ahead)-math.Ceil(most)+1, 0)
	if !(needed <= float64(len(list)-start)) {
		return list[:start], false
	}
	slices.SortFunc(list[start:], func(a, b Claim) int {
		return cmp.Or(cmp.Compare(a.Utility, b.Utility), cmp.Compare(b.Order, a.Order))
	})
	return list[:start+int(needed)], true
}
