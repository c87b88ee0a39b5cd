package watch

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/uai-runtime/uai/internal/load/project"
)

// maxLinks ends a circle of symbolic links.
const maxLinks = 40

// routes is where a change to some inputs would show. Its paths are absolute, with links resolved.
type routes struct {
	// folders hold the inputs, each link on the way to them, and the first missing step of any path.
	folders map[string]bool
	// order lists folders, with those that lead to files before those that were only searched.
	order []string
	// entries are the inputs, those links and those missing steps.
	entries  map[string]bool
	resolved map[string]string
}

func routesTo(inputs project.Inputs) *routes {
	r := &routes{folders: map[string]bool{}, entries: map[string]bool{}, resolved: map[string]string{}}
	for _, file := range inputs.Files {
		if real := r.resolveAny(inputs.Dir.Locate(file)); real != "" {
			r.add(real)
		}
	}
	for _, folder := range inputs.Folders {
		if real := r.resolveAny(inputs.Dir.Locate(folder)); real != "" {
			r.entries[real] = true
			r.addFolder(real)
		}
	}
	return r
}

func (r *routes) add(entry string) {
	r.entries[entry] = true
	r.addFolder(filepath.Dir(entry))
}

func (r *routes) addFolder(folder string) {
	if !r.folders[folder] {
		r.folders[folder] = true
		r.order = append(r.order, folder)
	}
}

func (r *routes) resolveAny(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return ""
	}
	return r.resolve(absolute, maxLinks)
}

// resolve follows an absolute path step by step, and gives where it leads, or "" for nowhere.
func (r *routes) resolve(path string, linksLeft int) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	real, known := r.resolved[path]
	if !known {
		parent = r.resolve(parent, linksLeft)
		if parent != "" {
			real = r.step(filepath.Join(parent, filepath.Base(path)), linksLeft)
		}
		r.resolved[path] = real
	}
	return real
}

// step resolves an entry of a real folder.
func (r *routes) step(entry string, linksLeft int) string {
	info, err := os.Lstat(entry)
	exists := err == nil
	if exists && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return entry
	}
	// On Windows a junction is irregular, and reads as a link. A file in the cloud is too, and does not.
	target, err := os.Readlink(entry)
	if exists && err != nil {
		return entry
	}
	r.add(entry)
	if err != nil || linksLeft == 0 {
		return ""
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(entry), target)
	}
	return r.resolve(filepath.Clean(target), linksLeft-1)
}
