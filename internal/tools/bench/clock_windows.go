package bench

import (
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel          = windows.NewLazySystemDLL("kernel32.dll")
	queryCounter    = kernel.NewProc("QueryPerformanceCounter")
	countsPerSecond = query(kernel.NewProc("QueryPerformanceFrequency"))

	// answer is kept here, since a local variable would count among the allocations of every tick.
	answer int64
	asking sync.Mutex
)

// clock gives the time since some fixed moment. It reads the performance counter, because on Windows
// time.Now moves in steps of up to 16 ms, and most ticks would take no time at all.
func clock() time.Duration {
	counts := query(queryCounter)
	seconds, rest := counts/countsPerSecond, counts%countsPerSecond
	return time.Duration(seconds)*time.Second + time.Duration(rest)*time.Second/time.Duration(countsPerSecond)
}

func query(function *windows.LazyProc) int64 {
	asking.Lock()
	defer asking.Unlock()
	// Neither function fails on any Windows that Go runs on.
	_, _, _ = syscall.SyscallN(function.Addr(), uintptr(unsafe.Pointer(&answer)))
	return answer
}
