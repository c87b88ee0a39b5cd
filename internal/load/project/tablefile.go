package project

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/pkg/model"
)

// withTableFiles gives a document in which each table that has a `file` has that file's content as its `rows`,
// with positions in the file. So nothing later needs to know where a row came from.
func (c *collector) withTableFiles(folder string, document *decode.Node) *decode.Node {
	tables := document.Get("tables")
	for _, entry := range tables.Entries() {
		table := entry.Value
		switch file := table.Get("file"); {
		case !file.Is(decode.Scalar) || c.stopped:
		case !isEmpty(table.Get("rows")):
			c.refuse(file, "conflict", "remove one of the two", `a table cannot have both "rows" and "file"`)
		case c.readSheet(folder, file):
			filled := withRows(table, c.sheets[file.Pos], c.problems)
			if filled.Get("rows").Is(decode.Invalid) {
				c.lost = max(c.lost, diag.DefinitionsLost)
			}
			c.values += filled.Get("rows").Size
			if c.values > decode.MaxExpanded {
				decode.ReportExpansion(c.problems, file.Span())
				c.stop()
			}
			tables = withField(tables, entry.Key, filled)
			document = withField(document, document.Field("tables").Key, tables)
		}
	}
	for _, variant := range document.Get("variants").Entries() {
		c.readChangedSheets(folder, variant.Value)
	}
	return document
}

// readChangedSheets reads the files that a variant gives to tables, whether or not it is chosen, since choosing it
// later reads nothing.
func (c *collector) readChangedSheets(folder string, variant *decode.Node) {
	for _, change := range variant.Get("change").Entries() {
		at, err := address.Parse(change.Key)
		if err != nil || len(at.Path) != 2 || at.Path[0].Name != "tables" {
			continue
		}
		var file *decode.Node
		if len(at.Fields) == 0 {
			file = cmp.Or(change.Value.Get("file"), change.Value.Get(".file"))
		} else if len(at.Fields) == 1 && at.Fields[0].Name == "file" {
			file = change.Value
		}
		if file.Is(decode.Scalar) && !c.stopped {
			c.readSheet(folder, file)
		}
	}
}

// withChangedRows reads a table's rows again, after a change to its file or its columns.
func (w *work) withChangedRows(table *decode.Node) *decode.Node {
	name := table.Get("file")
	file, isRead := w.sheets[name.Pos]
	if !isRead {
		w.problems.Errorf(name.Span(), "table-file", "give the table this file in a variant, and choose that",
			"%q is not among the files that were loaded", decode.Excerpt(name.Text))
		return table
	}
	return withRows(table, file, w.problems)
}

// withField gives a copy of a mapping, with one field replaced or added.
func withField(n *decode.Node, key model.Name, value *decode.Node) *decode.Node {
	others := slices.DeleteFunc(slices.Clone(n.Fields), func(f decode.Field) bool { return f.Key.Text == key.Text })
	return n.WithFields(append(others, decode.Field{Key: key, Value: value}))
}

// withRows gives a table with a file's content as its `rows`, which are Invalid if it cannot be understood. Their
// key is placed at the file's name.
func withRows(table *decode.Node, file model.File, problems *diag.List) *decode.Node {
	key := model.Name{Text: "rows", Pos: table.Get("file").Pos}
	unreadable := &decode.Node{Kind: decode.Invalid, Damaged: true, Pos: key.Pos, Size: 1}
	return withField(table, key, cmp.Or(rowsFrom(table, file, problems), unreadable))
}

func rowsFrom(table *decode.Node, file model.File, problems *diag.List) *decode.Node {
	if !table.Get("columns").Is(decode.Mapping) && !isEmpty(table.Get("columns")) {
		return nil
	}
	// The columns' own mistakes are reported when the table is built.
	quiet := &builder{problems: &diag.List{}}
	columns := each(table.Get("columns").Entries(), quiet.key)
	if len(columns) == 0 {
		problems.Errorf(table.Get("file").Span(), "missing-field",
			"declare them as keys are, as in `columns: {damage: 0}`",
			"a table that has a file needs at least one column")
		return nil
	}
	layout := sheet.Layout{Columns: each(columns, func(k model.Key) string { return k.Name.Text }), NamesRows: true}
	read := sheet.Read(file, layout, problems)
	if read == nil {
		return nil
	}
	return newCellReader(read, columns, problems).rows(diag.Start(file.Path))
}

// readSheet reads the file that a table names, as one of the project's, so that it is watched with them.
func (c *collector) readSheet(folder string, entry *decode.Node) bool {
	name, ok := c.resolveNamed(folder, entry, "table-file")
	if !ok {
		return false
	}
	if !slices.Contains([]string{".csv", ".tsv", ".tab", ".txt"}, strings.ToLower(path.Ext(slashed(entry.Text)))) {
		c.refuse(entry, "table-file", `save it as "CSV UTF-8", with a name that ends in .csv`,
			"%q is not a CSV file", decode.Excerpt(entry.Text))
		return false
	}
	data, ok := c.readNamed(name, entry, "table-file", c.missingSheetHint)
	if !ok {
		return false
	}
	if len(data) > decode.MaxFileBytes {
		c.refuse(entry, "limit", "split it into several tables", "%s is larger than the limit of 4 MiB", name)
		return false
	}
	file := model.File{Path: name, Text: sheet.Text(data)}
	if c.files.fsys == nil {
		file.OnDisk = c.files.dir.absolute(name)
	}
	if !slices.ContainsFunc(c.texts, func(f model.File) bool { return f.Path == name }) {
		c.texts = append(c.texts, file)
	}
	c.sheets[entry.Pos] = file
	return true
}

func (c *collector) missingSheetHint() string {
	if c.files.fsys != nil {
		return "check the name, and that the game's go:embed line covers it"
	}
	return "write its path relative to this file"
}
