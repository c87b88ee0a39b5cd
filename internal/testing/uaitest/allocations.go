package uaitest

import "testing"

// Allocations counts those of the second call of some work, which setUp makes afresh for each try. The count is the
// whole process's, and Go's own timers and collector add to it at times, so it gives the least of a few tries.
func Allocations(setUp func() (work func())) float64 {
	least := testing.AllocsPerRun(1, setUp())
	for tries := 1; least > 0 && tries < 5; tries++ {
		least = min(least, testing.AllocsPerRun(1, setUp()))
	}
	return least
}
