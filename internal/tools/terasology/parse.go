package terasology

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

// endOfFile is what peek gives past the last character.
const endOfFile rune = -1

// syntaxError is a mistake that stops a file from being read.
type syntaxError struct {
	pos                 model.Pos
	code, message, hint string
}

// parser reads the lenient JSON that Terasology takes, which no Go library does: bare and single-quoted
// names and text, `=` or `=>` for a colon, `;` for a comma, and three kinds of comment.
type parser struct {
	rest string
	pos  model.Pos
	// room is how many more values may be read.
	room int
	// err is the first mistake. After it, the text seems to have ended.
	err *syntaxError
}

func (p *parser) document() *value {
	p.skipBlanks()
	if p.peek() == endOfFile {
		p.fail(p.pos, "this file is empty", "a file holds one node, such as { sequence: [] }")
	}
	root := p.value(0)
	p.skipBlanks()
	if p.peek() != endOfFile {
		p.fail(p.pos, "there is more after the end of the tree", "a file holds one node; check the brackets above")
	}
	return root
}

func (p *parser) fail(at model.Pos, message, hint string) {
	p.stop(syntaxError{at, "syntax", message, hint})
}

func (p *parser) stop(err syntaxError) {
	if p.err == nil {
		p.err = &err
		p.rest = ""
	}
}

func (p *parser) peek() rune {
	if p.rest == "" {
		return endOfFile
	}
	r, _ := utf8.DecodeRuneInString(p.rest)
	return r
}

// advance moves past n bytes, and gives them.
func (p *parser) advance(n int) string {
	taken := p.rest[:n]
	for _, r := range taken {
		p.pos = past(p.pos, r)
	}
	p.rest = p.rest[n:]
	return taken
}

// accept moves past the first of the tokens that comes next, if any does.
func (p *parser) accept(tokens ...string) bool {
	for _, token := range tokens {
		if strings.HasPrefix(p.rest, token) {
			p.advance(len(token))
			return true
		}
	}
	return false
}

// until moves up to the first character that stops it, and gives what it passed.
func (p *parser) until(stops func(rune) bool) string {
	if n := strings.IndexFunc(p.rest, stops); n >= 0 {
		return p.advance(n)
	}
	return p.advance(len(p.rest))
}

func (p *parser) skipBlanks() {
	for {
		p.until(func(r rune) bool { return !unicode.IsSpace(r) })
		switch start := p.pos; {
		case p.accept("//", "#"):
			p.until(func(r rune) bool { return r == '\n' })
		case p.accept("/*"):
			if n := strings.Index(p.rest, "*/"); n >= 0 {
				p.advance(n + len("*/"))
			} else {
				p.fail(start, "this comment is never closed", "add */")
			}
		default:
			return
		}
	}
}

func (p *parser) value(depth int) *value {
	p.skipBlanks()
	p.room--
	if p.room < 0 {
		p.stop(syntaxError{p.pos, "limit", fmt.Sprintf("these files hold more than %d values", maxValues), importFewer})
	}
	if depth > maxNesting {
		p.stop(syntaxError{p.pos, "limit", fmt.Sprintf("brackets are nested more than %d deep", maxNesting), splitTree})
	}
	v := &value{pos: p.pos}
	switch {
	case p.accept("["):
		v.kind = array
		p.members(v.pos, "[", "]", func() { v.items = append(v.items, p.value(depth+1)) })
	case p.accept("{"):
		v.kind = object
		p.members(v.pos, "{", "}", func() { v.fields = append(v.fields, p.field(depth+1)) })
	default:
		return p.scalar("a value")
	}
	return v
}

func (p *parser) members(start model.Pos, open, closing string, member func()) {
	for separated := true; ; separated = p.accept(",", ";") {
		p.skipBlanks()
		switch next := p.peek(); {
		case p.accept(closing):
			return
		case next == endOfFile:
			p.fail(start, fmt.Sprintf("this %s is never closed", open), "add "+closing)
			return
		case next == ']' || next == '}':
			p.fail(p.pos, fmt.Sprintf("this %c does not close the %s on line %d", next, open, start.Line),
				"add "+closing)
			return
		case !separated:
			p.fail(p.pos, fmt.Sprintf("a comma or %s is missing before this", closing),
				"text with spaces, colons or slashes needs quotes")
			return
		}
		member()
		p.skipBlanks()
	}
}

func (p *parser) field(depth int) field {
	name := p.scalar("a name").name()
	p.skipBlanks()
	if !p.accept(":", "=>", "=") {
		p.fail(name.Pos, fmt.Sprintf("a colon is missing after %q", name.Text), "write name: value")
	}
	return field{name, p.value(depth)}
}

func (p *parser) scalar(wanted string) *value {
	v := &value{pos: p.pos}
	switch next := p.peek(); {
	case next == '"' || next == '\'':
		v.kind = quoted
		v.text = p.quotedText(next)
	case strings.ContainsRune("“”‘’„", next):
		p.fail(p.pos, "this is a curly quote", `write a straight one: "`)
	default:
		v.text = p.until(func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`{}[]:,;=#/\`, r) })
		if v.text == "" {
			p.fail(p.pos, wanted+" is missing here", "")
		}
	}
	return v
}

func (p *parser) quotedText(quote rune) string {
	start := p.pos
	p.advance(1)
	var text []rune
	for {
		text = append(text, []rune(p.until(func(r rune) bool { return r == quote || r == '\\' }))...)
		if p.accept(string(quote)) {
			return string(text)
		}
		if p.peek() == endOfFile {
			p.fail(start, "this text has no closing quote", "add "+string(quote))
			return ""
		}
		r := p.escape()
		last := len(text) - 1
		if last >= 0 && utf16.IsSurrogate(text[last]) && utf16.IsSurrogate(r) {
			text[last] = utf16.DecodeRune(text[last], r)
		} else {
			text = append(text, r)
		}
	}
}

func (p *parser) escape() rune {
	const written, meant = "\"'\\/\nbfnrt", "\"'\\/\n\b\f\n\r\t"
	start := p.pos
	p.advance(1)
	if i := strings.IndexRune(written, p.peek()); i >= 0 {
		p.advance(1)
		return rune(meant[i])
	}
	if p.accept("u") && len(p.rest) >= 4 {
		if code, err := strconv.ParseUint(p.rest[:4], 16, 16); err == nil {
			p.advance(4)
			return rune(code)
		}
	}
	p.fail(start, "unknown escape in this text", `for a backslash, write \\`)
	return utf8.RuneError
}
