package symbols

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

// Span gives where a declaration or a use starts and ends, as the file spells it: inside any quotes, and with its
// escapes. Both are the zero Pos if the file does not have the name there.
func (t *Table) Span(name model.Name) (from, to model.Pos) {
	name, spelled := t.places.locate(name)
	if !spelled {
		return from, to
	}
	to, _ = t.places.read(name)
	return name.Pos, to
}

// rest gives a line from a place on.
func (p *places) rest(pos model.Pos) []rune {
	lines := p.lines[pos.File]
	if pos.Line < 1 || pos.Line > len(lines) || pos.Column < 1 {
		return nil
	}
	line := lines[pos.Line-1]
	return line[min(pos.Column-1, len(line)):]
}

// locate moves a name past its opening quote, and reports whether the file then spells it.
func (p *places) locate(name model.Name) (model.Name, bool) {
	if found, ok := p.pastQuotes(name); ok {
		return found, true
	}
	if found, ok := p.pastQuotes(model.Name{Text: name.Text, Pos: p.pastEscapes(name.Pos)}); ok {
		return found, true
	}
	return name, false
}

func (p *places) pastQuotes(name model.Name) (model.Name, bool) {
	for ; name.Text != ""; name.Pos.Column++ {
		if _, ok := p.read(name); ok {
			return name, true
		}
		if rest := p.rest(name.Pos); len(rest) == 0 || !strings.ContainsRune(`"'\`, rest[0]) {
			break
		}
	}
	return name, false
}

// pastEscapes corrects a place inside an address, which counts each escape before it as one character.
func (p *places) pastEscapes(pos model.Pos) model.Pos {
	line := p.rest(model.Pos{File: pos.File, Line: pos.Line, Column: 1})
	if pos.Column < 1 || pos.Column > len(line) {
		return pos
	}
	at := pos.Column - 1
	for at > 0 && (line[at-1] != '"' || at > 1 && line[at-2] == '\\') {
		at--
	}
	for range pos.Column - 1 - at {
		_, size := unescape(line[min(at, len(line)):])
		at += max(size, 1)
	}
	pos.Column = at + 1
	return pos
}

// read gives the place after a name, if the file spells it from its first character on.
func (p *places) read(name model.Name) (model.Pos, bool) {
	at := name.Pos
	for i, want := range name.Text {
		if slices.Equal(p.rest(at), []rune{'\\'}) {
			at = p.nextLine(at)
		}
		rest := p.rest(at)
		got, size := unescape(rest)
		if got == '\\' && want != '\\' {
			// Text in an expression or an address has escapes of its own, which the file's quotes escape again.
			got, size = unescapeTwice(rest)
		}
		switch {
		case want == ' ' && !slices.ContainsFunc(rest, func(r rune) bool { return r != ' ' }):
			at = p.nextLine(at)
		case size > 0 && got == want:
			at.Column += size
		case len(rest) == 0 || rest[0] != want:
			return at, false
		case want == '\'' && len(rest) > 1 && rest[1] == '\'' && !strings.HasPrefix(name.Text[i+1:], "'"):
			at.Column += 2
		default:
			at.Column++
		}
	}
	return at, true
}

// nextLine gives where folded text goes on.
func (p *places) nextLine(pos model.Pos) model.Pos {
	pos.Line++
	pos.Column = 1
	pos.Column += max(0, slices.IndexFunc(p.rest(pos), func(r rune) bool { return r != ' ' && r != '\t' }))
	return pos
}

var escape = regexp.MustCompile(
	`^\\(?:u([dD][89abAB][[:xdigit:]]{2})\\u([[:xdigit:]]{4})|(x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})|.)`)

// unescape reads the escape that text starts with. Its size is 0 if there is none.
func unescape(text []rune) (r rune, size int) {
	if len(text) < 2 || text[0] != '\\' {
		return 0, 0
	}
	hex := func(digits string) rune {
		code, _ := strconv.ParseInt(digits, 16, 32)
		return rune(code)
	}
	switch found := escape.FindStringSubmatch(string(text[:min(len(text), len(`\uD83D\uDE00`))])); {
	case found[1] != "":
		return utf16.DecodeRune(hex(found[1]), hex(found[2])), len(found[0])
	case found[3] != "":
		return hex(found[3][1:]), len(found[0])
	}
	return text[1], 2
}

// unescapeTwice reads an escape whose own backslash is escaped.
func unescapeTwice(text []rune) (r rune, size int) {
	if r, size := unescape(text[2:]); size > 0 {
		return r, size + 2
	}
	r, size = unescape(text[1:])
	return r, size + 1
}

// asSpelled gives a column's name as a header spells it, which may be in capitals or with spaces.
func (p *places) asSpelled(name model.Name) model.Name {
	rest := p.rest(name.Pos)
	text := string(rest[:min(utf8.RuneCountInString(name.Text), len(rest))])
	if strings.EqualFold(strings.ReplaceAll(text, " ", "_"), name.Text) {
		name.Text = text
	}
	return name
}

var headerCell = regexp.MustCompile(`[^,;\t" ]([^,;\t"]*[^,;\t" ])?`)

// inHeader finds a column's name among the cells of a line.
func (p *places) inHeader(line model.Pos, column string) (model.Name, bool) {
	line.Column = 1
	text := string(p.rest(line))
	for _, cell := range headerCell.FindAllStringIndex(text, -1) {
		line.Column = 1 + utf8.RuneCountInString(text[:cell[0]])
		if name := p.asSpelled(model.Name{Text: column, Pos: line}); name.Text == text[cell[0]:cell[1]] {
			return name, true
		}
	}
	return model.Name{}, false
}
