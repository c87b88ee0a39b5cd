// Package worksheet lists a project's numbers for a spreadsheet, and reads back those that were edited there.
// It imports tune, sheet and their dependencies.
package worksheet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// The columns that are read back.
const (
	addressColumn = iota
	valueColumn
	exportedColumn
)

var headers = []string{"address", "value", "exported", "file", "line", "description"}

// Export gives the sheet of all the numbers that can be changed, and how many those are.
func Export(numbers *tune.Numbers) (content []byte, count int) {
	rows := [][]string{headers}
	for _, n := range numbers.All {
		if n.ReadOnly != "" {
			continue
		}
		// No locale can take the mark of a number so spelled for one that sets thousands apart.
		value := sheet.Numbers{}.Spell(n.Value)
		rows = append(rows, []string{
			n.Address, value, value, sheet.AsText(filepath.ToSlash(n.Pos.File)), strconv.Itoa(n.Pos.Line),
			sheet.AsText(describe(&n)),
		})
	}
	for _, row := range rows {
		content = append(content, line(row)...)
	}
	if slices.ContainsFunc(content, func(b byte) bool { return b > '~' }) {
		// Without this mark, Excel reads the file in the system's old encoding.
		content = append([]byte("\uFEFF"), content...)
	}
	return content, len(rows) - 1
}

