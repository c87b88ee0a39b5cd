package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// gameCode is what the game registered, joined with what `host` declares.
type gameCode struct {
	actions   map[string]*Action
	functions map[string]*Function
	curves    map[string]*Curve
	scorers   map[string]*Scorer
	selectors map[string]*Selector
	// declared is true once all of it is.
	declared bool
}

// declareHost joins what the game registered with what `host` declares, which must agree.
func (c *compiler) declareHost() {
	registry := c.program.Registry
	c.actions = copies(registry.Actions)
	c.functions = copies(registry.Functions)
	c.curves = copies(registry.Curves)
	c.scorers = copies(registry.Scorers)
	c.selectors = copies(registry.Selectors)
	resolveTables(c, c.actions)
	resolveTables(c, c.functions)
	resolveTables(c, c.curves)
	resolveTables(c, c.scorers)
	resolveTables(c, c.selectors)
	nodes := taken{}
	functions := taken{}
	curves := taken{}
	for _, def := range c.project.Curves {
		c.checkOwnName(def.Name, "curve", reserved[symbols.Curve])
		curves[def.Name.Text] = def.Name.Pos
		functions[def.Name.Text] = def.Name.Pos
	}
	if declared := c.project.Host; declared != nil {
		for i, def := range slices.Concat(declared.Actions, declared.Decorators) {
			if c.take(nodes, def.Name, "an action and a decorator") {
				c.declareAction(&def, i >= len(declared.Actions))
			}
		}
		for i, def := range slices.Concat(declared.Functions, declared.Sets) {
			if c.take(functions, def.Name, "two of a function, a set and a curve") {
				c.declareFunction(&def, i >= len(declared.Functions))
			}
		}
		for _, def := range declared.Curves {
			c.checkOwnName(def.Name, "curve", reserved[symbols.Curve])
			c.take(curves, def.Name, "the game's curve and one under `curves`")
			entry := declare(c, c.curves, "curve", def.Name, def.Params)
			entry.standIn = def.Sandbox
		}
		for _, def := range declared.Scorers {
			c.checkOwnName(def.Name, "scorer", reserved[symbols.Scorer])
			entry := declare(c, c.scorers, "scorer", def.Name, def.Params)
			entry.standIn = def.Sandbox
		}
		for _, def := range declared.Selectors {
			c.checkOwnName(def.Name, "selector", reserved[symbols.Selector])
			entry := declare(c, c.selectors, "selector", def.Name, def.Params)
			entry.standIn = def.Sandbox
		}
	}
	c.declareFunctions()
	c.declareFormulas(functions)
	c.declared = true
}

// taken holds where each name is declared, for sections whose names are used in the same places.
type taken map[string]model.Pos

// take reports whether a name was still free.
func (c *compiler) take(names taken, name model.Name, users string) bool {
	first, isTaken := names[name.Text]
	if isTaken {
		c.Diags.Errorf(diag.Of(name), "duplicate", fmt.Sprintf("rename this one, or the one at %s", first),
			"%s cannot share the name %q", users, name.Text)
	} else {
		names[name.Text] = name.Pos
	}
	return !isTaken
}

// copies lets a pass annotate entries while other goroutines compile with the same registry.
func copies[T any](entries map[string]*T) map[string]*T {
	out := make(map[string]*T, len(entries))
	for name, entry := range entries {
		out[name] = new(*entry)
	}
	return out
}

// signed is a pointer to any kind of the game's code.
type signed[T any] interface {
	*T
	signature() *Signature
}

func (s *Signature) signature() *Signature { return s }

// declare checks one declaration against the game's entry, or makes an entry for a stand-in.
func declare[T any, P signed[T]](
	c *compiler, entries map[string]*T, what string, name model.Name, defs []model.Key,
) *T {
	declared := c.params(defs)
	if entry := entries[name.Text]; entry != nil {
		c.agree(P(entry).signature(), what, name, defs, declared)
		return entry
	}
	if !c.program.Options.StandIns {
		c.Diags.Errorf(diag.Of(name), "host-mismatch",
			diag.Suggest(name.Text, names(entries), "remove it, or ask a programmer to register it"),
			"the game has no %s %q", what, name.Text)
	}
	entry := new(T)
	*P(entry).signature() = Signature{Name: name.Text, Params: declared}
	entries[name.Text] = entry
	return entry
}

