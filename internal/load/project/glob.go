package project

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/safefile"
)

// maxSearched bounds the folder entries that a project's patterns may look at, so that `/**` ends.
const maxSearched = 500_000

var errSearchTooWide = errors.New("too many files to search")

// glob is an include with wildcards. Its folder is kept apart, since that may have brackets in its name.
type glob struct {
	folder string
	// pattern has forward slashes, and a wildcard in its first part.
	pattern string
}

func hasWildcard(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// splitGlob cuts a pattern before the first part that has a wildcard.
func splitGlob(pattern string) (fixed, wild string) {
	cut := strings.LastIndexByte(pattern[:strings.IndexAny(pattern, "*?[")], '/') + 1
	return pattern[:cut], pattern[cut:]
}

// search finds what globs match.
type search struct {
	files fileSystem
	// folders are those looked into.
	folders  []string
	searched int
	// anyEntry lets a pattern match folders and all files, and not just those of definitions.
	anyEntry bool
	// fold, if set, rewrites patterns and names before they are compared.
	fold func(string) string

	matches []string
	visited map[glob]bool
}

// find gives what matches, sorted.
func (s *search) find(g glob) ([]string, error) {
	for part := range strings.SplitSeq(g.pattern, "/") {
		if _, err := path.Match(part, ""); err != nil {
			return nil, err
		}
	}
	s.matches = nil
	s.visited = map[glob]bool{}
	s.walk(g)
	if s.searched > maxSearched {
		return nil, errSearchTooWide
	}
	slices.Sort(s.matches)
	return slices.Compact(s.matches), nil
}

func (s *search) walk(g glob) {
	if s.visited[g] || s.searched > maxSearched {
		return
	}
	s.visited[g] = true
	s.folders = append(s.folders, g.folder)
	entries, _ := s.files.readDir(g.folder)
	// Opening a folder costs about as much as looking at some entries.
	s.searched += 10 + len(entries)
	part, rest, isFolder := strings.Cut(g.pattern, "/")
	if part == "**" {
		if !isFolder {
			rest = "*"
		}
		s.walk(glob{g.folder, rest})
	}
	for _, entry := range entries {
		name := s.files.join(g.folder, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case part == "**":
			// Links are not followed here, since they can form a loop.
			if entry.IsDir() {
				s.walk(glob{name, g.pattern})
			}
		case !s.matchName(part, entry.Name()):
		case isFolder:
			if s.kindOf(name, entry).IsDir() {
				s.walk(glob{name, rest})
			}
		case s.anyEntry || IsDefinitionFile(name) && safefile.IsFile(s.kindOf(name, entry)):
			s.matches = append(s.matches, name)
		}
	}
}

// kindOf looks through links, and through Windows' junctions, which are listed as irregular.
func (s *search) kindOf(name string, entry fs.DirEntry) fs.FileMode {
	if entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if info, err := s.files.stat(name); err == nil {
			return info.Mode()
		}
	}
	return entry.Type()
}

func (s *search) matchName(pattern, name string) bool {
	fold := s.fold
	if fold == nil {
		fold = lowerExtension
	}
	matched, _ := path.Match(fold(pattern), fold(name))
	return matched
}

func lowerExtension(name string) string {
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension) + strings.ToLower(extension)
}

// Expand gives the files and folders that an argument of a command stands for, as a Unix shell would.
// One that exists, or has no wildcard, stands for itself. Matching nothing is an error.
func Expand(argument string) ([]string, error) {
	exists := func(name string) bool {
		_, err := os.Lstat(name)
		return err == nil
	}
	if !hasWildcard(argument) || exists(argument) {
		return []string{argument}, nil
	}
	// The folder is the longest that exists as written, since one may have brackets in its name.
	folder := filepath.Dir(argument)
	for !exists(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	pattern, err := filepath.Rel(folder, argument)
	var matches []string
	if err == nil {
		s := search{anyEntry: true}
		if runtime.GOOS == "windows" {
			s.fold = strings.ToLower
		}
		matches, err = s.find(glob{folder, filepath.ToSlash(pattern)})
	}
	if err == nil && len(matches) == 0 {
		err = errors.New("no file matches")
	}
	if err != nil {
		return nil, &fs.PathError{Op: "expand", Path: argument, Err: err}
	}
	return matches, nil
}
