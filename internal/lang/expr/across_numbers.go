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
	first, second := e.Args[0], e.Args[1]
	op := e.Op[0]
	if (op == '+' || op == '*') && !a.Varies(first) {
		first, second = second, first
	}
	left, right := a.Number(first), a.operand(second)
	each := nums.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		y := l.Nums.Take()
		left(l, live, out)
		lanes := right(l, live, y)
		// The closure warns of a NaN that is made here.
		each(l, live&operate(op, out[:live.Span()], y, lanes), out)
		l.Nums.Give(y)
	}
}

// operand is Number, but may fill only the first lane if all are the same. It gives what to mask an index with.
func (a *Across) operand(e *Expr) func(l *frame.Lanes, live frame.Mask, out *Numbers) int {
	if a.Varies(e) {
		fill := a.Number(e)
		return func(l *frame.Lanes, live frame.Mask, out *Numbers) int {
			fill(l, live, out)
			return frame.Width - 1
		}
	}
	shared, each := nums.shared(a, e), nums.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) int {
		if same, isShared := shared(l, live); isShared {
			out[0] = same
			return 0
		}
		each(l, live, out)
		return frame.Width - 1
	}
}

// operate works in place, and gives the lanes where two numbers made a NaN.
func operate(op byte, x []float64, y *Numbers, lanes int) (made frame.Mask) {
	lanes &= frame.Width - 1
	put := func(i int, result float64) {
		if math.IsNaN(result) {
			made |= frame.Lane(i, !math.IsNaN(x[i]) && !math.IsNaN(y[i&lanes]))
		}
		x[i] = result
	}
	switch op {
	case '+':
		for i := range x {
			put(i, x[i]+y[i&lanes])
		}
	case '-':
		for i := range x {
			put(i, x[i]-y[i&lanes])
		}
	case '*':
		for i := range x {
			put(i, x[i]*y[i&lanes])
		}
	default:
		for i := range x {
			put(i, x[i]/y[i&lanes])
		}
	}
	return made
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
