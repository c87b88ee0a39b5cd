package project

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// cellReader turns a sheet into the nodes that `rows` would have. A cell is a value and never an expression, or a
// date such as 2024-01-05 would be worked out as a subtraction.
type cellReader struct {
	*sheet.Sheet
	columns  []model.Key
	numbers  sheet.Numbers
	problems *diag.List
}

func newCellReader(s *sheet.Sheet, columns []model.Key, problems *diag.List) *cellReader {
	var numeric []sheet.Cell
	for i, column := range columns {
		if store.Of(column.Type).Numeric() {
			numeric = append(numeric, s.Column(i)...)
		}
	}
	return &cellReader{s, columns, s.Numbers(numeric), problems}
}

// rows gives nil if the rows' names are not clear.
func (r *cellReader) rows(pos model.Pos) *decode.Node {
	rows := &decode.Node{Kind: decode.Mapping, Pos: pos, Size: 1}
	before := r.problems.Errors()
	named := map[string]sheet.Cell{}
	for _, row := range r.withoutTotals() {
		if r.problems.Errors() >= before+sheet.MaxMistakes || !r.checkNameColumn(row.Name) {
			return nil
		}
		if first, twice := named[row.Name.Text]; twice {
			r.problems.Errorf(row.Name.Span(), "duplicate", "give one of them another name, or remove it",
				"cells %s and %s both name the row %q", first.Label(), row.Name.Label(), decode.Excerpt(first.Text))
			continue
		}
		named[row.Name.Text] = row.Name
		cells := r.row(row)
		if isEmpty(cells) && r.problems.Errors() == before && strings.ContainsAny(row.Name.Text, " :") {
			r.problems.Warnf(row.Name.Span(), "empty-row", "if it is a note, move it to a column that is not declared",
				"cell %s has no values beside it, but counts as a row's name", row.Name.Label())
		}
		rows.Size += cells.Size
		rows.Fields = append(rows.Fields,
			decode.Field{Key: model.Name{Text: row.Name.Text, Pos: row.Name.Pos}, Value: cells})
	}
	return rows
}

