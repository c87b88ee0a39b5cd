package decode

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

// marker records where each character of a scalar's text stands in the file.
type marker struct {
	src   *source
	marks []model.Mark
	// placed counts the characters placed so far; the next would stand at expected without a mark.
	placed   int
	expected model.Pos
}

func (s *source) newMarker(start model.Pos) marker { return marker{src: s, expected: start} }

// place says that the next count characters run on from offset.
func (m *marker) place(offset, count int) {
	if pos := m.src.pos(offset); pos != m.expected {
		m.marks = append(m.marks, model.Mark{Offset: m.placed, Line: pos.Line, Column: pos.Column})
		m.expected = pos
	}
	m.placed += count
	m.expected.Column += count
}

// flowMarks places a scalar that is plain (quote is 0) or quoted, and starts at offset. It follows
// the rules by which YAML and JSON undo escapes and fold lines.
func (s *source) flowMarks(n *Node, offset int, quote byte) []model.Mark {
	m := s.newMarker(n.Pos)
	if quote != 0 {
		offset++
	}
	for total := utf8.RuneCountInString(n.Text); m.placed < total && offset < len(s.text); {
		rest := s.text[offset:]
		switch {
		case quote == '"' && strings.HasPrefix(rest, "\\\n"):
			end := s.skipBlanks(offset + 1)
			for range strings.Count(s.text[offset:end], "\n") - 1 {
				m.place(offset, 1)
			}
			offset = end
		case quote == '"' && rest[0] == '\\':
			m.place(offset, 1)
			offset += escapeLength(rest)
		case quote == '\'' && rest[0] == '\'':
			m.place(offset, 1)
			offset += 2
		case isBlank(rest[0]):
			end := s.skipBlanks(offset)
			if breaks := strings.Count(s.text[offset:end], "\n"); breaks > 0 {
				m.place(offset, max(1, breaks-1))
			} else {
				m.place(offset, end-offset)
			}
			offset = end
		default:
			_, size := utf8.DecodeRuneInString(rest)
			m.place(offset, 1)
			offset += size
		}
	}
	// The place just past the text is where "something is missing" points.
	m.place(min(offset, len(s.text)), 0)
	return m.marks
}

// escapeLength gives the length of the escape that text starts with. JSON's surrogate pairs count as one.
func escapeLength(text string) int {
	switch {
	case strings.HasPrefix(text, `\x`):
		return 4
	case strings.HasPrefix(text, `\U`):
		return 10
	case !strings.HasPrefix(text, `\u`):
		return 2
	case len(text) >= 12 && text[6:8] == `\u` &&
		utf16.DecodeRune(hexRune(text[2:6]), hexRune(text[8:12])) != utf8.RuneError:
		return 12
	}
	return 6
}

func hexRune(digits string) rune {
	code, _ := strconv.ParseUint(digits, 16, 16)
	return rune(code)
}

// literalMarks places a `|` block, each of whose lines is the end of one line of the file.
func (s *source) literalMarks(n *Node) []model.Mark {
	m := s.newMarker(n.Pos)
	line := n.Pos.Line
	for text := range strings.Lines(n.Text) {
		line++
		if line > len(s.lineStarts) {
			break
		}
		start := s.lineEnd(line) - len(strings.TrimSuffix(text, "\n"))
		m.place(max(start, s.lineStarts[line-1]), utf8.RuneCountInString(text))
	}
	return m.marks
}

// foldedMarks places a `>` block, which differs from the file only in its blanks.
func (s *source) foldedMarks(n *Node) []model.Mark {
	m := s.newMarker(n.Pos)
	offset := s.lineEnd(n.Pos.Line)
	for _, r := range n.Text {
		if r < utf8.RuneSelf && isBlank(byte(r)) {
			m.placed++
			m.expected.Column++
			continue
		}
		offset = s.skipBlanks(offset)
		if offset >= len(s.text) {
			break
		}
		m.place(offset, 1)
		_, size := utf8.DecodeRuneInString(s.text[offset:])
		offset += size
	}
	return m.marks
}

// quotedMarks is flowMarks, with a short cut for text that stands in its quotes unchanged.
func (s *source) quotedMarks(n *Node, offset int, quote byte) []model.Mark {
	if strings.HasPrefix(s.text[offset+1:], n.Text) && !strings.ContainsAny(n.Text, "\\'\n") {
		return []model.Mark{{Line: n.Pos.Line, Column: n.Pos.Column + 1}}
	}
	return s.flowMarks(n, offset, quote)
}
