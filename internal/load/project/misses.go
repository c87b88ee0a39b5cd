package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
)

// maxHints bounds the suggestions for missing files, since each reads a folder.
const maxHints = 50

const (
	backslashHint = `between double quotes a backslash starts an escape, such as \n: write / between folders`
	embedHint     = "embed the folder with all:, as in //go:embed all:ai"
)

// usedPattern is an include with wildcards, and what it matched.
type usedPattern struct {
	glob
	entry   *decode.Node
	matches []string
}

// checkPatterns warns of patterns that miss files that they were probably meant to match, here or in a
// shipped game. It comes last, since another include may load those files.
func (c *collector) checkPatterns(rootFolder string) {
	// One search bounds the work for all the patterns.
	loose := &search{files: c.files}
	for _, p := range c.patterns {
		switch span := p.entry.Span(); {
		case len(p.matches) == 0 && hasEscape(p.entry.Text):
			c.problems.Warnf(span, "include", backslashHint, "this matches nothing: it reads as %q",
				decode.Excerpt(p.entry.Text))
		case !c.exists(p.folder):
			c.checkMissingFolder(p)
		default:
			c.checkNearMisses(p, loose)
			c.checkEmbeddable(p, rootFolder)
		}
	}
}

// hasEscape reports whether a path holds what YAML or JSON makes of a backslash and a letter, or of \_.
func hasEscape(path string) bool {
	return strings.ContainsFunc(path, unicode.IsControl) || strings.ContainsAny(path, "\u00a0\u2028\u2029")
}

// checkMissingFolder lets a folder be yet to come, but takes one that is nearly there for a typo.
func (c *collector) checkMissingFolder(p usedPattern) {
	if hint := c.nearbyName(p.folder); hint != "" {
		c.problems.Warnf(p.entry.Span(), "include", hint, "this matches nothing: there is no folder %s",
			decode.Excerpt(p.folder))
	}
}

// checkNearMisses looks for a file that only its letter case keeps out, or also .yml for .yaml if the
// pattern matches nothing.
func (c *collector) checkNearMisses(p usedPattern, loose *search) {
	switch {
	case len(p.matches) == 0:
		loose.fold = func(name string) string { return strings.Replace(strings.ToLower(name), ".yml", ".yaml", 1) }
	case strings.Contains(p.pattern, "["):
		// A range such as [A-Z] means its case.
		return
	default:
		loose.fold = strings.ToLower
	}
	near, _ := loose.find(p.glob)
	if i := slices.IndexFunc(near, func(name string) bool { return !c.seen.names[name] }); i >= 0 {
		c.problems.Warnf(p.entry.Span(), "include", "on every system, letter case counts, and .yml is not .yaml",
			"this pattern does not match %s", decode.Excerpt(near[i]))
	}
}

// checkEmbeddable warns of a match that a shipped game could lack with no error. Once an include names such
// a file, there is an error.
func (c *collector) checkEmbeddable(p usedPattern, rootFolder string) {
	if c.files.fsys != nil || c.namesUnderscored {
		return
	}
	for _, name := range p.matches {
		if relative, err := filepath.Rel(rootFolder, name); err == nil && isUnderscored(relative) {
			c.problems.Warnf(p.entry.Span(), "include",
				"rename it, or also list it under include by name, and "+embedHint,
				"this matches %s, which go:embed leaves out of a folder because of the _", decode.Excerpt(name))
			return
		}
	}
}

// isUnderscored reports whether any step of a path starts with an underscore.
func isUnderscored(path string) bool { return strings.Contains("/"+filepath.ToSlash(path), "/_") }

func (c *collector) missingFileHint(name, written string) string {
	switch {
	case hasEscape(written):
		return backslashHint
	case c.files.fsys != nil && isUnderscored(name):
		return "go:embed leaves out names that start with _: " + embedHint
	}
	return cmp.Or(c.nearbyName(name), "paths start from the folder of the file that includes them")
}

// nearbyName suggests a name for the first step of a path that is missing, or gives "".
func (c *collector) nearbyName(name string) string {
	c.hints++
	if c.hints > maxHints {
		return ""
	}
	folder := c.files.folderOf(name)
	for folder != name && !c.exists(folder) {
		name, folder = folder, c.files.folderOf(folder)
	}
	entries, _ := c.files.readDir(folder)
	var neighbors []string
	for _, entry := range entries {
		if entry.IsDir() || IsDefinitionFile(entry.Name()) {
			neighbors = append(neighbors, entry.Name())
		}
	}
	if meant, ok := diag.Closest(filepath.Base(name), neighbors); ok {
		return "did you mean " + decode.Quote(meant) + "?"
	}
	return ""
}