// line also quotes for semicolons and tabs, as encoding/csv does not: a spreadsheet may split at those too.
func line(cells []string) string {
	quoted := slices.Clone(cells)
	for i, cell := range cells {
		if strings.ContainsAny(cell, "\",;\t\r\n") {
			quoted[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
	}
	return strings.Join(quoted, ",") + "\n"
}

func describe(n *tune.Number) string {
	words := strings.Fields(n.Description)
	if n.Role == tune.Time {
		words = append(words, "(seconds)")
	}
	if n.Default {
		words = append(words, "(default)")
	}
	return strings.Join(words, " ")
}

// reader reads one sheet.
type reader struct {
	project *tune.Numbers
	// typed reads by the marks of the edited cells, and cells by those of all. They differ where a spreadsheet that
	// wants commas has kept the exported points as text.
	typed, cells sheet.Numbers
	problems     diag.List
	values       map[int]float64
	// edited holds the cell that gave each value.
	edited map[int]sheet.Cell
}

// Read gives the values that were edited in a sheet and that the files do not have yet.
// The error is a model.Diagnostics, with every mistake and conflict.
func Read(numbers *tune.Numbers, file model.File) (edited Edits, warnings model.Diagnostics, err error) {
	r := &reader{project: numbers, values: map[int]float64{}, edited: map[int]sheet.Cell{}}
	read := sheet.Read(file, sheet.Layout{Columns: headers[:exportedColumn+1]}, &r.problems)
	if read != nil && r.hasColumns(read) {
		r.cells = read.Numbers(slices.Concat(read.Column(valueColumn), read.Column(exportedColumn)))
		var edits []sheet.Cell
		for _, row := range read.Rows {
			if value := row.Cells[valueColumn]; value.Text != row.Cells[exportedColumn].Text {
				edits = append(edits, value)
			}
		}
		r.typed = read.Numbers(edits)
		for _, row := range read.Rows {
			if r.problems.Errors() < sheet.MaxMistakes {
				r.row(row.Cells[addressColumn], row.Cells[valueColumn], row.Cells[exportedColumn])
			}
		}
	}
	found := r.problems.Finish([]model.File{file})
	if found.HasErrors() {
		return Edits{}, nil, found
	}
	for at, value := range r.values {
		if tune.Same(value, numbers.All[at].Value) {
			delete(r.values, at)
		}
	}
	return Edits{r.values, r.edited}, found, nil
}

func (r *reader) hasColumns(read *sheet.Sheet) bool {
	known := read.Headers[slices.IndexFunc(read.Headers, func(c sheet.Cell) bool { return c.Text != "" })]
	for i, header := range read.Headers {
		if header.Text == "" {
			r.problems.Errorf(known.Span(), "no-header", "keep the columns address, value and exported",
				"this row of headers has no %q", headers[i])
		}
	}
	return r.problems.Errors() == 0
}

func (r *reader) row(address, value, exported sheet.Cell) {
	if r.agree(value.Text, exported.Text) {
		return
	}
	if address.Text == "" {
		filled := value
		if filled.Text == "" {
			filled = exported
		}
		r.problems.Errorf(filled.Span(), "missing-field", "put the address back, or delete the row",
			"row %d has no address", filled.Row)
		return
	}
	at, err := r.project.Find(address.Text)
	if err != nil {
		r.problems.Errorf(address.Span(), "unknown-path", "correct it, or export the sheet again",
			"cell %s names %s: %v", address.Label(), decode.Excerpt(address.Text), err)
		return
	}
	n := &r.project.All[at]
	after, afterOK := r.cell(n, address, value, "value")
	before, beforeOK := r.cell(n, address, exported, "exported value")
	other, twice := r.edited[at]
	switch {
	case !afterOK || !beforeOK:
	case n.ReadOnly != "":
		r.problems.Errorf(value.Span(), "read-only", "change it in the file", "%s is read-only: %s", n.Address,
			n.ReadOnly)
	case twice && !tune.Same(r.values[at], after):
		r.problems.Errorf(value.Span(), "duplicate", "keep one of the two",
			"cells %s and %s give %s two values: %v and %v",
			other.Label(), value.Label(), n.Address, r.values[at], after)
	case !tune.Same(n.Value, before) && !tune.Same(n.Value, after):
		r.problems.Errorf(value.Span(), "conflict",
			fmt.Sprintf("to keep the sheet's, write %v in cell %s; to keep the file's, delete the row", n.Value,
				exported.Label()),
			"%s was %v when exported, and is now %v in the sheet but %v in %s:%d", n.Address, before, after, n.Value,
			n.Pos.File, n.Pos.Line)
	default:
		r.values[at] = after
		r.edited[at] = value
	}
}

// agree reports whether two cells have the same text, or the same number.
func (r *reader) agree(a, b string) bool {
	first, firstSlip := r.number(a, true)
	second, secondSlip := r.number(b, true)
	return a == b || firstSlip == nil && secondSlip == nil && tune.Same(first, second)
}

// cell reads a number of the row that has an address, and reports any mistake.
func (r *reader) cell(n *tune.Number, address, cell sheet.Cell, what string) (float64, bool) {
	if cell.Text == "" {
		r.problems.Errorf(address.Span(), "bad-cell", "write a number, or delete the row", "row %d has no %s",
			address.Row, what)
		return 0, false
	}
	value, slip := r.number(cell.Text, n.Role == tune.Time)
	if slip != nil {
		r.problems.Errorf(cell.Span(), "bad-cell", slip.Hint, "cell %s, the %s of %s, has %q, which %s", cell.Label(),
			what, n.Address, decode.Excerpt(cell.Text), slip.Problem)
	}
	if n.Role == tune.Time {
		// A formula's result, such as 1/3, has more digits than a time keeps.
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'f', 9, 64), 64)
	}
	return value, slip == nil
}

func (r *reader) number(text string, mayBeTime bool) (float64, *sheet.Slip) {
	if mayBeTime && decode.IsDuration(text) {
		span, _ := time.ParseDuration(text)
		return float64(span) / float64(time.Second), nil
	}
	if value, slip := r.cells.Read(text); slip == nil || !r.cells.MayHaveCommas() {
		return value, slip
	}
	return r.typed.Read(text)
}

// IsSpent reports whether a file is empty, or a sheet that can be replaced with no loss: one that has only the
// exported columns, and no edit that the project lacks.
func IsSpent(numbers *tune.Numbers, file model.File) bool {
	first, _, _ := strings.Cut(file.Text, "\n")
	names := strings.FieldsFunc(first, func(r rune) bool { return strings.ContainsRune("\",;\t", r) })
	edited, _, err := Read(numbers, file)
	return file.Text == "" || slices.Equal(names, headers) && err == nil && len(edited.Values) == 0
}
