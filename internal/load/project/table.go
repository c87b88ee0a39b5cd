package project

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) table(entry decode.Field) model.Table {
	n := entry.Value
	// Without all of its columns and rows, each use of one would be a further mistake.
	b.hopeless = b.hopeless || n.Is(decode.Invalid) || n.LostGroup ||
		n.Get("columns").Is(decode.Invalid) || n.Get("rows").Is(decode.Invalid) || n.Get("file").Broken()
	return model.Table{
		Name: entry.Key, Description: description(n), File: n.Get("file").Name(),
		Columns: each(sorted(n.Get("columns")), b.key),
		Rows: each(sorted(n.Get("rows")), func(row decode.Field) model.Row {
			return model.Row{Name: row.Key, Cells: fields(row.Value)}
		}),
	}
}
