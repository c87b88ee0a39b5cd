package lint

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// maxSteps is how much of one expression is analyzed. Parameters can make a short text a vast one.
const maxSteps = 500

// interval encloses a number, or a bool as 0 and 1. If nullable, it may also be nil.
type interval struct {
	lo, hi   float64
	nullable bool
}

func point(v float64) interval { return interval{lo: v, hi: v} }

func anything() interval { return interval{math.Inf(-1), math.Inf(1), true} }

func (a interval) or(b interval) interval {
	return interval{min(a.lo, b.lo), max(a.hi, b.hi), a.nullable || b.nullable}
}

func (a interval) holds(v float64) bool { return a.lo <= v && v <= a.hi }

func (a interval) isFinite() bool { return !math.IsInf(a.lo, 0) && !math.IsInf(a.hi, 0) }

func (a interval) alwaysPositive() bool { return a.lo > 0 && !a.nullable }

func (a interval) neverPositive() bool { return a.hi <= 0 }

// asWeight counts nil, and less than 0, as 0.
func (a interval) asWeight() interval {
	if a.nullable {
		a.lo = 0
	}
	return interval{lo: max(a.lo, 0), hi: max(a.hi, 0)}
}

// times multiplies two weights or scores, for which 0 is a veto even beside infinity.
func (a interval) times(b interval) interval {
	product := func(x, y float64) float64 {
		if x == 0 || y == 0 {
			return 0
		}
		return x * y
	}
	return interval{lo: product(a.lo, b.lo), hi: product(a.hi, b.hi)}
}

// corners applies an operation that never turns back along either argument.
func corners(a, b interval, op func(x, y float64) float64) interval {
	results := []float64{op(a.lo, b.lo), op(a.lo, b.hi), op(a.hi, b.lo), op(a.hi, b.hi)}
	if slices.ContainsFunc(results, math.IsNaN) {
		return anything()
	}
	return interval{slices.Min(results), slices.Max(results), a.nullable || b.nullable}
}

func (a interval) through(rising func(float64) float64) interval {
	return interval{rising(a.lo), rising(a.hi), a.nullable}
}

func truth(always, possible bool) interval {
	return interval{lo: store.Bool(always), hi: store.Bool(possible)}
}

// limit is what some conditions say of one of the agent's keys, or of a global.
type limit struct {
	key *frame.Key
	interval
}

// bounder bounds one expression.
type bounder struct {
	*linter
	limits []limit
	steps  int
	// faulty is set by anything that may call the game, whose panic makes the whole expression nil.
	faulty bool
}

// bound encloses an expression's value in the states that keep to some limits.
func (l *linter) bound(e *expr.Expr, limits []limit) (value interval, faulty bool) {
	b := bounder{linter: l, limits: limits}
	value = b.of(e)
	value.nullable = value.nullable || b.faulty
	return value, b.faulty
}

func (l *linter) valueOf(e *expr.Expr, limits []limit) interval {
	value, _ := l.bound(e, limits)
	return value
}

func (b *bounder) of(e *expr.Expr) interval {
	if v, ok := e.Constant(); ok && !math.IsNaN(v) {
		return point(v)
	}
	b.steps++
	switch {
	case b.steps > maxSteps || b.functions[e.Op] || e.Type.Class() != store.Num:
	case e.Op == expr.OpKey:
		return b.key(e)
	case e.Column != nil:
		return b.column(e.Column)
	case b.curves[e.Op] != nil && len(e.Args) == 1:
		// A curve may be named like an operation that the compiler makes, such as "negate".
	default:
		args := make([]interval, len(e.Args))
		for i, arg := range e.Args {
			args[i] = b.of(arg)
		}
		if value, ok := operate(e.Op, args); ok {
			return value
		}
	}
	return b.unknown(e)
}

func (b *bounder) unknown(e *expr.Expr) interval {
	b.faulty = true
	switch {
	case e.Type.Boolean():
		return interval{0, 1, true}
	case b.functions[e.Op]:
	case slices.Contains([]string{"distance", "distance_2d", "count", "len", "age"}, e.Op),
		e.Op == expr.OpBuiltin+"length":
		return interval{0, math.Inf(1), true}
	case e.Op == expr.OpBuiltin+"angle_to":
		return interval{0, 180, true}
	}
	return anything()
}

func (b *bounder) key(e *expr.Expr) interval {
	k := e.Key
	if k.Get != nil {
		return b.unknown(e)
	}
	value := declared(k)
	if len(e.Args) > 0 {
		b.faulty = true
		return value
	}
	for _, limit := range b.limits {
		if limit.key == k {
			return limit.interval
		}
	}
	return value
}

// column encloses a cell of any row. The row may be nil, or come from the game.
func (b *bounder) column(c *expr.Column) interval {
	b.faulty = true
	if len(c.Cells) == 0 || slices.ContainsFunc(c.Cells, func(v store.Value) bool { return math.IsNaN(v.Num) }) {
		return anything()
	}
	value := point(c.Cells[0].Num)
	for _, cell := range c.Cells {
		value = value.or(point(cell.Num))
	}
	return value
}

