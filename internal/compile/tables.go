package compile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxCells bounds all tables together, since a cell that is left out still takes room.
const maxCells = 2_000_000

// column is a table's column while its cells are worked out. One cell may be written in terms of another.
type column struct {
	*expr.Column
	table *model.Table
	def   *model.Key
	// key has the column's type and limits.
	key *frame.Key
	// given and state have an entry for each row, and a last one for the default.
	given []model.Value
	state []progress
}

// declareTables gives each table its rows' names, which are all that a type needs.
func (c *compiler) declareTables() {
	cells := 0
	for _, def := range c.project.Tables {
		c.checkName(def.Name, true)
		isKey := func(k model.Key) bool { return k.Name.Text == def.Name.Text }
		if slices.ContainsFunc(c.project.Keys, isKey) || slices.Contains(reserved[symbols.Key], def.Name.Text) {
			c.Diags.Errorf(diag.Of(def.Name), "duplicate", "give one of them another name",
				"a table and a key cannot share the name %q", def.Name.Text)
		}
		rows := make([]string, len(def.Rows))
		for i, row := range def.Rows {
			rows[i] = row.Name.Text
			if rows[i] == "nil" || rows[i] == "" {
				c.Diags.Errorf(diag.Of(row.Name), "bad-name", "choose another name, such as none",
					"%q cannot be a row's name, since it stands for no row", rows[i])
			}
		}
		c.Tables[def.Name.Text] = expr.NewTable(def.Name.Text, rows)
		cells += len(def.Rows) * len(def.Columns)
		if cells > maxCells {
			c.Diags.Errorf(diag.Of(def.Name), "limit", "declare only the columns that are read",
				"the tables have more than the limit of 2,000,000 cells")
			panic(limitReached{})
		}
	}
}

// rowType gives the type of a table's rows, or reports that there is no such table.
func (c *compiler) rowType(table model.Name) store.Type {
	if t := c.Tables[table.Text]; t != nil {
		return t.Row
	}
	c.undefined(symbols.TableKind, table)
	return store.Of(expr.Invalid)
}

// declareColumns gives every column its type, and the values written for it.
func (c *compiler) declareColumns() (all []*column) {
	for i := range c.project.Tables {
		table := &c.project.Tables[i]
		byName := map[string]*column{}
		for j := range table.Columns {
			def := &table.Columns[j]
			col := &column{table: table, def: def, given: make([]model.Value, len(table.Rows)+1)}
			col.given[len(table.Rows)] = def.Default
			byName[def.Name.Text] = col
			all = append(all, col)
		}
		for j, row := range table.Rows {
			for _, cell := range row.Cells {
				if col := byName[cell.Name.Text]; col != nil {
					col.given[j] = cell.Value
					continue
				}
				c.Diags.Errorf(diag.Of(cell.Name), "unknown-column",
					diag.Suggest(cell.Name.Text, names(byName), "declare it under `columns`"),
					"the table %q has no column %q", table.Name.Text, cell.Name.Text)
			}
		}
	}
	for _, col := range all {
		col.key = c.columnKey(col)
		col.state = make([]progress, len(col.given))
		col.Column = &expr.Column{
			Type: col.key.Type, Cells: make([]store.Value, len(col.given)),
			Settle: func(row int, at diag.Span) bool { return c.workOut(col, row, at) },
		}
		c.Tables[col.table.Name.Text].Columns[col.def.Name.Text] = col.Column
	}
	return all
}

