package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (s *source) unary(n *syntax.Node) *Expr {
	if n.Text == "not" {
		arg := s.typed(n.Args[0], store.Of(model.TypeBool))
		test := arg.Bool
		return fold(New("not", store.Of(model.TypeBool), arg).WithBool(func(f *frame.Frame) bool { return !test(f) }))
	}
	arg := s.node(n.Args[0], store.Type{})
	if arg.Type.Kind != model.TypeVector {
		arg = s.convert(arg, store.Of(model.TypeFloat), s.span(n.Args[0]))
	}
	if n.Text == "+" || arg.IsBad() {
		return arg
	}
	e := New("negate", arg.Type, arg)
	if vec := arg.Vec; vec != nil {
		e.Vec = func(f *frame.Frame) geom.Vec { return geom.Vec{}.Sub(vec(f)) }
		return fold(e)
	}
	num := arg.Num
	e.Pointwise(func(x, _, _ float64) float64 { return 0 - x })
	return fold(e.WithNum(func(f *frame.Frame) float64 { return 0 - num(f) }))
}

func (s *source) binary(n *syntax.Node) *Expr {
	switch n.Text {
	case "and", "or":
		return s.logic(n)
	case "==", "!=":
		return s.equality(n)
	case "<", "<=", ">", ">=":
		return s.ordering(n)
	case "in", "not in":
		return s.membership(n)
	}
	a, b := s.node(n.Args[0], store.Type{}), s.node(n.Args[1], store.Type{})
	switch {
	case anyBad(a, b):
		return Bad()
	case n.Text == "+" && a.Type.Class() == store.Str && b.Type.Class() == store.Str:
		return fold(concatenation(a, b))
	case n.Text == "+" && (a.Type.Class() == store.Str || b.Type.Class() == store.Str):
		return s.fail(s.span(n), "wrong-type", `to put a value in text, write it in braces, as in "health: {health}"`,
			"`+` does not work on %s and %s", Describe(a.Type), Describe(b.Type))
	case isPoint(a) || isPoint(b):
		return s.vectorArithmetic(n, PositionOf(a), PositionOf(b))
	}
	number := store.Of(model.TypeFloat)
	a = s.convert(a, number, s.span(n.Args[0]))
	if a.IsBad() {
		return a
	}
	b = s.convert(b, number, s.span(n.Args[1]))
	if b.IsBad() {
		return b
	}
	if n.Text != "/" && n.Text != "**" {
		number = commonNumber(a, b)
	}
	e := New(n.Text, number, a, b).WithNum(arithmetic(n.Text, a, b, s.nanSite(n)))
	switch n.Text {
	case "%":
		e.Pointwise(func(x, y, _ float64) float64 { return math.Mod(x, y) })
	case "**":
		e.Pointwise(func(x, y, _ float64) float64 { return portable.Pow(x, y) })
	}
	return fold(e)
}

func isPoint(e *Expr) bool { return e.Type.Kind == model.TypeVector || e.Type.Kind == model.TypeEntity }

func commonNumber(args ...*Expr) store.Type {
	for _, arg := range args {
		if arg.Type.Kind != model.TypeInt {
			return store.Of(model.TypeFloat)
		}
	}
	return store.Of(model.TypeInt)
}

// arithmetic warns where a NaN is made, not where one passes through, so that nil stays quiet.
func arithmetic(op string, a, b *Expr, site *frame.Site) func(*frame.Frame) float64 {
	x, y := a.Num, b.Num
	if k, ok := b.Constant(); ok && k != 0 && !math.IsInf(k, 0) {
		switch op {
		case "+":
			return func(f *frame.Frame) float64 { return x(f) + k }
		case "-":
			return func(f *frame.Frame) float64 { return x(f) - k }
		case "*":
			return func(f *frame.Frame) float64 { return x(f) * k }
		case "/":
			return func(f *frame.Frame) float64 { return x(f) / k }
		}
	}
	return func(f *frame.Frame) float64 {
		p, q := x(f), y(f)
		if math.IsNaN(p) || math.IsNaN(q) {
			return math.NaN()
		}
		var result float64
		switch op {
		case "+":
			result = p + q
		case "-":
			result = p - q
		case "*":
			result = p * q
		case "/":
			result = p / q
		case "%":
			result = math.Mod(p, q)
		default:
			result = portable.Pow(p, q)
		}
		if math.IsNaN(result) {
			f.Warn(site)
		}
		return result
	}
}

func (s *source) vectorArithmetic(n *syntax.Node, a, b *Expr) *Expr {
	if n.Text == "*" && a.Type.Numeric() {
		a, b = b, a
	}
	e := New(n.Text, store.Of(model.TypeVector), a, b)
	u := a.Vec
	v := b.Vec
	k := b.Num
	site := s.nanSite(n)
	switch both, scaled := isPoint(a) && isPoint(b), isPoint(a) && b.Type.Numeric(); {
	case both && n.Text == "+":
		e.Vec = func(f *frame.Frame) geom.Vec { p, q := u(f), v(f); return whole(f, p.Add(q), p, q, site) }
	case both && n.Text == "-":
		e.Vec = func(f *frame.Frame) geom.Vec { p, q := u(f), v(f); return whole(f, p.Sub(q), p, q, site) }
	case scaled && n.Text == "*":
		e.Vec = func(f *frame.Frame) geom.Vec {
			p := u(f)
			by := k(f)
			return whole(f, p.Scale(by), p, geom.Vec{X: by}, site)
		}
	case scaled && n.Text == "/":
		e.Vec = func(f *frame.Frame) geom.Vec {
			p := u(f)
			by := k(f)
			result := geom.Nil()
			if by != 0 {
				result = geom.Vec{X: p.X / by, Y: p.Y / by, Z: p.Z / by}
			}
			return whole(f, result, p, geom.Vec{X: by}, site)
		}
	default:
		return s.fail(s.span(n), "wrong-type",
			"add or subtract another point, as in `position + [1, 0]`, or multiply or divide by a number",
			"`%s` does not work on %s and %s", n.Text, Describe(a.Type), Describe(b.Type))
	}
	return fold(e)
}

// whole makes a vector nil if any part of it is not a number, and warns unless an operand already was nil.
func whole(f *frame.Frame, result, a, b geom.Vec, site *frame.Site) geom.Vec {
	if !result.IsNil() {
		return result
	}
	if !a.IsNil() && !b.IsNil() {
		f.Warn(site)
	}
	return geom.Nil()
}

func concatenation(a, b *Expr) *Expr {
	e := New("+", store.Of(model.TypeString), a, b)
	e.Str = func(f *frame.Frame) string {
		if x, y := a.Str(f), b.Str(f); x != store.NoText && y != store.NoText {
			return clip(x + y)
		}
		return store.NoText
	}
	return e
}
