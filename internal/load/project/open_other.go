//go:build !windows

package project

import "os"

// openShared opens a file to read, without keeping an editor from renaming or deleting it.
func openShared(path string) (*os.File, error) { return os.Open(path) }
