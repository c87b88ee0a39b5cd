package curve

type step struct{ at float64 }

func newStep(s settings) Curve { return &step{s.at} }

func (c *step) At(x float64) float64 {
	if x >= c.at {
		return 1
	}
	return 0
}

func (c *step) Bounds(from, to float64) (lo, hi float64) { return c.At(from), c.At(to) }
