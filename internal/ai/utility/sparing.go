package utility

import "github.com/uai-runtime/uai/pkg/explain"

// thinkSparingly explains a think only if it chooses something else than the last one that was explained.
func (t *Thinker) thinkSparingly(b *Brain, plan *Plan) {
	if visit := t.Trace.Visits[b.Node]; visit != nil && visit.Think != nil {
		t.Think(b, plan)
		if t.repeats(plan, visit.Think.Chosen) {
			visit.Repeated = t.World.Tick
			return
		}
	}
	t.Notes = t.Trace.Sparing
	t.Trace.Thought(b.Node, new(t.Explain(b, plan)))
	t.Notes = nil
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
