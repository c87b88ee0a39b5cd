package whatif

import (
	"encoding/json"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Choice is a decision with its target and the values of its `over`. The zero Choice is nothing.
type Choice struct {
	Decision *utility.Decision
	// Target is as an explanation names it. It is empty if the decision has no `targets`.
	Target string
	With   explain.With
}

// Choose gives what the agent would choose.
func (t *Trial) Choose() Choice {
	t.thinker.Think(t.brain, &t.plan)
	d := t.plan.Decision
	if d == nil {
		return Choice{}
	}
	choice := Choice{Decision: d, With: t.thinker.ShowWith(t.plan.With())}
	if !d.Targets.IsSelf() {
		choice.Target = t.thinker.ShowTarget(t.plan.Target()).String()
	}
	return choice
}

// Is reports whether a choice is some goal, which may leave out its target, and the last or all of its values.
func (c Choice) Is(goal Choice) bool {
	return c.Decision == goal.Decision && (goal.Target == "" || c.Target == goal.Target) &&
		(goal.With == "" || c.With == goal.With ||
			strings.HasPrefix(string(c.With), strings.TrimSuffix(string(goal.With), "}")+","))
}

// First gives the decision with only the first of its values.
func (c Choice) First() Choice {
	in := json.NewDecoder(strings.NewReader(string(c.With)))
	_, noBrace := in.Token()
	_, noName := in.Token()
	if noBrace != nil || noName != nil || in.Decode(new(json.RawMessage)) != nil {
		return Choice{Decision: c.Decision}
	}
	return Choice{Decision: c.Decision, With: c.With[:in.InputOffset()] + "}"}
}

// Detail gives what is written after the decision's name, as in " → ogre {ability: bolt}".
func (c Choice) Detail() (text string) {
	if c.Target != "" {
		text = " → " + c.Target
	}
	if c.With != "" {
		text += " " + c.With.String()
	}
	return text
}
