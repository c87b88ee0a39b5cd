package benchmarks

import (
	"time"

	"golang.org/x/sys/unix"
)

// busyTime gives the time for which this thread has run, which other processes do not disturb.
func busyTime() time.Duration {
	var used unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used); err != nil {
		panic(err)
	}
	return time.Duration(used.Nano())
}
