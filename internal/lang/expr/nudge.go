package expr

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// nudges is writes to one row, with the "written" bits that they set.
type nudges struct {
	list []nudge
	bits uint64
}

// nudge is `key = min(max(key + add, low), high)`; a constant has equal bounds.
type nudge struct {
	at             int
	add, low, high float64
}

// AreNudges reports whether all the writes come from a table.
func (a *Assignments) AreNudges() bool { return a.simple }

// tabulate turns the writes into nudges, and reports whether all are that simple.
func (a *Assignments) tabulate() bool {
	for _, one := range a.List {
		n, ok := asNudge(one)
		if !ok {
			return false
		}
		row, bit := &a.own, uint64(1)<<one.Into.Key.Bit
		if one.Into.Key.Global {
			row = &a.global
		}
		if row.bits&bit != 0 {
			return false
		}
		row.list, row.bits = append(row.list, n), row.bits|bit
	}
	return true
}

func asNudge(a Assignment) (nudge, bool) {
	k := a.Into.Key
	if k == nil || len(a.Into.Args) > 0 || !k.Direct() || k.Aged || k.Column.Class != store.Num || k.Bit >= 64 {
		return nudge{}, false
	}
	n, ok := nudgeOf(k, a.Value)
	if k.Type.Kind == model.TypeInt && a.Value.Type.Kind != model.TypeInt {
		return nudge{}, false
	}
	n.at, n.low, n.high = k.Column.At, k.Fit(n.low), k.Fit(n.high)
	return n, ok
}

func nudgeOf(k *Key, e *Expr) (nudge, bool) {
	if v, ok := e.Constant(); ok {
		return nudge{low: v, high: v}, true
	}
	if e.Op == OpKey {
		return nudge{low: math.Inf(-1), high: math.Inf(1)}, e.Key == k && len(e.Args) == 0
	}
	if len(e.Args) < 2 {
		return nudge{}, false
	}
	n, ok := nudgeOf(k, e.Args[0])
	v, isConst := e.Args[1].Constant()
	if !ok || !isConst || math.IsInf(v, 0) {
		return nudge{}, false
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
		return nudge{}, false
	}
	return n, true
}

// anyNil may also be true for infinities, which only costs the shortcut.
func (n *nudges) anyNil(row []float64) bool {
	sum := 0.0
	for i := range n.list {
		sum += row[n.list[i].at]
	}
	return math.IsNaN(sum)
}

func (n *nudges) apply(row []float64) {
	for _, one := range n.list {
		v := row[one.at] + one.add
		if v < one.low {
			v = one.low
		} else if v > one.high {
			v = one.high
		}
		row[one.at] = v
	}
}
