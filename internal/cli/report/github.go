package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/model"
)

// Annotations prints diagnostics as GitHub Actions' workflow commands.
func Annotations(c *console.Console, found model.Diagnostics) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, d := range found {
		file := property.Replace(filepath.ToSlash(pathInRepository(d.File)))
		end := d.Column + cmp.Or(d.Length, 1)
		place := fmt.Sprintf("file=%s,line=%d,col=%d,endColumn=%d", file, d.Line, d.Column, end)
		message := data.Replace(strings.TrimSpace(d.Message + "\n" + d.Hint))
		c.Linef("::%s %s,title=%s::%s", d.Severity, place, property.Replace(d.Code), message)
	}
}

// pathInRepository gives a file's path from the top of its repository, which is how GitHub finds it.
// A path in no repository stays as it is.
func pathInRepository(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	for below := absolute; filepath.Dir(below) != below; below = filepath.Dir(below) {
		if folder := filepath.Dir(below); isRepository(folder) {
			relative, _ := filepath.Rel(folder, absolute)
			return relative
		}
	}
	return path
}

// isRepository reports whether a folder is the top of a checkout, and not of a submodule. Where a runner
// has no git, a checkout is only known by being the workspace.
func isRepository(folder string) bool {
	git := filepath.Join(folder, ".git")
	if _, err := os.Stat(git); err == nil {
		pointer, _ := os.ReadFile(git)
		return !strings.Contains(string(pointer), "/modules/")
	}
	here, err := os.Stat(folder)
	workspace, _ := os.Stat(os.Getenv("GITHUB_WORKSPACE"))
	return err == nil && workspace != nil && os.SameFile(here, workspace)
}
