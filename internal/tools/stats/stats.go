// Package stats sums up samples: their means with 95% intervals, and whether two that are paired differ by more than
// chance. A NaN in a sample is a value that is missing. It imports nothing of uai's.
package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// Alpha is how often an interval may miss, and how often chance may be taken for a difference.
const Alpha = 0.05

// Summary is a sample's mean, with the ends of its interval. What too few values leave unknown is NaN.
type Summary struct {
	// N counts the values that are not missing.
	N               int
	Mean, Low, High float64
	Min, Max        float64
}

// OfRate sums up a sample of 0s and 1s, with Wilson's score interval.
func OfRate(sample []float64) Summary {
	s, _ := describe(sample)
	if s.N == 0 {
		return s
	}
	n := float64(s.N)
	z := mathext.NormalQuantile(1 - Alpha/2)
	center := (s.Mean + z*z/(2*n)) / (1 + z*z/n)
	reach := z * math.Sqrt(s.Mean*(1-s.Mean)/n+z*z/(4*n*n)) / (1 + z*z/n)
	s.Low, s.High = center-reach, center+reach
	// Rounding must not leave a rate of 0 or 1 outside its own interval.
	if s.Mean == 0 {
		s.Low = 0
	}
	if s.Mean == 1 {
		s.High = 1
	}
	return s
}

// OfNumbers sums up any sample, with Student's t interval.
func OfNumbers(sample []float64) Summary {
	s, standardError := describe(sample)
	if s.N > 1 {
		reach := criticalT(float64(s.N-1)) * standardError
		s.Low, s.High = s.Mean-reach, s.Mean+reach
	}
	return s
}

// describe gives all of a summary but its interval, and the standard error of its mean.
func describe(sample []float64) (s Summary, standardError float64) {
	unknown := math.NaN()
	s = Summary{Low: unknown, High: unknown, Min: math.Inf(1), Max: math.Inf(-1)}
	var sum, squares float64
	for _, v := range sample {
		if !math.IsNaN(v) {
			s.N++
			sum += v
			s.Min, s.Max = min(s.Min, v), max(s.Max, v)
		}
	}
	if s.N == 0 {
		return Summary{0, unknown, unknown, unknown, unknown, unknown}, unknown
	}
	n := float64(s.N)
	// Rounding could put the mean of equal values beside them.
	s.Mean = min(max(sum/n, s.Min), s.Max)
	for _, v := range sample {
		if !math.IsNaN(v) {
			squares += float64((v - s.Mean) * (v - s.Mean))
		}
	}
	return s, math.Sqrt(squares / (n - 1) / n)
}

// beyondT gives the chance that Student's t is further from 0 than t is.
func beyondT(t, freedom float64) float64 {
	return mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+t*t))
}

// criticalT gives the t for which beyondT is Alpha.
func criticalT(freedom float64) float64 {
	x := mathext.InvRegIncBeta(freedom/2, 0.5, Alpha)
	return math.Sqrt(freedom * (1 - x) / x)
}
