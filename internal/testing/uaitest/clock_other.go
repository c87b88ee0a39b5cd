//go:build !linux

package uaitest

import "time"

var launched = time.Now()

// ThreadTime gives the time that has passed, for want of a thread's own clock.
func ThreadTime() time.Duration { return time.Since(launched) }

// ProcessTime gives the same.
func ProcessTime() time.Duration { return time.Since(launched) }
