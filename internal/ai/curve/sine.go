package curve

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/portable"
)

type sine struct {
	scaling
	xShift float64
}

// newSine drops whole periods from the shift, where they would only cost precision.
func newSine(s settings) Curve {
	return &sine{scaling{0.5 * s.slope, 0.5 + s.yShift}, math.Mod(s.xShift, 1)}
}

func wave(u float64) float64 {
	sin, _ := portable.Sincos(2 * math.Pi * u)
	return sin
}

func (c *sine) At(x float64) float64 { return c.of(wave(x - c.xShift)) }

func (c *sine) Bounds(from, to float64) (lo, hi float64) {
	first, last := from-c.xShift, to-c.xShift
	passes := func(phase float64) bool { return math.Ceil(first-phase) <= last-phase }
	g := between(wave(first), wave(last))
	g = interval{max(g.lo-slack, -1), min(g.hi+slack, 1)}
	if passes(0.25) {
		g.hi = 1
	}
	if passes(0.75) {
		g.lo = -1
	}
	return c.over(g).ends()
}
