package portable

import "math"

// ln2High has so few bits that its multiples are exact.
const ln2High = 0x1.62e42ffp-1

// splitExponent cuts x into whole steps of the table, which are the lowest bits of n, and a remainder so
// small that a few terms of the series are enough.
func splitExponent(x float64) (n uint64, rest float64) {
	const (
		step     = math.Ln2 / expSteps
		stepHigh = ln2High / expSteps
		// Adding rounder leaves the nearest whole number in a float's lowest bits.
		rounder = 0x1.8p52
	)
	rounded := float64(x*(1/step)) + rounder
	steps := rounded - rounder
	return math.Float64bits(rounded), x - float64(steps*stepHigh) - float64(steps*(step-stepHigh))
}

// expMinusOne gives e^r − 1 for an r of at most half a step.
func expMinusOne(r float64) float64 {
	r2 := float64(r * r)
	return r + float64(r2*(1.0/2+float64(r*(1.0/6)))) + float64(r2*r2*(1.0/24+float64(r*(1.0/120))))
}

// Exp gives e^x. It is also much faster than math.Exp.
func Exp(x float64) float64 {
	if !(x > -700 && x < 700) {
		return wideExp(wide{x, 0})
	}
	n, rest := splitExponent(x)
	whole := math.Float64frombits(expTable[n%expSteps] + n/expSteps<<52)
	return whole + float64(whole*expMinusOne(rest))
}

// wideExp gives e^x for any x, and nearly always the nearest float.
func wideExp(x wide) float64 {
	switch {
	case math.IsNaN(x.high):
		return math.NaN()
	case x.high > 710:
		return math.Inf(1)
	case x.high < -746:
		return 0
	}
	n, rest := splitExponent(x.high)
	entry := math.Float64frombits(expTable[n%expSteps])
	grown := entry + float64(entry*(expMinusOne(rest+x.low)+expErrors[n%expSteps]))
	return math.Ldexp(grown, int(int32(n/expSteps)))
}
