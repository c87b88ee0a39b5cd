package compile

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// reserved holds the built-in names of the first release. These lists never grow: a project or a game may already
// use any other name, so its own hides the built-in one.
var reserved = map[symbols.Kind][]string{
	symbols.Key: {"name", "team", "position", "facing", "tags"},
	symbols.Curve: {
		"linear", "polynomial", "logistic", "logit", "logarithmic", "normal", "sine", "step", "constant",
	},
	symbols.Scorer:    {"average", "min", "max", "product", "geometric_mean", "compensated"},
	symbols.Selector:  {"highest"},
	symbols.Generator: {"grid", "pathing_grid", "ring", "cone", "entities"},
}

// Reserved lists the built-in names of a kind that nothing can hide.
func Reserved(kind symbols.Kind) []string { return slices.Clone(reserved[kind]) }

// builtinNames lists all the built-in names of the kinds that reserved has.
func builtinNames() map[symbols.Kind][]string {
	return map[symbols.Kind][]string{
		symbols.Key: frame.BuiltinKeys(), symbols.Curve: curve.Types(), symbols.Scorer: score.ScorerNames(),
		symbols.Selector: selectorNames(), symbols.Generator: names(generatorFields()),
	}
}

// Hides reports whether the project or the game has taken the name of a built-in curve, scorer, selector or
// generator for its own. Ask it before treating a name as built in.
func (p *Program) Hides(kind symbols.Kind, name string) bool {
	return p.ownNames[ownName{kind, name}] && !slices.Contains(reserved[kind], name)
}

type ownName struct {
	kind symbols.Kind
	name string
}

// noteOwnNames tells the program which built-in names the project or the game also defines.
func (c *compiler) noteOwnNames() {
	c.program.ownNames = map[ownName]bool{}
	for kind, builtins := range builtinNames() {
		for _, name := range builtins {
			if c.hasOwn(kind, name) {
				c.program.ownNames[ownName{kind, name}] = true
			}
		}
	}
}

func (c *compiler) hasOwn(kind symbols.Kind, name string) bool {
	registry := c.program.Registry
	switch kind {
	case symbols.Curve:
		return registry.Curves[name] != nil || c.symbols.Find(kind, name) != nil
	case symbols.Scorer:
		return registry.Scorers[name] != nil || c.symbols.Find(kind, name) != nil
	case symbols.Selector:
		return registry.Selectors[name] != nil || c.symbols.Find(kind, name) != nil
	case symbols.Generator:
		return c.isSet(name)
	}
	return false
}

// isSet reports whether the game has a set of a name, or the project declares one.
func (c *compiler) isSet(name string) bool {
	if fn := c.program.Registry.Functions[name]; fn != nil {
		return fn.Returns.Kind == expr.SetKind
	}
	host := c.project.Host
	return host != nil && slices.ContainsFunc(host.Sets, func(def model.HostFunction) bool {
		return def.Name.Text == name
	})
}
