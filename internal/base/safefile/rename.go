package safefile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// On Windows a file cannot be replaced while a watcher, an indexer or a virus scanner has it open.
// They soon let go.
const (
	busyPatience = 2 * time.Second
	busyPause    = 10 * time.Millisecond

	errAccessDenied     = syscall.Errno(5)
	errSharingViolation = syscall.Errno(32)
)

// rename is os.Rename, tried again while the file is busy.
func rename(from, to string) error {
	deadline := time.Now().Add(busyPatience)
	for {
		err := os.Rename(from, to)
		if !isBusy(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(busyPause)
	}
}

func isBusy(err error) bool {
	return runtime.GOOS == "windows" && (errors.Is(err, errAccessDenied) || errors.Is(err, errSharingViolation))
}
