package walk

import "github.com/uai-runtime/uai/pkg/model"

func (v visitor) inScoring(part Part) bool {
	switch p := part.(type) {
	case *model.Consideration:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		each(v, "use", p.Uses)
		each(v, "set", p.Set)
		v.value("when", &p.When)
		v.value("input", &p.Input)
		v.value("modifier", &p.Modifier)
		v.value("range", &p.Range)
		optional(v, "curve", p.Curve)
		optional(v, "below", p.Below)
		optional(v, "above", p.Above)
		v.name("cost", &p.Cost)
	case *model.Use:
		v.name("", &p.Name)
		each(v, "params", p.Params)
		each(v, "with", p.With)
	case *model.NamedCurve:
		v.name("name", &p.Name)
		v("", &p.Curve)
	case *model.Curve:
		v.name("type", &p.Type)
		each(v, "", p.Params)
		each(v, "points", p.Points)
		each(v, "segments", p.Segments)
	case *model.Point:
		v("", &p.X)
		v("", &p.Y)
	case *model.Segment:
		optional(v, "until", p.Until)
		v("curve", &p.Curve)
	case *model.Scorer:
		v.name("type", &p.Type)
		each(v, "", p.Params)
	case *model.Selector:
		v.name("type", &p.Type)
		each(v, "", p.Params)
		optional(v, "top", p.Top)
		optional(v, "deviation", p.Deviation)
	default:
		return false
	}
	return true
}

func (v visitor) inQuery(part Part) bool {
	switch p := part.(type) {
	case *model.Query:
		v.name("name", &p.Name)
		each(v, "params", p.Params)
		v("generate", &p.Generate)
		each(v, "tests", p.Tests)
		optional(v, "scorer", p.Scorer)
		optional(v, "pick", p.Pick)
	case *model.Generator:
		v.name("", &p.Type)
		each(v, "", p.Params)
		optional(v, "", p.Targets)
	case *model.Pick:
		v.value("top_percent", &p.TopPercent)
	case *model.QueryCall:
		v.name("name", &p.Name)
		v.value("from_key", &p.FromKey)
		each(v, "with", p.With)
		optional(v, "pick", p.Pick)
		v.value("keep", &p.Keep)
		v.name("into", &p.Into)
	case *model.NavigationFilter:
		v.name("name", &p.Name)
		each(v, "costs", p.Costs)
		each(v, "exclude", p.Exclude)
	case *model.AreaCost:
		v.name("", &p.Area)
		v("", &p.Cost)
	default:
		return false
	}
	return true
}
