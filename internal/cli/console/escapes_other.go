//go:build !windows

package console

import "os"

// enableEscapes reports whether a terminal obeys escape codes.
func enableEscapes(*os.File) bool { return true }