const exportAgain = "export the game's `host:` file again"

// agree checks declared parameters against the game's. They may say more, such as an enum's values or a default.
func (c *compiler) agree(game *Signature, what string, name model.Name, defs []model.Key, declared []Param) {
	game.Params = slices.Clone(game.Params)
	for i, p := range declared {
		at := slices.IndexFunc(game.Params, func(q Param) bool { return q.Name == p.Name })
		span := diag.Of(defs[i].Name)
		switch {
		case at < 0:
			c.Diags.Errorf(span, "host-mismatch", exportAgain, "the game's %s %q has no parameter %q", what,
				name.Text, p.Name)
			game.Params = append(game.Params, p)
		case !Holds(game.Params[at].Type, p.Type):
			c.Diags.Errorf(span, "host-mismatch", exportAgain, "%q has the type %s here, but %s in the game", p.Name,
				p.Type.Kind, game.Params[at].Type.Kind)
		case !c.sameDefault(game.Params[at], p):
			c.Diags.Errorf(span, "host-mismatch", exportAgain, "the game gives %q the default %s", p.Name,
				game.Params[at].Default.Text)
		default:
			game.Params[at] = p
		}
	}
	for _, p := range game.Params {
		if !p.Default.Given() && !slices.ContainsFunc(declared, func(q Param) bool { return q.Name == p.Name }) {
			c.Diags.Errorf(diag.Of(name), "host-mismatch", exportAgain,
				"the game's %s %q also needs the parameter %q", what, name.Text, p.Name)
		}
	}
}

func (c *compiler) sameDefault(game, declared Param) (same bool) {
	if !game.Default.Given() || !declared.Default.Given() {
		return !game.Default.Given()
	}
	mistaken := c.quietly(func() {
		a := c.Value(game.Default, declared.Type, expr.Scope{})
		b := c.Value(declared.Default, declared.Type, expr.Scope{})
		same = a.Equal(b)
	})
	return same || mistaken
}

func (c *compiler) declareAction(def *model.HostAction, decorator bool) {
	what := "action"
	if decorator {
		what = "decorator"
	}
	c.checkOwnName(def.Name, "node", tree.ReservedNames())
	entry := declare(c, c.actions, what, def.Name, def.Params)
	if entry.Code == nil {
		entry.Instant = def.Instant
		entry.Decorator = decorator
		entry.standIn = def.Sandbox
	} else if entry.Decorator != decorator || entry.Instant != def.Instant {
		c.Diags.Errorf(diag.Of(def.Name), "host-mismatch", exportAgain,
			"the game disagrees on whether %q is a decorator, or is instant", def.Name.Text)
	}
}

func (c *compiler) declareFunction(def *model.HostFunction, set bool) {
	what := "function"
	returns := c.typeOf(&def.Returns)
	if set {
		what = "set"
		if returns.Kind != expr.Invalid {
			returns = expr.SetOf(returns.Kind)
		}
	}
	if slices.Contains(ReservedFunctions(), def.Name.Text) {
		c.checkOwnName(def.Name, "function", ReservedFunctions())
		c.Refused = append(c.Refused, def.Name.Text+"(")
	} else if !set {
		c.checkName(def.Name, false)
	}
	c.checkNotAKey(&def.Returns, "result")
	if def.Returns.Default.Given() {
		c.Diags.Errorf(diag.Over(def.Returns.Default), "unknown-field",
			"to stand in for the game, write it as the function's `sandbox`", "a result has no `default`")
	}
	entry := declare(c, c.functions, what, def.Name, def.Params)
	if entry.Call != nil && !Holds(entry.Returns, returns) {
		c.Diags.Errorf(diag.Of(def.Name), "host-mismatch", exportAgain, "the game's %q gives %s, not %s",
			def.Name.Text, expr.Describe(entry.Returns), expr.Describe(returns))
	}
	entry.Cost = cmp.Or(CostNamed(def.Cost), entry.Cost, expr.Normal)
	entry.declared = def
	entry.Returns = returns
	for _, p := range def.Params {
		at := slices.IndexFunc(entry.Params, func(q Param) bool { return q.Name == p.Name.Text })
		entry.order = append(entry.order, at)
	}
}

// CostNamed gives 0 for no name.
func CostNamed(name model.Name) expr.Cost {
	return expr.Cost(slices.Index(expr.CostNames(), name.Text) + 1)
}
