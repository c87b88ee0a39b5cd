package score

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/portable"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Method is how a scorer combines scores.
type Method uint8

// The methods, in the order of ScorerNames.
const (
	Average Method = iota
	Min
	Max
	Product
	GeometricMean
	Compensated
	GamesOwn
)

// ScorerNames lists the built-in scorers.
func ScorerNames() []string {
	return []string{"average", "min", "max", "product", "geometric_mean", "compensated"}
}

// Scorer combines scores into one. The zero Scorer is the average.
type Scorer struct {
	Method Method
	// Game is the game's own, which gets the scores as listed.
	Game func(f *frame.Frame, scores []float64) float64
}

func (m Method) start() float64 {
	if m == Average || m == Max {
		return 0
	}
	return 1
}

// add takes one of n scores into a total.
func (m Method) add(total, score, n float64) float64 {
	switch m {
	case Average:
		return total + score
	case Min:
		return min(total, score)
	case Max:
		return max(total, score)
	case Compensated:
		return total * (score + float64((1-score)*(1-1/n)*score))
	default:
		return total * score
	}
}

// finish turns the total of n scores into the result.
func (m Method) finish(total, n float64) float64 {
	switch {
	case n == 0:
		return 1
	case m == Average:
		return total / n
	case m != GeometricMean || n == 1:
		return total
	case n == 2:
		return math.Sqrt(total)
	case n == 3:
		return portable.Cbrt(total)
	case n == 4:
		return math.Sqrt(math.Sqrt(total))
	default:
		return portable.Pow(total, 1/n)
	}
}

// Combine applies a built-in method to scores. It never falls as a score rises.
func (m Method) Combine(scores []float64) float64 {
	total := m.start()
	n := float64(len(scores))
	for _, score := range scores {
		if score == 0 {
			return 0
		}
		total = m.add(total, score, n)
	}
	return m.finish(total, n)
}
