package utility

import (
	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Claim limits how many agents may take one thing at a time.
type Claim struct {
	Name string
	// ID tells it from its agent's other claims of that name. A decision's first of each name has the decision's.
	ID              uint64
	On, Max, Radius *expr.Expr
	Linger          tree.Span
	// Contest is the same for all claims of a name.
	Contest *Contest

	// heldAt is the timer of when the agent last held one of this name, or 0 if nothing asks.
	heldAt int32
	// keepers are the wind-downs under its owner.
	keepers []keeper
}

func (t *Thinker) holder(id uint64) claims.Holder { return claims.Holder{Agent: t.Self, Decision: id} }

// held gives the agent's entry in the table for a claim under an id, or nil.
func (t *Thinker) held(c *Claim, id uint64) *claims.Claim { return t.Claims.Held(t.holder(id), c.Name) }

// thing gives what a claim would be on for the target in its register, or false if that is nil.
func (t *Thinker) thing(c *Claim) (claims.Thing, bool) {
	on := c.On.Value(&t.Frame)
	class := c.On.Type.Class()
	radius := score.Weigh(0, c.Radius.Num(&t.Frame))
	return claims.ThingOf(c.Name, class, on, radius), !t.IsNil(class, &on)
}

// claimable reports whether a candidate of some utility can have all its decision's claims. If so, it leaves
// their things in t.things, and the claims that it must steal for them in t.victims. record may be nil.
func (t *Thinker) claimable(d *Decision, utility float64, record *explain.Candidate) bool {
	t.things = t.things[:0]
	t.victims = t.victims[:0]
	for _, c := range d.Claim {
		thing, ok := t.thing(c)
		if ok {
			t.victims, ok = c.roomIn(t.Claims, t.victims, &thing, t.Self, c.Max.Num(&t.Frame), utility)
		}
		if !ok {
			if record != nil {
				t.recordClaimVeto(c, utility, record)
			}
			return false
		}
		t.things = append(t.things, thing)
	}
	if record != nil {
		record.StealsFrom = t.labelsOf(t.victims)
	}
	return true
}

// roomIn reports whether an agent of some utility has room on a thing, or can make it by stealing the claims that
// it appends to victims.
func (c *Claim) roomIn(
	table *claims.Table, victims []claims.Claim, thing *claims.Thing, agent store.Entity, most, utility float64,
) ([]claims.Claim, bool) {
	if room := table.HasRoom(thing, agent, most); room || !c.Contest.Steals {
		return victims, room
	}
	victims, enough := table.Victims(victims, thing, agent, most)
	return victims, enough && utility > c.Contest.price(&victims[len(victims)-1])
}

// seeAs shows expressions what a plan's think saw, until the overlay is cut back to the mark.
func (t *Thinker) seeAs(plan *Plan) (mark int) {
	target := plan.Target()
	mark = len(t.Overlay)
	t.Overlay = append(t.Overlay, plan.writes()...)
	plan.Decision.aim(&t.Frame, &target)
	plan.Decision.Over.aim(&t.Frame, plan.With())
	return mark
}

func (t *Thinker) planIsClaimable(plan *Plan, utility float64) bool {
	mark := t.seeAs(plan)
	ok := t.claimable(plan.Decision, utility, nil)
	t.Overlay = t.Overlay[:mark]
	return ok
}

// stillClaimable checks a plan's claims again, now that earlier agents have been granted theirs, and steals what it
// must. If they stand, what the agent already holds of those things is kept for it while its old decision ends.
func (t *Thinker) stillClaimable(plan *Plan) bool {
	ok := t.planIsClaimable(plan, plan.Utility)
	if ok && len(t.victims) > 0 {
		ok = t.steal(plan)
	}
	if ok {
		t.Claims.Reserve(t.Self, t.things...)
	} else {
		t.Claims.Unreserve()
	}
	return ok
}

// claim takes a winning decision's claims, all or none.
func (t *Thinker) claim(d *Decision) {
	// Writing the setters' keys may have changed what `on` gives, so the room is counted once more.
	if t.claimable(d, 0, nil) {
		for i, c := range d.Claim {
			t.Claims.Grant(t.holder(c.ID), &t.things[i])
			t.noteHeld(c)
		}
	}
	t.Claims.Unreserve()
}

func (t *Thinker) noteHeld(c *Claim) {
	if c.heldAt != 0 {
		*t.Timer(c.heldAt) = tree.Stamp(t.World.Tick)
	}
}

// release ends a claim that is held under an id, or leaves it to a wind-down.
func (t *Thinker) release(c *Claim, id uint64) {
	if t.held(c, id) == nil || t.leaveToWindDown(c, id) {
		return
	}
	t.noteHeld(c)
	t.Claims.Release(t.holder(id), c.Name, t.Now, c.Linger.Nanos(&t.Frame))
}

// CountClaims counts others' claims on something. An entity also counts those on the place where it stands.
func CountClaims(table *claims.Table, f *frame.Frame, name string, class store.Class, on store.Value) int {
	thing := claims.ThingOf(name, class, on, 0)
	count := table.Others(&thing, f.Self)
	if class == store.Ent {
		thing = claims.ThingOf(name, store.Vec, store.Value{Vec: f.Position(on.Ent)}, 0)
		count += table.Others(&thing, f.Self)
	}
	return count
}
