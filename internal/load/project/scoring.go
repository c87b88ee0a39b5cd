package project

import (
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) consideration(n *decode.Node, sectionName model.Name) (c model.Consideration, ok bool) {
	if !start(b, &b.considerations, n, sectionName, &c,
		identity{&c.Pos, &c.Name, &c.Description, &c.Disabled, &c.Params, &c.Uses}) {
		return c, false
	}
	for _, field := range n.Entries() {
		switch v := field.Value; field.Key.Text {
		case "when":
			c.When = value(v)
		case "input":
			c.Input = value(v)
		case "modifier":
			c.Modifier = value(v)
		case "set":
			c.Set = b.assignments(v)
		case "range":
			c.Range = value(v)
		case "curve":
			c.Curve = b.curve(v)
		case "invert":
			c.Invert = isTrue(v)
		case "below":
			c.Below = number(v)
		case "above":
			c.Above = number(v)
		case "latch":
			c.Latch = isTrue(v)
		case "cost":
			c.Cost = v.Name()
		}
	}
	hasEffect := c.When.Given() || c.Input.Given() || c.Modifier.Given() || len(c.Set) > 0
	switch {
	case n.Get("input").Broken() || n.Get("modifier").Broken() ||
		n.Damaged && (!hasEffect || !c.Input.Given() && n.HadStrays):
		return c, false
	case c.Input.Given() && c.Modifier.Given():
		at := n.Field("modifier").Key
		if at.Text == "" {
			at = n.Field("input").Key
		}
		b.problems.Errorf(diag.Of(at), "conflict", "make them two considerations",
			`a consideration cannot have both "input" and "modifier"`)
		return c, false
	// A reusable one may leave its input to those that use it.
	case !hasEffect && sectionName.Text == "":
		b.missing(n, n.Span(), "add one, such as when: health < 50",
			`a consideration needs "when", "input", "modifier" or "set"`)
		return c, false
	}
	return c, true
}

// assignments reads a `set`, whose values may be the results of queries.
func (b *builder) assignments(n *decode.Node) []model.Field {
	return eachValid(sorted(n), func(field decode.Field) (model.Field, bool) {
		ok := !field.Value.Damaged && (!field.Value.Is(decode.Mapping) || b.namesOne(field.Value, "query", "query"))
		return model.Field{Name: field.Key, Value: value(field.Value)}, ok
	})
}

func (b *builder) namedCurve(entry decode.Field) model.NamedCurve {
	named := model.NamedCurve{
		Name: entry.Key, Description: description(entry.Value), Curve: model.Curve{Pos: entry.Value.Pos},
	}
	if curve := b.curve(entry.Value); curve != nil {
		named.Curve = *curve
	}
	return named
}

func (b *builder) curve(n *decode.Node) *model.Curve {
	if n == nil || n.Damaged {
		return nil
	}
	if n.Is(decode.Scalar) {
		return &model.Curve{Pos: n.Pos, Type: n.Name()}
	}
	curve := &model.Curve{Pos: n.Pos, Params: fields(n, "type", "points", "segments", "description")}
	shapes := []string{"points", "segments", "type"}
	if own := text(n.Get("type")); (own == "points" || own == "segments") && n.Get(own) != nil {
		shapes = shapes[:2]
	}
	switch shape := b.oneOf(n, "a curve", shapes...); shape.Key.Text {
	case "type":
		curve.Type = shape.Value.Name()
	case "points":
		curve.Points = each(shape.Value.Items, func(point *decode.Node) model.Point {
			return model.Point{X: *number(point.Items[0]), Y: *number(point.Items[1])}
		})
	case "segments":
		curve.Segments = each(shape.Value.Items, func(segment *decode.Node) model.Segment {
			return model.Segment{
				Pos: segment.Pos, Until: number(segment.Get("until")), Curve: *b.curve(segment.Get("curve")),
			}
		})
	}
	return curve
}

func scorer(n *decode.Node) *model.Scorer {
	switch {
	case n.Is(decode.Scalar):
		return &model.Scorer{Type: n.Name()}
	case isSound(n):
		return &model.Scorer{Type: n.Get("type").Name(), Params: fields(n, "type")}
	}
	return nil
}

func selector(n *decode.Node) *model.Selector {
	switch {
	case n.Is(decode.Scalar):
		return &model.Selector{Pos: n.Pos, Type: n.Name()}
	case !isSound(n):
		return nil
	case n.Get("type") != nil:
		return &model.Selector{Pos: n.Pos, Type: n.Get("type").Name(), Params: fields(n, "type")}
	}
	return &model.Selector{
		Pos: n.Pos, Top: number(n.Get("top")), Weighted: isTrue(n.Get("weighted")),
		Deviation: number(n.Get("deviation")),
	}
}
