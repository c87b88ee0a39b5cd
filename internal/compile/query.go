package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// query builds a query with its parameters filled in, or gives nil after a mistake.
func (c *compiler) query(name model.Name, with []model.Field, scope expr.Scope) (built *query.Query) {
	def := c.queryNamed(name.Text)
	if def == nil {
		c.undefined(symbols.Query, name)
		return nil
	}
	args := c.arguments(name, c.params(def.Params), with, scope)
	c.expand(symbols.Query, name, func() {
		built = c.queryBody(def, withArguments(scope.Inner().Under("query "+name.Text), args))
	})
	return built
}

func (c *compiler) queryBody(def *model.Query, scope expr.Scope) *query.Query {
	generate, pathing, isSteady := c.steadyGenerator(&def.Generate, scope)
	item := expr.Bad()
	if !generate.IsBad() {
		item = c.Register(generate.Type.Item())
	}
	before := c.Parts
	at := rated{scope: scope.WithCandidate("target", item), scorer: c.scorer(def.Scorer)}
	tests := c.considerations(def.Tests, at)
	if generate.IsBad() {
		return nil
	}
	// Making, keeping and ranking an item is about this many steps, before its tests.
	const itemSteps = 10
	built := query.New(def.Name.Text, def.Name.Pos, expr.Metered(generate, itemSteps+c.Parts-before, def.Name.Pos),
		item, tests)
	built.Pathing = pathing
	built.Repeats = isSteady && slices.ContainsFunc(tests.Ordered, func(test *score.Consideration) bool {
		return test.ReadsAround(item)
	})
	return built
}

// steadyGenerator is generator, and reports whether that reads no name from around its query.
func (c *compiler) steadyGenerator(def *model.Generator, scope expr.Scope) (*expr.Expr, *query.Pathing, bool) {
	own := c.Size.Registers
	isSteady := true
	outer := c.OnChecked
	defer func() { c.OnChecked = outer }()
	c.OnChecked = func(part *expr.Expr) {
		isSteady = isSteady && !part.ReadsBefore(own)
		if outer != nil {
			outer(part)
		}
	}
	generate, pathing := c.generator(def, scope)
	return generate, pathing, isSteady && !generate.ReadsBefore(own)
}

// queryResult builds a run of a query whose result goes into a key.
func (c *compiler) queryResult(call *model.QueryCall, into *frame.Key, scope expr.Scope) *expr.Expr {
	switch into.Type.Kind {
	case expr.Invalid:
		return expr.Bad()
	case model.TypeVector, model.TypeEntity:
	default:
		c.Diags.Errorf(diag.At(call.Pos), "wrong-type", "give it a key of type vector or entity",
			"a query finds a point or an entity, and %q is %s", into.Name, expr.Describe(into.Type))
		return expr.Bad()
	}
	if !call.FromKey.Given() {
		return c.namedResult(call.Name, call.With, call, into, scope)
	}
	which := c.naming(call.FromKey, model.TypeQuery, scope)
	if which.IsBad() {
		return which
	}
	inQuery := slices.ContainsFunc(c.inside, func(label string) bool { return strings.HasPrefix(label, "query ") })
	if inQuery && len(which.Type.Values) == len(c.project.Queries) {
		c.Diags.Errorf(diag.Over(call.FromKey), "cycle", "list the others under the key's `values`",
			"`%s` may name any query, and so the one that this is part of", which.Text)
		return expr.Bad()
	}
	results, cost := c.possibleResults(which, call, into, scope)
	unfit := &frame.Site{
		Pos: call.Pos,
		Message: fmt.Sprintf(
			"the query that `%s` names does not fit here: it lacks a parameter, or finds points for an entity key",
			which.Text),
	}
	e := expr.New("#query", into.Type, which)
	e.Cost = cost
	return e.WithValue(func(f *frame.Frame) store.Value {
		name := which.Str(f)
		if result := results[name]; result != nil {
			return result.Value(f)
		}
		if name != store.NoText {
			f.Warn(unfit)
		}
		return store.Nil()
	})
}

