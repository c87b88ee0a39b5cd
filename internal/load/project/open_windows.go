package project

import (
	"os"
	"syscall"
)

// openShared opens a file to read, without keeping an editor from renaming or deleting it, as os.Open would.
func openShared(path string) (*os.File, error) {
	const share = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
	if name, err := syscall.UTF16PtrFromString(path); err == nil {
		handle, err := syscall.CreateFile(name, syscall.GENERIC_READ, share, nil, syscall.OPEN_EXISTING, 0, 0)
		if err == nil {
			return os.NewFile(uintptr(handle), path), nil
		}
	}
	// os.Open knows about long paths, and words the error.
	return os.Open(path)
}
