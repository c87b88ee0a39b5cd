package compile

import (
	"cmp"
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

const claimHint = "a claim is on an entity, a point or some text, such as `target` or `team`"

func claimable(t store.Type) bool {
	return t.Class() == store.Ent || t.Class() == store.Vec || t.Class() == store.Str
}

func (c *compiler) claim(def *model.Claim, scope expr.Scope) *utility.Claim {
	if def == nil {
		return nil
	}
	c.claimNames[def.Name.Text] = true
	built := &utility.Claim{
		Name: def.Name.Text, On: scope.Find("target"), Linger: tree.SpanOf(c.seconds(def.Linger, scope)),
		Max:    cmp.Or(c.amount(def.Max, model.TypeInt, 1, scope), expr.Number(1)),
		Radius: cmp.Or(c.amount(def.Radius, model.TypeFloat, 0, scope), expr.Number(0)),
	}
	if def.On.Given() {
		built.On = c.Any(def.On, scope)
	}
	switch on := built.On; {
	case on.IsBad():
	case !claimable(on.Type):
		c.Diags.Errorf(diag.Over(def.On), "wrong-type", claimHint, "nothing can claim %s", expr.Describe(on.Type))
	case def.Radius.Given() && on.Type.Class() == store.Str:
		c.Diags.Errorf(diag.Over(def.Radius), "wrong-type", "remove `radius`", "a claim on text has no radius")
	case def.Radius.Given():
		built.On = expr.PositionOf(on)
	}
	return built
}

func (c *compiler) callClaims(call *expr.Call) *expr.Expr {
	if !call.Takes(2, 2, `claims("cover", target)`) {
		return expr.Bad()
	}
	name, named := call.Word(0)
	use := model.Name{Text: name, Pos: call.ArgSpan(0).Pos}
	c.noteUse(symbols.Claim, use)
	on := call.AnyArg(1)
	if !named || on.IsBad() {
		return expr.Bad()
	}
	if !claimable(on.Type) {
		return call.Wrong(call.ArgSpan(1), "wrong-type", claimHint, "nothing can claim %s", expr.Describe(on.Type))
	}
	c.claimUses = append(c.claimUses, use)
	class := on.Type.Class()
	return expr.New(fmt.Sprintf("claims %q", name), store.Of(model.TypeInt), on).WithNum(func(f *frame.Frame) float64 {
		if v := on.Value(f); !f.IsNil(class, &v) {
			return float64(f.Minds.Claims(f, name, class, v))
		}
		return math.NaN()
	})
}

// checkClaimNames waits for a project that loads whole, since the loader drops a broken claim.
func (c *compiler) checkClaimNames() {
	for _, use := range c.claimUses {
		if !c.claimNames[use.Text] && !c.stopped && len(c.project.Errors) == 0 {
			c.Diags.Errorf(diag.Span{Pos: use.Pos, Length: len([]rune(use.Text)) + len(`""`)}, "unknown-claim",
				diag.Suggest(use.Text, names(c.claimNames), "give a decision `claim: {name: "+use.Text+"}`"),
				"no decision makes a claim named %q", use.Text)
		}
	}
}