// declared encloses what a key can hold. Only a setter can put nil in a number.
func declared(k *frame.Key) interval {
	if k.Type.Boolean() {
		return interval{0, 1, k.Scratch}
	}
	return interval{k.Fit(k.Min), k.Fit(k.Max), k.Scratch}
}

func operate(op string, args []interval) (interval, bool) {
	switch len(args) {
	case 0:
		if op == "random" {
			return interval{lo: 0, hi: 1}, true
		}
		return interval{lo: 0, hi: math.MaxFloat64}, op == "time" || op == "dt" || op == "tick"
	case 1:
		return unary(op, args[0])
	case 2:
		return binary(op, args[0], args[1])
	case 3:
		return ternary(op, args[0], args[1], args[2])
	default:
		return interval{}, false
	}
}

func unary(op string, a interval) (interval, bool) {
	switch op {
	case "not":
		return truth(a.neverPositive(), !a.alwaysPositive()), true
	case "negate":
		return interval{-a.hi, -a.lo, a.nullable}, true
	case "abs":
		return interval{max(a.lo, -a.hi, 0), max(a.hi, -a.lo), a.nullable}, true
	case "sqrt":
		return interval{max(a.lo, 0), max(a.hi, 0), a.nullable || a.lo < 0}.through(math.Sqrt), true
	case "floor":
		return a.through(math.Floor), true
	case "ceil":
		return a.through(math.Ceil), true
	case "round":
		return a.through(math.Round), true
	case "int":
		return a.through(math.Trunc), true
	case expr.OpBuiltin + "sin", expr.OpBuiltin + "cos":
		return interval{-1, 1, a.nullable || !a.isFinite()}, true
	case expr.OpBuiltin + "sign":
		return a.through(func(x float64) float64 { return store.Bool(x > 0) - store.Bool(x < 0) }), true
	case expr.OpBuiltin + "exp":
		return interval{0, math.Inf(1), a.nullable}, true
	case "since", "running_for":
		return interval{lo: 0, hi: math.Inf(1)}, true
	default:
		return a, false
	}
}

func binary(op string, a, b interval) (interval, bool) {
	// A comparison with nil is false.
	both := !a.nullable && !b.nullable
	apart, same := a.hi < b.lo || b.hi < a.lo, a.lo == b.hi && a.hi == b.lo
	switch op {
	case "+":
		return corners(a, b, func(x, y float64) float64 { return x + y }), true
	case "-":
		return corners(a, b, func(x, y float64) float64 { return x - y }), true
	case "*":
		product := corners(a, b, func(x, y float64) float64 { return x * y })
		product.nullable = product.nullable || a.holds(0) && !b.isFinite() || b.holds(0) && !a.isFinite()
		return product, true
	case "/":
		if b.holds(0) {
			return anything(), true
		}
		return corners(a, b, func(x, y float64) float64 { return x / y }), true
	case "min":
		return interval{min(a.lo, b.lo), min(a.hi, b.hi), !both}, true
	case "max":
		return interval{max(a.lo, b.lo), max(a.hi, b.hi), !both}, true
	case "and":
		return truth(a.alwaysPositive() && b.alwaysPositive(), !a.neverPositive() && !b.neverPositive()), true
	case "or":
		return truth(a.alwaysPositive() || b.alwaysPositive(), !a.neverPositive() || !b.neverPositive()), true
	case "<":
		return truth(both && a.hi < b.lo, a.lo < b.hi), true
	case "<=":
		return truth(both && a.hi <= b.lo, a.lo <= b.hi), true
	case ">":
		return binary("<", b, a)
	case ">=":
		return binary("<=", b, a)
	// The nil in `x == nil`, like all that is not a number, is bounded as anything.
	case "==":
		return truth(both && same, !apart || !both), true
	case "!=":
		return truth(both && apart, !same || !both), true
	default:
		return a, false
	}
}

func ternary(op string, a, b, c interval) (interval, bool) {
	switch {
	case op == "clamp":
		raised, _ := binary("max", a, b)
		return binary("min", raised, c)
	case op != "?:":
		return a, false
	case a.alwaysPositive():
		return b, true
	case a.neverPositive():
		return c, true
	default:
		return b.or(c), true
	}
}

// mayBeNil reports whether an expression of any type can be nil.
func (l *linter) mayBeNil(e *expr.Expr) bool {
	switch {
	case e.Type.Class() == store.Num:
		return l.valueOf(e, nil).nullable
	case e.Op == expr.OpSelf:
		return false
	case e.IsConst():
		v := e.Value(nil)
		return e.Type.Class() == store.Ent || new(frame.Frame).IsNil(e.Type.Class(), &v)
	default:
		return true
	}
}
