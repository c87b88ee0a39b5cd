package expr

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func test(op string, holds func(*frame.Frame) bool, args ...*Expr) *Expr {
	if anyBad(args...) {
		return Bad()
	}
	return fold(New(op, store.Of(model.TypeBool), args...).WithBool(holds))
}

func (s *source) logic(n *syntax.Node) *Expr {
	a := s.typed(n.Args[0], store.Of(model.TypeBool))
	b := s.typed(n.Args[1], store.Of(model.TypeBool))
	p, q := a.Bool, b.Bool
	if n.Text == "and" {
		return test("and", func(f *frame.Frame) bool { return p(f) && q(f) }, a, b)
	}
	return test("or", func(f *frame.Frame) bool { return p(f) || q(f) }, a, b)
}

func (s *source) ordering(n *syntax.Node) *Expr {
	a := s.typed(n.Args[0], store.Of(model.TypeFloat))
	b := s.typed(n.Args[1], store.Of(model.TypeFloat))
	x, y, stopsEarly := s.sides(a, b)
	var holds func(*frame.Frame) bool
	switch n.Text {
	case "<":
		holds = func(f *frame.Frame) bool { return x(f) < y(f) }
	case "<=":
		holds = func(f *frame.Frame) bool { return x(f) <= y(f) }
	case ">":
		holds = func(f *frame.Frame) bool { return x(f) > y(f) }
	default:
		holds = func(f *frame.Frame) bool { return x(f) >= y(f) }
	}
	e := test(n.Text, holds, a, b)
	e.stopsEarly = stopsEarly
	if gate, ok := e.Gate(); ok {
		e.WithBool(func(f *frame.Frame) bool { return gate.Holds(f.Row) })
	}
	return e
}

// Gate is a test that one of the agent's numbers lies between two constants, inclusive.
type Gate struct {
	At       int
	From, To float64
}

// Holds applies the gate to the agent's row.
func (g Gate) Holds(row []float64) bool {
	v := row[g.At]
	return v >= g.From && v <= g.To
}

// Gate gives `key < constant` and the like, or a bool key, as a Gate.
func (e *Expr) Gate() (Gate, bool) {
	inf := math.Inf(1)
	if at, ok := e.OwnNumber(); ok && e.Type.Boolean() {
		return Gate{at, 1, inf}, true
	}
	if len(e.Args) != 2 {
		return Gate{}, false
	}
	at, isKey := e.Args[0].OwnNumber()
	k, isConst := e.Args[1].Constant()
	if !isKey || !isConst || math.IsInf(k, 0) {
		return Gate{}, false
	}
	switch e.Op {
	case "<":
		return Gate{at, -inf, math.Nextafter(k, -inf)}, true
	case "<=":
		return Gate{at, -inf, k}, true
	case ">":
		return Gate{at, math.Nextafter(k, inf), inf}, true
	case ">=":
		return Gate{at, k, inf}, true
	case "==":
		return Gate{at, k, k}, true
	default:
		return Gate{}, false
	}
}

// pair checks two sides so that either can tell the other what a bare name means.
func (s *source) pair(left, right *syntax.Node, hint store.Type) (a, b *Expr) {
	if hint.Kind != "" {
		return s.node(left, hint), s.node(right, hint)
	}
	// Two unknown names are a mistake, most likely in the one that no key has among its values.
	if s.isUnknown(left) && (!s.isUnknown(right) || s.isSomeValue(left.Text)) {
		b = s.node(right, hint)
		return s.node(left, b.Type), b
	}
	a = s.node(left, hint)
	if a.IsBad() && right.Kind == syntax.Name {
		return a, a
	}
	return a, s.node(right, a.Type)
}

func (s *source) isUnknown(n *syntax.Node) bool {
	return n.Kind == syntax.Name && s.knownName(n.Text) == nil
}

func (s *source) isSomeValue(name string) bool {
	return slices.ContainsFunc(s.Keys.Entity.Names(), func(key string) bool {
		return slices.Contains(s.Keys.Entity.Find(key).Type.Values, name)
	})
}

// unify converts two expressions to one type.
func (s *source) unify(a, b *Expr, atA, atB diag.Span) (*Expr, *Expr) {
	s.meet(a.Type, b.Type)
	switch {
	case anyBad(a, b):
		return Bad(), Bad()
	case a.Type.Numeric() && b.Type.Numeric(), a.Type.Kind == model.TypeEntity && b.Type.Kind == model.TypeEntity:
		return a, b
	case isPoint(a) && isPoint(b):
		return PositionOf(a), PositionOf(b)
	case a.Type.Kind == model.TypeRow && (b.Type.Kind == model.TypeRow || b.IsConst()):
		return a, s.convert(b, a.Type, atB)
	case a.Type.Class() == store.Str && b.Type.Class() == store.Str && a.IsConst() == b.IsConst():
		return a, b
	case a.Type.Kind == NilKind || a.IsConst() && a.Type.Kind == model.TypeString:
		return s.convert(a, b.Type, atA), b
	default:
		return a, s.convert(b, a.Type, atB)
	}
}

