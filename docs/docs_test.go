// Package docs_test keeps the manual true: its examples work, its links lead somewhere, and its
// pictures and tables are current.
package docs_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// page is a Markdown file, split into its fenced blocks and the rest.
type page struct {
	path   string
	prose  []string
	blocks []block
}

type block struct {
	// info is the words after the opening fence.
	info []string
	line int
	text string
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	p := page{path: path}
	indent := ""
	open := false
	for i, line := range strings.Split(read(t, path), "\n") {
		before, info, isFence := strings.Cut(line, "```")
		isFence = isFence && strings.TrimSpace(before) == ""
		switch {
		case isFence && !open:
			p.blocks = append(p.blocks, block{info: strings.Fields(info), line: i + 1})
			indent = before
			open = true
		case isFence:
			open = false
		case open:
			p.blocks[len(p.blocks)-1].text += strings.TrimPrefix(line, indent) + "\n"
		default:
			p.prose = append(p.prose, line)
		}
	}
	return p
}

func (p page) blocksIn(language string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool {
		return len(b.info) == 0 || b.info[0] != language
	})
}

func eachPage(t *testing.T, check func(*testing.T, page)) {
	t.Helper()
	paths, err := filepath.Glob("*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range append(paths, "../README.md") {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".md"), func(t *testing.T) { check(t, readPage(t, path)) })
	}
}

func (p page) anchors() (anchors []string) {
	for _, line := range p.prose {
		if strings.HasPrefix(line, "#") {
			anchors = append(anchors, strings.Map(func(r rune) rune {
				switch {
				case r == ' ':
					return '-'
				case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
					return unicode.ToLower(r)
				}
				return -1
			}, strings.TrimLeft(line, "# ")))
		}
	}
	return anchors
}

var (
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	inlineCode = regexp.MustCompile("`([^`]+)`")
)

func TestLinksResolve(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, line := range p.prose {
			for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(line, ""), -1) {
				if strings.Contains(match[1], "://") {
					continue
				}
				file, anchor, _ := strings.Cut(match[1], "#")
				path := p.path
				if file != "" {
					path = filepath.Join(filepath.Dir(p.path), file)
				}
				if _, err := os.Stat(path); err != nil {
					t.Errorf("%s: no such file", match[1])
				} else if anchor != "" && filepath.Ext(path) == ".md" &&
					!slices.Contains(readPage(t, path).anchors(), anchor) {
					t.Errorf("%s: no such heading", match[1])
				}
			}
		}
	})
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	_, manual, _ := strings.Cut(read(t, "../README.md"), "\n## Manual\n")
	eachPage(t, func(t *testing.T, p page) {
		if p.path != "../README.md" && !strings.Contains(manual, "(docs/"+p.path+")") {
			t.Error("the README's table has no row for it")
		}
	})
}

// codeLines gives Go's lines without their layout, their comments, and those that stand for what is left out.
func codeLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(" "+strings.Join(strings.Fields(line), " "), " //")
		code = strings.TrimSpace(code)
		if code != "" && code != "…" {
			lines = append(lines, code)
		}
	}
	return lines
}

// testedCode gives the lines of each test, example program and binding whose file has this ending.
func testedCode(t *testing.T, ending string) (files [][]string) {
	t.Helper()
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		folder, _, _ := strings.Cut(strings.TrimPrefix(filepath.ToSlash(path), "../"), "/")
		isTested := strings.HasSuffix(path, "_test.go") || folder == "examples" || folder == "bindings"
		if isTested && err == nil && !entry.IsDir() && filepath.Ext(path) == ending {
			files = append(files, codeLines(read(t, path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestCodeBlocksComeFromTestedCode(t *testing.T) {
	for language, ending := range map[string]string{"go": ".go", "c": ".c", "csharp": ".cs", "ts": ".ts"} {
		t.Run(language, func(t *testing.T) { checkBlocks(t, language, testedCode(t, ending)) })
	}
}

func checkBlocks(t *testing.T, language string, files [][]string) {
	eachPage(t, func(t *testing.T, p page) {
		for _, b := range p.blocksIn(language) {
			wanted := codeLines(b.text)
			most := 0
			for _, file := range files {
				found := 0
				for _, line := range file {
					if found < len(wanted) && line == wanted[found] {
						found++
					}
				}
				most = max(most, found)
			}
			if most < len(wanted) {
				t.Errorf("%s:%d: no tested file goes on with: %s", p.path, b.line, wanted[most])
			}
		}
	})
}
