package utility

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/pkg/explain"
)

// labelsOf names the holders of some claims, sorted.
func (t *Thinker) labelsOf(held []claims.Claim) (labels []string) {
	for i := range held {
		label := "an agent that is gone"
		if agent := held[i].Agent; t.Alive(agent) {
			label = t.Label(agent)
		}
		labels = append(labels, label)
	}
	slices.Sort(labels)
	return labels
}

// whyNoRoom says why the agent cannot have a claim, and names those who hold it.
func (t *Thinker) whyNoRoom(c *Claim) (reason string, holders []string) {
	thing, ok := t.thing(c)
	if !ok {
		return fmt.Sprintf("`%s`, which it would claim, is nil", c.On.Text), nil
	}
	var ahead []claims.Claim
	t.Claims.EachAhead(&thing, t.Self, func(held *claims.Claim) { ahead = append(ahead, *held) })
	if len(ahead) == 0 {
		return fmt.Sprintf("the claim %q allows nobody", c.Name), nil
	}
	holders = t.labelsOf(ahead)
	return fmt.Sprintf("the claim %q is held by %s", c.Name, strings.Join(holders, ", ")), holders
}

func (t *Thinker) recordClaimVeto(c *Claim, utility float64, record *explain.Candidate) {
	reason, holders := t.whyNoRoom(c)
	record.ClaimedBy = holders
	if c.Contest.Steals && len(holders) > 0 {
		thing, _ := t.thing(c)
		if victims, enough := t.Claims.Victims(nil, &thing, t.Self, c.Max.Num(&t.Frame)); enough && len(victims) > 0 {
			price := c.Contest.price(&victims[len(victims)-1])
			reason += fmt.Sprintf("; stealing takes a utility above %.3g, and this has %.3g", price, utility)
		} else {
			reason += ", who cannot be interrupted"
		}
	}
	score.Veto(&record.Rating, "claim", reason)
}

// thinkAgain replaces a plan whose claims others have filled since it was made.
func (t *Thinker) thinkAgain(b *Brain, plan *Plan) {
	var note string
	// The claim that it cannot have is the first that has no thing.
	if lost := plan.Decision.Claim; t.Trace.Detailed() && len(t.things) < len(lost) {
		note = lost[len(t.things)].Contest.whyLost(plan.Decision)
	}
	t.think(b, plan)
	if note != "" {
		think := *t.Trace.Visits[b.Node].Think
		think.Note = strings.TrimSuffix(note+"; "+think.Note, "; ")
		t.Trace.Thought(b.Node, &think)
	}
	t.reportThink(b, plan)
}

func (c *Contest) whyLost(d *Decision) string {
	winners := [...]string{
		PreferFirst: "were spawned earlier", PreferUtility: "had a higher utility, or were spawned earlier",
		PreferWaiting: "had waited longer, or were spawned earlier",
	}
	return fmt.Sprintf("it chose %s, but the claim %q went to others who %s, so it thought again", d.Path, c.Name,
		winners[c.Prefer])
}
