package project

import (
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) query(entry decode.Field) model.Query {
	n := entry.Value
	query := model.Query{Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")),
		Tests: b.considerations.list(n.Get("tests")), Scorer: scorer(n.Get("scorer")), Pick: pick(n.Get("pick"))}
	var ok bool
	// The generator decides the type of the query's result, and so whether its uses are right.
	query.Generate, ok = b.generator(n.Get("generate"))
	b.hopeless = b.hopeless || !ok
	return query
}

func (b *builder) generator(n *decode.Node) (model.Generator, bool) {
	if n == nil || n.Damaged {
		return model.Generator{}, false
	}
	typed := decode.Field{Key: n.Name(), Value: &decode.Node{Kind: decode.Null, Pos: n.Pos}}
	switch entries := n.Entries(); {
	case len(entries) == 1:
		typed = entries[0]
	case len(entries) > 1:
		b.problems.Errorf(diag.Of(entries[1].Key), "conflict", "remove one of the two",
			"a query has one generator, but this has both %q and %q",
			decode.Excerpt(entries[0].Key.Text), decode.Excerpt(entries[1].Key.Text))
		return model.Generator{}, false
	case n.Is(decode.Mapping):
		b.missing(n, n.Span(), "add one, such as grid: {half_size: 10, spacing: 2}", "this query has no generator")
		return model.Generator{}, false
	}
	generator := model.Generator{Type: typed.Key}
	settings := typed.Value
	switch typed.Key.Text {
	case "entities":
		generator.Targets = b.targets(settings)
		if around := settings.Field("around"); around.Value != nil {
			generator.Params = []model.Field{{Name: around.Key, Value: value(around.Value)}}
		}
	case "set":
		generator.Type = settings.Name()
		return generator, generator.Type.Text != ""
	case "pathing_grid":
		generator.Params = fields(flattened(settings, "project"))
	default:
		generator.Params = fields(settings)
	}
	return generator, true
}

// flattened replaces a mapping's field by that field's own, named like "project.up".
func flattened(n *decode.Node, name string) *decode.Node {
	flat := &decode.Node{Kind: decode.Mapping}
	for _, field := range n.Entries() {
		if field.Key.Text != name {
			flat.Fields = append(flat.Fields, field)
			continue
		}
		for _, inner := range field.Value.Entries() {
			inner.Key.Text = name + "." + inner.Key.Text
			flat.Fields = append(flat.Fields, inner)
		}
	}
	return flat
}

func pick(n *decode.Node) *model.Pick {
	if n == nil || n.Damaged {
		return nil
	}
	return &model.Pick{Pos: n.Pos, Mode: text(n), TopPercent: value(n.Get("top_percent"))}
}

func queryCall(n *decode.Node, nameField string) *model.QueryCall {
	return &model.QueryCall{
		Pos: n.Pos, Name: n.Get(nameField).Name(), FromKey: value(n.Get("from_key")), With: fields(n.Get("with")),
		Pick: pick(n.Get("pick")), Keep: value(n.Get("keep")), Into: n.Get("into").Name(),
	}
}

func navigationFilter(entry decode.Field) model.NavigationFilter {
	n := entry.Value
	return model.NavigationFilter{Name: entry.Key, Description: description(n), Exclude: names(n.Get("exclude")),
		Costs: eachValid(sorted(n.Get("costs")), func(field decode.Field) (model.AreaCost, bool) {
			cost := number(field.Value)
			if cost == nil {
				return model.AreaCost{}, false
			}
			return model.AreaCost{Area: field.Key, Cost: *cost}, true
		})}
}
