//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// keepOwner does nothing where a file takes its access rights from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
