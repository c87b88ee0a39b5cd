package project

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// key reads a key, a global or a parameter. Its Type is empty if a mistake hides it.
func (b *builder) key(entry decode.Field) model.Key {
	n := entry.Value
	if n.Is(decode.Mapping) {
		return b.declaration(entry.Key, n)
	}
	key := model.Key{Name: entry.Key, Default: value(n)}
	key.Type = b.typeOf(entry.Key, n)
	if key.Type == model.TypeString && !n.Quoted &&
		slices.Contains([]string{"bool", "int", "float", "string", "duration", "vector", "entity"}, n.Text) {
		b.problems.Warnf(n.Span(), "type-as-text",
			fmt.Sprintf("for that type write %s: {type: %s}; for the text, put it in quotes", entry.Key.Text, n.Text),
			"this makes %q start as the text %q", entry.Key.Text, n.Text)
	}
	return key
}

func (b *builder) declaration(name model.Name, n *decode.Node) model.Key {
	key := model.Key{
		Name:        name,
		Description: description(n),
		Type:        model.Type(text(n.Get("type"))),
		Of:          model.Type(text(n.Get("of"))),
		Values:      names(n.Get("values")),
		Default:     value(n.Get("default")),
		Tagged:      n.Get("tagged").Name(),
		ReadOnly:    isTrue(n.Get("readonly")),
		Min:         number(n.Get("min")),
		Max:         number(n.Get("max")),
		Rate:        number(n.Get("rate")),
		Table:       n.Get("table").Name(),
	}
	taken := nameSet{}
	key.Values = slices.DeleteFunc(key.Values, func(value model.Name) bool { return !b.unique(taken, value, "value") })
	switch {
	case n.Get("type").Broken(), n.Get("of").Broken(), n.Get("values").Broken(), n.Get("default").Broken(),
		n.Get("table").Broken():
		key.Type = ""
	case key.Type != "":
	case len(key.Values) > 0:
		key.Type = model.TypeEnum
	case key.Of != "":
		key.Type = model.TypeList
	case key.Table.Text != "":
		key.Type = model.TypeRow
	case key.Tagged.Text != "":
		key.Type = model.TypeEntity
	case !isEmpty(n.Get("default")):
		key.Type = b.typeOf(name, n.Get("default"))
	case key.Min != nil || key.Max != nil || key.Rate != nil:
		key.Type = model.TypeFloat
	default:
		b.missing(n, diag.Of(name), "add one, such as type: float",
			fmt.Sprintf("%q needs a type or a default", decode.Excerpt(name.Text)))
	}
	b.expandPatterns(&key)
	return key
}

// typeOf infers a type from a starting value.
func (b *builder) typeOf(name model.Name, n *decode.Node) model.Type {
	if n.Damaged {
		return ""
	}
	shown := decode.Excerpt(name.Text)
	if n.Is(decode.List) {
		isNumber := func(item *decode.Node) bool { return number(item) != nil }
		if count := len(n.Items); (count == 2 || count == 3) &&
			!slices.ContainsFunc(n.Items, func(item *decode.Node) bool { return !isNumber(item) }) {
			return model.TypeVector
		}
		b.problems.Errorf(n.Span(), "wrong-type",
			fmt.Sprintf("for a list, write %s: {type: list, of: float, default: [ … ]}", shown),
			"the type of %q is not clear: only two or three numbers make a vector", shown)
		return ""
	}
	_, isBool := decode.Bool(n.Text)
	switch {
	// JSON can only write a duration in quotes.
	case decode.IsDuration(n.Text):
		return model.TypeDuration
	case n.Quoted:
		return model.TypeString
	case isBool:
		return model.TypeBool
	case slices.Contains([]string{"nil", "null", "Null", "NULL", "~"}, n.Text):
		b.problems.Errorf(n.Span(), "wrong-type",
			fmt.Sprintf("give it a type that starts unset, as in %s: {type: entity}; for the text, put it in quotes",
				shown),
			"the type of %q is not clear from %s", shown, n.Text)
		return ""
	case number(n) != nil:
		return model.TypeFloat
	case decode.StartsLikeNumber(n.Text):
		b.problems.Errorf(n.Span(), "wrong-type",
			"write a number like 1000.5 or a duration like 1.5s; if it is text, put it in quotes: "+shown+": "+
				decode.Quote(decode.Excerpt(n.Text)),
			"%q starts like a number, but is not one", decode.Excerpt(n.Text))
		return ""
	}
	return model.TypeString
}

// params gives a mapping's parameters sorted by name, or a list's in order.
func (b *builder) params(n *decode.Node) []model.Key {
	b.hopeless = b.hopeless || n.Is(decode.Invalid)
	if !n.Is(decode.List) {
		return each(sorted(n), b.key)
	}
	taken := nameSet{}
	return eachValid(n.Items, func(item *decode.Node) (model.Key, bool) {
		name := item.Get("name").Name()
		if name.Text == "" || !b.unique(taken, name, "parameter") {
			b.hopeless = true
			return model.Key{}, false
		}
		return b.declaration(name, item), true
	})
}
