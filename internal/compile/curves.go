package compile

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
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
	built := curve.Build(def, curve.Env{
		Diags: c.Diags,
		Number: func(v model.Value) (float64, bool) {
			value, ok := c.constant(v, store.Of(model.TypeFloat), expr.Scope{})
			return value.Num, ok
		},
		Other:  c.otherCurve,
		Hidden: func(name string) bool { return c.program.Hides(symbols.Curve, name) },
	})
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
	if named := symbols.Def[model.NamedCurve](c.symbols, symbols.Curve, name.Text); named != nil {
		c.checkFields(def.Params, nil, fmt.Sprintf("the curve %q is defined under `curves`, so it takes no", name.Text))
		c.expand(symbols.Curve, name, func() { built = c.curve(&named.Curve) })
		if game, ok := built.(*score.GameCurve); ok {
			// Only the outermost curve catches a panic.
			built = game.Curve
			c.gameCurve = game.Panicked
		}
		return built
	}
	game := c.curves[name.Text]
	if game == nil {
		known := curve.Types()
		for _, named := range c.project.Curves {
			known = append(known, named.Name.Text)
		}
		c.unknown(name, symbols.Curve, append(known, names(c.curves)...))
		return nil
	}
	args, ok := c.constantArguments(name, game.Params, def.Params)
	if c.replaysGame() {
		return curve.Func(c.program.Options.Replay.Curve(name.Text))
	}
	if game.Make == nil {
		c.expand(symbols.Curve, name, func() { built = c.curve(game.standIn) })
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
