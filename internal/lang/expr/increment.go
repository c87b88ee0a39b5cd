package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// increments is writes to one row, with the "written" bits that they set.
type increments struct {
	list []increment
	bits uint64
}

// increment is `key = min(max(key + add, low), high)`; a constant has equal bounds.
type increment struct {
	at             int
	add, low, high float64
}

// AreIncrements reports whether all the writes come from a table.
func (a *Assignments) AreIncrements() bool { return a.simple }

// tabulate turns the writes into increments, and reports whether all are that simple.
func (a *Assignments) tabulate() bool {
	for _, one := range a.List {
		n, ok := asIncrement(one)
		if !ok {
			return false
		}
		row := &a.own
		bit := uint64(1) << one.Into.Key.Bit
		if one.Into.Key.Global {
			row = &a.global
		}
		if row.bits&bit != 0 {
			return false
		}
		row.list = append(row.list, n)
		row.bits |= bit
	}
	return true
}

func asIncrement(a Assignment) (increment, bool) {
	k := a.Into.Key
	if k == nil || len(a.Into.Args) > 0 || !k.Direct() || k.Aged || k.Column.Class != store.Num || k.Bit >= 64 {
		return increment{}, false
	}
	n, ok := incrementOf(k, a.Value)
	if k.Type.Kind == model.TypeInt && a.Value.Type.Kind != model.TypeInt {
		return increment{}, false
	}
	n.at = k.Column.At
	n.low, n.high = k.Fit(n.low), k.Fit(n.high)
	return n, ok
}

func incrementOf(k *frame.Key, e *Expr) (increment, bool) {
	if v, ok := e.Constant(); ok {
		return increment{low: v, high: v}, true
	}
	if e.Op == OpKey {
		return increment{low: math.Inf(-1), high: math.Inf(1)}, e.Key == k && len(e.Args) == 0
	}
	if len(e.Args) < 2 {
		return increment{}, false
	}
	n, ok := incrementOf(k, e.Args[0])
	v, isConst := e.Args[1].Constant()
	if !ok || !isConst || math.IsInf(v, 0) {
		return increment{}, false
	}
	switch bare := e.Args[0].Op == OpKey; {
	case e.Op == "+" && bare:
		n.add = v
	case e.Op == "-" && bare:
		n.add = -v
	case e.Op == "min":
		n.low, n.high = min(n.low, v), min(n.high, v)
	case e.Op == "max":
		n.low, n.high = max(n.low, v), max(n.high, v)
	case e.Op == "clamp":
		top, isConst := e.Args[2].Constant()
		n.low, n.high = min(max(n.low, v), top), min(max(n.high, v), top)
		return n, isConst
	default:
		return increment{}, false
	}
	return n, true
}

// anyNil may also be true for infinities, which only costs the shortcut.
func (n *increments) anyNil(row []float64) bool {
	sum := 0.0
	for i := range n.list {
		sum += row[n.list[i].at]
	}
	return math.IsNaN(sum)
}

func (n *increments) apply(row []float64) {
	for _, one := range n.list {
		cell := &row[one.at]
		*cell = one.of(*cell)
	}
}

func (n increment) of(v float64) float64 {
	v += n.add
	if v < n.low {
		v = n.low
	} else if v > n.high {
		v = n.high
	}
	return v
}
