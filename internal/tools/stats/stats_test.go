package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func rate(ones, n int) []float64 {
	return slices.Concat(slices.Repeat([]float64{1}, ones), make([]float64, n-ones))
}

// The values are from Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
func TestWilsonsIntervalIsAsPublished(t *testing.T) {
	for _, c := range []struct {
		ones, n   int
		low, high float64
	}{{81, 263, 0.2553, 0.3662}, {15, 148, 0.0624, 0.1605}, {0, 20, 0, 0.1611}, {1, 29, 0.0061, 0.1718}} {
		s := OfRate(rate(c.ones, c.n))
		near(t, "low", s.Low, c.low, 5e-5)
		near(t, "high", s.High, c.high, 5e-5)
		mirrored := OfRate(rate(c.n-c.ones, c.n))
		near(t, "mirrored low", mirrored.Low, 1-c.high, 5e-5)
		near(t, "mirrored high", mirrored.High, 1-c.low, 5e-5)
	}
}

func TestCriticalValuesAreThoseOfTheTables(t *testing.T) {
	for freedom, want := range map[float64]float64{
		1: 12.706, 2: 4.303, 5: 2.571, 10: 2.228, 30: 2.042, 120: 1.980, 999_999: 1.960,
	} {
		near(t, "t", criticalT(freedom), want, 5e-4)
	}
}

// These are the hours of sleep in Student's paper of 1908, with what R's t.test gives for them.
func TestStudentsOwnData(t *testing.T) {
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	d := BetweenNumbers(first, second)
	near(t, "the difference", d.Mean, 1.58, 1e-12)
	near(t, "p", d.P, 0.002833, 5e-7)
	s := OfNumbers(subtract(first, second))
	near(t, "low", s.Low, 0.7001142, 5e-8)
	near(t, "high", s.High, 2.4598858, 5e-8)
}

func TestMcNemarsTestSumsTheBinomial(t *testing.T) {
	for _, c := range []struct {
		up, down int
		p        float64
	}{{9, 1, 2.0 * (1 + 10) / 1024}, {0, 5, 2.0 / 32}, {2, 6, 2.0 * (1 + 8 + 28) / 256}, {3, 3, 1}, {0, 0, 1}} {
		same := rate(7, 20)
		base := slices.Concat(rate(0, c.up), rate(c.down, c.down), same)
		other := slices.Concat(rate(c.up, c.up), rate(0, c.down), same)
		d := BetweenRates(base, other)
		near(t, "p", d.P, c.p, 1e-12)
		near(t, "the difference", d.Mean, float64(c.up-c.down)/float64(len(base)), 1e-12)
	}
}

func TestHolmsMethodStopsAtTheFirstThatFails(t *testing.T) {
	// In rising order the limits are 0.0125, 0.0167, 0.025 and 0.05.
	got := BeyondChance([]Difference{{P: 0.04}, {P: 0.015}, {P: 0.03}, {P: 0.005}})
	if want := []bool{false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFewAndMissingValues(t *testing.T) {
	missing := math.NaN()
	if s := OfNumbers([]float64{missing}); s.N != 0 || !math.IsNaN(s.Mean) || !math.IsNaN(s.Min) {
		t.Errorf("no value gives %+v", s)
	}
	if s := OfNumbers([]float64{missing, 3}); s.N != 1 || s.Mean != 3 || !math.IsNaN(s.Low) {
		t.Errorf("one value gives %+v", s)
	}
	if s := OfNumbers([]float64{0.1, 0.1, 0.1}); s != (Summary{3, 0.1, 0.1, 0.1, 0.1, 0.1}) {
		t.Errorf("equal values give %+v", s)
	}
	if d := BetweenNumbers([]float64{1, missing, 2}, []float64{5, 9, missing, 4}); d != (Difference{4, 1}) {
		t.Errorf("one pair gives %+v", d)
	}
	if d := BetweenNumbers([]float64{1, 2, 3}, []float64{1, 2, 3}); d != (Difference{0, 1}) {
		t.Errorf("equal samples give %+v", d)
	}
}

// With so many trials, chance moves a share of 95% by 0.35 points, as a standard deviation.
const trials = 4000

func sampleOf(n int, draw func() float64) []float64 {
	sample := make([]float64, n)
	for i := range sample {
		sample[i] = draw()
	}
	return sample
}

func coin(r *rand.Rand, p float64) func() float64 {
	return func() float64 { return math.Floor(r.Float64() + p) }
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name      string
		n         int
		draw      func() float64
		truth     float64
		summarize func([]float64) Summary
	}{
		{"an even rate", 200, coin(r, 0.5), 0.5, OfRate},
		{"a rare rate", 100, coin(r, 0.04), 0.04, OfRate},
		{"a rate in few runs", 20, coin(r, 0.3), 0.3, OfRate},
		{"a bell in few runs", 3, r.NormFloat64, 0, OfNumbers},
		{"even numbers", 20, r.Float64, 0.5, OfNumbers},
		{"a long tail", 200, r.ExpFloat64, 1, OfNumbers},
	} {
		covered := 0.0
		for range trials {
			if s := c.summarize(sampleOf(c.n, c.draw)); s.Low <= c.truth && c.truth <= s.High {
				covered++
			}
		}
		t.Logf("%s: %.3f", c.name, covered/trials)
		// Counts come in steps, so an interval for a rate is at times wider than it need be.
		if share := covered / trials; share < 0.935 || share > 0.985 {
			t.Errorf("%s is covered in %.3f of the trials", c.name, share)
		}
	}
}

func TestChanceIsSeldomTakenForADifference(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		draw    func() float64
		compare func(base, other []float64) Difference
	}{{coin(r, 0.4), BetweenRates}, {r.NormFloat64, BetweenNumbers}} {
		fooled := 0.0
		for range trials {
			base := sampleOf(40, c.draw)
			var rows []Difference
			for range 5 {
				rows = append(rows, c.compare(base, sampleOf(40, c.draw)))
			}
			if slices.Contains(BeyondChance(rows), true) {
				fooled++
			}
		}
		t.Logf("%.3f", fooled/trials)
		if fooled == 0 || fooled/trials > 0.06 {
			t.Errorf("five equal rows were said to differ in %.3f of the trials", fooled/trials)
		}
	}
}
