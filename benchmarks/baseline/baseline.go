// Package baseline is four of the workloads as plain Go, written as a programmer would for speed.
package baseline

import "math"

// Start sets up the workload "needs", "skirmish", "patrol" or "colony". counts gives what its ticks have done so far.
func Start(workload string) (agents int, tick func(), counts func() map[string]int) {
	return map[string]func() (int, func(), func() map[string]int){
		"needs": needs, "skirmish": skirmish, "patrol": patrol, "colony": colony,
	}[workload]()
}

func unit(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}
func square(x float64) float64         { return x * x }
func logistic(x, k, c float64) float64 { return 1 / (1 + math.Exp(-10*k*(x-c-0.5))) }
func mean4(a, b, c, d float64) float64 { return math.Sqrt(math.Sqrt(a * b * c * d)) }

func named(names []string, n []int) map[string]int {
	m := map[string]int{}
	for i, name := range names {
		m[name] = n[i]
	}
	return m
}
