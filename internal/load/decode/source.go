package decode

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// source is a file being parsed. It converts between byte offsets and positions.
type source struct {
	name       string
	text       string
	lineStarts []int
	problems   *diag.List
	// last is the place converted most recently. Counting on from it keeps a file that is all one
	// line linear.
	last struct{ offset, line, column int }
}

func newSource(name, text string, problems *diag.List) *source {
	s := &source{name: name, text: text, problems: problems}
	s.lineStarts = make([]int, 1, strings.Count(text, "\n")+1)
	for offset := range len(text) {
		if text[offset] == '\n' {
			s.lineStarts = append(s.lineStarts, offset+1)
		}
	}
	return s
}

func (s *source) moveToLine(line int) {
	if s.last.line != line {
		s.last.offset = s.lineStarts[line-1]
		s.last.line = line
		s.last.column = 1
	}
}

func (s *source) lineOf(offset int) int { return sort.SearchInts(s.lineStarts, offset+1) }

func (s *source) pos(offset int) model.Pos {
	s.moveToLine(s.lineOf(offset))
	if offset >= s.last.offset {
		s.last.column += utf8.RuneCountInString(s.text[s.last.offset:offset])
	} else {
		s.last.column -= utf8.RuneCountInString(s.text[offset:s.last.offset])
	}
	s.last.offset = offset
	return model.Pos{File: s.name, Line: s.last.line, Column: s.last.column}
}

func (s *source) offset(line, column int) int {
	if line < 1 || line > len(s.lineStarts) {
		return len(s.text)
	}
	s.moveToLine(line)
	for end := s.lineEnd(line); s.last.column < column && s.last.offset < end; s.last.column++ {
		_, size := utf8.DecodeRuneInString(s.text[s.last.offset:])
		s.last.offset += size
	}
	for ; s.last.column > max(column, 1); s.last.column-- {
		_, size := utf8.DecodeLastRuneInString(s.text[:s.last.offset])
		s.last.offset -= size
	}
	return s.last.offset
}

// lineEnd gives the offset of a line's break.
func (s *source) lineEnd(line int) int {
	if line >= len(s.lineStarts) {
		return len(s.text)
	}
	return s.lineStarts[line] - 1
}

func (s *source) line(line int) string { return s.text[s.lineStarts[line-1]:s.lineEnd(line)] }

// restOfLine gives the text from offset to the end of its line.
func (s *source) restOfLine(offset int) string { return s.text[offset:s.lineEnd(s.lineOf(offset))] }

// span covers text, which stands at offset.
func (s *source) span(offset int, text string) diag.Span {
	return diag.Span{Pos: s.pos(offset), Length: max(1, utf8.RuneCountInString(text))}
}

// skipBlanks gives the first offset from this one that is not a space, a tab or a line break.
func (s *source) skipBlanks(offset int) int {
	for offset < len(s.text) && isBlank(s.text[offset]) {
		offset++
	}
	return offset
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }
