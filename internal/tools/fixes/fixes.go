// Package fixes turns each hint that has one right answer into edits. It reads the hint's words, so that a
// diagnostic stays a plain value wherever it is passed; a test holds every hint in testdata/invalid to this. It
// imports sandbox and its dependencies.
package fixes

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// Fix is a way to mend one mistake.
type Fix struct {
	Title string
	Edits []splice.Edit
}

// For gives the fix that a diagnostic's hint asks for, if there is just one. files are the project's, the root first.
func For(d model.Diagnostic, files []model.File) (Fix, bool) {
	at := slices.IndexFunc(files, func(file model.File) bool { return file.Path == d.File })
	if at < 0 || d.Line < 1 {
		return Fix{}, false
	}
	text := files[at].Text
	m := mistake{
		Diagnostic: d, text: text,
		from: splice.Offset(text, model.Pos{Line: d.Line, Column: d.Column}),
		to:   splice.Offset(text, model.Pos{Line: d.Line, Column: d.Column + d.Length}),
	}
	fix := cmp.Or(m.meantName(), m.quotes(), m.rewritten())
	if fix == nil {
		fix = m.declaration(files)
	}
	if fix == nil {
		return Fix{}, false
	}
	return *fix, true
}

// mistake is a diagnostic, with the bytes of its file's text that it points at.
type mistake struct {
	model.Diagnostic
	text     string
	from, to int
}

func (m mistake) replace(from, to int, text, title string) *Fix {
	return &Fix{Title: title, Edits: []splice.Edit{{File: m.File, From: from, To: to, Text: text}}}
}

var (
	// meant leaves out the names that would need quotes.
	meant = regexp.MustCompile("^(?:did you mean \"([\\pL\\pM\\pN_./* -]+)\"\\?|it is a global: write `(.+)`|" +
		`with .count. they are numbered: write "(.+)")$`)
	inQuotes = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	// opening matches the quote of text in an expression.
	opening = regexp.MustCompile(`^(\\?"|''?)?`)
)

// meantName puts the name that was meant in place of a slip.
func (m mistake) meantName() *Fix {
	found := meant.FindStringSubmatch(m.Hint)
	if found == nil {
		return nil
	}
	name := found[1] + found[2] + found[3]
	from := m.from + len(opening.FindString(m.text[m.from:]))
	to := m.to
	// A span may take in quotes, or stop short at an escape. The message has the name itself.
	if wrong := m.wrongName(from); wrong != "" {
		to = from + len(wrong)
	} else if from > m.from || strings.Contains(m.text[from:to], `\`) {
		return nil
	}
	if m.Code == "include" && !strings.Contains(name, "/") {
		// The hint has one step of the path.
		step, _ := diag.Closest(name, strings.Split(m.text[from:to], "/"))
		if step == "" {
			return nil
		}
		from += strings.LastIndex(m.text[from:to], step)
		to = from + len(step)
	}
	if strings.Contains(name, ".") && strings.HasSuffix(m.text[:from], ".") {
		// `target.alarm` would become `target.world.alarm`.
		return nil
	}
	return m.replace(from, to, name, fmt.Sprintf("Change to %q", name))
}

// wrongName gives the longest name in the message that the file has at an offset, or "".
func (m mistake) wrongName(offset int) (wrong string) {
	for _, quoted := range inQuotes.FindAllString(m.Message, -1) {
		if name, _ := strconv.Unquote(quoted); len(name) > len(wrong) && strings.HasPrefix(m.text[offset:], name) {
			wrong = name
		}
	}
	return wrong
}

var quotesHint = regexp.MustCompile(`^(?:put it in|use straight) quotes: (?:[^"']*: )?(".*"|'.*')$`)

// quotes puts a value in the quotes that the hint shows, unless that is cut short.
func (m mistake) quotes() *Fix {
	found := quotesHint.FindStringSubmatch(m.Hint)
	if found == nil {
		return nil
	}
	quoted := found[1]
	value, err := strconv.Unquote(quoted)
	if err != nil || quoted[0] == '\'' {
		value = quoted[1 : len(quoted)-1]
	}
	from, to := m.from, m.to
	start := strings.LastIndexByte(m.text[:from], '\n') + 1
	switch line, _, _ := strings.Cut(m.text[start:], "\n"); {
	case m.Code == "curly-quotes":
	case strings.HasSuffix(value, "…") && decode.Excerpt(m.text[from:to]) == value && m.text[from:to] != value:
		quoted = decode.Quote(m.text[from:to])
	case strings.HasSuffix(line, value) && from > start+len(line)-len(value):
		// Only a # in the value is pointed at.
		from, to = start+len(line)-len(value), start+len(line)
	case strings.ReplaceAll(m.text[from:to], " ", "") != strings.ReplaceAll(value, " ", ""):
		return nil
	case strings.Count(m.text[start:from], `"`)%2 == 1:
		// This is text in an expression that is itself in quotes.
		quoted = "'" + value + "'"
	}
	return m.replace(from, to, quoted, "Put it in quotes")
}

// rewritten writes a number or a field as the hint has it.
func (m mistake) rewritten() *Fix {
	text, isExact := strings.CutPrefix(m.Hint, "write ")
	letters := strings.NewReplacer(" ", "", ":", "", "：", "", "=", "", ",", "", ".", "")
	if !isExact || m.Code != "syntax" && m.Code != "decimal-comma" {
		return nil
	}
	// The hint is of what is pointed at or of its whole line, and differs from that only in punctuation.
	start := strings.LastIndexByte(m.text[:m.from], '\n') + 1
	line, _, _ := strings.Cut(m.text[start:], "\n")
	indent := len(line) - len(strings.TrimLeft(line, " "))
	for _, span := range [][2]int{{m.from, m.to}, {start + indent, start + len(line)}} {
		if letters.Replace(m.text[span[0]:span[1]]) == letters.Replace(text) {
			return m.replace(span[0], span[1], text, "Write "+text)
		}
	}
	return nil
}
