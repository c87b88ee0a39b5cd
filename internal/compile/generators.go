package compile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// generatorFields gives the fields that each built-in generator takes.
func generatorFields() map[string][]string {
	return map[string][]string{
		"grid":         {"around", "half_size", "spacing"},
		"pathing_grid": {"around", "half_size", "spacing", "filter", "project.up", "project.down"},
		"ring":         {"around", "radius", "rings", "count"},
		"cone":         {"around", "direction", "angle", "radius", "spacing"},
		"entities":     {"around"},
	}
}

// generation is one generator being built.
type generation struct {
	*compiler
	def   *model.Generator
	scope expr.Scope
	// misspelt is true once a field has been reported as unknown; a missing one is then the same mistake.
	misspelt bool
	// varies is true once any size is not constant.
	varies bool
}

// generator builds the set of a query's items, and its pathing if it has any.
func (c *compiler) generator(def *model.Generator, scope expr.Scope) (*expr.Expr, *query.Pathing) {
	kind := def.Type
	fields, builtin := generatorFields()[kind.Text]
	builtin = builtin && !c.program.Hides(symbols.Generator, kind.Text)
	switch {
	case kind.Text == "":
		return expr.Bad(), nil
	case !builtin && c.functions[kind.Text] == nil:
		known := slices.Concat(names(generatorFields()), c.setNames())
		c.Diags.Errorf(diag.Of(kind), "unknown-generator",
			diag.Suggest(kind.Text, known, "declare it under `host: sets`"), "unknown generator %q", kind.Text)
		return expr.Bad(), nil
	case !builtin:
		return query.Limited(kind.Pos, c.gameSet(kind, def.Params, scope)), nil
	}
	g := &generation{compiler: c, def: def, scope: scope}
	g.misspelt = c.checkFields(def.Params, fields, fmt.Sprintf("the generator %q has no field", kind.Text))
	if kind.Text == "entities" {
		return g.entities(), nil
	}
	before := c.Diags.Errors()
	shape := g.shape()
	if !g.varies && c.Diags.Errors() == before && shape.Count(nil) > query.MaxItems {
		c.Diags.Errorf(diag.Of(kind), "limit", "make it smaller, or space its points more widely",
			"this makes %s items, more than the limit of 250,000 in one query", frame.ShowNumber(shape.Count(nil)))
	}
	around := g.around()
	pathing := g.pathing()
	points := query.Points(kind.Pos, around, shape, pathing)
	if pathing != nil {
		points.Cost = expr.Highest
		pathing.Around = around
	}
	return points, pathing
}

func (g *generation) field(name string) model.Value {
	v, _ := fieldNamed(g.def.Params, name)
	return v
}

// size checks a number. otherwise is nil if the field is required.
func (g *generation) size(name string, v model.Value, kind model.Type, otherwise *expr.Expr) *expr.Expr {
	e := cmp.Or(g.amount(v, kind, 0, g.scope), otherwise)
	if e == nil {
		e = expr.Bad()
		if !g.misspelt {
			g.Diags.Errorf(diag.Of(g.def.Type), "missing-field", fmt.Sprintf("add `%s:` with a number", name),
				"the generator %q needs `%s`", g.def.Type.Text, name)
		}
	}
	n, fixed := e.Constant()
	g.varies = g.varies || !fixed
	if fixed && n == 0 && (name == "spacing" || kind == model.TypeInt) {
		g.Diags.Errorf(diag.Over(v), "out-of-range", "write a number above 0, such as 1", "`%s` cannot be 0", name)
	}
	return e
}

func (g *generation) number(name string, otherwise *expr.Expr) *expr.Expr {
	return g.size(name, g.field(name), model.TypeFloat, otherwise)
}

func (g *generation) shape() query.Shape {
	switch g.def.Type.Text {
	case "ring":
		ring := query.Ring{Points: g.size("count", g.field("count"), model.TypeInt, expr.Number(8))}
		rings := 1.0
		if ends := g.field("radius").Items; len(ends) == 2 {
			ring.Inner = g.size("radius", ends[0], model.TypeFloat, nil)
			ring.Outer = g.size("radius", ends[1], model.TypeFloat, nil)
			rings = 2
		} else {
			ring.Outer = g.number("radius", nil)
			ring.Inner = ring.Outer
			if v := g.field("rings"); v.Given() && v.Text != "1" && !ring.Outer.IsBad() {
				g.Diags.Errorf(diag.Over(v), "missing-field", "write `radius: [inner, outer]`",
					"several rings need an inner and an outer radius")
			}
		}
		ring.Rings = g.size("rings", g.field("rings"), model.TypeInt, expr.Number(rings))
		return ring
	case "cone":
		cone := query.Cone{
			Angle: g.number("angle", expr.Number(90)), Radius: g.number("radius", nil),
			Spacing: g.number("spacing", expr.Number(1)),
		}
		cone.Direction = g.direction()
		return cone
	default:
		return query.Grid{HalfSize: g.number("half_size", nil), Spacing: g.number("spacing", expr.Number(1))}
	}
}

func (g *generation) direction() *expr.Expr {
	v := g.field("direction")
	if !v.Given() {
		return g.Own(g.Keys.Facing)
	}
	direction := g.Any(v, g.scope)
	if direction.Type.Kind == model.TypeEntity {
		g.Diags.Errorf(diag.Over(v), "wrong-type", fmt.Sprintf("to point at it, write `%s - self`", direction.Text),
			"an entity is a place, not a direction")
		return expr.Bad()
	}
	direction = g.Convert(direction, store.Of(model.TypeVector), diag.Over(v))
	if direction.IsConst() && !(direction.Vec(nil).Length() > 0) {
		g.Diags.Errorf(diag.Over(v), "out-of-range", "write a direction such as [1, 0], or `facing`",
			"this points nowhere")
	}
	return direction
}

func (g *generation) around() *expr.Expr {
	v := g.field("around")
	if !v.Given() {
		return expr.Members(expr.PositionOf(expr.Self()))
	}
	context := g.Any(v, g.scope)
	if set := expr.Members(context); set != nil {
		return set
	}
	return expr.Members(g.Convert(context, store.Of(model.TypeVector), diag.Over(v)))
}

func (g *generation) pathing() *query.Pathing {
	if g.def.Type.Text != "pathing_grid" {
		return nil
	}
	anyHeight := expr.Number(math.Inf(1))
	pathing := &query.Pathing{Up: g.number("project.up", anyHeight), Down: g.number("project.down", anyHeight)}
	pathing.Site = g.NeedNavigator(diag.Of(g.def.Type), "pathing_grid")
	if v := g.field("filter"); v.Given() {
		pathing.Filter = g.filter(v.Text, diag.Over(v))
	}
	return pathing
}

func (g *generation) entities() *expr.Expr {
	def := cmp.Or(g.def.Targets, &model.Targets{})
	if def.Query.Text != "" {
		g.Diags.Errorf(diag.Of(def.Query), "misplaced-query", "copy its generator and tests here",
			"a query cannot take its items from another")
		return expr.Bad()
	}
	g.checkWith(def)
	if around := g.field("around"); around.Given() && !def.Within.Given() && !def.Nearest.Given() &&
		len(g.project.Errors) == 0 {
		g.Diags.Warnf(diag.Over(around), "no-effect", "add `within` or `nearest`, or remove it",
			"`around` has no effect, since entities are found at any distance")
	}
	center := g.Register(store.Of(model.TypeVector))
	set, _ := g.targetSet(def, center, g.scope)
	if set.IsBad() {
		return set
	}
	return query.Limited(g.def.Type.Pos, query.Entities(g.around(), center, set))
}
