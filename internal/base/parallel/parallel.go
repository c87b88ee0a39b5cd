// Package parallel shares the tools' jobs among goroutines. It imports nothing of uai's.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Each does the jobs from 0 up, on at most so many goroutines.
func Each(workers, jobs int, do func(job int)) {
	While(workers, jobs, func(job int) bool {
		do(job)
		return true
	})
}

// While is Each, but that a goroutine stops at its first job that gives false.
func While(workers, jobs int, do func(job int) bool) {
	var next atomic.Int64
	var all sync.WaitGroup
	for range min(workers, jobs) {
		all.Go(func() {
			for job := int(next.Add(1)) - 1; job < jobs && do(job); {
				job = int(next.Add(1)) - 1
			}
		})
	}
	all.Wait()
}
