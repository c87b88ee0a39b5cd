package utility

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// thing gives what a decision would claim for the target in its register, or false if that is nil.
func (t *Thinker) thing(c *Claim) (claims.Thing, bool) {
	on := c.On.Value(&t.Frame)
	class := c.On.Type.Class()
	radius := score.Weigh(0, c.Radius.Num(&t.Frame))
	return claims.ThingOf(c.Name, class, on, radius), !t.IsNil(class, &on)
}

func (t *Thinker) hasRoom(c *Claim, thing *claims.Thing) bool {
	return t.Claims.HasRoom(thing, t.Self, c.Max.Num(&t.Frame))
}

// claimable reports whether others have left room in a decision's claim. record may be nil.
func (t *Thinker) claimable(d *Decision, record *explain.Candidate) bool {
	thing, ok := t.thing(d.Claim)
	if ok && t.hasRoom(d.Claim, &thing) {
		return true
	}
	if record == nil {
		return false
	}
	reason := fmt.Sprintf("`%s`, which it would claim, is nil", d.Claim.On.Text)
	if ok {
		t.Claims.EachAhead(&thing, t.Self, func(c *claims.Claim) {
			holder := "an agent that is gone"
			if t.Alive(c.Agent) {
				holder = t.Label(c.Agent)
			}
			record.ClaimedBy = append(record.ClaimedBy, holder)
		})
		slices.Sort(record.ClaimedBy)
		reason = fmt.Sprintf("the claim %q is held by %s", thing.Name, strings.Join(record.ClaimedBy, ", "))
		if len(record.ClaimedBy) == 0 {
			reason = fmt.Sprintf("the claim %q allows nobody", thing.Name)
		}
	}
	score.Veto(&record.Rating, "claim", reason)
	return false
}

// stillClaimable checks a plan's claim again, now that earlier agents have been granted theirs. If it stands,
// what the agent already holds of that thing is kept for it while its old decision ends.
func (t *Thinker) stillClaimable(plan *Plan) bool {
	target := plan.Target()
	mark := len(t.Overlay)
	t.Overlay = append(t.Overlay, plan.writes()...)
	plan.Decision.aim(&t.Frame, &target)
	thing, ok := t.thing(plan.Decision.Claim)
	ok = ok && t.hasRoom(plan.Decision.Claim, &thing)
	t.Overlay = t.Overlay[:mark]
	if ok {
		t.Claims.Reserve(&thing, t.Self)
	} else {
		t.Claims.Unreserve()
	}
	return ok
}

// claim takes a winning decision's claim, or drops one that a reload has taken from it.
func (t *Thinker) claim(d *Decision) {
	holder := claims.Holder{Agent: t.Self, Decision: d.ID}
	if d.Claim == nil {
		t.Claims.Release(holder, t.Now, 0)
		return
	}
	// Writing the setters' keys may have changed what `on` gives, so the room is counted once more.
	if thing, ok := t.thing(d.Claim); ok && t.claimable(d, nil) {
		t.Claims.Grant(holder, &thing)
	}
	t.Claims.Unreserve()
}

func (t *Thinker) release(d *Decision) {
	var linger int64
	if d.Claim != nil {
		linger = d.Claim.Linger.Nanos(&t.Frame)
	}
	t.Claims.Release(claims.Holder{Agent: t.Self, Decision: d.ID}, t.Now, linger)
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
