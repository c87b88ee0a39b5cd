package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Where each lane goes through the same set, the set is made once and the two loops change places: each member in turn
// is taken across all the lanes.

// aggregate is a number that is made from a term for each member of a set, which the term sees in the register it.
type aggregate struct {
	kind          aggregateKind
	set, it, term *Expr
}

type aggregateKind uint8

const (
	counting aggregateKind = iota
	summing
	least
	greatest
)

// commonSet gives the members of a set that does not read the item, or false if they depend on it after all.
func commonSet(f *frame.Frame, set *Expr) (members []frame.Item, isCommon bool) {
	before := f.Private()
	members = set.Items(f)
	return members, f.Private() == before
}

func (a *Across) aggregate(e *Expr) Filler[float64] {
	a.Cost = max(a.Cost, e.Cost)
	g := e.aggregate
	inner := a.apart()
	inner.Measured = a.Measured
	take := inner.taking(g)
	each := nums.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		f := l.Frame
		mark := len(f.Items)
		var members []frame.Item
		swaps := live.Count() >= frame.FewLanes
		if swaps {
			l.Load(live.First())
			members, swaps = commonSet(f, g.set)
		}
		// A filter runs across its own members, which is better if they are far more.
		swaps = swaps && (g.kind != counting || len(members) <= 2*live.Count())
		if swaps && f.Charge(int64(len(members))*int64(live.Count())*int64(g.term.size)) {
			g.across(l, live, members, take, out)
		} else {
			each(l, live, out)
		}
		f.Items = f.Items[:mark]
	}
}

// across gives the live lanes a pass of their own, side by side with no gaps.
func (g *aggregate) across(l *frame.Lanes, live frame.Mask, members []frame.Item, take Filler[float64], out *Numbers) {
	f := l.Frame
	if g.kind != counting {
		members = f.InSpawnOrder(members)
	}
	inner := l.BeginAmong(live)
	totals := l.Nums.Take()
	for i := range inner.Items {
		totals[i] = 0
		if g.kind >= least {
			totals[i] = math.NaN()
		}
	}
	for i := range members {
		f.Load(g.it.Reg, &members[i])
		inner.Forget()
		take(inner, frame.FirstLanes(len(inner.Items)), totals)
	}
	for i := range inner.Items {
		out[live.First()] = totals[i]
		live = live.Rest()
	}
	l.Nums.Give(totals)
	inner.End()
}

// taking compiles what one member does to the totals.
func (a *Across) taking(g *aggregate) Filler[float64] {
	if g.kind == counting {
		sift := a.Test(g.term)
		return func(l *frame.Lanes, live frame.Mask, totals *Numbers) {
			for passed := sift(l, live); passed != 0; passed = passed.Rest() {
				totals[passed.First()]++
			}
		}
	}
	fill := a.Number(g.term)
	return func(l *frame.Lanes, live frame.Mask, totals *Numbers) {
		terms := l.Nums.Take()
		fill(l, live, terms)
		for i, term := range terms[:live.Span()] {
			switch total := totals[i]; {
			case g.kind == summing:
				totals[i] = total + term
			case g.kind == least && term < total, g.kind == greatest && term > total, math.IsNaN(total):
				totals[i] = term
			}
		}
		l.Nums.Give(terms)
	}
}

func (a *Across) distanceToSet(e *Expr) Filler[float64] {
	a.Cost = max(a.Cost, e.Cost)
	fillFrom := a.points(e.Args[0])
	each := nums.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		if live == 0 {
			return
		}
		f := l.Frame
		mark := len(f.Items)
		l.Load(live.First())
		members, isCommon := commonSet(f, e.Args[1])
		if isCommon {
			from := l.Vecs.Take()
			fillFrom(l, live, from)
			nearestDistances(f, live, from, members, out)
			l.Vecs.Give(from)
		} else {
			each(l, live, out)
		}
		f.Items = f.Items[:mark]
	}
}

func nearestDistances(
	f *frame.Frame, live frame.Mask, from *[frame.Width]geom.Vec, members []frame.Item, out *Numbers,
) {
	for i := range out[:live.Span()] {
		out[i] = math.Inf(1)
	}
	for m := range members {
		at := f.Where(&members[m])
		for rest := live; rest != 0; rest = rest.Rest() {
			i := rest.First()
			d := at.Sub(from[i])
			if d2 := d.Dot(d); d2 < out[i] {
				out[i] = d2
			}
		}
	}
	for ; live != 0; live = live.Rest() {
		i := live.First()
		out[i] = math.Sqrt(out[i])
		if from[i].IsNil() {
			out[i] = math.NaN()
		}
	}
}
