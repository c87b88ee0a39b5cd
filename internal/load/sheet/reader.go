package sheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// maxCells bounds a sheet, since a cell that is left out still takes room.
	maxCells = 500_000
	// MaxMistakes is where reading a file gives up.
	MaxMistakes = 50

	saveAsCSV = `in the spreadsheet, save it as "CSV UTF-8"`
)

// reader reads one file.
type reader struct {
	Sheet
	file     model.File
	layout   Layout
	problems *diag.List
	// wanted gives the index in layout.Columns of each header, as folded gives it.
	wanted map[string]int
	// header is the row of headers, and skipped how many records there are up to and with it.
	header  []Cell
	skipped int
}

func newReader(file model.File, layout Layout, problems *diag.List) *reader {
	r := &reader{file: file, layout: layout, problems: problems, wanted: map[string]int{}}
	for i, name := range layout.Columns {
		r.wanted[folded(name)] = i
	}
	return r
}

// folded gives a header in the one form that all its spellings share: "Max Health" is max_health.
func folded(header string) string { return strings.ToLower(strings.Join(strings.Fields(header), "_")) }

// columnOf gives the index in the layout of the column that a header names.
func (r *reader) columnOf(header Cell) (at int, named bool) {
	at, named = r.wanted[folded(header.Text)]
	// Two columns may differ only in case.
	if named && r.layout.Columns[at] != header.Text && slices.Contains(r.layout.Columns, header.Text) {
		at = slices.Index(r.layout.Columns, header.Text)
	}
	return at, named
}

func (r *reader) start() diag.Span { return diag.At(diag.Start(r.file.Path)) }

func (r *reader) checkIsText() bool {
	if strings.ContainsRune(r.file.Text, 0) {
		r.problems.Errorf(r.start(), "encoding", saveAsCSV, "this file is not text")
		return false
	}
	if before, _, found := strings.Cut("\n"+r.file.Text, "\n<<<<<<<"); found {
		at := model.Pos{File: r.file.Path, Line: strings.Count(before, "\n") + 1, Column: 1}
		r.problems.Errorf(diag.At(at), "merge-conflict",
			"keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>> lines",
			"this file has an unfinished merge conflict")
		return false
	}
	return true
}

func (r *reader) read() {
	before := r.problems.Errors()
	// A title that happens to be a column's name is in the first column, and must not pass for the header.
	found := r.layout.NamesRows && r.findHeader(1) || r.findHeader(0)
	if !found {
		r.problems.Errorf(r.start(), "no-header",
			"add a row of headers, with commas, semicolons or tabs between them",
			"no row of this file names one of the columns %s", strings.Join(r.layout.Columns, ", "))
		return
	}
	var body [][]Cell
	seen := 0
	for next := range records(r.file, r.separator) {
		seen++
		switch {
		case seen <= r.skipped:
		case next.slip != nil:
			r.problems.Errorf(diag.At(*next.slip), "syntax",
				`put the whole cell in quotes, and write each quote inside it twice, as in "5"" nail"`,
				"the quotes of this row do not pair up")
			return
		case !isBlank(next.cells):
			body = append(body, next.cells)
		}
	}
	if len(body)*len(r.layout.Columns) > maxCells {
		r.problems.Errorf(r.start(), "limit", "split it into several tables",
			"this file has more than the limit of 500,000 cells")
		return
	}
	first := r.firstColumn(body)
	r.matchHeaders(first)
	for _, cells := range body {
		if r.problems.Errors() < before+MaxMistakes {
			r.addRow(cells, first)
		}
	}
}

// findHeader looks for the first row that names a wanted column, past some columns. The separator is the one that
// finds the earliest, and then the one under which that row names the most.
func (r *reader) findHeader(past int) bool {
	line, most := 0, 0
	for _, separator := range []rune{',', ';', '\t'} {
		seen := 0
		for next := range records(r.file, separator) {
			seen++
			named := 0
			for _, cell := range next.cells[min(past, len(next.cells)):] {
				if _, ok := r.columnOf(cell); ok {
					named++
				}
			}
			if named == 0 {
				continue
			}
			if at := next.cells[0].Pos.Line; r.header == nil || at < line || at == line && named > most {
				line, most = at, named
				r.header = next.cells
				r.skipped = seen
				r.separator = separator
			}
			break
		}
	}
	return r.header != nil
}

// firstColumn gives the index of the column with the rows' names, past any empty margin, or else -1.
func (r *reader) firstColumn(body [][]Cell) int {
	if !r.layout.NamesRows {
		return -1
	}
	filled := func(cells []Cell) int { return slices.IndexFunc(cells, func(c Cell) bool { return c.Text != "" }) }
	first := filled(r.header)
	for _, cells := range body {
		first = min(first, filled(cells))
	}
	// Where the columns have been shuffled, the header of the names still tells which they are.
	if _, declared := r.columnOf(r.header[first]); declared {
		if at := slices.IndexFunc(r.header, r.isNameHeader); at >= 0 {
			return at
		}
	}
	return first
}

func (r *reader) isNameHeader(header Cell) bool {
	_, declared := r.columnOf(header)
	return !declared && slices.Contains([]string{"name", "id"}, folded(header.Text))
}

func (r *reader) matchHeaders(first int) {
	r.Headers = make([]Cell, len(r.layout.Columns))
	for i, header := range r.header {
		at, named := r.columnOf(header)
		switch {
		case named && r.Headers[at].Text != "":
			r.problems.Errorf(header.Span(), "duplicate", "remove one of the two, or give it another header",
				"cells %s and %s both name the column %q", r.Headers[at].Label(), header.Label(), r.layout.Columns[at])
		case named:
			r.Headers[at] = header
		case i != first && header.Text != "":
			if meant, near := diag.Closest(folded(header.Text), r.layout.Columns); near {
				r.problems.Warnf(header.Span(), "unknown-column", fmt.Sprintf("did you mean %q?", meant),
					"the column %q in cell %s is not declared, so it is ignored", header.Text, header.Label())
			}
		}
	}
}

func (r *reader) addRow(cells []Cell, first int) {
	if beyond := cells[min(len(r.header), len(cells)):]; !isBlank(beyond) {
		extra := beyond[slices.IndexFunc(beyond, func(c Cell) bool { return c.Text != "" })]
		r.problems.Errorf(extra.Span(), "extra-cell",
			fmt.Sprintf("if a value in this row has %q in it, put it in quotes; else give the column a header",
				r.separator),
			"cell %s is beyond the last header", extra.Label())
		return
	}
	cell := func(column int) Cell {
		if column < 1 || column > len(cells) {
			return Cell{}
		}
		return cells[column-1]
	}
	row := Row{Name: cell(first + 1), Cells: make([]Cell, len(r.Headers))}
	for i, header := range r.Headers {
		row.Cells[i] = cell(header.Column)
	}
	// A name such as ``` or ----- with nothing beside it is decoration.
	if isBlank(row.Cells) && !strings.ContainsFunc(row.Name.Text, isLetterOrDigit) {
		return
	}
	for _, used := range append([]Cell{row.Name}, row.Cells...) {
		if strings.ContainsRune(used.Text, '\uFFFD') {
			r.problems.Errorf(used.Span(), "encoding", saveAsCSV, "cell %s is not saved as UTF-8 text", used.Label())
			return
		}
	}
	if r.layout.NamesRows && row.Name.Text == "" {
		r.problems.Errorf(row.Name.Span(), "missing-field", "write the row's name in it, or empty the row",
			"cell %s is empty, so this row has no name", row.Name.Label())
		return
	}
	r.Rows = append(r.Rows, row)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
