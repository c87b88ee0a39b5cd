package curve

// Line gives the straight line that c is, if it is one. At(x) is then exactly
// float64(slope*x) + intercept, clamped.
func Line(c Curve) (slope, intercept float64, ok bool) {
	line, ok := c.(*linear)
	if !ok {
		return 0, 0, false
	}
	return line.slope, line.shift, true
}

type linear struct{ scaling }

func identity() Curve { return &linear{scaling{slope: 1}} }

func newLinear(s settings) Curve {
	return &linear{scaling{s.slope, s.yShift - float64(s.slope*s.xShift)}}
}

func newConstant(s settings) Curve { return &linear{scaling{shift: s.value}} }

func (c *linear) At(x float64) float64 { return c.of(x) }

func (c *linear) Bounds(from, to float64) (lo, hi float64) {
	return between(c.At(from), c.At(to)).ends()
}
