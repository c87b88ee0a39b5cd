package expr

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Encloser encloses a number for all the items in a pass's Region.
type Encloser func(l *frame.Lanes) interval.Interval

// Enclosing compiles expressions to run on intervals. What it hoists serves the lanes of the same pass.
type Enclosing struct {
	*Across
	// Hidden are the keys that differ between items, since setters write them.
	Hidden []*frame.Key
	// Informed is set by a part that is a trait or the distance, and ByDistance by the latter. The caller may reset
	// them.
	Informed, ByDistance bool

	// traits are the parts that read the item and nothing of the agent, for a census to enclose.
	traits []*Expr
}

// Enclosed says how to enclose a function of one number that package interval does not know.
func (e *Expr) Enclosed(by func(interval.Interval) interval.Interval) *Expr {
	e.encloses = by
	return e
}

// Enclose compiles a number, or a bool as a number.
func (n *Enclosing) Enclose(e *Expr) Encloser {
	switch {
	case e.Type.Class() != store.Num || e.Type.Kind == NilKind:
	case !n.Varies(e) && !e.ReadsAny(n.Hidden):
		return n.common(e)
	case n.isTrait(e):
		return n.trait(e)
	case n.Measured && e.IsDistanceTo(n.reg):
		n.Informed, n.ByDistance = true, true
		return func(l *frame.Lanes) interval.Interval { return l.Region.Distance }
	case e.Op == "count" || e.Op == "distance":
		return func(*frame.Lanes) interval.Interval { return frame.Beyond(0) }
	case e.pointwise != nil || slices.Contains(operators, e.Op):
		return n.operation(e)
	}
	return anything
}

func anything(*frame.Lanes) interval.Interval { return interval.Anything() }

var operators = []string{"+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or", "not", "?:"}

// common runs what is costly only after a census, which shows that the lanes run it too.
func (n *Enclosing) common(e *Expr) Encloser {
	if v, fixed := e.Constant(); fixed {
		point := interval.Point(v)
		return func(*frame.Lanes) interval.Interval { return point }
	}
	costly := e.callsGame || e.Cost > Low
	slot := n.slotOf(e)
	return func(l *frame.Lanes) interval.Interval {
		if costly && l.Region.Traits == nil {
			return interval.Anything()
		}
		h, known := l.Hoisted(slot)
		if !known {
			before := l.Frame.Private()
			h.Value.Num = e.Num(l.Frame)
			h.Varies = l.Frame.Private() != before
		}
		if h.Varies {
			return interval.Anything()
		}
		return interval.Point(h.Value.Num)
	}
}

// isTrait reports whether e is the same for an entity whoever asks.
func (n *Enclosing) isTrait(e *Expr) bool {
	switch {
	case e.IsConst() || e.Type.Kind == NilKind || n.isItem(e):
		return true
	case e.callsGame:
		return false
	case e.Op == OpKey:
		if k := e.Key; !k.Direct() && !k.OnlyFades() && !k.Fetched || !k.Global && len(e.Args) == 0 {
			return false
		}
	case e.Column != nil, e.pointwise != nil, e.Op == "has_tag", e.Op == "in", slices.Contains(operators, e.Op):
	default:
		return false
	}
	return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !n.isTrait(arg) })
}

func (n *Enclosing) trait(e *Expr) Encloser {
	at := slices.IndexFunc(n.traits, func(other *Expr) bool {
		return other == e || e.Op == OpKey && other.Op == OpKey && e.Key == other.Key && e.Args[0] == other.Args[0]
	})
	if at < 0 && len(n.traits) == frame.MaxTraits {
		return anything
	} else if at < 0 {
		at = len(n.traits)
		n.traits = append(n.traits, e)
	}
	n.Informed = true
	return func(l *frame.Lanes) interval.Interval {
		if l.Region.Traits == nil {
			return interval.Anything()
		}
		return l.Region.Traits[at]
	}
}

func (n *Enclosing) operation(e *Expr) Encloser {
	x := n.Enclose(e.Args[0])
	if len(e.Args) == 1 {
		op := e.encloses
		if op == nil {
			op = interval.Unary(e.Op)
		}
		if op == nil {
			return anything
		}
		return func(l *frame.Lanes) interval.Interval { return op(x(l)) }
	}
	y := n.Enclose(e.Args[1])
	if len(e.Args) == 3 {
		return ternary(e.Op, x, y, n.Enclose(e.Args[2]))
	}
	op := interval.Binary(e.Op)
	switch {
	case op == nil:
		return anything
	case e.Op == "and" || e.Op == "or":
		return logical(e.Op == "and", op, x, y)
	}
	return func(l *frame.Lanes) interval.Interval { return op(x(l), y(l)) }
}

// logical works out its second part only where that could show the whole to be false.
func logical(isAnd bool, op func(a, b interval.Interval) interval.Interval, x, y Encloser) Encloser {
	return func(l *frame.Lanes) interval.Interval {
		first := x(l)
		if isAnd == first.NeverPositive() {
			return op(first, interval.Anything())
		}
		return op(first, y(l))
	}
}

func ternary(name string, x, y, z Encloser) Encloser {
	op := interval.Ternary(name)
	if name != "?:" {
		return func(l *frame.Lanes) interval.Interval { return op(x(l), y(l), z(l)) }
	}
	return func(l *frame.Lanes) interval.Interval {
		switch when := x(l); {
		case when.AlwaysPositive():
			return y(l)
		case when.NeverPositive():
			return z(l)
		}
		return y(l).Or(z(l))
	}
}
