package expr

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Table is fixed data. A row's value is its name, so whatever is stored outlives a change of the rows.
type Table struct {
	// Row is the type of its rows, whose Values are their names in order.
	Row     store.Type
	Columns map[string]*Column

	index map[string]int
	rows  *Expr
}

// Column is one value for each of a table's rows.
type Column struct {
	Type  store.Type
	Cells []store.Value
	// Settle works out a cell that another constant needs, and reports whether it could. It is nil once all are.
	Settle func(row int, at diag.Span) bool
}

// NewTable makes a table with no columns.
func NewTable(name string, rows []string) *Table {
	t := &Table{
		Row:     store.Type{Kind: model.TypeRow, Table: name, Values: rows},
		Columns: map[string]*Column{}, index: make(map[string]int, len(rows)),
	}
	list := &store.List{Items: make([]store.Value, len(rows))}
	for i, row := range rows {
		t.index[row] = i
		list.Items[i].Str = row
	}
	t.rows = Const(store.ListOf(t.Row), store.Value{Obj: list})
	t.rows.Text = name
	return t
}

// tableOf gives the table that an expression is the name of, or nil.
func (s *source) tableOf(e *Expr) *Table {
	if t := s.Tables[e.Type.Table]; t != nil && e.IsConst() && e.Obj != nil && e.Obj(nil) == t.rows.Obj(nil) {
		return t
	}
	return nil
}

// namedRow checks `table.row`.
func (s *source) namedRow(t *Table, n *syntax.Node, at diag.Span) *Expr {
	if _, isRow := t.index[n.Text]; !isRow && t.Columns[n.Text] != nil {
		return s.fail(at, "unknown-row", fmt.Sprintf("name the row first, as in `%s.ROW.%s`", t.Row.Table, n.Text),
			"%q is a column of %q, not a row", n.Text, t.Row.Table)
	}
	return s.row(Const(store.Of(model.TypeString), store.Value{Str: n.Text}), t.Row, at)
}

// row fits text or a name to a table's rows. A name that turns out not to be one is nil.
func (s *source) row(e *Expr, want store.Type, at diag.Span) *Expr {
	t := s.Tables[want.Table]
	switch {
	case e.Type.Table == want.Table:
		return e
	case e.Type.Kind == model.TypeRow:
		return s.mismatch(e, want, at)
	case e.IsConst():
		name := e.Str(nil)
		s.mentionValue(name, at.Pos, want)
		if _, isRow := t.index[name]; !isRow {
			return s.notAmong(name, want, at)
		}
		return Const(want, store.Value{Str: name})
	}
	return t.among(New("#row of "+want.Table, want, e), e.Str)
}

// among gives e its closure: the row of a name, or nil.
func (t *Table) among(e *Expr, name func(*frame.Frame) string) *Expr {
	e.Str = func(f *frame.Frame) string { return t.Find(name(f)) }
	return e
}

// Find gives the row of a name, or nil as text.
func (t *Table) Find(name string) string {
	if _, isRow := t.index[name]; isRow {
		return name
	}
	return store.NoText
}

// cell checks `row.column`.
func (s *source) cell(row *Expr, n *syntax.Node, at diag.Span) *Expr {
	name := row.Type.Table
	t := s.Tables[name]
	if s.OnMention != nil {
		s.OnMention(Mention{Kind: symbols.Column, Name: model.Name{Text: n.Text, Pos: at.Pos}, Table: name})
	}
	column := t.Columns[n.Text]
	switch {
	case column == nil:
		return s.fail(at, "unknown-column",
			diag.Suggest(n.Text, slices.Sorted(maps.Keys(t.Columns)), "declare it under the table's `columns`"),
			"the table %q has no column %q", name, n.Text)
	case column.Type.Kind == Invalid:
		return Bad()
	}
	if row.IsConst() {
		if i, isRow := t.index[row.Str(nil)]; isRow && column.Settle != nil && !column.Settle(i, at) {
			return Bad()
		} else if isRow {
			return Const(column.Type, column.Cells[i])
		}
	}
	e := New(opColumn+name+"."+n.Text, column.Type, row)
	e.Text = s.text(n)
	e.Column = column
	which := row.Str
	none := store.Nil()
	find := func(f *frame.Frame) *store.Value {
		if i, isRow := t.index[which(f)]; isRow {
			return &column.Cells[i]
		}
		return &none
	}
	if column.Type.Class() == store.Num {
		return e.WithNum(func(f *frame.Frame) float64 { return find(f).Num })
	}
	return e.WithValue(func(f *frame.Frame) store.Value { return *find(f) })
}

// opColumn is followed by the names of the table and the column.
const opColumn = "#column "
