package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// Difference is how one sample lies against another, over the places where both have a value.
type Difference struct {
	// Mean is NaN if there is no such place.
	Mean float64
	// P is the chance of a difference this large either way, if there is truly none.
	P float64
}

// BetweenRates compares paired samples of 0s and 1s by McNemar's exact test.
func BetweenRates(base, other []float64) Difference {
	differences := subtract(base, other)
	var up, down float64
	for _, d := range differences {
		if d > 0 {
			up++
		} else if d < 0 {
			down++
		}
	}
	s, _ := describe(differences)
	if up == down {
		return Difference{s.Mean, 1}
	}
	// This is the chance that a fair coin falls one given way at most min(up, down) times.
	tail := mathext.RegIncBeta(max(up, down), min(up, down)+1, 0.5)
	return Difference{s.Mean, min(2*tail, 1)}
}

// BetweenNumbers compares paired samples by Student's paired t test.
func BetweenNumbers(base, other []float64) Difference {
	s, standardError := describe(subtract(base, other))
	t := s.Mean / standardError
	if math.IsNaN(t) {
		return Difference{s.Mean, 1}
	}
	return Difference{s.Mean, beyondT(t, float64(s.N-1))}
}

func subtract(base, other []float64) []float64 {
	differences := make([]float64, min(len(base), len(other)))
	for i := range differences {
		differences[i] = other[i] - base[i]
	}
	return differences
}

// BeyondChance says which of some differences are real, by Holm's method: however many there are, the chance of
// naming any wrongly is at most Alpha.
func BeyondChance(differences []Difference) []bool {
	order := make([]int, len(differences))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(differences[a].P, differences[b].P) })
	beyond := make([]bool, len(differences))
	for rank, i := range order {
		if differences[i].P > Alpha/float64(len(order)-rank) {
			break
		}
		beyond[i] = true
	}
	return beyond
}
