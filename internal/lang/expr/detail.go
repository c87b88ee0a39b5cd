package expr

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// A detail lists at most maxDetails values, each to at least leastDigits.
const maxDetails, leastDigits = 6, 5

// Detail gives the values behind an expression, such as "health = 40, ammo = 0". Numbers have enough digits
// for a reader who works out its comparisons to get what it got.
func (e *Expr) Detail(f *frame.Frame) string {
	details := e.Details()
	var values Kept
	details.Read(f, &values)
	return details.Word(values)
}

// Details is Detail in two steps, of which only the quick first needs the world.
type Details struct {
	reads, comparisons []*Expr
	// numbers are the parts whose values a reader works with, and others the rest of the reads.
	numbers, others []*Expr
}

// Details finds the parts that Detail rests on.
func (e *Expr) Details() *Details {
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
	d := &Details{reads: reads, comparisons: comparisons}
	for _, read := range reads {
		if read.Type.Numeric() {
			d.need(read)
		} else {
			d.others = append(d.others, read)
		}
	}
	for _, c := range comparisons {
		d.needOperand(c.Args[0])
		d.needOperand(c.Args[1])
	}
	return d
}

func (d *Details) need(number *Expr) {
	if !slices.Contains(d.numbers, number) {
		d.numbers = append(d.numbers, number)
	}
}

// needOperand adds all that reader.shown may ask for.
func (d *Details) needOperand(e *Expr) {
	d.need(e)
	switch {
	case e.isRead():
	case e.Op == "?:":
		d.need(e.Args[0])
		d.needOperand(e.Args[1])
		d.needOperand(e.Args[2])
	case e.Op == "negate" || readersArithmetic[e.Op] != nil:
		for _, arg := range e.Args {
			d.needOperand(arg)
		}
	}
}

// Read adds the values that Word takes.
func (d *Details) Read(f *frame.Frame, into *Kept) {
	for _, e := range d.numbers {
		if e.Bool != nil && !e.Type.Numeric() {
			into.Numbers = append(into.Numbers, store.Bool(e.Bool(f)))
		} else {
			into.Numbers = append(into.Numbers, e.Num(f))
		}
	}
	for _, e := range d.others {
		v := e.Value(f)
		into.Add(f, &e.Type, &v)
	}
}

// Word gives the detail of some values.
func (d *Details) Word(values Kept) string {
	r := reader{d.numbers, values.Numbers}
	values.Numbers = values.Numbers[len(d.numbers):]
	digits := frame.EnoughDigits(leastDigits, func(digits int) bool {
		return !slices.ContainsFunc(d.comparisons, func(c *Expr) bool { return r.misreads(c, digits) })
	})
	details := make([]string, len(d.reads))
	for i, read := range d.reads {
		if read.Type.Numeric() {
			details[i] = read.Text + " = " + frame.ShowExactly(frame.Round(r.exact(read), digits))
		} else {
			_, shown := values.Take(read.Type, (*frame.Frame).Show)
			details[i] = read.Text + " = " + shown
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
	rest, named := strings.CutPrefix(e.Text, strings.TrimPrefix(e.Op, OpBuiltin))
	return named && strings.HasPrefix(rest, "(")
}

func (e *Expr) isComparison() bool {
	return slices.Contains([]string{"<", "<=", ">", ">=", "==", "!="}, e.Op) && len(e.Args) == 2 &&
		e.Args[0].Type.Numeric() && e.Args[1].Type.Numeric()
}

// reader works out comparisons from the numbers that a detail shows.
type reader struct {
	parts  []*Expr
	values []float64
}

func (r reader) exact(e *Expr) float64 { return r.values[slices.Index(r.parts, e)] }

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
	case e.Op == "?:" && r.exact(e.Args[0]) > 0:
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
