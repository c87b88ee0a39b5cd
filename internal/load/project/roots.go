package project

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/decode"
)

// versionField finds `uai` at the top of a file that does not parse.
var versionField = regexp.MustCompile(`(?m)^(?:[ \t]*|.*[{,][ \t]*)"uai"\s*:|^(?:\{\s*)?'?uai'?[ \t]*:`)

// Roots gives, sorted, each file under dir that has a top-level `uai` and that no other such file
// includes, directly or not. A broken file counts if it looks like a root. Of files that include
// one another, the first counts. Hidden folders are left out. If something cannot be read, the error
// comes with the roots among the rest.
func Roots(dir string) ([]string, error) {
	names, err := definitionFiles(dir)
	graph := includeGraph{}
	// roots gives the name of each root so far by its real path, and covered holds all they lead to.
	roots := map[string]string{}
	covered := map[string]bool{}
	for _, name := range names {
		top := graph.outline(name)
		err = cmp.Or(err, top.err)
		if !top.hasVersion || covered[top.realPath] {
			continue
		}
		reached := map[string]bool{}
		graph.reach(name, reached)
		for file := range reached {
			delete(roots, file)
			covered[file] = true
		}
		roots[top.realPath] = name
	}
	return slices.Sorted(maps.Values(roots)), err
}

func definitionFiles(dir string) (names []string, unread error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	// The separator makes the walk enter dir even if it is a link.
	top := dir + string(filepath.Separator)
	// The walk goes on after any error.
	_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			unread = cmp.Or(unread, err)
		case entry.IsDir() && name != top && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case IsDefinitionFile(name):
			if info, err := os.Stat(name); err == nil && safefile.IsFile(info.Mode()) {
				names = append(names, name)
			}
		}
		return nil
	})
	return names, unread
}

// includeGraph holds the outline of each file looked at, by its name.
type includeGraph map[string]outline

// outline is what Roots needs to know of a file.
type outline struct {
	realPath   string
	hasVersion bool
	includes   []string
	err        error
}

func (g includeGraph) reach(name string, reached map[string]bool) {
	if file := g.outline(name); !reached[file.realPath] {
		reached[file.realPath] = true
		for _, included := range file.includes {
			g.reach(included, reached)
		}
	}
}

func (g includeGraph) outline(name string) outline {
	file, known := g[name]
	if !known {
		file = readOutline(name)
		g[name] = file
	}
	return file
}

func readOutline(name string) outline {
	file := outline{realPath: name}
	if absolute, err := filepath.Abs(name); err == nil {
		file.realPath = absolute
	}
	if linked, err := filepath.EvalSymlinks(file.realPath); err == nil {
		file.realPath = linked
	}
	var files fileSystem
	data, err := files.read(name, false)
	file.err = err
	documents, hasVersion := skim(name, data)
	file.hasVersion = hasVersion
	for _, document := range documents {
		for _, entry := range document.Get("include").Members() {
			file.includes = append(file.includes, includedFiles(files, filepath.Dir(name), entry.Text)...)
		}
	}
	return file
}

// HasVersion reports whether a file has a top-level `uai`, or is broken and looks as if it had.
func HasVersion(name string, data []byte) bool {
	_, hasVersion := skim(name, data)
	return hasVersion
}

func skim(name string, data []byte) (documents []*decode.Node, hasVersion bool) {
	text := decode.Text(data)
	// A game's folders hold much other data, which need not be parsed.
	if !strings.Contains(text, "uai") && !strings.Contains(text, "include") && !strings.Contains(text, "u\x00") {
		return nil, false
	}
	_, documents, ok := decode.File(name, data, &diag.List{})
	hasVersion = !ok && versionField.MatchString(strings.ReplaceAll(text, "\x00", ""))
	for _, document := range documents {
		for _, field := range document.Entries() {
			hasVersion = hasVersion || strings.EqualFold(field.Key.Text, "uai")
		}
	}
	return documents, hasVersion
}

func includedFiles(files fileSystem, folder, written string) []string {
	written = path.Clean(strings.ReplaceAll(written, `\`, "/"))
	name, inside := files.resolve(folder, written)
	if !inside {
		return nil
	}
	if _, err := files.stat(name); err == nil || !hasWildcard(written) {
		return []string{name}
	}
	fixed, wild := splitGlob(written)
	base, _ := files.resolve(folder, fixed)
	matches, _ := (&search{files: files}).find(glob{base, wild})
	return matches
}
