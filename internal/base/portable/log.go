package portable

import "math"

// Log gives the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	return wideLog(x).high
}

// Log10 gives the decimal logarithm of x.
func Log10(x float64) float64 { return float64(Log(x) * (1 / math.Ln10)) }

// Log1p gives Log(1 + x), to within four units in the last place even where x is tiny.
func Log1p(x float64) float64 {
	rounded := 1 + x
	if rounded == 1 || math.IsInf(x, 1) {
		return x
	}
	// The quotient makes up for what the sum lost.
	return float64(Log(rounded) * (x / (rounded - 1)))
}

var atanhSeries = []float64{
	2.0 / 3, 2.0 / 5, 2.0 / 7, 2.0 / 9, 2.0 / 11, 2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23,
}

// wideLog gives the logarithm of a positive, finite x. It writes x as m·2^k with m near 1, for
// ln m = 2·atanh((m−1)/(m+1)).
func wideLog(x float64) wide {
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m += m
		k--
	}
	below := sum(2, m-1)
	s := (m - 1) / below.high
	back := product(s, below.high)
	sLow := (m - 1 - back.high - back.low - float64(s*below.low)) / below.high
	s2 := float64(s * s)
	rest := float64(s*s2*series(s2, atanhSeries)) + float64(2*sLow*(1+s2))
	most := sum(float64(float64(k)*ln2High), s+s)
	return sum(most.high, most.low+(rest+float64(float64(k)*(math.Ln2-ln2High))))
}
