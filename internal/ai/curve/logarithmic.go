package curve

import "github.com/uai-runtime/uai/internal/base/portable"

type logarithmic struct {
	scaling
	xShift float64
}

func newLogarithmic(s settings) Curve { return &logarithmic{scaling{s.slope, s.yShift}, s.xShift} }

func (c *logarithmic) argument(x float64) float64 { return 1 + float64(9*(x-c.xShift)) }

func (c *logarithmic) At(x float64) float64 { return c.of(portable.Log10(c.argument(x))) }

func (c *logarithmic) Bounds(from, to float64) (lo, hi float64) {
	first, last := c.argument(from), c.argument(to)
	y := nothing()
	if first < 0 {
		y = interval{0, 0} // the logarithm is NaN there
	}
	if last >= 0 {
		y = y.with(c.over(between(portable.Log10(max(first, 0)), portable.Log10(last)).widened(slack)))
	}
	return y.ends()
}
