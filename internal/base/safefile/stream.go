package safefile

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// IsStream reports whether a path is a pipe, a device or an open descriptor, which has no content to replace.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && isStream(path, info)
}

// IsStdout reports whether a path leads to standard output.
func IsStdout(path string) bool {
	info, err := os.Stat(path)
	return err == nil && standardStream(info) == os.Stdout
}

func isStream(path string, info fs.FileInfo) bool {
	if !IsFile(info.Mode()) {
		return true
	}
	place, err := follow(path)
	return err == nil && isDescriptor(place)
}

// isDescriptor knows where /dev/stdout and its like lead. A file behind one is open in the shell, which
// would go on writing to the old file if that were replaced.
func isDescriptor(path string) bool {
	onLinux, _ := filepath.Match("/proc/*/fd/*", path)
	return onLinux || filepath.Dir(path) == "/dev/fd"
}

// standardStream gives standard output or standard error, if the file is one of them.
func standardStream(info fs.FileInfo) *os.File {
	// Windows cannot tell one pipe or device from another.
	if runtime.GOOS == "windows" {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

func openStream(path string, info fs.FileInfo) (io.WriteCloser, error) {
	if stream := standardStream(info); stream != nil {
		return keptOpen{stream}, nil
	}
	if IsFile(info.Mode()) {
		return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return os.OpenFile(path, os.O_WRONLY, 0)
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }
