// Package address names any value of a project, as in ais/soldier/fight/attack.weight, and finds, lists and
// changes what is named. It works on checked documents and learns their structure from the schema, so a section
// or a node needs no code here. Only what `use` copies is listed, in copies.go.
//
// The package imports decode, diag, edits and model.
package address

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// NoIndex is the Index of a Step that has none.
const NoIndex = -1

// special holds the characters that put a name in quotes.
const special = `/.[=*"`

// Address is a path of names, and then fields and indexes. The zero Address is the place where it starts.
type Address struct {
	Path   []Step
	Fields []Step
}

// Step is one part of an address. In a path it has a name, and an index if that tells two of one name apart.
// Among fields it has either.
type Step struct {
	Name  string
	Index int
	// Pos is where the name, inside any quotes, or the index is written.
	Pos model.Pos
}

func field(name string, pos model.Pos) Step { return Step{name, NoIndex, pos} }

func (s Step) name() model.Name { return model.Name{Text: s.Name, Pos: s.Pos} }

func (s Step) span() diag.Span {
	if s.Name == "" {
		return diag.Span{Pos: s.Pos, Length: len(strconv.Itoa(s.Index))}
	}
	return diag.Of(s.name())
}

// Quote gives a name as an address spells it.
func Quote(name string) string {
	if name != "" && !strings.ContainsAny(name, special) {
		return name
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name) + `"`
}

// String gives the address as Parse reads it.
func (a Address) String() string {
	var text strings.Builder
	write := func(separator string, step Step) {
		if step.Name != "" {
			text.WriteString(separator + Quote(step.Name))
		}
		if step.Index != NoIndex {
			fmt.Fprintf(&text, "[%d]", step.Index)
		}
	}
	for _, step := range a.Path {
		write("/", step)
	}
	for _, step := range a.Fields {
		write(".", step)
	}
	if text.Len() == 0 {
		return "."
	}
	return strings.TrimPrefix(text.String(), "/")
}

// Parse reads an address that is written at a place, which may be the zero Pos. The error is a model.Diagnostics.
func Parse(written model.Name) (Address, error) {
	p := parser{written: written, rest: written.Text}
	if p.rest == "." {
		return Address{}, nil
	}
	var a Address
	for more := !strings.HasPrefix(p.rest, "."); more && p.err == nil; more = p.skip("/") {
		step := p.name()
		if p.skip("[") {
			step.Index = p.index().Index
		}
		a.Path = append(a.Path, step)
	}
	a.Fields = p.fields(nil)
	return a, p.err
}

// parseFields reads an address that starts with a field's name or an index, as curve.slope does.
func parseFields(written model.Name) ([]Step, error) {
	p := parser{written: written, rest: written.Text}
	var first []Step
	if !strings.HasPrefix(p.rest, "[") && !strings.HasPrefix(p.rest, ".") {
		first = append(first, p.name())
	}
	steps := p.fields(first)
	return steps, p.err
}

// Cut splits ADDRESS=VALUE at the first = that is not in quotes.
func Cut(text string) (address, value string, found bool) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '=':
			return text[:i], text[i+1:], true
		case '"':
			if _, length := unquote(text[i:]); length > 0 {
				i += length - 1
			}
		}
	}
	return text, "", false
}

// unquote reads the name in quotes with which text starts. Its length in the text is 0 if they never close.
func unquote(text string) (name string, length int) {
	var read []byte
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			return string(read), i + 1
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		read = append(read, text[i])
	}
	return "", 0
}

type parser struct {
	written model.Name
	rest    string
	// column counts the characters read so far.
	column int
	err    error
}

func (p *parser) pos() model.Pos {
	pos := p.written.Pos
	pos.Column += p.column
	return pos
}

func (p *parser) advance(bytes int) {
	p.column += utf8.RuneCountInString(p.rest[:bytes])
	p.rest = p.rest[bytes:]
}

func (p *parser) skip(prefix string) bool {
	found := strings.HasPrefix(p.rest, prefix)
	if found {
		p.advance(len(prefix))
	}
	return found
}

func (p *parser) fail(hint, problem string) {
	if p.err == nil {
		p.err = mistake(diag.At(p.pos()), "address", hint, "the address %q %s", decode.Excerpt(p.written.Text), problem)
	}
}

func (p *parser) name() Step {
	step := field("", p.pos())
	length := strings.IndexAny(p.rest+"/", special)
	if strings.HasPrefix(p.rest, `"`) {
		step.Pos.Column++
		step.Name, length = unquote(p.rest)
	} else {
		step.Name = p.rest[:length]
	}
	switch {
	case step.Name != "":
	case length == 0 && strings.HasPrefix(p.rest, `"`):
		p.fail("close it", "has a quote that does not end")
	case strings.HasPrefix(p.rest, "*"):
		p.fail("name one thing; if the name has a *, put it in double quotes", "cannot be a pattern")
	default:
		p.fail("write names with / between them and then fields, as in fight/attack.weight", "lacks a name here")
	}
	p.advance(length)
	return step
}

func (p *parser) index() Step {
	step := Step{Pos: p.pos()}
	digits, _, closed := strings.Cut(p.rest, "]")
	index, err := strconv.ParseUint(digits, 10, 31)
	if !closed || err != nil {
		p.fail("write a whole number from 0 in square brackets, as in range[1]", "has no index here")
		return step
	}
	p.advance(len(digits) + len("]"))
	step.Index = int(index)
	return step
}

func (p *parser) fields(steps []Step) []Step {
	for p.rest != "" && p.err == nil {
		switch {
		case p.skip("."):
			steps = append(steps, p.name())
		case p.skip("["):
			steps = append(steps, p.index())
		case p.rest[0] == '/':
			p.fail("names come first and fields last; put a name that has . or / in double quotes",
				"has a / after a field")
		default:
			p.fail("put a name that has / . [ = or * in double quotes", "cannot go on like this")
		}
	}
	return steps
}

func mistake(at diag.Span, code, hint, format string, args ...any) error {
	return model.Diagnostics{diag.New(model.SeverityError, at, code, hint, fmt.Sprintf(format, args...))}
}
