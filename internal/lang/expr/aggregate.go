package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func neighbors(c *Call) *Expr {
	spec := Search{Relations: frame.Anyone}
	radiusAt := 0
	usage := c.Name() + "(radius)"
	if c.Name() == "tagged" {
		radiusAt = 1
		usage = `tagged("bed", radius)`
	} else {
		spec.Relations = RelationNamed(c.Name())
	}
	if !c.Takes(radiusAt, radiusAt+1, usage) {
		return Bad()
	}
	if radiusAt == 1 {
		spec.Tag = c.tagArg(0)
	}
	if c.Count() > radiusAt {
		spec.Radius = c.Arg(radiusAt, store.Of(model.TypeFloat))
		if radius, _ := spec.Radius.Constant(); radius < 0 {
			return c.Wrong(c.ArgSpan(radiusAt), "out-of-range", "write 0 or more",
				"a radius cannot be less than 0, and this is %s", frame.ShowNumber(radius))
		}
	}
	return c.Neighbors(spec)
}

// RelationNamed gives the relation that the format calls by a name, or 0.
func RelationNamed(name string) frame.Relation {
	return map[string]frame.Relation{
		"hostile": frame.Hostile, "friendly": frame.Friendly, "neutral": frame.Neutral, "self": frame.Itself,
	}[name]
}

// asSet gives the first argument as a set. It may also be a list of entities or points.
func (c *Call) asSet(arg *Expr) *Expr {
	if set := Members(arg); set != nil && !isPoint(arg) {
		return set
	}
	return c.noted(c.convert(arg, SetOf(""), c.ArgSpan(0)))
}

// isPlainList reports whether e is a list whose items have no place in the world.
func isPlainList(e *Expr) bool { return e.Type.Kind == model.TypeList && Members(e) == nil }

// overMembers checks the second argument, with each member of a set as `it`.
func (c *Call) overMembers(set *Expr, want model.Type) (it, body *Expr) {
	it = Bad()
	if !set.IsBad() {
		it = c.Register(set.Type.Item())
	}
	inner := &source{c.Checker, c.value, c.scope.WithCandidate("it", it)}
	return it, c.noted(inner.typed(c.call.Args[1], store.Of(want)))
}

func (c *Call) takesFilteredSet() bool {
	return c.Takes(1, 2, c.Name()+"(hostile(10), it.health < 50)")
}

func (c *Call) filteredSet(arg *Expr) *Expr {
	set := c.asSet(arg)
	if c.Count() == 1 {
		return set
	}
	it, where := c.overMembers(set, model.TypeBool)
	return Filtered(set, it, where, c.NameSpan().Pos)
}

func count(c *Call) *Expr {
	if !c.takesFilteredSet() {
		return Bad()
	}
	arg := c.group()
	if isPlainList(arg) {
		return c.countItems(arg)
	}
	set := c.filteredSet(arg)
	e := c.Make(model.TypeInt, set)
	return c.Share(e.WithNum(func(f *frame.Frame) float64 {
		mark := len(f.Items)
		n := len(set.Items(f))
		f.Items = f.Items[:mark]
		return float64(n)
	}))
}

func nearest(c *Call) *Expr {
	if !c.takesFilteredSet() {
		return Bad()
	}
	set := c.filteredSet(c.AnyArg(0))
	if set.IsBad() {
		return set
	}
	e := c.Make(set.Type.Of, set)
	if set.Type.Of == model.TypeEntity {
		e.Ent = func(f *frame.Frame) store.Entity { return set.nearestMember(f).Ent }
	} else {
		e.Vec = func(f *frame.Frame) geom.Vec { return set.nearestMember(f).At }
	}
	return c.Share(e)
}

func sum(c *Call) *Expr {
	if !c.Takes(2, 2, "sum(hostile(20), it.threat)") {
		return Bad()
	}
	arg := c.group()
	if isPlainList(arg) {
		return c.sumItems(arg)
	}
	set := c.asSet(arg)
	it, term := c.overMembers(set, model.TypeFloat)
	notANumber := c.nanSite(c.call)
	add := func(f *frame.Frame, total, term float64) float64 { return plus(f, total, term, notANumber) }
	return c.Share(c.Make(model.TypeFloat, set, term).binds(it).WithNum(c.total(set, it, term, 0, add)))
}

// plus adds a term to a sum, and warns if opposite infinities meet.
func plus(f *frame.Frame, total, term float64, notANumber *frame.Site) float64 {
	if math.IsInf(total, 0) && term == -total {
		f.Warn(notANumber)
	}
	return total + term
}

func (c *Call) distanceToSet(point, set *Expr, flat bool) *Expr {
	e := c.Make(model.TypeFloat, point, set)
	if !flat && point.IsOwnPosition() {
		return c.Share(e.WithNum(func(f *frame.Frame) float64 { return math.Sqrt(set.nearestMember(f).Dist2) }))
	}
	return c.Share(e.WithNum(func(f *frame.Frame) float64 {
		from := point.Vec(f)
		mark := len(f.Items)
		least := math.Inf(1)
		if from.IsNil() {
			return math.NaN()
		}
		items := set.Items(f)
		for i := range items {
			d := f.Where(&items[i]).Sub(from)
			if flat {
				d = f.Plane.Along(f.Plane.Flatten(d))
			}
			if d2 := d.Dot(d); d2 < least {
				least = d2
			}
		}
		f.Items = f.Items[:mark]
		return math.Sqrt(least)
	}))
}
