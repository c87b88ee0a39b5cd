package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// declareHost joins what the game registered with what `host` declares, which must agree.
func (c *compiler) declareHost() {
	host := c.program.Registry
	c.actions = copies(host.Actions)
	c.functions = copies(host.Functions)
	c.curves = copies(host.Curves)
	c.scorers = copies(host.Scorers)
	c.selectors = copies(host.Selectors)
	nodes := taken{}
	functions := taken{}
	curves := taken{}
	for _, def := range c.project.Curves {
		c.checkOwnName(def.Name, "curve", curve.Types())
		curves[def.Name.Text], functions[def.Name.Text] = def.Name.Pos, def.Name.Pos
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
			c.checkOwnName(def.Name, "curve", curve.Types())
			c.take(curves, def.Name, "the game's curve and one under `curves`")
			entry := declare(c, c.curves, "curve", def.Name, def.Params, func(e *Curve) *Signature {
				return &e.Signature
			})
			entry.standIn = def.Sandbox
		}
		for _, def := range declared.Scorers {
			c.checkOwnName(def.Name, "scorer", score.ScorerNames())
			entry := declare(c, c.scorers, "scorer", def.Name, def.Params, func(e *Scorer) *Signature {
				return &e.Signature
			})
			entry.standIn = def.Sandbox
		}
		for _, def := range declared.Selectors {
			c.checkOwnName(def.Name, "selector", []string{"highest"})
			entry := declare(c, c.selectors, "selector", def.Name, def.Params, func(e *Selector) *Signature {
				return &e.Signature
			})
			entry.standIn = def.Sandbox
		}
	}
	c.declareFunctions()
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

// copies lets a pass annotate entries while other goroutines compile with the same host.
func copies[T any](entries map[string]*T) map[string]*T {
	out := make(map[string]*T, len(entries))
	for name, entry := range entries {
		out[name] = new(*entry)
	}
	return out
}

// declare checks one declaration against the game's entry, or makes an entry for a stand-in.
func declare[T any](
	c *compiler, entries map[string]*T, what string, name model.Name, defs []model.Key, signature func(*T) *Signature,
) *T {
	declared := c.params(defs)
	if entry := entries[name.Text]; entry != nil {
		c.agree(signature(entry), what, name, defs, declared)
		return entry
	}
	if !c.program.Options.StandIns {
		c.Diags.Errorf(diag.Of(name), "host-mismatch",
			diag.Suggest(name.Text, names(entries), "remove it, or ask a programmer to register it"),
			"the game has no %s %q", what, name.Text)
	}
	entry := new(T)
	*signature(entry) = Signature{Name: name.Text, Params: declared}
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
	what := map[bool]string{false: "action", true: "decorator"}[decorator]
	c.checkOwnName(def.Name, "node", tree.ReservedNames())
	entry := declare(c, c.actions, what, def.Name, def.Params, func(e *Action) *Signature { return &e.Signature })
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
	entry := declare(c, c.functions, what, def.Name, def.Params, func(e *Function) *Signature { return &e.Signature })
	if entry.Call != nil && !Holds(entry.Returns, returns) {
		c.Diags.Errorf(diag.Of(def.Name), "host-mismatch", exportAgain, "the game's %q gives %s, not %s",
			def.Name.Text, expr.Describe(entry.Returns), expr.Describe(returns))
	}
	entry.Cost = cmp.Or(costNamed(def.Cost), entry.Cost, expr.Normal)
	entry.declared = def
	entry.Returns = returns
	for _, p := range def.Params {
		entry.order = append(entry.order,
			slices.IndexFunc(entry.Params, func(q Param) bool { return q.Name == p.Name.Text }))
	}
}

// costNamed gives 0 for no name.
func costNamed(name model.Name) expr.Cost {
	return expr.Cost(slices.Index(expr.CostNames(), name.Text) + 1)
}

func (c *compiler) declareFilters() {
	for _, def := range c.project.NavigationFilters {
		filter := &frame.Filter{Name: def.Name.Text, Costs: map[string]float64{}}
		for _, area := range def.Costs {
			filter.Costs[area.Area.Text] = area.Cost.Value
			if !(area.Cost.Value > 0) {
				c.Diags.Errorf(diag.At(area.Cost.Pos), "out-of-range",
					fmt.Sprintf("write a number above 0, or put %s under `exclude`", area.Area.Text),
					"an area's cost must be above 0")
			}
		}
		for _, area := range def.Exclude {
			filter.Exclude = append(filter.Exclude, area.Text)
		}
		c.program.Filters = append(c.program.Filters, filter)
	}
}

func (c *compiler) filter(name string, at diag.Span) *frame.Filter {
	var known []string
	for _, filter := range c.program.Filters {
		if filter.Name == name {
			return filter
		}
		known = append(known, filter.Name)
	}
	c.Diags.Errorf(at, "unknown-filter", diag.Suggest(name, known, "define it under `navigation_filters`"),
		"unknown navigation filter %q", name)
	return nil
}
