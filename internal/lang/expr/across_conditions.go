package expr

import (
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Sifter gives the live lanes for which a condition holds.
type Sifter func(l *frame.Lanes, live frame.Mask) frame.Mask

// Test compiles a condition.
func (a *Across) Test(e *Expr) Sifter {
	if a.Varies(e) {
		if sift := a.operator(e); sift != nil {
			return sift
		}
	}
	fill := a.Number(e)
	return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
		values := l.Nums.Take()
		fill(l, live, values)
		holds = Positive(live, values)
		l.Nums.Give(values)
		return holds
	}
}

// Positive gives the live lanes whose values are above 0.
func Positive(live frame.Mask, values *Numbers) (above frame.Mask) {
	for i := live.Span() - 1; i >= 0; i-- {
		above = above<<1 | frame.Lane(0, values[i] > 0)
	}
	return live & above
}

// operator gives nil for a condition that has no loop of its own.
func (a *Across) operator(e *Expr) Sifter {
	switch {
	case e.Op == "not":
		p := a.Test(e.Args[0])
		return func(l *frame.Lanes, live frame.Mask) frame.Mask { return live &^ p(l, live) }
	case e.Op == "and":
		p, q := a.Test(e.Args[0]), a.Test(e.Args[1])
		return func(l *frame.Lanes, live frame.Mask) frame.Mask { return q(l, p(l, live)) }
	case e.Op == "or":
		p, q := a.Test(e.Args[0]), a.Test(e.Args[1])
		return func(l *frame.Lanes, live frame.Mask) frame.Mask {
			holds := p(l, live)
			return holds | q(l, live&^holds)
		}
	case e.isComparison() && !e.stopsEarly:
		return a.comparison(e)
	case e.Op != "==" && e.Op != "!=":
		return nil
	case e.Args[0].Type.Class() == store.Ent:
		return a.sameEntity(e)
	case e.Args[0].Type.Class() == store.Str && e.Args[1].Type.Class() == store.Str:
		return a.sameText(e)
	}
	return nil
}

func (a *Across) comparison(e *Expr) Sifter {
	left, right := a.Number(e.Args[0]), a.Number(e.Args[1])
	ifLess := e.Op == "<" || e.Op == "<=" || e.Op == "!="
	ifEqual := e.Op == "<=" || e.Op == ">=" || e.Op == "=="
	ifMore := e.Op == ">" || e.Op == ">=" || e.Op == "!="
	return func(l *frame.Lanes, live frame.Mask) frame.Mask {
		x, y := l.Nums.Take(), l.Nums.Take()
		left(l, live, x)
		right(l, live, y)
		var atMost, atLeast frame.Mask
		for ; live != 0; live = live.Rest() {
			i := live.First()
			atMost |= frame.Lane(i, x[i] <= y[i])
			atLeast |= frame.Lane(i, x[i] >= y[i])
		}
		l.Nums.Give(y)
		l.Nums.Give(x)
		return only(ifLess, atMost&^atLeast) | only(ifEqual, atMost&atLeast) | only(ifMore, atLeast&^atMost)
	}
}

func only(wanted bool, lanes frame.Mask) frame.Mask {
	if wanted {
		return lanes
	}
	return 0
}

func (a *Across) sameEntity(e *Expr) Sifter {
	left := a.entities(e.Args[0])
	equal := e.Op == "=="
	if e.Args[1].Type.Kind == NilKind {
		return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
			x := l.Ents.Take()
			left(l, live, x)
			for f := l.Frame; live != 0; live = live.Rest() {
				i := live.First()
				holds |= frame.Lane(i, (x[i].Slot == 0 || !f.Has(x[i])) == equal)
			}
			l.Ents.Give(x)
			return holds
		}
	}
	right := a.entities(e.Args[1])
	return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
		x, y := l.Ents.Take(), l.Ents.Take()
		left(l, live, x)
		right(l, live, y)
		for f := l.Frame; live != 0; live = live.Rest() {
			if i := live.First(); f.Has(x[i]) && f.Has(y[i]) {
				holds |= frame.Lane(i, (x[i] == y[i]) == equal)
			} else {
				holds |= e.holdsIn(l, i)
			}
		}
		l.Ents.Give(y)
		l.Ents.Give(x)
		return holds
	}
}

func (a *Across) sameText(e *Expr) Sifter {
	left, right := strs.fill(a, e.Args[0]), strs.fill(a, e.Args[1])
	equal := e.Op == "=="
	return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
		x, y := l.Strs.Take(), l.Strs.Take()
		left(l, live, x)
		right(l, live, y)
		for ; live != 0; live = live.Rest() {
			if i := live.First(); x[i] != store.NoText && y[i] != store.NoText {
				holds |= frame.Lane(i, (x[i] == y[i]) == equal)
			} else {
				holds |= e.holdsIn(l, i)
			}
		}
		l.Strs.Give(y)
		l.Strs.Give(x)
		return holds
	}
}

// holdsIn asks the closure, which knows the rules for comparing what is nil.
func (e *Expr) holdsIn(l *frame.Lanes, i int) frame.Mask {
	l.Load(i)
	return frame.Lane(i, e.Bool(l.Frame))
}
