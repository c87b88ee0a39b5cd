package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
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

	matches []string
	visited map[glob]bool
}

// find gives the definition files that match, sorted.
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
		case !matchName(part, entry.Name()):
		case isFolder && s.kindOf(name, entry).IsDir():
			s.walk(glob{name, rest})
		case !isFolder && IsDefinitionFile(name) && s.kindOf(name, entry).IsRegular():
			s.matches = append(s.matches, name)
		}
	}
}

// kindOf looks through links.
func (s *search) kindOf(name string, entry fs.DirEntry) fs.FileMode {
	if entry.Type()&fs.ModeSymlink != 0 {
		if info, err := s.files.stat(name); err == nil {
			return info.Mode()
		}
	}
	return entry.Type()
}

// matchName ignores the letter case of the extension.
func matchName(pattern, name string) bool {
	lowered := func(name string) string {
		extension := path.Ext(name)
		return strings.TrimSuffix(name, extension) + strings.ToLower(extension)
	}
	matched, _ := path.Match(lowered(pattern), lowered(name))
	return matched
}
