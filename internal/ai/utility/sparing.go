package utility

import "github.com/uai-runtime/uai/pkg/explain"

// thinkSparingly records a think only if it chooses something else than the last one that was recorded.
func (t *Thinker) thinkSparingly(b *Brain, plan *Plan) {
	t.Think(b, plan)
	switch visit := t.Trace.Find(b.Node); {
	case visit != nil && visit.Think != nil && t.repeats(plan, visit.Think.Chosen):
		t.Trace.Of(b.Node).Repeated = t.World.Tick
	case t.Trace.ChoicesOnly:
		t.Trace.Thought(b.Node, &explain.Think{
			Chosen: t.choiceOf(plan), Buckets: []explain.Bucket{}, ThoughtAt: t.World.Tick,
			Note: "its scores were not kept, since too many agents were thinking",
		})
	default:
		t.Notes = t.Trace.Sparing
		t.Trace.Thought(b.Node, new(t.Explain(b, plan)))
		t.Notes = nil
	}
}

// repeats reports whether the think that has just made a plan chose as an earlier one did.
func (t *Thinker) repeats(plan *Plan, earlier *explain.Choice) bool {
	d := plan.Decision
	if d == nil || earlier == nil {
		return d == nil && earlier == nil
	}
	if d.Path != earlier.Decision || t.ShowWith(plan.With()) != earlier.With {
		return false
	}
	if d.Targets.IsSelf() {
		return true
	}
	target := t.ShowTarget(plan.Target())
	if target.Point == nil || earlier.Target.Point == nil {
		return target == earlier.Target
	}
	return d.Targets.Follows != nil || *target.Point == *earlier.Target.Point
}

func (t *Thinker) choiceOf(plan *Plan) *explain.Choice {
	if plan.Decision == nil {
		return nil
	}
	return &explain.Choice{
		Decision: plan.Decision.Path, Target: t.ShowTarget(plan.Target()), Utility: explain.Number(plan.Utility),
		With: t.ShowWith(plan.With()),
	}
}
