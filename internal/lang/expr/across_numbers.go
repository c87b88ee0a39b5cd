package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Numbers is a value for each lane.
type Numbers = [frame.Width]float64

// Pointwise says that e is a function of its one to three numbers, which lets Across hoist parts of those. Where
// any of them or the result is nil, e's closure decides.
func (e *Expr) Pointwise(of func(x, y, z float64) float64) *Expr {
	e.pointwise = of
	return e
}

// Number compiles a number, or a bool as a number.
func (a *Across) Number(e *Expr) Filler[float64] {
	if !a.Varies(e) {
		return nums.hoisted(a, e)
	}
	switch {
	case e.pointwise != nil:
		return a.function(e)
	case e.Op == "+" || e.Op == "-" || e.Op == "*" || e.Op == "/":
		return a.arithmetic(e)
	case e.Op == "?:":
		when := a.Test(e.Args[0])
		yes, no := a.Number(e.Args[1]), a.Number(e.Args[2])
		return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
			holds := when(l, live)
			no(l, live&^holds, out)
			Overwrite(l, holds, yes, out)
		}
	case a.Measured && e.IsDistanceTo(a.reg):
		return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
			for i := range l.Items[:live.Span()] {
				out[i] = math.Sqrt(l.Items[i].Dist2)
			}
		}
	case e.Op == "distance" && e.Args[1].Type.Class() == store.Vec:
		return a.distance(e)
	}
	return nums.fill(a, e)
}

// Overwrite fills some lanes, and leaves the others as they are.
func Overwrite(l *frame.Lanes, live frame.Mask, fill Filler[float64], out *Numbers) {
	values := l.Nums.Take()
	fill(l, live, values)
	for ; live != 0; live = live.Rest() {
		out[live.First()] = values[live.First()]
	}
	l.Nums.Give(values)
}

// IsDistanceTo reports whether e is the distance between the agent and the entity in a register.
func (e *Expr) IsDistanceTo(reg int) bool {
	spans := func(from, to *Expr) bool {
		return from.IsOwnPosition() && to.Op == OpPosition && to.Args[0].Op == OpRegister && to.Args[0].Reg == reg
	}
	return e.Op == "distance" && (spans(e.Args[0], e.Args[1]) || spans(e.Args[1], e.Args[0]))
}

func (a *Across) arithmetic(e *Expr) Filler[float64] {
	left, right := a.Number(e.Args[0]), a.Number(e.Args[1])
	each := nums.each(e)
	op := e.Op[0]
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		x, y := l.Nums.Take(), l.Nums.Take()
		left(l, live, x)
		right(l, live, y)
		// The closure warns of a NaN that is made here.
		var made frame.Mask
		for nils := live & operate(op, x, y, out[:live.Span()]); nils != 0; nils = nils.Rest() {
			i := nils.First()
			made |= frame.Lane(i, !math.IsNaN(x[i]) && !math.IsNaN(y[i]))
		}
		each(l, made, out)
		l.Nums.Give(y)
		l.Nums.Give(x)
	}
}

// operate gives the lanes whose result is NaN.
func operate(op byte, left, right *Numbers, out []float64) (nils frame.Mask) {
	x, y := left[:len(out)], right[:len(out)]
	put := func(i int, result float64) {
		out[i] = result
		if math.IsNaN(result) {
			nils |= frame.Lane(i, true)
		}
	}
	switch op {
	case '+':
		for i := range out {
			put(i, x[i]+y[i])
		}
	case '-':
		for i := range out {
			put(i, x[i]-y[i])
		}
	case '*':
		for i := range out {
			put(i, x[i]*y[i])
		}
	default:
		for i := range out {
			put(i, x[i]/y[i])
		}
	}
	return nils
}

func (a *Across) function(e *Expr) Filler[float64] {
	var fillArgs []Filler[float64]
	for _, arg := range e.Args {
		fillArgs = append(fillArgs, a.Number(arg))
	}
	each := nums.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		var args [3]*Numbers
		for i, fill := range fillArgs {
			args[i] = l.Nums.Take()
			fill(l, live, args[i])
		}
		for i := len(fillArgs); i < len(args); i++ {
			args[i] = args[0]
		}
		var nils frame.Mask
		for ; live != 0; live = live.Rest() {
			i := live.First()
			out[i] = math.NaN()
			if !math.IsNaN(args[0][i] + args[1][i] + args[2][i]) {
				out[i] = e.pointwise(args[0][i], args[1][i], args[2][i])
			}
			nils |= frame.Lane(i, math.IsNaN(out[i]))
		}
		each(l, nils, out)
		for i := range fillArgs {
			l.Nums.Give(args[i])
		}
	}
}

func (a *Across) distance(e *Expr) Filler[float64] {
	fillFrom, fillTo := a.points(e.Args[0]), a.points(e.Args[1])
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		from, to := l.Vecs.Take(), l.Vecs.Take()
		fillFrom(l, live, from)
		fillTo(l, live, to)
		for ; live != 0; live = live.Rest() {
			i := live.First()
			out[i] = from[i].Distance(to[i])
		}
		l.Vecs.Give(to)
		l.Vecs.Give(from)
	}
}
