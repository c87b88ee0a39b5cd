package project

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/pkg/model"
)

// withTableFiles gives a document in which each table that has a `file` has that file's content as its `rows`,
// with positions in the file. So nothing later needs to know where a row came from. The key `rows` is placed
// at the file's name.
func (c *collector) withTableFiles(folder string, document *decode.Node) *decode.Node {
	tables := document.Get("tables")
	for _, entry := range tables.Entries() {
		table := entry.Value
		switch file := table.Field("file"); {
		case !file.Value.Is(decode.Scalar) || c.stopped:
		case !isEmpty(table.Get("rows")):
			c.refuse(file.Value, "conflict", "remove one of the two", `a table cannot have both "rows" and "file"`)
		default:
			rows := c.rowsFrom(folder, table)
			c.incomplete = c.incomplete || rows == nil
			if rows != nil {
				tables = withField(tables, entry.Key,
					withField(table, model.Name{Text: "rows", Pos: file.Value.Pos}, rows))
				document = withField(document, document.Field("tables").Key, tables)
			}
		}
	}
	return document
}

// withField gives a copy of a mapping, with one field replaced or added.
func withField(n *decode.Node, key model.Name, value *decode.Node) *decode.Node {
	others := slices.DeleteFunc(slices.Clone(n.Fields), func(f decode.Field) bool { return f.Key.Text == key.Text })
	return n.WithFields(append(others, decode.Field{Key: key, Value: value}))
}

// rowsFrom reads a table's file, and gives nil if it cannot be understood.
func (c *collector) rowsFrom(folder string, table *decode.Node) *decode.Node {
	file, ok := c.readSheet(folder, table.Get("file"))
	if !ok || !table.Get("columns").Is(decode.Mapping) && !isEmpty(table.Get("columns")) {
		return nil
	}
	// The columns' own mistakes are reported when the table is built.
	quiet := &builder{problems: &diag.List{}}
	columns := each(table.Get("columns").Entries(), quiet.key)
	layout := sheet.Layout{Columns: each(columns, func(k model.Key) string { return k.Name.Text }), NamesRows: true}
	if len(columns) == 0 {
		c.refuse(table.Get("file"), "missing-field", "declare them as keys are, as in `columns: {damage: 0}`",
			"a table that has a file needs at least one column")
		return nil
	}
	read := sheet.Read(file, layout, c.problems)
	if read == nil {
		return nil
	}
	rows := newCellReader(read, columns, c.problems).rows(model.Pos{File: file.Path, Line: 1, Column: 1})
	if rows != nil {
		c.values += rows.Size
	}
	if c.values > decode.MaxExpanded {
		decode.ReportExpansion(c.problems, table.Get("file").Span())
		c.stop()
	}
	return rows
}

// readSheet reads the file that a table names, as one of the project's, so that it is watched with them.
func (c *collector) readSheet(folder string, entry *decode.Node) (file model.File, ok bool) {
	written := strings.ReplaceAll(entry.Text, `\`, "/")
	name, inside := c.files.resolve(folder, written)
	switch {
	case !inside:
		c.refuse(entry, "table-file", "write a path that stays inside it, relative to this file",
			"%q is outside the folder that definitions are loaded from", entry.Text)
		return file, false
	case !slices.Contains([]string{".csv", ".tsv", ".tab", ".txt"}, strings.ToLower(path.Ext(written))):
		c.refuse(entry, "table-file", `save it as "CSV UTF-8", with a name that ends in .csv`,
			"%q is not a CSV file", decode.Excerpt(entry.Text))
		return file, false
	}
	data, err := c.inputs.read(name)
	c.bytes += len(data)
	var failure *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist) && c.files.fsys != nil:
		c.refuse(entry, "table-file", "check the name, and that the game's go:embed line covers it",
			"there is no file %s", decode.Excerpt(name))
	case errors.Is(err, fs.ErrNotExist):
		c.refuse(entry, "table-file", "write its path relative to this file", "there is no file %s",
			decode.Excerpt(name))
	case errors.As(err, &failure):
		c.refuse(entry, "table-file", "check that it is a file, and that you may read it", "%s cannot be read: %v",
			decode.Excerpt(name), failure.Err)
	case len(data) > decode.MaxFileBytes:
		c.refuse(entry, "limit", "split it into several tables", "%s is larger than the limit of 4 MiB", name)
	case c.bytes > maxProjectBytes:
		c.refuse(entry, "limit", "include fewer files", "the project is larger than the limit of 64 MiB")
	default:
		file = model.File{Path: name, Text: sheet.Text(data)}
		if c.files.fsys == nil {
			file.OnDisk = c.files.dir.absolute(name)
		}
		if !slices.ContainsFunc(c.texts, func(f model.File) bool { return f.Path == name }) {
			c.texts = append(c.texts, file)
		}
		return file, true
	}
	return file, false
}
