package utility

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Rivals reaches the agents whose claims an acting one would steal.
type Rivals interface {
	// Appraise has an agent Defend its claims.
	Appraise(holder store.Entity)
	// Evict has an agent Yield.
	Evict(holder, thief store.Entity, claim string)
}

// Defend writes into the agent's claims what it takes to steal them. Rivals think at the same time as it does, and
// so cannot ask. latest is its latest plan, and a firm agent yields to nobody.
func (t *Thinker) Defend(b *Brain, latest *Plan, firm bool) {
	d := b.Running(t.Cells)
	if d == nil {
		return
	}
	for _, c := range d.Claim {
		if held := t.held(c, c.ID); held != nil && c.Contest.Steals {
			held.Yields = !firm && t.Interruptible(b)
			// A holder that has just chosen something else is worth what it was.
			if latest.Decision == d {
				held.Utility = latest.Utility
			}
		}
	}
}

// Yield aborts the running decision, one of whose claims a thief has taken.
func (t *Thinker) Yield(b *Brain, thief store.Entity, claim string) {
	d := b.Running(t.Cells)
	if d == nil {
		return
	}
	t.Visit(d.Node)
	if t.Trace.Detailed() {
		t.Because(d.Node, fmt.Sprintf("%s stole its claim %q", t.Label(thief), claim))
	}
	t.conclude(b, d, tree.Aborted)
}

// steal evicts t.victims, and reports whether the plan then has room. What has happened since the think may have
// made some of them firm, and then it looks for others.
func (t *Thinker) steal(plan *Plan) bool {
	for i := range t.things {
		t.Claims.EachAhead(&t.things[i], t.Self, func(c *claims.Claim) { t.Rivals.Appraise(c.Agent) })
	}
	if !t.planIsClaimable(plan, plan.Utility) {
		return false
	}
	// What is stolen goes at once: it does not linger, and no wind-down keeps it.
	for i := range t.victims {
		t.Claims.Release(t.victims[i].Holder, t.victims[i].Name, t.Now, 0)
	}
	for i := range t.victims {
		t.Rivals.Evict(t.victims[i].Agent, t.Self, t.victims[i].Name)
	}
	t.Engine.ApplyChanges()
	return t.planIsClaimable(plan, 0)
}
