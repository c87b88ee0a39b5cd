package portable

import "math"

var (
	sineSeries = []float64{
		-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800,
		-1.0 / 1307674368000, 1.0 / 355687428096000,
	}
	cosineSeries = []float64{
		1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200,
		1.0 / 20922789888000,
	}
	atanSeries = func() (terms [22]float64) {
		for i := range terms {
			terms[i] = float64(1-i%2*2) / float64(2*i+1)
		}
		return terms
	}()
)

// Sincos gives the sine and cosine of an angle in radians. Beyond a million radians, it is as if the
// angle were off by a unit in its last place.
func Sincos(radians float64) (sin, cos float64) {
	// The first two parts of a quarter turn have so few bits that their multiples are exact.
	const first, second = 0x1.921fb544p0, 0x1.0b4611a6p-34
	if math.Abs(radians) > 1e6 {
		radians = math.Mod(radians, 2*math.Pi)
	}
	if math.IsNaN(radians) {
		return math.NaN(), math.NaN()
	}
	quarters := math.Round(radians / (math.Pi / 2))
	rest := sum(radians-float64(quarters*first), -float64(quarters*second))
	return turned(int(quarters), sum(rest.high, rest.low-float64(quarters*(math.Pi/2-first-second))))
}

// SincosDegrees gives the sine and cosine of an angle in degrees. Those that are 0, ½ or 1 are exact, and
// 0 has no sign.
func SincosDegrees(degrees float64) (sin, cos float64) {
	const degree, degreeHigh = math.Pi / 180, 0x1.1df46a2529d39p-6
	if math.Abs(degrees) > 1e6 {
		degrees = math.Mod(degrees, 360)
	}
	if math.IsNaN(degrees) {
		return math.NaN(), math.NaN()
	}
	quarters := math.Round(degrees / 90)
	rest := wide{degrees - float64(quarters*90), 0}
	return turned(int(quarters), rest.times(wide{degreeHigh, degree - degreeHigh}))
}

// turned gives the sine and cosine of whole quarter turns and at most an eighth of a turn more, in radians.
func turned(quarters int, rest wide) (sin, cos float64) {
	x := rest.high
	x2 := float64(x * x)
	near := sum(1, -float64(x2/2))
	sin = x + (float64(x*x2*series(x2, sineSeries)) + float64(rest.low*near.high))
	cos = near.high + (near.low + (float64(x2*x2*series(x2, cosineSeries)) - float64(rest.low*x)))
	switch quarters & 3 {
	case 1:
		return cos, 0 - sin
	case 2:
		return 0 - sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2Degrees gives the angle from the x axis to the vector (x, y), from −180 to 180, to within four units
// in the last place. Multiples of 45 are exact. The zero vector gives 0, and two infinities NaN.
func Atan2Degrees(y, x float64) float64 {
	across, along := math.Abs(y), math.Abs(x)
	var angle float64
	switch {
	case across == 0 && along == 0:
		return 0
	case across > along:
		angle = 90 - atanDegrees(along/across)
	default:
		angle = atanDegrees(across / along)
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// atanDegrees takes a slope from 0 to 1.
func atanDegrees(slope float64) float64 {
	from := 0.0
	if slope > math.Sqrt2-1 {
		from, slope = 45, (slope-1)/(slope+1)
	}
	return from + float64(slope*series(float64(slope*slope), atanSeries[:])*(180/math.Pi))
}
