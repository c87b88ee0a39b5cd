package uaitest

import (
	"time"

	"golang.org/x/sys/unix"
)

// ThreadTime gives the time for which this thread has run, which other processes do not disturb.
func ThreadTime() time.Duration { return readClock(unix.CLOCK_THREAD_CPUTIME_ID) }

// ProcessTime is ThreadTime for all this process's threads together.
func ProcessTime() time.Duration { return readClock(unix.CLOCK_PROCESS_CPUTIME_ID) }

func readClock(id int32) time.Duration {
	var used unix.Timespec
	if err := unix.ClockGettime(id, &used); err != nil {
		panic(err)
	}
	return time.Duration(used.Nano())
}
