package curve

import "github.com/uai-runtime/uai/internal/base/portable"

type logistic struct{ height, rate, xShift, yShift float64 }

func newLogistic(s settings) Curve { return &logistic{s.slope, -10 * s.exponent, s.xShift, s.yShift} }

func (c *logistic) odds(x float64) float64 { return portable.Exp(c.rate * (x - c.xShift - 0.5)) }

func (c *logistic) of(odds float64) float64 { return clamp(c.height/(1+odds) + c.yShift) }

func (c *logistic) At(x float64) float64 { return c.of(c.odds(x)) }

func (c *logistic) Bounds(from, to float64) (lo, hi float64) {
	odds := between(c.odds(from), c.odds(to)).widened(slack)
	return between(c.of(odds.lo), c.of(odds.hi)).ends()
}
