package lint

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// conjuncts splits a condition at each `and`.
func conjuncts(e *expr.Expr) []*expr.Expr {
	parts := []*expr.Expr(nil)
	todo := []*expr.Expr{e}
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if next.Op == "and" && len(parts)+len(todo) < maxSteps {
			todo = append(todo, next.Args...)
		} else {
			parts = append(parts, next)
		}
	}
	return parts
}

// signature identifies a condition that gives one answer to all who ask in one think. It is empty for any other.
func (l *linter) signature(e *expr.Expr) string {
	var text strings.Builder
	steps := 0
	steady := true
	e.Walk(func(part *expr.Expr) bool {
		steps++
		text.WriteString("(" + part.Op + " " + strconv.Itoa(len(part.Args)))
		switch part.Op {
		case expr.OpConst:
			if v, isNumber := part.Constant(); isNumber {
				text.WriteString(" " + strconv.FormatFloat(v, 'g', -1, 64))
			} else {
				fmt.Fprintf(&text, " %#v", part.Value(nil))
			}
		case expr.OpKey:
			text.WriteString(" " + part.Key.Label())
			steady = steady && isSteady(part.Key)
		case expr.OpRegister, "random", "path_exists", "path_cost", "line_of_sight":
			steady = false
		}
		steady = steady && steps <= maxSteps && !l.functions[part.Op]
		return steady
	})
	if !steady {
		return ""
	}
	return text.String()
}

func isSteady(k *frame.Key) bool { return k.Get == nil && !k.Scratch }

// narrowed gives the limits that hold once a conjunct does. It reports false if it then cannot.
func narrowed(limits []limit, e *expr.Expr) ([]limit, bool) {
	read, allowed := allowedBy(e)
	if read == nil || read.Op != expr.OpKey || len(read.Args) > 0 || !isSteady(read.Key) ||
		read.Type.Class() != store.Num {
		return limits, true
	}
	at := slices.IndexFunc(limits, func(known limit) bool { return known.key == read.Key })
	if at < 0 {
		if len(limits) >= maxSteps {
			return limits, true
		}
		at = len(limits)
		limits = append(slices.Clip(limits), limit{read.Key, declared(read.Key)})
	} else {
		limits = slices.Clone(limits)
	}
	value := &limits[at].Interval
	value.Lo, value.Hi = max(value.Lo, allowed.Lo), min(value.Hi, allowed.Hi)
	return limits, value.Lo <= value.Hi
}

// allowedBy gives what a condition tests against a constant, and the values that pass; or nil.
func allowedBy(e *expr.Expr) (*expr.Expr, interval.Interval) {
	switch {
	case e.Op == expr.OpKey:
		return e, interval.Point(1)
	case e.Op == "not":
		return e.Args[0], interval.Point(0)
	case len(e.Args) != 2:
		return nil, interval.Interval{}
	}
	read := e.Args[0]
	op := e.Op
	inf := math.Inf(1)
	k, ok := e.Args[1].Constant()
	if !ok {
		read = e.Args[1]
		op = map[string]string{"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "=="}[op]
		k, ok = e.Args[0].Constant()
	}
	switch {
	case !ok || math.IsNaN(k):
	case op == "<":
		return read, interval.Interval{Lo: -inf, Hi: math.Nextafter(k, -inf)}
	case op == "<=":
		return read, interval.Interval{Lo: -inf, Hi: k}
	case op == ">":
		return read, interval.Interval{Lo: math.Nextafter(k, inf), Hi: inf}
	case op == ">=":
		return read, interval.Interval{Lo: k, Hi: inf}
	case op == "==":
		return read, interval.Point(k)
	}
	return nil, interval.Interval{}
}
