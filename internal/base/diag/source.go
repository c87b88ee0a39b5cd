package diag

import (
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// Source gives a value as it was written, on one line.
func Source(v model.Value) string {
	switch v.Kind {
	case model.Null:
		return "nil"
	case model.List:
		items := make([]string, len(v.Items))
		for i, item := range v.Items {
			items[i] = Source(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case model.QueryResult:
		return "query " + v.Query.Name.Text + v.Query.FromKey.Text
	default:
		return strings.ReplaceAll(strings.TrimSpace(v.Text), "\n", " ")
	}
}

// Fields gives names and their values on one line, with between after each name.
func Fields(fields []model.Field, between string) string {
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = field.Name.Text + between + Source(field.Value)
	}
	return strings.Join(texts, ", ")
}
