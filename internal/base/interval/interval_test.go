package interval_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/base/portable"
)

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// sample gives an interval, and a value in it.
func sample(random *rand.Rand) (interval.Interval, float64) {
	end := func() float64 {
		ends := []float64{0, 1, -1, 2, math.Inf(1), math.Inf(-1), 1e-160, 1e200, random.NormFloat64() * 9}
		return ends[min(random.IntN(12), len(ends)-1)]
	}
	v := end()
	all := interval.Point(v).Or(interval.Point(end()))
	if random.IntN(2) == 0 {
		all = all.Or(interval.Point(end()))
	}
	if random.IntN(8) == 0 {
		all.Nullable = true
		v = math.NaN()
	}
	return all, v
}

func TestOperationsEncloseTheirResults(t *testing.T) {
	type of = func(x, y, z float64) float64
	random := rand.New(rand.NewPCG(1, 1))
	for name, exact := range map[string]of{
		"negate": func(x, _, _ float64) float64 { return -x },
		"abs":    func(x, _, _ float64) float64 { return math.Abs(x) },
		"sqrt":   func(x, _, _ float64) float64 { return math.Sqrt(x) },
		"floor":  func(x, _, _ float64) float64 { return math.Floor(x) },
		"not":    func(x, _, _ float64) float64 { return number(!(x > 0)) },
		"+":      func(x, y, _ float64) float64 { return x + y },
		"-":      func(x, y, _ float64) float64 { return x - y },
		"*":      func(x, y, _ float64) float64 { return x * y },
		"/":      func(x, y, _ float64) float64 { return x / y },
		"**":     func(x, _, _ float64) float64 { return portable.Pow(x, 2) },
		"min":    func(x, y, _ float64) float64 { return min(x, y) },
		"max":    func(x, y, _ float64) float64 { return max(x, y) },
		"<":      func(x, y, _ float64) float64 { return number(x < y) },
		">=":     func(x, y, _ float64) float64 { return number(x >= y) },
		"==":     func(x, y, _ float64) float64 { return number(x == y) },
		"!=":     func(x, y, _ float64) float64 { return number(x < y || x > y) },
		"or":     func(x, y, _ float64) float64 { return number(x > 0 || y > 0) },
		"clamp":  func(x, y, z float64) float64 { return min(max(x, y), z) },
		"lerp":   func(x, y, z float64) float64 { return x + float64((y-x)*z) },
	} {
		for range 5000 {
			a, x := sample(random)
			b, y := sample(random)
			c, z := sample(random)
			var got interval.Interval
			switch {
			case name == "**":
				got = interval.Binary(name)(a, interval.Point(2))
			case interval.Unary(name) != nil:
				got = interval.Unary(name)(a)
			case interval.Binary(name) != nil:
				got = interval.Binary(name)(a, b)
			default:
				got = interval.Ternary(name)(a, b, c)
			}
			if v := exact(x, y, z); !(got.Lo <= v && v <= got.Hi || math.IsNaN(v) && got.Nullable) {
				t.Fatalf("%s of %v, %v, %v is %v; but of %v, %v, %v it is %v", name, a, b, c, got, x, y, z, v)
			}
		}
	}
}
