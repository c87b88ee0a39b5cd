package compile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// curve builds a curve, once however many places copy it. A nil one is linear.
func (c *compiler) curve(def *model.Curve) curve.Curve {
	if built := c.builtCurves[def]; built != nil {
		return built
	}
	// It is built once for all places, so even a quiet check must report its mistakes.
	defer func(list *diag.List) { c.Diags = list }(c.Diags)
	c.Diags = c.reported
	outer := c.gameCurve
	c.gameCurve = nil
	built := curve.Build(def,
		curve.Env{Diags: c.Diags, Other: c.otherCurve, Number: func(v model.Value) (float64, bool) {
			value, ok := c.constant(v, store.Of(model.TypeFloat), expr.Scope{})
			return value.Num, ok
		}})
	if c.gameCurve != nil {
		built = &score.GameCurve{Curve: built, Panicked: c.gameCurve}
	}
	c.builtCurves[def] = built
	c.gameCurve = outer
	return built
}

// curveAmong is curve where parameters are in scope. All copies share one curve, so it cannot read them;
// they count as known but not fixed, which says so.
func (c *compiler) curveAmong(def *model.Curve, scope expr.Scope) curve.Curve {
	defer func(outer func(string) *expr.Expr) { c.Outsider = outer }(c.Outsider)
	c.Outsider = func(name string) *expr.Expr {
		if scope.Find(name) == nil {
			return nil
		}
		return expr.ReadRegister(0, store.Of(model.TypeFloat))
	}
	return c.curve(def)
}

func (c *compiler) otherCurve(def *model.Curve) (built curve.Curve) {
	name := def.Type
	if named := c.namedCurves[name.Text]; named != nil {
		c.checkFields(def.Params, nil, fmt.Sprintf("the curve %q is defined under `curves`, so it takes no", name.Text))
		c.expand("curve", name, func() { built = c.curve(&named.Curve) })
		if game, ok := built.(*score.GameCurve); ok {
			// Only the outermost curve catches a panic.
			built = game.Curve
			c.gameCurve = game.Panicked
		}
		return built
	}
	game := c.curves[name.Text]
	if game == nil {
		c.unknown(name, "curve", slices.Concat(curve.Types(), names(c.namedCurves), names(c.curves)))
		return nil
	}
	args, ok := c.constantArguments(name, game.Params, def.Params)
	if c.replaysGame() {
		return curve.Func(c.program.Options.Replay.Curve(name.Text))
	}
	if game.Make == nil {
		c.expand("curve", name, func() { built = c.curve(game.standIn) })
		return built
	}
	if !ok {
		return nil
	}
	shape, err := game.Make(args)
	if err != nil {
		c.Diags.Errorf(diag.Of(name), "refused", "change its parameters", "the game refuses this curve: %v", err)
		return nil
	}
	c.gameCurve = frame.PanicSite(name.Pos, "curve", name.Text)
	return curve.Func(shape)
}

func (c *compiler) constantArguments(
	of model.Name, params []Param, given []model.Field,
) (values []store.Value, ok bool) {
	before := c.Diags.Errors()
	for _, arg := range c.arguments(of, params, given, expr.Scope{}) {
		if arg.Value.IsConst() {
			values = append(values, arg.Value.Value(nil))
		} else if !arg.Value.IsBad() {
			at := diag.Of(of)
			if v, isGiven := fieldNamed(given, arg.Name); isGiven {
				at = diag.Over(v)
			}
			c.Diags.Errorf(at, "not-constant", "write the value itself",
				"the parameter %q of %q must be a fixed value", arg.Name, of.Text)
		}
	}
	return values, c.Diags.Errors() == before && len(values) == len(params)
}

// scorer builds a scorer. A nil one is the average.
func (c *compiler) scorer(def *model.Scorer) (built score.Scorer) {
	if def == nil {
		return built
	}
	name := def.Type
	if method := slices.Index(score.ScorerNames(), name.Text); method >= 0 {
		c.checkFields(def.Params, nil, fmt.Sprintf("the scorer %q has no parameter", name.Text))
		return score.Scorer{Method: score.Method(method)}
	}
	game := c.scorers[name.Text]
	if game == nil {
		c.unknown(name, "scorer", slices.Concat(score.ScorerNames(), names(c.scorers)))
		return built
	}
	args, _ := c.constantArguments(name, game.Params, def.Params)
	if game.Combine == nil && !c.replaysGame() {
		c.expand("scorer", name, func() { built = c.scorer(game.standIn) })
		return built
	}
	site := frame.PanicSite(name.Pos, "scorer", name.Text)
	return interceptedScorer(game, args, func(f *frame.Frame, scores []float64) float64 {
		defer f.Rescue(site)
		return game.Combine(f, args, scores)
	})
}

// selector builds a selector. A nil one picks the highest.
func (c *compiler) selector(def *model.Selector) (built score.Selector) {
	if def == nil {
		return built
	}
	if def.Type.Text == "highest" {
		c.checkFields(def.Params, nil, `the selector "highest" has no parameter`)
		return built
	}
	name := def.Type
	if name.Text == "" {
		built = score.Selector{Random: true, Top: math.MaxInt, Deviation: math.Inf(1), Weighted: def.Weighted}
		if def.Top != nil {
			built.Top = int(min(max(def.Top.Value, 1), math.MaxInt32))
		}
		if def.Deviation != nil {
			built.Deviation = max(def.Deviation.Value, 0)
		}
		return built
	}
	game := c.selectors[name.Text]
	if game == nil {
		c.unknown(name, "selector", append(names(c.selectors), "highest"))
		return built
	}
	args, _ := c.constantArguments(name, game.Params, def.Params)
	if game.Pick == nil && !c.replaysGame() {
		c.expand("selector", name, func() { built = c.selector(game.standIn) })
		return built
	}
	site := frame.PanicSite(name.Pos, "selector", name.Text)
	return interceptedSelector(game, args, func(f *frame.Frame, ranked []score.Option, draw float64) (picked int) {
		picked = -1
		defer f.Rescue(site)
		return game.Pick(f, args, ranked, draw)
	})
}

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
	scope := c.withUses(at.scope.Under(label), "consideration", def.Uses)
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
	built.Cost = cmp.Or(costNamed(def.Cost), built.Cost, expr.Low)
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
