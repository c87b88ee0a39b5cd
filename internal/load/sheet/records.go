package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

// record is one row of a file.
type record struct {
	cells []Cell
	// slip is nil unless its quotes do not pair up.
	slip *model.Pos
}

// cursor turns the csv package's byte offsets into positions. Counting on from the last keeps a long line linear.
type cursor struct {
	file  string
	lines []string
	// line, offset and column are those of the last position.
	line, offset, column int
}

func (c *cursor) at(line, offset int) model.Pos {
	line = min(line, len(c.lines))
	text := c.lines[line-1]
	offset = min(max(offset, 0), len(text))
	if line != c.line || offset < c.offset {
		*c = cursor{c.file, c.lines, line, 0, 1}
	}
	c.column += utf8.RuneCountInString(text[c.offset:offset])
	c.offset = offset
	return model.Pos{File: c.file, Line: line, Column: c.column}
}

// isPadding also covers the spaces that cannot be seen, which come with text pasted from the web.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\u200B' || r == '\uFEFF' }

// records gives a file's rows, as a separator divides them.
func records(file model.File, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		in := csv.NewReader(strings.NewReader(file.Text))
		in.Comma = separator
		in.FieldsPerRecord = -1
		in.TrimLeadingSpace = separator != '\t'
		place := &cursor{file: file.Path, lines: strings.Split(file.Text, "\n")}
		// A line break inside a cell starts no row.
		breaks := 0
		for {
			fields, err := in.Read()
			var next record
			if errors.Is(err, io.EOF) {
				return
			} else if slip, ok := errors.AsType[*csv.ParseError](err); ok && slip.Line == slip.StartLine {
				next.slip = new(place.at(slip.Line, slip.Column-1))
			} else if ok {
				next.slip = new(place.at(slip.StartLine, 0))
			}
			for i, field := range fields {
				line, column := in.FieldPos(i)
				if strings.HasPrefix(place.lines[line-1][min(column-1, len(place.lines[line-1])):], `"`) {
					column++
				}
				padding := len(field) - len(strings.TrimLeftFunc(field, isPadding))
				next.cells = append(next.cells, Cell{
					Text: strings.TrimFunc(field, isPadding), Pos: place.at(line, column-1+padding),
					Row: line - breaks, Column: i + 1,
				})
				breaks += strings.Count(field, "\n")
			}
			if !yield(next) {
				return
			}
		}
	}
}