// possibleResults builds each query that a key may name. A key that does not list its `values` may
// name any, so those that do not fit this place are left out rather than reported, unless none does.
func (c *compiler) possibleResults(
	which *expr.Expr, call *model.QueryCall, into *frame.Key, scope expr.Scope,
) (map[string]*expr.Expr, expr.Cost) {
	results := map[string]*expr.Expr{}
	cost := expr.Normal
	taken := []string{}
	var unfit func()
	for _, name := range which.Type.Values {
		def := c.queryNamed(name)
		if def == nil {
			continue
		}
		with := sharedArguments(def.Params, call.With, &taken)
		build := func() {
			results[name] = c.namedResult(model.Name{Text: name, Pos: call.FromKey.Pos}, with, call, into, scope)
		}
		wasBuilt := c.symbols.Built(symbols.Query, name)
		if len(which.Type.Values) < len(c.project.Queries) {
			build()
		} else if c.quietly(build) {
			if unfit == nil {
				unfit = build
			}
			delete(results, name)
			c.symbols.SetBuilt(symbols.Query, name, wasBuilt)
			continue
		}
		cost = max(cost, results[name].Cost)
	}
	if len(results) == 0 && unfit != nil {
		unfit()
	}
	c.checkFields(call.With, taken, "no query that the key may name has a parameter")
	return results, cost
}

// sharedArguments picks, from arguments meant for several definitions, those that one declares.
func sharedArguments(params []model.Key, with []model.Field, declared *[]string) []model.Field {
	from := len(*declared)
	for _, p := range params {
		*declared = append(*declared, p.Name.Text)
	}
	return slices.DeleteFunc(slices.Clone(with), func(f model.Field) bool {
		return !slices.Contains((*declared)[from:], f.Name.Text)
	})
}

func (c *compiler) namedResult(
	name model.Name, with []model.Field, call *model.QueryCall, into *frame.Key, scope expr.Scope,
) *expr.Expr {
	q := c.query(name, with, scope)
	if q == nil {
		return expr.Bad()
	}
	if q.Item.Type.Kind == model.TypeVector && into.Type.Kind == model.TypeEntity {
		c.Diags.Errorf(diag.Of(name), "wrong-type", "give it a key of type vector",
			"the query %q finds a point, and %q holds an entity", name.Text, into.Name)
		return expr.Bad()
	}
	pick := &query.Pick{Keep: c.amount(call.Keep, model.TypeFloat, 0, scope), Draw: c.Draw(scope.Under("pick"))}
	if call.Pick != nil {
		pick.TopPercent = c.topPercent(call.Pick, scope)
	} else {
		pick.TopPercent = c.ownPick(name, with, scope)
	}
	e := expr.New("#query", into.Type)
	asPoint := into.Type.Kind == model.TypeVector
	e.Text = "query " + name.Text
	e.Cost = max(q.Generate.Cost, expr.Normal)
	for _, test := range q.Tests.Ordered {
		e.Cost = max(e.Cost, test.Cost)
	}
	return e.WithValue(func(f *frame.Frame) store.Value {
		held := f.Read(into, f.Self)
		item, found := q.One(f, pick, &frame.Item{Ent: held.Ent, At: held.Vec})
		switch {
		case !found:
			return store.Nil()
		case asPoint:
			return store.Value{Vec: f.Where(&item)}
		default:
			return store.Value{Ent: item.Ent}
		}
	})
}

// ownPick builds the run mode that a query itself gives, which may read its parameters.
func (c *compiler) ownPick(name model.Name, with []model.Field, scope expr.Scope) *expr.Expr {
	def := c.queryNamed(name.Text)
	if def.Pick == nil {
		return nil
	}
	return c.topPercent(def.Pick, withArguments(scope.Inner(), c.arguments(name, c.params(def.Params), with, scope)))
}

func (c *compiler) topPercent(def *model.Pick, scope expr.Scope) *expr.Expr {
	if def.Mode == "any" {
		return expr.Number(100)
	}
	percent := c.amount(def.TopPercent, model.TypeFloat, 0, scope)
	if n, _ := percent.Constant(); n > 100 {
		c.Diags.Errorf(diag.Over(def.TopPercent), "out-of-range", "write a number from 0 to 100",
			"%s is more than 100 percent", frame.ShowNumber(n))
	}
	return percent
}

// naming checks a `from_key`, which must hold the name of a query or of a tree.
func (c *compiler) naming(v model.Value, kind model.Type, scope expr.Scope) *expr.Expr {
	which := c.Any(v, scope)
	if which.Type.Kind == kind || which.IsBad() {
		return which
	}
	c.Diags.Errorf(diag.Over(v), "wrong-type", fmt.Sprintf("name a key of type %s", kind),
		"`%s` is %s, not the name of a %s", which.Text, expr.Describe(which.Type), kind)
	return expr.Bad()
}