func (s *source) equality(n *syntax.Node) *Expr {
	a, b := s.pair(n.Args[0], n.Args[1], store.Type{})
	s.mentionEntities(a, n.Args[1])
	s.mentionEntities(b, n.Args[0])
	equal := n.Text == "=="
	if a.Type.Kind == NilKind {
		a, b = b, a
	}
	if b.Type.Kind == NilKind && a.Type.Kind == model.TypeList {
		return test(n.Text, func(f *frame.Frame) bool {
			_, isSet := a.length(f)
			return isSet != equal
		}, a, b)
	}
	if b.Type.Kind == NilKind && a.Type.Kind == model.TypeEntity {
		return test(n.Text, func(f *frame.Frame) bool {
			e := a.Ent(f)
			return (e.Slot == 0 || !f.Has(e)) == equal
		}, a, b)
	}
	if b.Type.Kind == NilKind && a.Type.Kind != SetKind {
		class := a.Type.Class()
		return test(n.Text, func(f *frame.Frame) bool {
			v := a.Value(f)
			return f.IsNil(class, &v) == equal
		}, a, b)
	}
	a, b = s.unify(a, b, s.span(n.Args[0]), s.span(n.Args[1]))
	if a.Type.Class() == store.Obj || a.Type.Kind == SetKind {
		return s.fail(s.span(n), "wrong-type",
			"compare it with nil, or ask about its members with `in`, `len` or `count`", "%s cannot be compared",
			Describe(a.Type))
	}
	if a.Type.Class() == store.Num {
		x, y, stopsEarly := s.sides(a, b)
		holds := func(f *frame.Frame) bool { return x(f) == y(f) }
		if !equal {
			holds = func(f *frame.Frame) bool { p, q := x(f), y(f); return p < q || p > q }
		}
		e := test(n.Text, holds, a, b)
		e.stopsEarly = stopsEarly
		return e
	}
	return test(n.Text, sameness(a, b, equal), a, b)
}

// sameness compares two entities, texts or points.
func sameness(a, b *Expr, equal bool) func(*frame.Frame) bool {
	decide := func(f *frame.Frame, nilP, nilQ, same bool) bool {
		switch {
		case nilP && a.readsThroughNil(f), nilQ && b.readsThroughNil(f):
			return false
		case nilP || nilQ:
			return (nilP == nilQ) == equal
		default:
			return same == equal
		}
	}
	switch a.Type.Class() {
	case store.Ent:
		return func(f *frame.Frame) bool {
			p, q := a.Ent(f), b.Ent(f)
			return decide(f, p.Slot == 0 || !f.Has(p), q.Slot == 0 || !f.Has(q), p == q)
		}
	case store.Str:
		return func(f *frame.Frame) bool {
			p, q := a.Str(f), b.Str(f)
			return decide(f, p == store.NoText, q == store.NoText, p == q)
		}
	default:
		return func(f *frame.Frame) bool {
			p, q := a.Vec(f), b.Vec(f)
			return decide(f, p.IsNil(), q.IsNil(), p == q)
		}
	}
}

// readsThroughNil tells, of an expression that is nil, whether that is for lack of something to read from.
func (e *Expr) readsThroughNil(f *frame.Frame) bool {
	if e.Column != nil {
		return e.Args[0].Str(f) == store.NoText
	}
	switch e.Op {
	case OpKey:
		return len(e.Args) > 0 && !f.Has(e.Args[0].Ent(f))
	case OpPosition, "+", "-", "*", "/", "negate", "vec", "lerp":
		return true
	case "?:":
		if e.Args[0].Bool(f) {
			return e.Args[1].readsThroughNil(f)
		}
		return e.Args[2].readsThroughNil(f)
	case OpItem:
		list := e.Args[0]
		_, isSet := list.length(f)
		return !isSet && (list.Op == "tags" || list.readsThroughNil(f))
	default:
		return false
	}
}

func (s *source) conditional(n *syntax.Node, hint store.Type) *Expr {
	when := s.typed(n.Args[0], store.Of(model.TypeBool))
	a, b := s.pair(n.Args[1], n.Args[2], hint)
	if hint.Named() || hint.Kind == model.TypeColor {
		a = s.convert(a, hint, s.span(n.Args[1]))
		b = s.convert(b, hint, s.span(n.Args[2]))
	}
	a, b = s.unify(a, b, s.span(n.Args[1]), s.span(n.Args[2]))
	t := a.Type
	switch {
	case anyBad(when, a, b):
		return Bad()
	case t.Kind == NilKind:
		return a
	case t.Numeric():
		t = commonNumber(a, b)
	case t.Class() == store.Str && !subset(b.Type.Values, t.Values), t.Named() && !b.Type.Named():
		t = store.Of(model.TypeString)
	case t.Tagged != b.Type.Tagged:
		t.Tagged = ""
	}
	e := New("?:", t, when, a, b)
	holds := when.Bool
	pick := func(f *frame.Frame) *Expr {
		if holds(f) {
			return a
		}
		return b
	}
	if t.Kind == model.TypeList {
		e.view = func(f *frame.Frame) ([]store.Value, bool) { return pick(f).Elements(f) }
	}
	switch {
	case t.Kind == SetKind:
		e.Items = func(f *frame.Frame) []frame.Item { return pick(f).Items(f) }
		return e
	case t.Class() == store.Num:
		return fold(e.WithNum(func(f *frame.Frame) float64 { return pick(f).Num(f) }))
	default:
		return fold(e.WithValue(func(f *frame.Frame) store.Value { return pick(f).Value(f) }))
	}
}
