package expr

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/world/frame"
)

// A detail lists at most maxDetails values, each to at least leastDigits.
const maxDetails, leastDigits = 6, 5

// Detail gives the values behind an expression, such as "health = 40, ammo = 0". Numbers have enough digits
// for a reader who works out its comparisons to get what it got.
func (e *Expr) Detail(f *frame.Frame) string {
	var reads, comparisons []*Expr
	e.Walk(func(part *Expr) bool {
		if part.isComparison() {
			comparisons = append(comparisons, part)
		}
		if !part.isRead() {
			return part.Type.Kind != SetKind && len(reads) < maxDetails
		}
		if !slices.ContainsFunc(reads, func(read *Expr) bool { return read.Text == part.Text }) {
			reads = append(reads, part)
		}
		// The value of a formula that is the whole expression does not yet say why.
		return part == e && part.Formula &&
			(part.isComparison() || slices.Contains([]string{"and", "or", "not"}, part.Op))
	})
	r := reader{f, map[*Expr]float64{}}
	digits := frame.EnoughDigits(leastDigits, func(digits int) bool {
		return !slices.ContainsFunc(comparisons, func(c *Expr) bool { return r.misreads(c, digits) })
	})
	details := make([]string, len(reads))
	for i, read := range reads {
		if read.Type.Numeric() {
			details[i] = read.Text + " = " + frame.ShowExactly(frame.Round(r.exact(read), digits))
		} else {
			details[i] = read.Text + " = " + f.Show(read.Type, read.Value(f))
		}
	}
	return strings.Join(details, ", ")
}

// isRead reports whether a detail lists the part's value.
func (e *Expr) isRead() bool {
	isValue := e.Op == OpKey || e.Op == OpItem || e.Column != nil || e.Formula
	return (isValue || e.isCall()) && e.Text != "" && e.Type.Kind != SetKind
}

func (e *Expr) isCall() bool {
	return strings.HasPrefix(e.Text, strings.TrimPrefix(e.Op, OpBuiltin)+"(")
}

func (e *Expr) isComparison() bool {
	return slices.Contains([]string{"<", "<=", ">", ">=", "==", "!="}, e.Op) && len(e.Args) == 2 &&
		e.Args[0].Type.Numeric() && e.Args[1].Type.Numeric()
}

// reader works out comparisons from the numbers that a detail shows.
type reader struct {
	f      *frame.Frame
	values map[*Expr]float64
}

func (r reader) exact(e *Expr) float64 {
	v, known := r.values[e]
	if !known {
		v = e.Num(r.f)
		r.values[e] = v
	}
	return v
}

// misreads reports whether rounding changes the order of a comparison's sides.
func (r reader) misreads(comparison *Expr, digits int) bool {
	a, b := comparison.Args[0], comparison.Args[1]
	if math.IsNaN(r.exact(a)) || math.IsNaN(r.exact(b)) {
		return false
	}
	return cmp.Compare(r.exact(a), r.exact(b)) != cmp.Compare(r.shown(a, digits), r.shown(b, digits))
}

func (r reader) shown(e *Expr, digits int) float64 {
	switch {
	case e.isRead():
		return frame.Round(r.exact(e), digits)
	case len(e.Args) == 0:
		return r.exact(e)
	case e.Op == "negate" && len(e.Args) == 1:
		return -r.shown(e.Args[0], digits)
	case e.Op == "?:" && e.Args[0].Bool(r.f):
		return r.shown(e.Args[1], digits)
	case e.Op == "?:":
		return r.shown(e.Args[2], digits)
	}
	if operate := readersArithmetic[e.Op]; operate != nil && len(e.Args) == 2 {
		return operate(r.shown(e.Args[0], digits), r.shown(e.Args[1], digits))
	}
	return frame.Round(r.exact(e), digits)
}

var readersArithmetic = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b },
	"-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b },
	"/": func(a, b float64) float64 { return a / b },
}
