package curve

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/pkg/model"
)

func randomCurve(random *rand.Rand, depth int) *model.Curve {
	types := Types()
	choice := random.IntN(len(types) + 1 + depth)
	switch {
	case choice < len(types):
		return typed(types[choice], randomParams(random, types[choice]))
	case choice == len(types):
		var corners [][2]float64
		for x := random.Float64()/2 - 0.2; x < 0.9 || len(corners) < 2; x += 0.01 + random.Float64()/3 {
			corners = append(corners, [2]float64{x, 1.4*random.Float64() - 0.2})
		}
		return through(corners...)
	}
	var parts []model.Segment
	for x := randomX(random) / 2; x < 1; x += 0.125 + randomX(random)/2 {
		parts = append(parts, until(x, randomCurve(random, depth-1)))
	}
	return joined(append(parts, rest(randomCurve(random, depth-1)))...)
}

func TestBoundsEncloseEveryValue(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 20_000 {
		def := randomCurve(random, 2)
		c := mustBuild(t, def)
		from, to := between(randomX(random), randomX(random)).ends()
		lo, hi := c.Bounds(from, to)
		check := func(x float64) {
			if y := c.At(x); from <= x && x <= to && !(0 <= lo && lo <= y && y <= hi && hi <= 1) {
				t.Fatalf("%+v at %v = %v, outside %v..%v for %v..%v", *def, x, y, lo, hi, from, to)
			}
		}
		for _, x := range []float64{from, to, randomX(random), randomX(random), randomX(random)} {
			up, down := x, x
			for range 4 {
				check(up)
				check(down)
				up = math.Nextafter(up, 2)
				down = math.Nextafter(down, -1)
			}
		}
		for range 20 {
			check(from + (to-from)*random.Float64())
		}
	}
}

// Round parameters put every peak and pole at or beside a multiple of 1/8.
func TestBoundsAreReached(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, name := range Types() {
		for range 1000 {
			given := randomParams(random, name)
			given["x_shift"] = float64(random.IntN(17)-8) / 8
			c := mustBuild(t, typed(name, given))
			from, to := between(randomX(random), randomX(random)).ends()
			if name == "logarithmic" && from-given["x_shift"] < -1.0/9 {
				continue // its pole is too steep to sample
			}
			seen := between(c.At(from), c.At(to))
			for i := range 9 {
				for _, x := range []float64{
					float64(i) / 8, math.Nextafter(float64(i)/8, -1), math.Nextafter(float64(i)/8, 2),
				} {
					if from <= x && x <= to {
						seen = seen.with(between(c.At(x), c.At(x)))
					}
				}
			}
			if lo, hi := c.Bounds(from, to); !(seen.lo-lo <= 1e-11 && hi-seen.hi <= 1e-11) {
				t.Fatalf("%s %v over %v..%v is bounded by %v..%v, but reaches %v", name, given, from, to, lo, hi, seen)
			}
		}
	}
}

func TestKnownBounds(t *testing.T) {
	peak := through([2]float64{0, 0}, [2]float64{0.5, 0.75}, [2]float64{1, 0.25})
	jump := joined(until(0.5, typed("constant", params{"value": 0})),
		rest(typed("linear", params{"slope": 0.5, "y_shift": 0.25})))
	for i, c := range []struct {
		def              *model.Curve
		from, to, lo, hi float64
	}{
		{peak, 0.25, 1, 0.25, 0.75},
		{peak, 0.75, 1, 0.25, 0.5},
		{jump, 0, 0.5, 0, 0},
		{jump, 0.5, 0.75, 0, 0.5},
		{jump, 0.75, 1, 0.5, 0.75},
		{typed("logit", params{"slope": 0}), 0, 1, 0, 0.5},
		{typed("logarithmic", params{"x_shift": 0.5, "slope": -1}), 0, 1, 0, 1},
		{typed("logarithmic", params{"x_shift": 0.5, "slope": -1}), 0, 0.25, 0, 0},
		{typed("polynomial", params{"exponent": 1.5, "x_shift": 1}), 0, 1, 0, 0},
	} {
		if lo, hi := mustBuild(t, c.def).Bounds(c.from, c.to); lo != c.lo || hi != c.hi {
			t.Errorf("case %d: %v..%v, want %v..%v", i, lo, hi, c.lo, c.hi)
		}
	}
}

func TestBoundsOfCurvesThatEachUseTheNextTwice(t *testing.T) {
	c := mustBuild(t, typed("linear", params{"slope": 0.5}))
	for range 100 {
		inner := c
		c = Build(joined(until(0.5, typed("next", nil)), rest(typed("next", nil))),
			Env{Other: func(*model.Curve) Curve { return inner }})
	}
	if lo, hi := c.Bounds(0.1, 0.9); lo != 0 || hi != 0.5 {
		t.Errorf("got %v..%v, want 0..0.5", lo, hi)
	}
}
