package compile

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *compiler) targets(def *model.Targets, scope expr.Scope) utility.Targets {
	var built utility.Targets
	c.checkWith(def)
	member := store.Of(expr.Invalid)
	switch {
	case def == nil || len(def.Relations) == 1 && def.Relations[0].Text == "self" && !isNarrowed(def):
		return utility.Targets{Register: expr.Self()}
	case def.Query.Text != "":
		if len(def.Relations) > 0 || isNarrowed(def) {
			c.Diags.Errorf(diag.At(def.Pos), "unknown-field", "put the condition among the query's tests",
				"with `query`, `targets` takes only `with`")
		}
		built.Query = c.query(def.Query, def.With, scope)
		if built.Query != nil {
			member = built.Query.Item.Type
		} else {
			built.Set = expr.Bad()
		}
	default:
		built.Set, built.Follows = c.targetSet(def, nil, scope)
		if !built.Set.IsBad() {
			member = built.Set.Type.Item()
		}
	}
	built.Register = c.Register(member)
	return built
}

func (c *compiler) checkWith(def *model.Targets) {
	if def != nil && len(def.With) > 0 && def.Set.Text == "" && def.Query.Text == "" {
		c.Diags.Errorf(diag.Of(def.With[0].Name), "missing-field", "add `set: NAME` or `query: NAME`, or remove `with`",
			"`with` fills the parameters of a set or a query, and these targets name neither")
	}
}

func isNarrowed(def *model.Targets) bool {
	return def.Tagged.Given() || def.Within.Given() || def.Where.Given() || def.Nearest.Given()
}

// targetSet builds the set that `targets` describes, around center or with nil the agent. follows is
// the vector that is its one member, if it has such.
func (c *compiler) targetSet(def *model.Targets, center *expr.Expr, scope expr.Scope) (set, follows *expr.Expr) {
	search := expr.Search{
		Tag:    c.optional(def.Tagged, model.TypeString, scope),
		Radius: c.amount(def.Within, model.TypeFloat, 0, scope),
		Center: center,
	}
	for _, relation := range def.Relations {
		search.Relations |= expr.RelationNamed(relation.Text)
	}
	switch {
	case def.Key.Given():
		key := c.Any(def.Key, scope)
		set = expr.Members(key)
		if set == nil {
			c.Diags.Errorf(diag.Over(def.Key), "wrong-type",
				"name a key that holds an entity, a vector, or a list of either",
				"`%s` is %s, which cannot be a target", key.Text, expr.Describe(key.Type))
			return expr.Bad(), nil
		}
		set = c.narrow(set, search, def)
		if key.Type.Kind == model.TypeVector {
			follows = key
		}
	case def.Set.Text != "":
		set = c.narrow(c.gameSet(def.Set, def.With, scope), search, def)
	default:
		if search.Relations == 0 {
			search.Relations = frame.Anyone
		}
		set = c.Neighbors(search)
	}
	if def.Where.Given() {
		it := expr.Bad()
		if !set.IsBad() {
			it = c.Register(set.Type.Item())
		}
		inner := scope.WithCandidate("it", it)
		if outer := scope.Find("target"); outer == nil {
			inner = inner.With("target", it)
		}
		set = expr.Filtered(set, it, c.Value(def.Where, store.Of(model.TypeBool), inner), def.Where.Pos)
	}
	if def.Nearest.Given() {
		if center != nil && !set.IsBad() && (def.Key.Given() || def.Set.Text != "") {
			set = query.MeasuredFrom(center, set)
		}
		set = c.Share(expr.Closest(set, c.amount(def.Nearest, model.TypeInt, 1, scope)))
	}
	return set, follows
}

// narrow applies `relation`, `tagged` and `within` to a set that no search made.
func (c *compiler) narrow(set *expr.Expr, by expr.Search, def *model.Targets) *expr.Expr {
	if set.IsBad() || by.Relations == 0 && by.Tag == nil && by.Radius == nil {
		return set
	}
	if set.Type.Of == model.TypeVector && (by.Relations != 0 || by.Tag != nil) {
		c.Diags.Errorf(diag.At(def.Pos), "wrong-type", "remove `relation` and `tagged`",
			"these targets are points, which have no team and no tags")
		return expr.Bad()
	}
	it := c.Register(set.Type.Item())
	at := expr.PositionOf(it)
	center := by.Center
	if center == nil {
		center = expr.PositionOf(expr.Self())
	}
	parts := slices.DeleteFunc([]*expr.Expr{it, center, by.Tag, by.Radius}, func(e *expr.Expr) bool { return e == nil })
	matches := expr.New(fmt.Sprint("#matches ", by.Relations), store.Of(model.TypeBool), parts...)
	return expr.Filtered(set, it, matches.WithBool(func(f *frame.Frame) bool {
		if by.Relations != 0 {
			if e := it.Ent(f); e == f.Self && by.Relations&frame.Itself == 0 ||
				e != f.Self && by.Relations&f.RelationOf(f.Self, e) == 0 {
				return false
			}
		}
		return (by.Tag == nil || f.HasTag(it.Ent(f).Slot, by.Tag.Str(f))) &&
			(by.Radius == nil || at.Vec(f).Distance(center.Vec(f)) <= by.Radius.Num(f))
	}), def.Pos)
}

func (c *compiler) setNames() []string {
	return slices.DeleteFunc(names(c.functions), func(name string) bool {
		return c.functions[name].Returns.Kind != expr.SetKind
	})
}

func (c *compiler) gameSet(name model.Name, with []model.Field, scope expr.Scope) *expr.Expr {
	fn := c.functions[name.Text]
	if fn == nil || fn.Returns.Kind != expr.SetKind && fn.Returns.Kind != expr.Invalid {
		c.unknown(name, gameSetKind, c.setNames())
		return expr.Bad()
	}
	return c.invoke(fn, c.arguments(name, fn.Params, with, scope), name.Pos)
}
