package curve

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/portable"
)

type logit struct {
	scaling
	xShift float64
}

func newLogit(s settings) Curve { return &logit{scaling{s.slope / 5, 0.5 + s.yShift}, s.xShift} }

func logOdds(u float64) float64 {
	switch {
	case u <= 0:
		return math.Inf(-1)
	case u >= 1:
		return math.Inf(1)
	}
	return portable.Log(u / (1 - u))
}

func (c *logit) At(x float64) float64 { return c.of(logOdds(x - c.xShift)) }

func (c *logit) Bounds(from, to float64) (lo, hi float64) {
	return c.over(between(logOdds(from-c.xShift), logOdds(to-c.xShift)).widened(slack)).ends()
}
