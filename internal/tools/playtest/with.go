package playtest

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/world/frame"
)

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
