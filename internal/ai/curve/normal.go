package curve

import "github.com/uai-runtime/uai/internal/base/portable"

type normal struct {
	scaling
	rate, xShift float64
}

func newNormal(s settings) Curve {
	return &normal{scaling{s.slope, s.yShift}, -30 * s.exponent, s.xShift}
}

func (c *normal) offCenter(x float64) float64 { return x - c.xShift - 0.5 }

func (c *normal) bell(off float64) float64 { return portable.Exp(c.rate * (off * off)) }

func (c *normal) At(x float64) float64 { return c.of(c.bell(c.offCenter(x))) }

func (c *normal) Bounds(from, to float64) (lo, hi float64) {
	first, last := c.offCenter(from), c.offCenter(to)
	nearest := max(first, min(0, last))
	farthest := max(-first, last)
	return c.over(between(c.bell(nearest), c.bell(farthest)).widened(slack)).ends()
}
