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
	case e.isArithmetic():
		return checked(e, a.arithmetic(e))
	case e.Op == OpKey && e.Key.OnlyFades() && a.isItem(e.Args[0]):
		return fading(e.Key)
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

func (e *Expr) isArithmetic() bool { return e.Op == "+" || e.Op == "-" || e.Op == "*" || e.Op == "/" }

// checked has e's closure work out again the lanes that came out nil, since it warns of a NaN that it makes.
func checked(e *Expr, fill Filler[float64]) Filler[float64] {
	each := nums.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		fill(l, live, out)
		var nils frame.Mask
		for i, v := range out[:live.Span()] {
			if math.IsNaN(v) {
				nils |= frame.Lane(i, true)
			}
		}
		each(l, live&nils, out)
	}
}

// arithmetic passes a NaN on, so only the outermost of a chain of operators need be checked.
func (a *Across) arithmetic(e *Expr) Filler[float64] {
	if !e.isArithmetic() {
		return a.Number(e)
	}
	left, right := nums.operand(a, e.Args[0], a.arithmetic), nums.operand(a, e.Args[1], a.arithmetic)
	op := e.Op[0]
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		y := l.Nums.Take()
		operate(op, live.Span(), out, left(l, live, out), y, right(l, live, y))
		l.Nums.Give(y)
	}
}

// operand is a Filler that fills only the first lane if all are the same. It gives what to mask an index with.
type operand[T any] func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) int

const everyLane = frame.Width - 1

// operand uses compile for an expression that varies.
func (c *class[T]) operand(a *Across, e *Expr, compile func(*Expr) Filler[T]) operand[T] {
	if a.Varies(e) {
		fill := compile(e)
		return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) int {
			fill(l, live, out)
			return everyLane
		}
	}
	shared, each := c.shared(a, e), c.each(e)
	return func(l *frame.Lanes, live frame.Mask, out *[frame.Width]T) int {
		if same, isShared := shared(l, live); isShared {
			out[0] = same
			return 0
		}
		each(l, live, out)
		return everyLane
	}
}

// operate works in place on so many lanes. It goes downward, since the first may stand for all.
func operate(op byte, count int, x *Numbers, ofX int, y *Numbers, ofY int) {
	ofX &= everyLane
	ofY &= everyLane
	results := x[:count]
	_ = y[0]
	switch op {
	case '+':
		for i := len(results) - 1; i >= 0; i-- {
			results[i] = x[i&ofX] + y[i&ofY]
		}
	case '-':
		for i := len(results) - 1; i >= 0; i-- {
			results[i] = x[i&ofX] - y[i&ofY]
		}
	case '*':
		for i := len(results) - 1; i >= 0; i-- {
			results[i] = x[i&ofX] * y[i&ofY]
		}
	default:
		for i := len(results) - 1; i >= 0; i-- {
			results[i] = x[i&ofX] / y[i&ofY]
		}
	}
}

func fading(k *frame.Key) Filler[float64] {
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		for f := l.Frame; live != 0; live = live.Rest() {
			row := f.Rows.Row(l.Items[live.First()].Ent.Slot)
			out[live.First()] = k.Drift(row[k.Column.At], row[k.DriftAt], f.Now)
		}
	}
}

func (a *Across) function(e *Expr) Filler[float64] {
	var fillArgs []operand[float64]
	for _, arg := range e.Args {
		fillArgs = append(fillArgs, nums.operand(a, arg, a.Number))
	}
	return checked(e, func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		args := [3]*Numbers{&noNumbers, &noNumbers, &noNumbers}
		var of [3]int
		for i, fill := range fillArgs {
			args[i] = l.Nums.Take()
			of[i] = fill(l, live, args[i])
		}
		for ; live != 0; live = live.Rest() {
			i := live.First()
			x, y := args[0][i&of[0]], args[1][i&of[1]]
			z := args[2][i&of[2]]
			out[i] = math.NaN()
			if !math.IsNaN(x + y + z) {
				out[i] = e.pointwise(x, y, z)
			}
		}
		for i := range fillArgs {
			l.Nums.Give(args[i])
		}
	})
}

// noNumbers stands for the arguments that a function does not take. It is never written.
var noNumbers Numbers

func (a *Across) distance(e *Expr) Filler[float64] {
	fillFrom, fillTo := vecs.operand(a, e.Args[0], a.points), vecs.operand(a, e.Args[1], a.points)
	return func(l *frame.Lanes, live frame.Mask, out *Numbers) {
		from, to := l.Vecs.Take(), l.Vecs.Take()
		ofFrom, ofTo := fillFrom(l, live, from)&everyLane, fillTo(l, live, to)&everyLane
		for i := range out[:live.Span()] {
			out[i] = from[i&ofFrom].Sub(to[i&ofTo]).Length()
		}
		l.Vecs.Give(to)
		l.Vecs.Give(from)
	}
}
