// Package sheet reads CSV files as spreadsheets save them: with commas, semicolons or tabs, in UTF-8 or UTF-16, and
// with titles, empty rows and columns of their own. It imports model, diag and decode.
package sheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Cell is one field of a file.
type Cell struct {
	// Text has no quotes or spaces around it, and Pos is where it starts.
	Text string
	Pos  model.Pos
	// Row and Column count from 1, as a spreadsheet does.
	Row, Column int
}

// Label gives the cell as a spreadsheet names it, such as "B3".
func (c Cell) Label() string {
	letters := ""
	for n := c.Column; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(c.Row)
}

// Span gives what a diagnostic about the cell points at.
func (c Cell) Span() diag.Span {
	firstLine, _, _ := strings.Cut(c.Text, "\n")
	return diag.Span{Pos: c.Pos, Length: max(1, utf8.RuneCountInString(firstLine))}
}

// Layout is what a reader looks for.
type Layout struct {
	// Columns are the headers that matter.
	Columns []string
	// NamesRows is true if the first column has the rows' names, under any header.
	NamesRows bool
}

// Sheet is the part of a file that a Layout asks for.
type Sheet struct {
	// Headers goes with Layout.Columns, and has the zero Cell for one that the file lacks.
	Headers []Cell
	Rows    []Row

	separator rune
}

// Row is a row that is not empty.
type Row struct {
	// Name is the zero Cell unless the Layout asks for names.
	Name Cell
	// Cells goes with Layout.Columns. One that is left out has no Text.
	Cells []Cell
}

// Text gives a file's bytes as a model.File holds them. What is neither UTF-8 nor marked as UTF-16 becomes U+FFFD.
func Text(data []byte) string { return strings.ToValidUTF8(decode.Text(data), "\uFFFD") }

// Read finds the header and the rows under it. It gives nil if there is a mistake in the file's form.
func Read(file model.File, layout Layout, problems *diag.List) *Sheet {
	r := newReader(file, layout, problems)
	before := problems.Errors()
	if r.checkIsText() {
		r.read()
	}
	if problems.Errors() > before {
		return nil
	}
	return &r.Sheet
}

// Column gives one of Layout.Columns, from every row.
func (s *Sheet) Column(at int) []Cell {
	cells := make([]Cell, len(s.Rows))
	for i, row := range s.Rows {
		cells[i] = row.Cells[at]
	}
	return cells
}

func isBlank(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return c.Text != "" })
}
