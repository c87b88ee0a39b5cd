package portable

import "math"

// mostMultiplied is the greatest whole exponent that Pow reaches by multiplying. ½ to this power does not underflow.
const mostMultiplied = 1000

// Pow gives x^y. Its error may grow by a unit in the last place for each unit of y. For a whole y it
// never reverses the order of two bases of one sign.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case x == 0 || x == 1 || !isFinite(x) || !isFinite(y):
		return math.Pow(x, y) // which only picks 0, 1, an infinity or NaN
	case y == 0.5:
		return math.Sqrt(x)
	case x < 0 && !whole:
		return math.NaN()
	case whole && math.Abs(y) <= mostMultiplied:
		return wholePower(x, int(y))
	}
	log := wideLog(math.Abs(x))
	exponent := product(y, log.high)
	exponent.low += float64(y * log.low)
	if x < 0 && math.Mod(y, 2) != 0 {
		return -wideExp(exponent)
	}
	return wideExp(exponent)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// wholePower multiplies the digits of x apart from its scale, so that nothing overflows on the way.
func wholePower(x float64, n int) float64 {
	digits, scale := math.Frexp(x)
	power := 1.0
	for left := max(n, -n); left > 0; left /= 2 {
		if left%2 == 1 {
			power = float64(power * digits)
		}
		digits = float64(digits * digits)
	}
	if n < 0 {
		power = 1 / power
	}
	return math.Ldexp(power, scale*n)
}

// Cbrt gives the cube root of x, and nearly always the nearest float.
func Cbrt(x float64) float64 {
	switch size := math.Abs(x); {
	case x == 0 || !isFinite(x):
		return x
	case x < 0:
		return -Cbrt(size)
	case size < 0x1p-600:
		return float64(Cbrt(float64(x*0x1p600)) * 0x1p-200)
	case size > 0x1p600:
		return float64(Cbrt(float64(x*0x1p-600)) * 0x1p200)
	}
	// A float's bits are nearly its logarithm, so a third of them is within 6% of the root.
	const bitsOfOne = 0x3ff << 52
	root := math.Float64frombits(math.Float64bits(x)/3 + bitsOfOne/3*2)
	cube := float64(root * root * root)
	root = root * (cube + x + x) / (cube + cube + x) // Halley's step
	// With 17 bits left, the cube is exact, and the series of (1+r)^⅓ gives the rest.
	root = math.Float64frombits(math.Float64bits(root) &^ (1<<36 - 1))
	cube = float64(root * root * root)
	r := (x - cube) / cube
	return root + float64(root*r*(1.0/3+float64(r*(-1.0/9+float64(r*(5.0/81-float64(r*(10.0/243))))))))
}
