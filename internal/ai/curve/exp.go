package curve

import "math"

// expSteps is how many equal steps the table cuts a doubling into.
const expSteps = 128

// expTable holds the bits of 2^(i/expSteps). It is never written again.
var expTable = func() (table [expSteps]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i) / expSteps))
	}
	return table
}()

// exp is math.Exp to within a few units in the last place, and much faster. It splits x into whole
// steps, which it looks up, and a remainder so small that five terms of the series are enough.
func exp(x float64) float64 {
	const (
		step = math.Ln2 / expSteps
		// stepHigh has so few bits that its multiples are exact.
		stepHigh = 0x1.62e42ffp-1 / expSteps
		// Adding rounder leaves the nearest whole number in a float's lowest bits.
		rounder = 0x1.8p52
	)
	if !(x > -700 && x < 700) {
		return math.Exp(x)
	}
	rounded := float64(x*(1/step)) + rounder
	n := math.Float64bits(rounded)
	steps := rounded - rounder
	r := x - float64(steps*stepHigh) - float64(steps*(step-stepHigh))
	whole := math.Float64frombits(expTable[n%expSteps] + n/expSteps<<52)
	r2 := r * r
	return whole + whole*(r+r2*(1.0/2+r*(1.0/6))+r2*r2*(1.0/24+r*(1.0/120)))
}
