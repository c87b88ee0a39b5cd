package playtest

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// samePoint is how near a chosen point must be to the one expected.
const samePoint = 1e-6

// doing gives the decisions that are running or that started on the last move, nested AIs' too.
func (c *check) doing() []activity.Stint {
	stints := slices.Clone(c.tracker.Agent(c.self).Active)
	if done := c.record(c.self); done.startedOn == c.moves {
		stints = append(stints, done.started...)
	}
	return stints
}

// chosen is doing, after the agent's own latest choice, which stands until it next thinks.
func (c *check) chosen() []activity.Stint {
	core := c.play.Core
	stints := c.doing()
	a := core.Agent(c.self)
	if a == nil || a.Plan().Decision == nil {
		return stints
	}
	own := activity.Stint{Choice: flap.Choice{Name: a.Plan().Decision.Path, Target: a.Plan().Target()}}
	own.With = core.Outside().ShowWith(a.Plan().With())
	if core.Alive(own.Target.Ent) {
		own.TargetName = core.Label(own.Target.Ent)
	} else if at := slices.IndexFunc(stints, func(s activity.Stint) bool {
		return s.Target.Ent == own.Target.Ent
	}); at >= 0 {
		own.TargetName = stints[at].TargetName
	}
	return append([]activity.Stint{own}, stints...)
}

func (c *check) choice() *Failure {
	if !c.Decision.Given() && !c.Target.Given() && c.Wanted == nil {
		return nil
	}
	at := diag.Over(c.Decision)
	if !c.Decision.Given() && c.Target.Given() {
		at = diag.Over(c.Target)
	} else if !c.Decision.Given() {
		at = diag.Of(c.Wanted[0].Name)
	}
	chosen := c.chosen()
	if failure := c.needsAgent(at, len(chosen) > 0); failure != nil {
		return failure
	}
	got := listed(chosen, func(s activity.Stint) string { return s.Name })
	switch c.Decision.Kind {
	case model.Null:
		if len(chosen) > 0 {
			return fail(at, "", "%s chose %s, but should have chosen nothing", c.name, got)
		}
	case model.Scalar:
		chosen = slices.DeleteFunc(chosen, func(s activity.Stint) bool { return !covers(c.Decision.Text, s.Name) })
		if len(chosen) == 0 {
			return fail(at, "", "%s chose %s, not %s", c.name, got, c.Decision.Text)
		}
	}
	if !c.Target.Given() {
		return c.with(chosen)
	}
	if slices.ContainsFunc(chosen, c.isTarget) {
		return c.with(slices.DeleteFunc(chosen, func(s activity.Stint) bool { return !c.isTarget(s) }))
	}
	return fail(diag.Over(c.Target), "", "the target of %s is %s, not %s", c.name,
		listed(chosen, func(s activity.Stint) string {
			return cmp.Or(s.TargetName, c.play.Core.Outside().ShowTarget(s.Target).String(), "gone")
		}), diag.Source(c.Target))
}

func (c *check) isTarget(s activity.Stint) (is bool) {
	if c.TargetValue == nil {
		return s.TargetName == c.Target.Text
	}
	c.evaluate(func(f *frame.Frame) {
		want := c.TargetValue.Value(f)
		if c.TargetValue.Type.Kind == model.TypeEntity && s.Target.Ent.Slot != 0 {
			is = want.Ent == s.Target.Ent
		} else {
			is = expr.PositionOf(c.TargetValue).Vec(f).Distance(f.Where(&s.Target)) <= samePoint
		}
	})
	return is
}

// with checks that one of some choices has all the values that are wanted.
func (c *check) with(chosen []activity.Stint) *Failure {
	for _, wanted := range c.Wanted {
		var want any
		c.evaluate(func(f *frame.Frame) { want = f.ForJSON(wanted.Expr.Type, wanted.Expr.Value(f)) })
		got := listed(chosen, func(s activity.Stint) string { return s.With.String() })
		chosen = slices.DeleteFunc(chosen, func(s activity.Stint) bool {
			var values map[string]any
			return json.Unmarshal([]byte(s.With), &values) != nil || !sameJSON(values[wanted.Name.Text], want)
		})
		if len(chosen) == 0 {
			return fail(diag.Over(wanted.Value), "", "%s chose %s, not %s: %s", c.name, got, wanted.Name.Text,
				diag.Source(wanted.Value))
		}
	}
	return nil
}

// sameJSON compares two values as Frame.ForJSON gives them. Nil equals nothing, since it is never chosen.
func sameJSON(a, b any) bool {
	switch a := a.(type) {
	case float64:
		b, isNumber := b.(float64)
		return isNumber && math.Abs(a-b) <= samePoint
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, sameJSON)
	default:
		return a != nil && a == b
	}
}
