package curve

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/portable"
)

// polynomial is m·u^k + b for any k. The usual exponents have faster types of their own.
type polynomial struct {
	scaling
	xShift, exponent float64
}

type (
	square struct{ polynomial }
	cube   struct{ polynomial }
	fourth struct{ polynomial }
	root   struct{ polynomial }
)

func newPolynomial(s settings) Curve {
	p := polynomial{scaling{s.slope, s.yShift}, s.xShift, s.exponent}
	switch s.exponent {
	case 0.5:
		return &root{p}
	case 1:
		return newLinear(s)
	case 2:
		return &square{p}
	case 3:
		return &cube{p}
	case 4:
		return &fourth{p}
	}
	return &p
}

func squared(u float64) float64     { return u * u }
func cubed(u float64) float64       { return u * u * u }
func toTheFourth(u float64) float64 { return squared(u * u) }

func (c *polynomial) power(u float64) float64 {
	if u == 0 {
		u = 0 // not −0, which would turn a pole downward
	}
	return portable.Pow(u, c.exponent)
}

func (c *polynomial) At(x float64) float64 { return c.of(c.power(x - c.xShift)) }
func (c *square) At(x float64) float64     { return c.of(squared(x - c.xShift)) }
func (c *cube) At(x float64) float64       { return c.of(cubed(x - c.xShift)) }
func (c *fourth) At(x float64) float64     { return c.of(toTheFourth(x - c.xShift)) }
func (c *root) At(x float64) float64       { return c.of(math.Sqrt(x - c.xShift)) }

func (c *square) Bounds(from, to float64) (lo, hi float64) { return c.sides(from, to, squared, 0) }
func (c *cube) Bounds(from, to float64) (lo, hi float64)   { return c.sides(from, to, cubed, 0) }
func (c *fourth) Bounds(from, to float64) (lo, hi float64) { return c.sides(from, to, toTheFourth, 0) }
func (c *root) Bounds(from, to float64) (lo, hi float64)   { return c.sides(from, to, math.Sqrt, 0) }

func (c *polynomial) Bounds(from, to float64) (lo, hi float64) {
	// Pow keeps order for a whole exponent. A fraction goes through Log and
	// Exp, with an error that grows with |ln u| (at most 745) and the exponent.
	share := 0.0
	if c.exponent != math.Trunc(c.exponent) {
		share = min(slack*(256+math.Abs(c.exponent)), 0.5)
	}
	return c.sides(from, to, c.power, share)
}

// sides bounds the curve on either side of u = 0. On each, a power runs one way, or is NaN all along.
func (c *polynomial) sides(from, to float64, power func(float64) float64, share float64) (lo, hi float64) {
	side := func(from, to float64) interval {
		if from > to {
			return nothing()
		}
		return c.over(between(power(from-c.xShift), power(to-c.xShift)).widened(share))
	}
	justBefore := math.Nextafter(c.xShift, math.Inf(-1))
	return side(from, min(to, justBefore)).with(side(max(from, c.xShift), to)).ends()
}
