package lint

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// maxSteps is how much of one expression is analyzed. Parameters can make a short text a vast one.
const maxSteps = 500

// limit is what some conditions say of one of the agent's keys, or of a global.
type limit struct {
	key *frame.Key
	interval.Interval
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
func (l *linter) bound(e *expr.Expr, limits []limit) (value interval.Interval, faulty bool) {
	b := bounder{linter: l, limits: limits}
	value = b.of(e)
	value.Nullable = value.Nullable || b.faulty
	return value, b.faulty
}

func (l *linter) valueOf(e *expr.Expr, limits []limit) interval.Interval {
	value, _ := l.bound(e, limits)
	return value
}

func (b *bounder) of(e *expr.Expr) interval.Interval {
	if v, ok := e.Constant(); ok && !math.IsNaN(v) {
		return interval.Point(v)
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
		args := make([]interval.Interval, len(e.Args))
		for i, arg := range e.Args {
			args[i] = b.of(arg)
		}
		if value, ok := operate(e.Op, args); ok {
			return value
		}
	}
	return b.unknown(e)
}

func (b *bounder) unknown(e *expr.Expr) interval.Interval {
	b.faulty = true
	switch {
	case e.Type.Boolean():
		return interval.Interval{Lo: 0, Hi: 1, Nullable: true}
	case b.functions[e.Op]:
	case slices.Contains([]string{"distance", "distance_2d", "count", "len", "age"}, e.Op),
		e.Op == expr.OpBuiltin+"length":
		return interval.Interval{Lo: 0, Hi: math.Inf(1), Nullable: true}
	case e.Op == expr.OpBuiltin+"angle_to":
		return interval.Interval{Lo: 0, Hi: 180, Nullable: true}
	}
	return interval.Anything()
}

func (b *bounder) key(e *expr.Expr) interval.Interval {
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
			return limit.Interval
		}
	}
	return value
}

// column encloses a cell of any row. The row may be nil, or come from the game.
func (b *bounder) column(c *expr.Column) interval.Interval {
	b.faulty = true
	if len(c.Cells) == 0 || slices.ContainsFunc(c.Cells, func(v store.Value) bool { return math.IsNaN(v.Num) }) {
		return interval.Anything()
	}
	value := interval.Point(c.Cells[0].Num)
	for _, cell := range c.Cells {
		value = value.Or(interval.Point(cell.Num))
	}
	return value
}

// declared encloses what a key can hold. Only a setter can put nil in a number.
func declared(k *frame.Key) interval.Interval {
	if k.Type.Boolean() {
		return interval.Interval{Lo: 0, Hi: 1, Nullable: k.Scratch}
	}
	return interval.Interval{Lo: k.Fit(k.Min), Hi: k.Fit(k.Max), Nullable: k.Scratch}
}

func operate(op string, args []interval.Interval) (interval.Interval, bool) {
	switch n := len(args); {
	case n == 0 && op == "random":
		return interval.Interval{Lo: 0, Hi: 1}, true
	case n == 0:
		return interval.Interval{Lo: 0, Hi: math.MaxFloat64}, op == "time" || op == "dt" || op == "tick"
	case n == 1 && (op == "since" || op == "running_for"):
		return interval.Interval{Lo: 0, Hi: math.Inf(1)}, true
	case n == 1 && interval.Unary(op) != nil:
		return interval.Unary(op)(args[0]), true
	case n == 2 && interval.Binary(op) != nil:
		return interval.Binary(op)(args[0], args[1]), true
	case n == 3 && interval.Ternary(op) != nil:
		return interval.Ternary(op)(args[0], args[1], args[2]), true
	}
	return interval.Interval{}, false
}

// mayBeNil reports whether an expression of any type can be nil.
func (l *linter) mayBeNil(e *expr.Expr) bool {
	switch {
	case e.Type.Class() == store.Num:
		return l.valueOf(e, nil).Nullable
	case e.Op == expr.OpSelf:
		return false
	case e.IsConst():
		v := e.Value(nil)
		return e.Type.Class() == store.Ent || new(frame.Frame).IsNil(e.Type.Class(), &v)
	default:
		return true
	}
}
