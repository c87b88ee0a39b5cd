package compile

import (
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// ReservedFunctions lists the names that a game's function cannot have.
func ReservedFunctions() []string {
	return append(expr.ReservedFunctions(), "since", "running_for", "last", "claims")
}

// declareFunctions lets expressions call curves, the game's functions and the history functions.
func (c *compiler) declareFunctions() {
	for _, def := range c.project.Curves {
		c.Functions[def.Name.Text] = c.callCurve
	}
	for name := range c.functions {
		c.Functions[name] = c.callGame
	}
	for _, name := range []string{"since", "running_for", "last"} {
		c.Functions[name] = c.callHistory
	}
	c.Functions["claims"] = c.callClaims
}

func (c *compiler) callCurve(call *expr.Call) *expr.Expr {
	name := model.Name{Text: call.Name(), Pos: call.NameSpan().Pos}
	c.noteUse(symbols.Curve, name)
	if !call.Takes(1, 1, call.Name()+"(0.5)") {
		return expr.Bad()
	}
	shape := c.curve(&model.Curve{Type: name})
	x := call.Arg(0, store.Of(model.TypeFloat))
	if game, ok := shape.(*score.GameCurve); ok {
		return call.Make(model.TypeFloat, x).WithNum(func(f *frame.Frame) float64 {
			if v := x.Num(f); !math.IsNaN(v) {
				return game.In(f, min(max(v, 0), 1))
			}
			return math.NaN()
		})
	}
	e := call.Make(model.TypeFloat, x).Pointwise(func(v, _, _ float64) float64 { return shape.At(min(max(v, 0), 1)) })
	e.Enclosed(func(v interval.Interval) interval.Interval {
		v.Lo, v.Hi = shape.Bounds(min(max(v.Lo, 0), 1), min(max(v.Hi, 0), 1))
		return v
	})
	return call.Pure(e.WithNum(func(f *frame.Frame) float64 {
		if v := x.Num(f); !math.IsNaN(v) {
			return shape.At(min(max(v, 0), 1))
		}
		return math.NaN()
	}))
}

func (c *compiler) callGame(call *expr.Call) *expr.Expr {
	c.noteUse(symbols.Function, model.Name{Text: call.Name(), Pos: call.NameSpan().Pos})
	fn := c.functions[call.Name()]
	args := c.positional(call, fn.Params, fn.order)
	if args == nil {
		return expr.Bad()
	}
	return c.invoke(fn, args, call.NameSpan().Pos)
}

// positional matches a call's arguments to parameters: those whose indexes first gives, and then the rest in order.
// It gives nil if there are too few or too many.
func (c *compiler) positional(call *expr.Call, params []Param, first []int) []expr.Arg {
	order := slices.Clone(first)
	for i := range params {
		if !slices.Contains(order, i) {
			order = append(order, i)
		}
	}
	needed := 0
	written := make([]string, len(order))
	for position, i := range order {
		written[position] = params[i].Name
		if !params[i].Default.Given() {
			needed = position + 1
		}
	}
	if !call.Takes(needed, len(order), call.Name()+"("+strings.Join(written, ", ")+")") {
		return nil
	}
	args := make([]expr.Arg, len(order))
	for position, i := range order {
		p := params[i]
		if position < call.Count() {
			args[i] = argument(p, call.Arg(position, p.Type))
		} else {
			args[i] = c.defaultArgument(p, call.NameSpan().Pos, call.Scope())
		}
	}
	return args
}

func (c *compiler) invoke(fn *Function, args []expr.Arg, pos model.Pos) *expr.Expr {
	if fn.Call == nil && !c.standIn(fn, pos) || fn.Returns.Kind == expr.Invalid {
		return expr.Bad()
	}
	if fn.declared != nil && !fn.declared.Sandbox.Given() && fn.body != nil && !c.checking && !c.disabled {
		example := "an expression that stands in for it"
		if fn.Returns.Kind == expr.SetKind {
			example = `a set such as tagged("cover")`
		}
		c.unplayable.Errorf(diag.Of(fn.declared.Name), "no-stand-in", "add `sandbox:` to it, with "+example,
			"%q has no `sandbox`, so it cannot be played without the game", fn.Name)
	}
	if fn.body != nil && fn.body.IsBad() && fn.declared.Sandbox.Given() {
		return expr.Bad()
	}
	return c.Invoke(expr.Foreign{
		Name: fn.Name, Returns: fn.Returns, Cost: fn.Cost, Call: fn.Call, Body: fn.body, Question: fn.question(),
	}, args, pos)
}

// standIn gives a function its `sandbox` expression as its code, and reports whether that worked.
func (c *compiler) standIn(fn *Function, usedAt model.Pos) bool {
	if fn.state == underWay {
		c.cycle(model.Name{Text: fn.Name, Pos: usedAt}, "function")
	}
	if fn.state != notStarted || !c.program.Options.StandIns || c.stopped || !c.chainFits("function", usedAt) {
		return false
	}
	// It is built once for all places, so it must not depend on the first.
	defer func(list *diag.List, inDefault bool) {
		c.Diags = list
		c.inDefault = inDefault
	}(c.Diags, c.inDefault)
	c.Diags = c.reported
	c.inDefault = false
	fn.state = underWay
	c.inside = append(c.inside, "function "+fn.Name)
	scope := expr.Scope{}.Under("function " + fn.Name)
	registers := make([]*expr.Expr, len(fn.Params))
	for i, p := range fn.Params {
		registers[i] = c.Register(p.Type)
		scope = scope.WithCandidate(p.Name, registers[i]).DeclaredBy(p.Declared)
	}
	body := c.standInBody(fn, scope)
	fn.state = finished
	c.inside = c.inside[:len(c.inside)-1]
	fn.Call = func(f *frame.Frame, args []store.Value) store.Value {
		for i, register := range registers {
			f.Regs[register.Reg] = args[i]
		}
		if fn.Returns.Kind != expr.SetKind {
			return body.Value(f)
		}
		mark := len(f.Items)
		members := body.Items(f)
		f.Items = append(f.Items[:mark], members...)
		return store.Value{}
	}
	fn.body = body
	return true
}

func (c *compiler) standInBody(fn *Function, scope expr.Scope) *expr.Expr {
	sandbox := fn.declared.Sandbox
	if fn.Returns.Kind != expr.SetKind || !sandbox.Given() {
		return c.Value(sandbox, fn.Returns, scope)
	}
	given := c.Any(sandbox, scope)
	set := expr.Members(given)
	switch {
	case set == nil:
		return c.Convert(given, fn.Returns, diag.Over(sandbox))
	case set.Type.Of == model.TypeEntity && fn.Returns.Of == model.TypeVector:
		return expr.Positions(set)
	default:
		return c.Convert(set, fn.Returns, diag.Over(sandbox))
	}
}
