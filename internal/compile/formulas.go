package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxFormulaNodes bounds one call with all the formulas in it spelled out, since each may call the next twice.
const maxFormulaNodes = 100_000

// inlining keeps the copying of formulas finite.
type inlining struct {
	// formulas holds those that can be called. One is nil once a mistake has made it unusable.
	formulas map[string]*model.Function
	// calls lists the formulas being copied, outermost first.
	calls []model.Name
	// spelled counts the nodes of all copies, and spelledBefore those before the outermost call.
	spelled, spelledBefore int
}

// declareFormulas lets expressions call the entries of `functions`. others has the names of curves and of `host`.
func (c *compiler) declareFormulas(others taken) {
	c.formulas = map[string]*model.Function{}
	for i := range c.project.Functions {
		def := &c.project.Functions[i]
		name := def.Name
		switch {
		case slices.Contains(ReservedFunctions(), name.Text):
			c.checkOwnName(name, "function", ReservedFunctions())
			c.Refused = append(c.Refused, name.Text+"(")
		case !c.take(others, name, "a formula and a curve or a function of the game's"):
		case c.functions[name.Text] != nil:
			c.Diags.Errorf(diag.Of(name), "duplicate", "choose another name, or remove it to use the game's",
				"the game has a function named %q too", name.Text)
		default:
			c.checkName(name, false)
			c.formulas[name.Text] = def
			c.Functions[name.Text] = c.callFormula
		}
	}
}

func (c *compiler) callFormula(call *expr.Call) *expr.Expr {
	name := model.Name{Text: call.Name(), Pos: call.NameSpan().Pos}
	c.noteUse(symbols.Function, name)
	def := c.formulas[name.Text]
	if def == nil {
		return expr.Bad()
	}
	args := c.positional(call, c.params(def.Params), nil)
	if args == nil || !c.enterFormula(def, name) {
		return expr.Bad()
	}
	defer c.leaveFormula()
	// A quiet check would hide the body's mistakes.
	if c.Diags == c.reported {
		c.symbols.SetBuilt(symbols.Function, name.Text, true)
	}
	return call.Inline(def.Value, args)
}

// enterFormula starts a copy of a formula, unless that would never end or is too large.
func (c *compiler) enterFormula(def *model.Function, at model.Name) bool {
	if len(c.calls) == 0 {
		c.spelledBefore = c.spelled
	}
	c.spelled += 1 + len(diag.Source(def.Value))/bytesPerNode
	first := slices.IndexFunc(c.calls, func(outer model.Name) bool { return outer.Text == at.Text })
	switch {
	case first >= 0:
		var path []string
		for _, outer := range c.calls[first:] {
			path = append(path, outer.Text)
		}
		c.reported.Errorf(diag.Of(at), "cycle", "a formula cannot call itself; to go over a list, use `sum` or `best`",
			"the formula %q contains itself: %s", at.Text, strings.Join(abridged(append(path, at.Text)), " → "))
	case len(c.calls) >= maxChain:
		c.reported.Errorf(diag.Of(at), "limit", "use the last of the chain directly",
			"this chain of formulas is longer than the limit of 200")
	case len(c.calls) > 0 && c.spelled-c.spelledBefore > maxFormulaNodes:
		c.reported.Errorf(diag.Of(c.calls[0]), "limit", "store a part of it in a key with `set`, and use that",
			"%q has more than the limit of 100,000 parts once the formulas that it calls are spelled out",
			c.calls[0].Text)
	case c.spelled > maxNodes && c.reported.AfterError != nil:
		c.reported.Errorf(diag.Of(at), "limit", fmt.Sprintf("each call is a copy: keep %s() in a key", at.Text),
			"the project has more than the limit of 2,000,000 nodes once its formulas are spelled out")
		panic(limitReached{})
	default:
		c.calls = append(c.calls, at)
		return true
	}
	// Each of these would come to the same mistake again.
	c.formulas[at.Text] = nil
	for _, outer := range c.calls {
		c.formulas[outer.Text] = nil
	}
	return false
}

func (c *compiler) leaveFormula() { c.calls = c.calls[:len(c.calls)-1] }

// checkFormula checks a formula by itself, in a scope that has its parameters.
func (c *compiler) checkFormula(def *model.Function, scope expr.Scope) {
	if c.formulas[def.Name.Text] != nil && c.enterFormula(def, def.Name) {
		defer c.leaveFormula()
		c.Any(def.Value, scope)
	}
}

// checkUnusedFormulas checks those that nothing has called, with the types of their parameters.
func (c *compiler) checkUnusedFormulas(open expr.Scope) {
	for i := range c.project.Functions {
		if def := &c.project.Functions[i]; c.unused(symbols.Function, def.Name) {
			c.checkAlone(def, c.withRegisters(open, c.params(def.Params)))
		}
	}
}
