package portable

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"
)

var edges = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 0.5, -0.5, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN(),
}

// near reports whether two numbers are within some units in the last place.
func near(got, want, units float64) bool {
	size := math.Abs(want)
	return cmp.Compare(got, want) == 0 || math.Abs(got-want) <= units*(math.Nextafter(size, math.Inf(1))-size)
}

func sine(x float64) float64   { sin, _ := Sincos(x); return sin }
func cosine(x float64) float64 { _, cos := Sincos(x); return cos }

func TestFunctionsAgreeWithMath(t *testing.T) {
	for _, c := range []struct {
		name        string
		ours, maths func(float64) float64
		from, to    float64
		units       float64
	}{
		{"Exp", Exp, math.Exp, -745, 709, 3},
		{"Exp", Exp, math.Exp, -2, 2, 3},
		{"Log", Log, math.Log, 0, 3, 1},
		{"Log", Log, math.Log, 0, 1e300, 1},
		{"Log10", Log10, math.Log10, 0, 20, 3},
		{"Log1p", Log1p, math.Log1p, -1, 1, 4},
		{"Log1p", Log1p, math.Log1p, -1e-12, 1e-12, 4},
		{"Cbrt", Cbrt, math.Cbrt, -9, 9, 1},
		{"Cbrt", Cbrt, math.Cbrt, 0, 1e-310, 1},
		{"Cbrt", Cbrt, math.Cbrt, 0, 1e308, 1},
		{"sine", sine, math.Sin, -100, 100, 2},
		{"cosine", cosine, math.Cos, -100, 100, 2},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range 20000 {
			x := c.from + random.Float64()*(c.to-c.from)
			if i < len(edges) && math.Abs(edges[i]) != 1e300 {
				x = edges[i]
			}
			if got, want := c.ours(x), c.maths(x); !near(got, want, c.units) {
				t.Fatalf("%s(%v) = %v, want %v", c.name, x, got, want)
			}
		}
	}
}

func TestFunctionsOfTwoNumbersAgreeWithMath(t *testing.T) {
	check := func(x, y float64) {
		t.Helper()
		if got, want := Pow(x, y), math.Pow(x, y); !near(got, want, 8+2*min(math.Abs(y), 1000)) {
			t.Fatalf("Pow(%v, %v) = %v, want %v", x, y, got, want)
		}
		if got, want := Hypot(x, y), math.Hypot(x, y); !near(got, want, 2) {
			t.Fatalf("Hypot(%v, %v) = %v, want %v", x, y, got, want)
		}
		if x == 0 || y == 0 || math.IsInf(x, 0) {
			return
		}
		if got, want := Atan2Degrees(y, x), math.Atan2(y, x)*(180/math.Pi); !near(got, want, 6) {
			t.Fatalf("Atan2Degrees(%v, %v) = %v, want %v", y, x, got, want)
		}
	}
	for _, x := range edges {
		for _, y := range edges {
			check(x, y)
		}
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		check(random.NormFloat64()*10, random.NormFloat64()*5)
		check(random.NormFloat64()*10, float64(random.IntN(400)-200))
	}
}

func TestWholeRootsAreExact(t *testing.T) {
	for n := 1.0; n <= 1000; n++ {
		if Cbrt(n*n*n) != n || Pow(n*n*n*n, 0.25) != n || Pow(n*n, 1.5) != n*n*n {
			t.Fatalf("%v comes back as %v, %v and %v", n, Cbrt(n*n*n), Pow(n*n*n*n, 0.25), Pow(n*n, 1.5))
		}
	}
}

func TestDegrees(t *testing.T) {
	exact := map[int]float64{0: 0, 30: 0.5, 90: 1, 150: 0.5, 180: 0, 210: -0.5, 270: -1, 330: -0.5}
	for degrees := -720; degrees <= 720; degrees++ {
		sin, cos := SincosDegrees(float64(degrees))
		wantSin, wantCos := math.Sincos(float64(degrees) * math.Pi / 180)
		if math.Abs(sin-wantSin) > 4e-15 || math.Abs(cos-wantCos) > 4e-15 {
			t.Errorf("%d° gives %v and %v, want %v and %v", degrees, sin, cos, wantSin, wantCos)
		}
		if want, is := exact[(degrees+720)%360]; is && math.Float64bits(sin) != math.Float64bits(want) {
			t.Errorf("the sine of %d° is %v, want %v", degrees, sin, want)
		}
		if want, is := exact[(degrees+810)%360]; is && math.Float64bits(cos) != math.Float64bits(want) {
			t.Errorf("the cosine of %d° is %v, want %v", degrees, cos, want)
		}
	}
	for want, v := range map[float64][2]float64{0: {2, 0}, 45: {2, 2}, 90: {0, 2}, 180: {-2, 0}, -135: {-2, -2}} {
		if got := Atan2Degrees(v[1], v[0]); got != want {
			t.Errorf("the angle of %v is %v, want %v", v, got, want)
		}
	}
}
