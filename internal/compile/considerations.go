package compile

import (
	"cmp"
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// rated says where a list of considerations stands.
type rated struct {
	scope  expr.Scope
	scorer score.Scorer
	// latch gives a cell for a latched result. It is nil in a query, where nothing runs and `range: auto` works.
	latch func(name string) int32
	// reusable is true for a definition checked by itself, which may leave its `input` to its users.
	reusable bool
}

func (c *compiler) considerations(defs []model.Consideration, at rated) *score.Set {
	var listed []*score.Consideration
	labels := labeler{}
	for i := range defs {
		def := &defs[i]
		label := labels.next(cmp.Or(def.Name.Text, "consideration"))
		if def.Disabled {
			c.absent(func() { c.consideration(def, label, at) })
		} else {
			listed = append(listed, c.consideration(def, label, at))
		}
	}
	c.built += len(defs)
	set := score.NewSet(listed, at.scorer)
	if !c.checking {
		c.program.Sets = append(c.program.Sets, set)
	}
	return set
}

func (c *compiler) consideration(def *model.Consideration, label string, at rated) *score.Consideration {
	scope := c.withUses(at.scope.Under(label), symbols.Consideration, def.Uses)
	built := &score.Consideration{
		Pos: def.Pos, Def: def, Invert: def.Invert, Below: c.fixedScore(def.Below), Above: c.fixedScore(def.Above),
	}
	for _, field := range def.Set {
		if setter, ok := c.setter(field, scope); ok {
			built.Setters = append(built.Setters, setter)
			built.Cost = max(built.Cost, setter.Value.Cost)
			built.Name = "set " + setter.Key.Name
		}
	}
	built.When = c.optional(def.When, model.TypeBool, scope)
	built.Modifier = c.optional(def.Modifier, model.TypeFloat, scope)
	if def.Input.Given() {
		c.input(built, def, scope, at.latch == nil)
	} else if at.reusable {
		c.curveAmong(def.Curve, scope)
	} else {
		c.checkUnscored(def)
	}
	for _, part := range []*expr.Expr{built.From, built.To, built.When, built.Modifier, built.Input} {
		if part != nil {
			built.Cost = max(built.Cost, part.Cost)
		}
	}
	built.Cost = cmp.Or(CostNamed(def.Cost), built.Cost, expr.Low)
	built.Name = cmp.Or(def.Name.Text, diag.Source(def.Input), modifierName(def), diag.Source(def.When), built.Name)
	if def.Latch && at.latch == nil && !at.reusable && len(def.Uses) == 0 {
		c.Diags.Warnf(diag.At(def.Pos), "no-effect", "remove it; to hold on to a result, run the query with `keep`",
			"`latch` has no effect in a query's tests")
	}
	if def.Latch && at.latch != nil && !def.Disabled {
		built.Latch = at.latch(fmt.Sprintf("latch %s %s", built.Kind(),
			cmp.Or(def.Name.Text, diag.Source(def.Input), diag.Source(def.When), label)))
	}
	return built
}

// checkUnscored reports, on a consideration that has no input, a field that works only on one.
func (c *compiler) checkUnscored(def *model.Consideration) {
	var field string
	at := diag.At(def.Pos)
	switch {
	case def.Range.Given():
		field = "range"
		at = diag.Over(def.Range)
	case def.Curve != nil:
		field = "curve"
		at = diag.Over(model.Value{Pos: def.Curve.Pos})
	case def.Below != nil:
		field = "below"
		at = diag.At(def.Below.Pos)
	case def.Above != nil:
		field = "above"
		at = diag.At(def.Above.Pos)
	case def.Invert:
		field = "invert"
	default:
		return
	}
	hint := fmt.Sprintf("add `input:` with the number to score, or remove `%s`", field)
	if field == "invert" && def.When.Given() {
		hint = fmt.Sprintf("remove `invert`, and write `when: not (%s)`", diag.Source(def.When))
	}
	c.Diags.Errorf(at, "missing-field", hint, "`%s` works on an `input`, and this consideration has none", field)
}

func modifierName(def *model.Consideration) string {
	switch {
	case !def.Modifier.Given():
		return ""
	case def.When.Given():
		return "weight " + diag.Source(def.Modifier) + " when " + diag.Source(def.When)
	default:
		return "weight " + diag.Source(def.Modifier)
	}
}

func (c *compiler) fixedScore(n *model.Number) *float64 {
	if n == nil {
		return nil
	}
	if n.Value < 0 || n.Value > 1 {
		c.Diags.Errorf(diag.At(n.Pos), "out-of-range",
			"write the score for an input outside `range`, from 0 to 1; to compare an input, use `when`",
			"this is a score, so it cannot be %s", frame.ShowNumber(n.Value))
	}
	return &n.Value
}

func (c *compiler) input(built *score.Consideration, def *model.Consideration, scope expr.Scope, inQuery bool) {
	built.Input = c.Any(def.Input, scope)
	if !built.Input.Type.Boolean() {
		built.Input = c.Convert(built.Input, store.Of(model.TypeFloat), diag.Over(def.Input))
	}
	built.Curve = c.curveAmong(def.Curve, scope)
	built.From = expr.Number(0)
	built.To = expr.Number(1)
	switch ends := def.Range.Items; {
	case len(ends) == 2:
		built.From = c.optional(ends[0], model.TypeFloat, scope)
		built.To = c.optional(ends[1], model.TypeFloat, scope)
		from, fixedFrom := built.From.Constant()
		to, fixedTo := built.To.Constant()
		if fixedFrom && fixedTo && from == to {
			c.Diags.Errorf(diag.Over(ends[1]), "bad-range",
				"give it two different ends; for a plain threshold, use `when`", "both ends of the range are %s",
				frame.ShowNumber(from))
		} else if math.IsInf(from, 0) || math.IsInf(to, 0) {
			c.Diags.Errorf(diag.At(def.Range.Pos), "bad-range",
				"write the greatest input that matters; anything beyond it scores the same",
				"a range cannot be infinite")
		}
	case def.Range.Given() && inQuery:
		built.Auto = true
		if outside := cmp.Or(def.Below, def.Above); outside != nil {
			c.Diags.Warnf(diag.At(outside.Pos), "no-effect", "remove it, or write the range's two ends",
				"no input is ever outside `range: auto`")
		}
	case def.Range.Given():
		c.Diags.Errorf(diag.Over(def.Range), "bad-range", "write its two ends, as in [0, 100]",
			"`range: auto` works only in a query's tests")
	}
}
