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
	fill := nums.operand(a, e, a.Number)
	return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
		values := l.Nums.Take()
		if fill(l, live, values) != 0 {
			holds = Positive(live, values)
		} else if values[0] > 0 {
			holds = live
		}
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
	left, right := nums.operand(a, e.Args[0], a.Number), nums.operand(a, e.Args[1], a.Number)
	op := e.Op
	return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
		x, y := l.Nums.Take(), l.Nums.Take()
		ofX, ofY := left(l, live, x), right(l, live, y)
		switch count := live.Span(); op {
		case "<":
			holds = less(count, x, ofX, y, ofY)
		case ">":
			holds = less(count, y, ofY, x, ofX)
		case "<=":
			holds = atMost(count, x, ofX, y, ofY)
		case ">=":
			holds = atMost(count, y, ofY, x, ofX)
		case "==":
			holds = atMost(count, x, ofX, y, ofY) & atMost(count, y, ofY, x, ofX)
		default:
			holds = less(count, x, ofX, y, ofY) | less(count, y, ofY, x, ofX)
		}
		l.Nums.Give(y)
		l.Nums.Give(x)
		return live & holds
	}
}

func less(count int, x *Numbers, ofX int, y *Numbers, ofY int) (holds frame.Mask) {
	for i := count - 1; i >= 0; i-- {
		holds = holds<<1 | frame.Lane(0, x[i&ofX&everyLane] < y[i&ofY&everyLane])
	}
	return holds
}

func atMost(count int, x *Numbers, ofX int, y *Numbers, ofY int) (holds frame.Mask) {
	for i := count - 1; i >= 0; i-- {
		holds = holds<<1 | frame.Lane(0, x[i&ofX&everyLane] <= y[i&ofY&everyLane])
	}
	return holds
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
	right := ents.operand(a, e.Args[1], a.entities)
	return func(l *frame.Lanes, live frame.Mask) (holds frame.Mask) {
		x, y := l.Ents.Take(), l.Ents.Take()
		left(l, live, x)
		ofY := right(l, live, y)
		for f := l.Frame; live != 0; live = live.Rest() {
			if i := live.First(); f.Has(x[i]) && f.Has(y[i&ofY]) {
				holds |= frame.Lane(i, (x[i] == y[i&ofY]) == equal)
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
