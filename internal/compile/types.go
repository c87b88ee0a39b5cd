package compile

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// typeOf gives the type that a key or a parameter declares.
func (c *compiler) typeOf(def *model.Key) store.Type {
	t := store.Type{Kind: def.Type, Of: def.Of, Tagged: def.Tagged.Text}
	kind := def.Type
	if kind == model.TypeList {
		kind = def.Of
	}
	if def.Type == "" || !c.checkDeclaration(def, kind) {
		return store.Of(expr.Invalid)
	}
	if kind == model.TypeRow {
		row := c.rowType(def.Table)
		if def.Type == model.TypeList && row.Kind != expr.Invalid {
			return store.ListOf(row)
		}
		return row
	}
	var defined []string
	if kind == model.TypeQuery || kind == model.TypeTree {
		defined = c.symbols.Names(symbols.Kind(kind))
	}
	for _, value := range def.Values {
		if _, isDefined := slices.BinarySearch(defined, value.Text); kind != model.TypeEnum && !isDefined {
			c.undefined(symbols.Kind(kind), value)
			t.Kind = expr.Invalid
		}
		t.Values = append(t.Values, value.Text)
	}
	if t.Kind == expr.Invalid {
		return store.Of(expr.Invalid)
	}
	if kind == model.TypeQuery && len(def.Values) == 0 {
		t.Values = defined
	}
	if c.uses != nil && kind == model.TypeEnum {
		c.uses.enums[&t.Values[0]] = def
	}
	return t
}

// checkDeclaration reports a field that a type lacks or has no use for. item is a list's `of`, or else the type.
func (c *compiler) checkDeclaration(def *model.Key, item model.Type) (sound bool) {
	at := diag.Of(def.Name)
	before := c.Diags.Errors()
	at.Length = max(at.Length, 1)
	switch named := store.Of(item).Named() && item != model.TypeRow; {
	case def.Type == model.TypeList && def.Of == "":
		c.Diags.Errorf(at, "missing-field", "add the type of its items, such as `of: vector`", "a list needs `of`")
	case def.Type != model.TypeList && def.Of != "":
		c.Diags.Errorf(at, "unknown-field", "write `type: list`, or remove `of`",
			"only a list has `of`, and this has the type %s", def.Type)
	case def.Of == model.TypeList || def.Of == model.TypeTrigger:
		c.Diags.Errorf(at, "wrong-type", "choose another type for `of`, such as float or entity",
			"a list cannot hold a %s", def.Of)
	case !named && len(def.Values) > 0:
		c.Diags.Errorf(diag.Of(def.Values[0]), "unknown-field",
			"for a choice among them write `type: enum`; for a list's first items, `default`",
			"only an enum, a tree or a query has `values`, and this has the type %s", item)
	case named && item != model.TypeQuery && len(def.Values) == 0:
		c.Diags.Errorf(at, "missing-field", "add the names that it may have, as in `values: [first, second]`",
			"the type %s needs `values`", item)
	case item == model.TypeRow && def.Table.Text == "":
		c.Diags.Errorf(at, "missing-field", "add the table that it is a row of, as in `table: weapons`",
			"the type row needs `table`")
	case item != model.TypeRow && def.Table.Text != "":
		c.Diags.Errorf(diag.Of(def.Table), "unknown-field", "write `type: row` or `of: row`, or remove `table`",
			"only a row has a `table`, and this has the type %s", item)
	case def.Tagged.Text != "" && item != model.TypeEntity:
		c.Diags.Errorf(diag.Of(def.Tagged), "unknown-field", "write `type: entity`, or remove `tagged`",
			"only an entity can be `tagged`, and this has the type %s", item)
	}
	return c.Diags.Errors() == before
}

// checkNotAKey reports, on a parameter or a result, the fields that only a key has.
func (c *compiler) checkNotAKey(def *model.Key, what string) {
	for _, limit := range []struct {
		field string
		given *model.Number
	}{{"min", def.Min}, {"max", def.Max}, {"rate", def.Rate}} {
		if limit.given != nil {
			c.Diags.Errorf(diag.At(limit.given.Pos), "unknown-field",
				"remove it; to keep a number within bounds, write `clamp(x, 0, 1)` where it is used",
				"only a key has `%s`, and this is a %s", limit.field, what)
			return
		}
	}
	at := diag.Span{Pos: def.Name.Pos, Length: max(1, diag.Of(def.Name).Length)}
	if def.ReadOnly {
		c.Diags.Errorf(at, "unknown-field", "remove `readonly`", "only a key can be `readonly`, and this is a %s", what)
	} else if def.Type == model.TypeTrigger {
		c.Diags.Errorf(at, "wrong-type", "give it the type bool", "only a key can be a trigger, and this is a %s", what)
	}
}
