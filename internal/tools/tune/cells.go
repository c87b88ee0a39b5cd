package tune

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// tableSheet is a table's file, with what it takes to write a number in its style.
type tableSheet struct {
	source    *source
	separator string
	numbers   sheet.Numbers
	// lines holds the cells that tables read, by line, and named by their row's place and their column's name.
	lines map[int][]sheet.Cell
	named map[knobKey]sheet.Cell
}

func isNumeric(column *model.Key) bool {
	return slices.Contains([]model.Type{model.TypeFloat, model.TypeInt, model.TypeDuration}, column.Type)
}

// readSheets reads each table's file as the loader did.
func (l *lister) readSheets() {
	l.sheets = map[string]*tableSheet{}
	for _, table := range l.project.Tables {
		for _, row := range table.Rows {
			// A change may have added a row that is in another file.
			s := l.sources[row.Name.Pos.File]
			if s != nil && table.File.Text != "" && path.Ext(s.Path) == path.Ext(table.File.Text) {
				l.readSheet(&table, s)
				break
			}
		}
	}
}

func (l *lister) readSheet(table *model.Table, s *source) {
	s.isSheet = true
	layout := sheet.Layout{NamesRows: true}
	for _, column := range table.Columns {
		layout.Columns = append(layout.Columns, column.Name.Text)
	}
	read := sheet.Read(s.File, layout, &diag.List{})
	if read == nil {
		return
	}
	if l.sheets[s.Path] == nil {
		l.sheets[s.Path] = &tableSheet{
			source: l.sources.of(model.Pos{File: s.Path}), separator: string(read.Separator()),
			lines: map[int][]sheet.Cell{}, named: map[knobKey]sheet.Cell{},
		}
	}
	t := l.sheets[s.Path]
	var numeric []sheet.Cell
	for _, row := range read.Rows {
		for i, cell := range row.Cells {
			t.lines[cell.Pos.Line] = append(t.lines[cell.Pos.Line], cell)
			t.named[knobKey{row.Name.Pos, slot{field: layout.Columns[i]}}] = cell
			if isNumeric(&table.Columns[i]) {
				numeric = append(numeric, cell)
			}
		}
	}
	t.numbers = read.Numbers(numeric)
}

// locate finds the text of a number that is a cell, or an item of a list in one.
func (t *tableSheet) locate(n *Number, pos model.Pos) bool {
	from := t.source.offset(pos)
	for _, cell := range t.lines[pos.Line] {
		start := t.source.offset(cell.Pos)
		end := start + len(cell.Text)
		if from < start || from >= end || !strings.HasPrefix(t.source.Text[start:], cell.Text) {
			continue
		}
		if _, slip := t.numbers.Read(cell.Text); slip != nil {
			end = from + itemLength(t.source.Text[from:end], strings.Contains(cell.Text, ";") || n.Role == Time)
		}
		t.place(n, cell, span{pos.File, from, end})
		return true
	}
	return false
}

var (
	untilComma     = regexp.MustCompile(`^[^,\])]*`)
	untilSemicolon = regexp.MustCompile(`^([^;,\])]|,[0-9])*`)
)

func itemLength(text string, mayHaveComma bool) int {
	if mayHaveComma {
		return len(strings.TrimSpace(untilSemicolon.FindString(text)))
	}
	return len(strings.TrimSpace(untilComma.FindString(text)))
}

// place has a number written at a span in a cell. It keeps the cell's unit.
func (t *tableSheet) place(n *Number, cell sheet.Cell, at span) {
	old := t.source.Text[at.from:at.to]
	isItem := old != cell.Text
	quoted := strings.HasSuffix(strings.TrimRight(t.source.Text[:t.source.offset(cell.Pos)], " "), `"`)
	scale, unit := 1.0, ""
	switch {
	case strings.HasSuffix(old, "%"):
		scale, unit = 100, "%"
	case strings.HasSuffix(old, "ms"):
		scale, unit = 1000, "ms"
	case strings.HasSuffix(old, "s"):
		unit = "s"
	}
	n.span = at
	n.spell = func(value float64) string {
		text := t.numbers.Spell(tidy(value*scale)) + unit
		switch {
		case quoted || !strings.Contains(text, t.separator):
			return text
		case isItem:
			// Quotes cannot go around part of a cell, and a point is read in any file.
			return strings.Replace(text, ",", ".", 1)
		}
		return `"` + text + `"`
	}
}

// isRow reports whether an address is that of a table's row. Columns are reached by fields.
func isRow(a address.Address) bool {
	return len(a.Fields) == 0 && len(a.Path) == 3 && a.Path[0].Name == "tables"
}

// emptyCells adds the numbers that a row leaves at their columns' defaults.
func (l *lister) emptyCells(a address.Address, row *address.Place) {
	at := slices.IndexFunc(l.project.Tables, func(t model.Table) bool { return t.Name.Text == a.Path[1].Name })
	if at < 0 {
		return
	}
	home := l.origin(row.Value)
	for _, column := range l.project.Tables[at].Columns {
		name := column.Name.Text
		value, _, ok := ReadNumber(column.Default.Text)
		if !isNumeric(&column) || row.Value.Get(name) != nil || !ok && column.Default.Given() {
			continue
		}
		n := Number{Value: value, Default: true, Description: column.Description}
		if column.Type == model.TypeDuration {
			n.Role = Time
		}
		key := knobKey{home, slot{field: name}}
		t := l.sheets[home.File]
		if t == nil {
			l.leftOut(a.Dot(name), row, n, key.slot, home, "")
			continue
		}
		if cell := t.named[key]; cell.Row == 0 {
			n.ReadOnly = "its row has no such cell; add it to the file"
		} else {
			start := t.source.offset(cell.Pos)
			t.place(&n, cell, span{home.File, start, start})
		}
		l.add(a.Dot(name), row, key, n)
	}
}

// putCell gives a cell of a table's file another value, or with a null empties it.
func (s *stage) putCell(t spot, value *decode.Node) (*stage, error) {
	if err := s.compile(); err != nil {
		return nil, err
	}
	l := &lister{Numbers: &Numbers{project: s.program.Project, sources: s.sources}, editor: s.editor}
	l.readSheets()
	row := t.Parent()
	if row == nil || row.Value == nil || l.sheets[row.Value.Pos.File] == nil {
		return nil, s.whyNot(t.Place)
	}
	table := l.sheets[row.Value.Pos.File]
	cell := table.named[knobKey{l.origin(row.Value), slot{field: t.Step().Name}}]
	if cell.Row == 0 {
		return nil, fmt.Errorf("its row has no such cell; add it to %s", table.source.Path)
	}
	file := table.source
	from := file.offset(cell.Pos)
	old := cell.Text
	quoted := strings.HasSuffix(strings.TrimRight(file.Text[:from], " "), `"`)
	if quoted {
		old = strings.ReplaceAll(old, `"`, `""`)
	}
	if !strings.HasPrefix(file.Text[from:], old) {
		return nil, errNowhere
	}
	text := Typed(value)
	number, isNumber := decode.Number(text)
	switch {
	case isNumber:
		text = table.numbers.Spell(number)
	case sheet.AsText(text) != text && !decode.IsDuration(text):
		return nil, errors.New("a spreadsheet would take that for a formula; start it with something else")
	}
	if quoted || strings.ContainsAny(text, table.separator+"\"\n") {
		text = strings.ReplaceAll(text, `"`, `""`)
		if !quoted {
			text = `"` + text + `"`
		}
	}
	return s.after([]splice.Edit{file.change(from, from+len(old), text)}), nil
}
