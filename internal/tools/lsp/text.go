package lsp

import (
	"net/url"
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

const byteOrderMark = "\uFEFF"

// text converts between byte offsets, the protocol's positions and the loader's. Whatever is out of range is moved to
// the nearest place that there is.
type text struct {
	content    string
	lineStarts []int
	// skipped counts the units before the content that an editor shows and the loader drops: a byte order mark.
	skipped int
}

func newText(content string) *text {
	t := &text{content: content, lineStarts: []int{0}}
	for i := range len(content) {
		if content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i:], "\r\n") {
			t.lineStarts = append(t.lineStarts, i+1)
		}
	}
	return t
}

// line gives a line without its end, and where it starts.
func (t *text) line(index int) (line string, start int) {
	if index >= len(t.lineStarts) {
		return "", len(t.content)
	}
	index = max(index, 0)
	line = t.content[t.lineStarts[index]:]
	if index+1 < len(t.lineStarts) {
		line = t.content[t.lineStarts[index]:t.lineStarts[index+1]]
	}
	return strings.TrimRight(line, "\r\n"), t.lineStarts[index]
}

func (t *text) offset(at position) int {
	line, start := t.line(at.Line)
	units := 0
	if at.Line == 0 {
		units = t.skipped
	}
	for i, r := range line {
		units += utf16.RuneLen(r)
		if units > at.Character {
			return start + i
		}
	}
	return start + len(line)
}

func (t *text) lineOf(offset int) int { return sort.SearchInts(t.lineStarts, offset+1) - 1 }

func (t *text) position(offset int) position {
	at := position{Line: t.lineOf(offset)}
	if at.Line == 0 {
		at.Character = t.skipped
	}
	for _, r := range t.content[t.lineStarts[at.Line]:offset] {
		at.Character += utf16.RuneLen(r)
	}
	return at
}

func (t *text) span(from, to int) span { return span{t.position(from), t.position(to)} }

func (t *text) offsetOfPos(pos model.Pos) int {
	line, start := t.line(pos.Line - 1)
	column := 1
	for i := range line {
		if column >= pos.Column {
			return start + i
		}
		column++
	}
	return start + len(line)
}

func (t *text) pos(file string, offset int) model.Pos {
	line := t.lineOf(offset)
	return model.Pos{
		File: file, Line: line + 1, Column: utf8.RuneCountInString(t.content[t.lineStarts[line]:offset]) + 1,
	}
}

// pathOf gives the path of a file: URI, or "" for any other.
func pathOf(uri string, windows bool) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" || u.Path == "" {
		return ""
	}
	name := u.Path
	switch {
	case u.Host != "" && u.Host != "localhost":
		name = "//" + u.Host + name
	case windows && len(name) > 2 && name[2] == ':':
		name = strings.ToUpper(name[1:2]) + name[2:]
	}
	if windows {
		return strings.ReplaceAll(name, "/", `\`)
	}
	return name
}

func uriOf(name string, windows bool) string {
	u := url.URL{Scheme: "file", Path: name}
	if windows {
		u.Path = "/" + strings.ReplaceAll(name, `\`, "/")
		if share, isRemote := strings.CutPrefix(u.Path, "///"); isRemote {
			u.Host, u.Path, _ = strings.Cut(share, "/")
		}
	}
	return u.String()
}

// realPath gives one spelling for all the names of a file: through links, and on Windows in any case.
func realPath(name string) string {
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		return linked
	}
	return filepath.Clean(name)
}
