//go:build !linux

package benchmarks

import "time"

var launched = time.Now()

// busyTime gives the time that has passed, for want of a thread's own clock.
func busyTime() time.Duration { return time.Since(launched) }
