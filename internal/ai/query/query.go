// Package query runs spatial queries: it generates items, has package score test them, and picks one.
// It imports score and its dependencies.
package query

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// Query is a query with its parameters filled in.
type Query struct {
	Name string
	Pos  model.Pos
	// Generate is the set of items, and Item the register through which Tests see each.
	Generate, Item *expr.Expr
	Tests          *score.Set
	// Pathing is nil unless Generate keeps only what can be reached.
	Pathing *Pathing
	// Repeats is true if Tests read a name from around the query, such as a candidate, and Generate reads none.
	Repeats bool

	// The tests in two stages, and the costly ones again split into those that only filter and the rest.
	cheap, costly, costlyFilters, costlyRest []*score.Consideration
	// across gives the cheap tests for many items at a time, or nil.
	across func() *score.Across
	// scoresLazily is true if the costly scores, like the costly filters, need only be known of the best items.
	scoresLazily bool
	// costsPaths is true if a test wants to know more of a path than that it exists.
	costsPaths bool
}

// New makes a query.
func New(name string, pos model.Pos, generate, item *expr.Expr, tests *score.Set) *Query {
	q := &Query{Name: name, Pos: pos, Generate: generate, Item: item, Tests: tests}
	for _, c := range tests.Ordered {
		q.costsPaths = q.costsPaths || callsPathCost(c.When) || callsPathCost(c.Input) || callsPathCost(c.Modifier)
		switch {
		case c.Cost < expr.High || len(c.Setters) > 0:
			q.cheap = append(q.cheap, c)
		case c.Kind() == explain.Boolean:
			q.costly = append(q.costly, c)
			q.costlyFilters = append(q.costlyFilters, c)
		default:
			q.costly = append(q.costly, c)
			q.costlyRest = append(q.costlyRest, c)
		}
	}
	// One request for all paths is cheaper than a few for one each.
	q.scoresLazily = len(q.costlyRest) > 0 && tests.Bounded() &&
		!slices.ContainsFunc(q.costlyRest, func(c *score.Consideration) bool {
			return c.Cost == expr.Highest || c.Modifier != nil
		})
	q.across = score.NewAcrossAll(tests, q.cheap, item)
	return q
}

func callsPathCost(e *expr.Expr) (calls bool) {
	if e != nil {
		e.Walk(func(part *expr.Expr) bool {
			calls = calls || part.Op == "path_cost"
			return !calls && part.Cost >= expr.Highest
		})
	}
	return calls
}

// All pushes every item that passes onto Frame.Items, with its score, in the order generated.
// If present is a point, it is tested as one more item.
func (q *Query) All(f *frame.Frame, present *frame.Item) []frame.Item {
	items, _ := q.AllWith(f, present)
	return items
}

// AllWith is All that also reports whether the last item is such a point, which the generator did not give.
func (q *Query) AllWith(f *frame.Frame, present *frame.Item) (items []frame.Item, added bool) {
	return q.begin(f, q.Generate, present).all()
}

// nothing is a generator of no items.
var nothing = &expr.Expr{Items: func(*frame.Frame) []frame.Item { return nil }}

// Only is All for just the present item. It gives false if what becomes of that depends on the others.
func (q *Query) Only(f *frame.Frame, present *frame.Item) (items []frame.Item, known bool) {
	if q.Item.Type.Kind != model.TypeVector || q.Tests.HasAuto || f.Notes != nil {
		return nil, false
	}
	items, _ = q.begin(f, nothing, present).all()
	return items, true
}

func (r *run) all() (items []frame.Item, added bool) {
	f := r.f
	r.sift(r.costly)
	r.conclude()
	r.end()
	for _, i := range r.live {
		f.Items = append(f.Items, r.items[i])
	}
	return f.Items[r.itemsMark:], len(r.live) > 0 && int(r.live[len(r.live)-1]) == r.generated
}
