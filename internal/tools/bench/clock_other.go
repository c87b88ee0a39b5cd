//go:build !windows

package bench

import "time"

var clockStart = time.Now()

// clock gives the time since some fixed moment.
func clock() time.Duration { return time.Since(clockStart) }