var totalsName = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|summe|gesamt):?$`)

// withoutTotals gives the rows, but for a last one that is named as a total and does add up the others.
func (r *cellReader) withoutTotals() []sheet.Row {
	last := len(r.Rows) - 1
	if last < 1 || !totalsName.MatchString(r.Rows[last].Name.Text) {
		return r.Rows
	}
	for i, cell := range r.Rows[last].Cells {
		total, slip := r.numbers.Read(cell.Text)
		if slip != nil || total == 0 || !store.Of(r.columns[i].Type).Numeric() {
			continue
		}
		rest := total
		for _, above := range r.Column(i)[:last] {
			// A cell that is no number gives 0 here, and is reported with its row.
			value, _ := r.numbers.Read(above.Text)
			rest -= value
		}
		if math.Abs(rest/total) < 1e-9 {
			return r.Rows[:last]
		}
	}
	name := r.Rows[last].Name
	r.problems.Warnf(name.Span(), "total-row", "remove it, or give the row another name",
		"cell %s looks like the label of a total, but counts as a row's name", name.Label())
	return r.Rows
}

// checkNameColumn lets the column of names be a declared one only if that is text.
func (r *cellReader) checkNameColumn(name sheet.Cell) bool {
	for i, header := range r.Headers {
		if header.Column == name.Column && r.columns[i].Type != model.TypeString {
			r.problems.Errorf(header.Span(), "no-header", "put a column with each row's name before it",
				"the first column names the rows, but cell %s is the header of %q", header.Label(),
				r.columns[i].Name.Text)
			return false
		}
	}
	return true
}

func (r *cellReader) row(row sheet.Row) *decode.Node {
	cells := &decode.Node{Kind: decode.Mapping, Pos: row.Name.Pos, Size: 1}
	for i, cell := range row.Cells {
		column := &r.columns[i]
		if cell.Text == "" {
			continue
		}
		value, slip := r.value(cell, column.Type, column.Of)
		if slip != nil {
			r.problems.Errorf(cell.Span(), "bad-cell", slip.Hint, "cell %s, the %s of %s, has %q, which %s",
				cell.Label(),
				column.Name.Text, decode.Excerpt(row.Name.Text), decode.Excerpt(cell.Text), slip.Problem)
			continue
		}
		cells.Size += value.Size
		cells.Fields = append(cells.Fields, decode.Field{
			Key: model.Name{Text: column.Name.Text, Pos: r.Headers[i].Pos}, Value: value,
		})
	}
	return cells
}

var braces = strings.NewReplacer("{", "{{", "}", "}}")

func (r *cellReader) value(cell sheet.Cell, kind, of model.Type) (n *decode.Node, slip *sheet.Slip) {
	n = &decode.Node{Kind: decode.Scalar, Pos: cell.Pos, Text: cell.Text, Size: 1}
	switch kind {
	case model.TypeList:
		return r.list(cell, of)
	case model.TypeVector:
		return r.list(cell, model.TypeFloat)
	case model.TypeString:
		n.Text = braces.Replace(cell.Text)
		n.Quoted = true
	case model.TypeBool:
		var holds bool
		holds, slip = sheet.Bool(cell.Text)
		n.Text = strconv.FormatBool(holds)
	case model.TypeFloat, model.TypeInt:
		n.Text, slip = r.number(cell.Text, kind)
	case model.TypeDuration:
		n.Text, slip = r.duration(cell.Text)
	}
	return n, slip
}

func (r *cellReader) number(text string, kind model.Type) (string, *sheet.Slip) {
	if value, ok := decode.Number(text); ok && math.IsInf(value, 0) {
		return text, nil
	}
	value, slip := r.numbers.Read(text)
	if slip == nil && kind == model.TypeInt && value != math.Trunc(value) {
		slip = &sheet.Slip{Problem: "is not a whole number", Hint: "round it, or make the column a float"}
	}
	return strconv.FormatFloat(value, 'g', -1, 64), slip
}

var withUnit = regexp.MustCompile(`^(.*[0-9])\s*(ms|s|m|h)$`)

func (r *cellReader) duration(text string) (string, *sheet.Slip) {
	amount, unit := text, "s"
	if parts := withUnit.FindStringSubmatch(text); parts != nil {
		amount, unit = parts[1], parts[2]
	}
	value, slip := r.numbers.Read(amount)
	switch {
	case slip == nil:
		return strconv.FormatFloat(value, 'f', -1, 64) + unit, nil
	case decode.IsDuration(text) && strings.ContainsAny(amount, "hms"):
		return text, nil
	case strings.Trim(amount, "0123456789.,") == "":
		return "", slip
	}
	return "", &sheet.Slip{Problem: "is not a time", Hint: "write seconds, or a time such as 250ms or 1m30s"}
}

var commaInDigits = regexp.MustCompile(`[0-9],[0-9]`)

// list reads items with semicolons or else commas between them, and perhaps brackets around them.
func (r *cellReader) list(cell sheet.Cell, of model.Type) (*decode.Node, *sheet.Slip) {
	list := &decode.Node{Kind: decode.List, Pos: cell.Pos, Size: 1}
	text := cell.Text
	if ends := text[:1] + text[len(text)-1:]; ends == "[]" || ends == "()" && store.Of(of).Numeric() {
		text = text[1 : len(text)-1]
		cell.Pos.Column++
	}
	separator := ";"
	switch {
	case of == model.TypeVector || of == model.TypeList:
		return nil, &sheet.Slip{Problem: "would be a list of lists", Hint: "write this table with `rows`"}
	case strings.Contains(text, ";"):
	case store.Of(of).Numeric() && r.numbers.MayHaveCommas() && commaInDigits.MatchString(text):
		return nil, &sheet.Slip{
			Problem: "has a comma that could be a decimal mark or come between two numbers",
			Hint:    "put a semicolon after each number",
		}
	default:
		separator = ","
	}
	for part := range strings.SplitSeq(text, separator) {
		item := cell
		item.Text = strings.TrimSpace(part)
		item.Pos.Column += len(part) - len(strings.TrimLeft(part, " "))
		cell.Pos.Column += len([]rune(part)) + 1
		if item.Text == "" {
			continue
		}
		n, slip := r.value(item, of, "")
		if slip != nil {
			return nil, &sheet.Slip{Problem: "has an item that " + slip.Problem, Hint: slip.Hint}
		}
		list.Items = append(list.Items, n)
		list.Size++
	}
	return list, nil
}
