package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// NeedNavigator records a place that needs one, and gives the warning for when it panics.
func (c *Checker) NeedNavigator(at diag.Span, method string) *frame.Site {
	if c.Navigates == nil {
		c.Navigates = &at
	}
	return frame.PanicSite(at.Pos, "navigator, in", method)
}

func path(c *Call) *Expr {
	if !c.Takes(2, 3, c.Name()+`(self, target, "filter")`) {
		return Bad()
	}
	from := c.Arg(0, store.Of(model.TypeVector))
	to := c.Arg(1, store.Of(model.TypeVector))
	site := c.NeedNavigator(c.NameSpan(), c.Name())
	name := ""
	var filter *frame.Filter
	if c.Count() == 3 {
		var ok bool
		name, ok = c.Word(2)
		if ok {
			filter = c.Filter(name, c.ArgSpan(2))
		}
	}
	args := []*Expr{from, to, Const(store.Of(model.TypeString), store.Value{Str: name})}
	existsOnly := c.Name() == "path_exists"
	cost := func(f *frame.Frame) float64 { return f.PathCost(site, from.Vec(f), to.Vec(f), filter, existsOnly) }
	e := c.Make(model.TypeFloat, args...).WithNum(cost)
	if existsOnly {
		e = c.Make(model.TypeBool, args...).WithNum(func(f *frame.Frame) float64 {
			if v := cost(f); !math.IsNaN(v) {
				return store.Bool(!math.IsInf(v, 1))
			}
			return math.NaN()
		})
	}
	e.Cost = Highest
	e.faulty = true
	return c.Share(e)
}

func lineOfSight(c *Call) *Expr {
	if !c.Takes(2, 2, "line_of_sight(self, target)") {
		return Bad()
	}
	from := c.Arg(0, store.Of(model.TypeVector))
	to := c.Arg(1, store.Of(model.TypeVector))
	site := c.NeedNavigator(c.NameSpan(), c.Name())
	e := c.Make(model.TypeBool, from, to)
	e.Cost = max(e.Cost, High)
	e.faulty = true
	return c.Share(e.WithNum(func(f *frame.Frame) float64 {
		a, b := from.Vec(f), to.Vec(f)
		if a.IsNil() || b.IsNil() || f.Navigator == nil {
			return math.NaN()
		}
		defer f.Rescue(site)
		return store.Bool(f.Navigator.LineOfSight(f, a, b))
	}))
}