// columnKey checks a column's declaration as a global's, since it too may have any name.
func (c *compiler) columnKey(col *column) *frame.Key {
	def := col.def
	item := cmp.Or(def.Of, def.Type)
	switch {
	case item == model.TypeEntity || item == model.TypeObject || item == model.TypeTrigger:
		c.Diags.Errorf(diag.Of(def.Name), "wrong-type", "keep it in a key",
			"a table is fixed before the game runs, so a column cannot have the type %s", item)
		return frame.NewKey(def.Name.Text, store.Of(expr.Invalid))
	case def.Rate != nil:
		c.Diags.Errorf(diag.At(def.Rate.Pos), "unknown-field", "remove it",
			"only a key has `rate`, and this is a column")
	case (item == model.TypeTree || item == model.TypeQuery) && len(def.Values) == 0:
		// What the cells name is all that `from_key` has to be ready for.
		t := store.Type{Kind: def.Type, Of: def.Of, Values: c.definitionsIn(symbols.Kind(item), col.given)}
		c.checkName(def.Name, false)
		return frame.NewKey(def.Name.Text, t)
	}
	return c.key(def, true)
}

// definitionsIn gives the trees or queries that some values name.
func (c *compiler) definitionsIn(kind symbols.Kind, values []model.Value) (found []string) {
	for _, v := range values {
		found = append(found, c.definitionsIn(kind, v.Items)...)
		if c.symbols.Find(kind, v.Text) != nil {
			found = append(found, v.Text)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// fillColumns works out every cell.
func (c *compiler) fillColumns(all []*column) {
	for _, col := range all {
		for row := range col.given {
			c.workOut(col, row, diag.Of(col.def.Name))
		}
	}
	for _, col := range all {
		col.Settle = nil
		col.Cells = col.Cells[:len(col.table.Rows)]
	}
}

// workOut gives a value to one cell, for the place that needs it, and reports whether that is possible.
func (c *compiler) workOut(col *column, row int, at diag.Span) bool {
	if col.state[row] == underWay {
		c.Diags.Errorf(at, "cycle", "write the value itself", "this cell of %q is worked out from itself",
			col.def.Name.Text)
	}
	if col.state[row] != notStarted || !c.chainFits("cell", at.Pos) {
		return col.state[row] == finished
	}
	col.state[row] = underWay
	c.inside = append(c.inside, "cell")
	switch v, fallback := col.given[row], len(col.table.Rows); {
	case v.Given() && (v.Kind != model.Null || col.Type.Nullable()):
		col.Cells[row] = c.cellValue(col, v)
	case row != fallback:
		c.workOut(col, fallback, at)
		col.Cells[row] = col.Cells[fallback]
	case col.Type.Numeric():
		col.Cells[row].Num = col.key.Fit(0)
	default:
		col.Cells[row] = col.Type.Zero()
	}
	c.inside = c.inside[:len(c.inside)-1]
	col.state[row] = finished
	return true
}

func (c *compiler) cellValue(col *column, v model.Value) store.Value {
	kind := symbols.Kind(col.Type.Kind)
	isOpen := (kind == symbols.Tree || kind == symbols.Query) && len(col.def.Values) == 0
	if isOpen && v.Kind == model.Scalar && v.Text != "nil" && c.symbols.Find(kind, v.Text) == nil {
		c.undefined(kind, nameOf(v))
		return store.Nil()
	}
	return c.defaultFor(col.key, v)
}

// resolveTables gives their rows' names to the types that the game registered with only a table's name.
func resolveTables[T any, P signed[T]](c *compiler, entries map[string]*T) {
	for _, name := range names(entries) {
		game := P(entries[name]).signature()
		for i, p := range game.Params {
			if p.Type.Table != "" {
				game.Params = slices.Clone(game.Params)
				game.Params[i].Type = c.withRows(p.Type, name)
			}
		}
		if fn, ok := any(entries[name]).(*Function); ok && fn.Returns.Table != "" {
			fn.Returns = c.withRows(fn.Returns, name)
		}
	}
}

func (c *compiler) withRows(t store.Type, user string) store.Type {
	if table := c.Tables[t.Table]; table != nil {
		t.Values = table.Row.Values
		return t
	}
	c.Diags.Errorf(c.rootSpan(), "missing-table", fmt.Sprintf("declare %q under `tables`", t.Table),
		"the game's %q needs a row of %q, and there is no such table", user, t.Table)
	return store.Of(expr.Invalid)
}
