// Package portable has the functions of [math] whose last digits differ from one processor to another,
// written so that they do not. They use only operations that IEEE 754 defines to the bit, and round each
// product by itself, so that the compiler cannot fuse it with a sum.
//
// Each is within two units in the last place, unless it says otherwise, and treats zeros, infinities and
// NaN as [math] does. The package imports only the standard library.
package portable

import "math"

// wide is a number with about twice a float64's digits: the sum of high and a much smaller low.
type wide struct{ high, low float64 }

// sum gives a + b exactly. a must be 0, or no smaller in size than b.
func sum(a, b float64) wide {
	high := a + b
	return wide{high, (a - high) + b}
}

// product gives a × b exactly, if neither is near the ends of the range.
func product(a, b float64) wide {
	x, y := halves(a), halves(b)
	high := float64(a * b)
	low := float64(x.high*y.high) - high + float64(x.high*y.low) + float64(x.low*y.high) + float64(x.low*y.low)
	return wide{high, low}
}

// halves cuts a number into two that are short enough for their products to be exact.
func halves(a float64) wide {
	spread := float64(a * (1<<27 + 1))
	high := spread - (spread - a)
	return wide{high, a - high}
}

func (a wide) times(b wide) wide {
	p := product(a.high, b.high)
	return sum(p.high, p.low+(float64(a.high*b.low)+float64(a.low*b.high)))
}

// series gives the polynomial in x with these coefficients, the constant first.
func series(x float64, coefficients []float64) (total float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		total = coefficients[i] + float64(total*x)
	}
	return total
}

// Hypot gives the length of the vector (x, y), without needless overflow.
func Hypot(x, y float64) float64 {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Inf(1)
	}
	long, short := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	if long == 0 {
		return 0
	}
	ratio := short / long
	return float64(long * math.Sqrt(1+float64(ratio*ratio)))
}
