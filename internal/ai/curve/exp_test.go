package curve

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"
)

func TestExpAgreesWithTheStandardOne(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 200_000 {
		x := (2*random.Float64() - 1) * []float64{1e-9, 0.1, 10, 705}[random.IntN(4)]
		// Bounds needs the errors at two inputs together to stay within slack.
		if got, want := exp(x), math.Exp(x); !(math.Abs(got-want) <= want*slack/2) {
			t.Fatalf("exp(%v) = %v, want %v", x, got, want)
		}
	}
	for x, want := range map[float64]float64{0: 1, 1e9: math.Inf(1), -1e9: 0, math.Inf(-1): 0, math.NaN(): math.NaN()} {
		if got := exp(x); cmp.Compare(got, want) != 0 {
			t.Errorf("exp(%v) = %v, want %v", x, got, want)
		}
	}
}
