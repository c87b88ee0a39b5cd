package clock

import (
	"sync"
	"syscall"
	"time"
	"unsafe"
)

var (
	// The syscall package loads this library only from the system's folder.
	kernel          = syscall.NewLazyDLL("kernel32.dll")
	queryCounter    = kernel.NewProc("QueryPerformanceCounter")
	countsPerSecond = query(kernel.NewProc("QueryPerformanceFrequency"))

	// answer is kept here, since a local variable would count among the allocations of every tick.
	answer int64
	asking sync.Mutex
)

// now reads the performance counter, because on Windows time.Now moves in steps of up to 16 ms, and most
// ticks would take no time at all.
func now() time.Time {
	counts := query(queryCounter)
	return time.Unix(counts/countsPerSecond, counts%countsPerSecond*int64(time.Second)/countsPerSecond)
}

func query(function *syscall.LazyProc) int64 {
	asking.Lock()
	defer asking.Unlock()
	// Neither function fails on any Windows that Go runs on.
	_, _, _ = syscall.SyscallN(function.Addr(), uintptr(unsafe.Pointer(&answer)))
	return answer
}
