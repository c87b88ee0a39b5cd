package compile

import (
	"cmp"
	"fmt"
	"math"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/mix"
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

// LaterClaimID identifies a decision's claim after its first of that name, given how many such come before it.
func LaterClaimID(decision uint64, name string, earlier int) uint64 {
	return mix.In(mix.Text(decision, name), uint64(earlier))
}

// decisionClaims gives a decision the claims that it takes together.
func (c *compiler) decisionClaims(d *utility.Decision, def *model.Decision, scope expr.Scope) {
	named := map[string]int{}
	// Two nodes up is its AI, which has a label only if it is an `ai` node.
	bucket := d.Node.Parent
	nested := bucket != nil && bucket.Parent != nil && bucket.Parent.Label != ""
	for i, one := range def.AllClaims() {
		if nested && !c.checking {
			c.refuseRules(one, "in an AI inside a tree")
		} else {
			c.agreeOnRules(one, scope)
		}
		id := d.ID
		if earlier := named[one.Name.Text]; earlier > 0 {
			id = LaterClaimID(id, one.Name.Text, earlier-1)
		}
		named[one.Name.Text]++
		if i > 0 {
			first, other := c.contest(d.Claim[0].Name), c.contest(one.Name.Text)
			first.partners = append(first.partners, other)
			other.partners = append(other.partners, first)
		}
		d.Claim = append(d.Claim, c.claim(one, id, scope))
	}
	c.root.Holdings.Decision(d)
}

func (c *compiler) claimNode(n *tree.Node, body *model.ClaimNode, at place) {
	def := &body.Claim
	c.refuseRules(def, "on a `claim` node")
	n.Variant = def.Name.Text
	n.Text = def.Name.Text
	if def.On.Given() {
		n.Text += " on " + diag.Source(def.On)
	}
	claim := c.claim(def, at.scope.Place, at.scope)
	n.Children = []*tree.Node{c.only(&body.Do, at)}
	c.root.Holdings.Node(&c.root.layout, n, claim)
}

func (c *compiler) claim(def *model.Claim, id uint64, scope expr.Scope) *utility.Claim {
	built := &utility.Claim{
		ID: id, Contest: &c.contest(def.Name.Text).Contest,
		Name: def.Name.Text, On: scope.Find("target"), Linger: tree.SpanOf(c.seconds(def.Linger, scope)),
		Max:    cmp.Or(c.amount(def.Max, model.TypeInt, 1, scope), expr.Number(1)),
		Radius: cmp.Or(c.amount(def.Radius, model.TypeFloat, 0, scope), expr.Number(0)),
	}
	if def.On.Given() {
		built.On = c.Any(def.On, scope)
	}
	switch on := built.On; {
	case on == nil:
		c.Diags.Errorf(diag.Of(def.Name), "no-target", "say what it claims; for example, on: team",
			"there is no target here for the claim %q to be on", def.Name.Text)
		built.On = expr.Bad()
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
		if c.contests[use.Text] == nil && !c.stopped && len(c.project.Errors) == 0 {
			c.Diags.Errorf(diag.Span{Pos: use.Pos, Length: len([]rune(use.Text)) + len(`""`)}, "unknown-claim",
				diag.Suggest(use.Text, names(c.contests), "give a decision `claim: {name: "+use.Text+"}`"),
				"no decision makes a claim named %q", use.Text)
		}
	}
}
