package project

import (
	"slices"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// These readers take what is left out or broken as absent.

func value(n *decode.Node) model.Value {
	if n == nil || n.Damaged {
		return model.Value{}
	}
	switch n.Kind {
	case decode.Null:
		return model.Value{Kind: model.Null, Pos: n.Pos}
	case decode.Scalar:
		return model.Value{Kind: model.Scalar, Pos: n.Pos, Text: n.Text, Quoted: n.Quoted, Marks: n.Marks}
	case decode.List:
		return model.Value{Kind: model.List, Pos: n.Pos, Items: each(n.Items, value)}
	case decode.Mapping:
		// The schema allows a mapping for a value only under `set`.
		return model.Value{Kind: model.QueryResult, Pos: n.Pos, Query: queryCall(n, "query")}
	}
	return model.Value{}
}

// fields gives a mapping's entries sorted by name, but for those named.
func fields(n *decode.Node, except ...string) []model.Field {
	return eachValid(sorted(n), func(field decode.Field) (model.Field, bool) {
		if field.Value.Damaged || slices.Contains(except, field.Key.Text) {
			return model.Field{}, false
		}
		return model.Field{Name: field.Key, Value: value(field.Value)}, true
	})
}

func sorted(n *decode.Node) []decode.Field {
	if slices.IsSortedFunc(n.Entries(), byKey) {
		return n.Entries()
	}
	entries := slices.Clone(n.Entries())
	slices.SortFunc(entries, byKey)
	return entries
}

func names(n *decode.Node) []model.Name {
	return eachValid(n.Members(), func(item *decode.Node) (model.Name, bool) {
		return item.Name(), item.Is(decode.Scalar)
	})
}

func text(n *decode.Node) string { return n.Name().Text }

func description(n *decode.Node) string { return text(n.Get("description")) }

func isTrue(n *decode.Node) bool {
	value, ok := decode.Bool(text(n))
	return ok && value
}

func isFalse(n *decode.Node) bool {
	value, ok := decode.Bool(text(n))
	return ok && !value
}

func number(n *decode.Node) *model.Number {
	value, ok := decode.Number(text(n))
	if !ok {
		return nil
	}
	return &model.Number{Value: value, Pos: n.Name().Pos}
}

// isEmpty reports whether n is left out, null, or a list or mapping with nothing in it.
func isEmpty(n *decode.Node) bool {
	return n == nil || n.Kind != decode.Scalar && n.Kind != decode.Invalid && len(n.Items)+len(n.Fields) == 0
}

// isSound reports whether n is a mapping with no mistake in it.
func isSound(n *decode.Node) bool { return n.Is(decode.Mapping) && !n.Damaged }
