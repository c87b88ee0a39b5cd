package project

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// WorkingDir is the absolute path that relative ones start from. Unlike the process's own, it still leads
// somewhere after the folder is removed and made again. The zero value stands for the process's own.
type WorkingDir string

// PresentDir gives the process's working folder, or the zero value if it has no path that can be followed.
func PresentDir() WorkingDir {
	dir, err := os.Getwd()
	if err == nil {
		_, err = os.Stat(dir)
	}
	if err != nil {
		return ""
	}
	return WorkingDir(dir)
}

// dirOf gives the working folder that a file was loaded from, or the zero value if its paths do not tell.
func dirOf(file model.File) WorkingDir {
	dir, found := strings.CutSuffix(file.OnDisk, string(filepath.Separator)+filepath.Clean(file.Path))
	if !found {
		return ""
	}
	return WorkingDir(dir + string(filepath.Separator))
}

// Locate gives the path by which to open a file.
func (dir WorkingDir) Locate(name string) string {
	isRelative := name != "" && !os.IsPathSeparator(name[0]) && filepath.VolumeName(name) == ""
	switch {
	case dir == "" || !isRelative:
		return name
	case runtime.GOOS == "windows":
		return filepath.Join(string(dir), name)
	case strings.HasPrefix(name, ".."):
		// Up from a link is up from where it leads. The folder itself may be gone.
		real, _ := filepath.EvalSymlinks(string(dir))
		return filepath.Join(cmp.Or(real, string(dir)), name)
	}
	return string(dir) + "/" + name
}

// absolute gives a file's absolute path, or "" if it has none.
func (dir WorkingDir) absolute(name string) string {
	if dir == "" {
		dir = PresentDir()
	}
	path, _ := filepath.Abs(dir.Locate(name))
	return path
}
