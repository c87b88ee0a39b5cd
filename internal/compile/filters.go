package compile

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *compiler) declareFilters() {
	for _, def := range c.project.NavigationFilters {
		filter := &frame.Filter{Name: def.Name.Text, Costs: map[string]float64{}}
		for _, area := range def.Costs {
			filter.Costs[area.Area.Text] = area.Cost.Value
			if !(area.Cost.Value > 0) {
				c.Diags.Errorf(diag.At(area.Cost.Pos), "out-of-range",
					fmt.Sprintf("write a number above 0, or put %s under `exclude`", area.Area.Text),
					"an area's cost must be above 0")
			}
		}
		for _, area := range def.Exclude {
			filter.Exclude = append(filter.Exclude, area.Text)
		}
		c.program.Filters = append(c.program.Filters, filter)
	}
}

func (c *compiler) filter(name string, at diag.Span) *frame.Filter {
	c.noteUse(symbols.Filter, model.Name{Text: name, Pos: at.Pos})
	var known []string
	for _, filter := range c.program.Filters {
		if filter.Name == name {
			return filter
		}
		known = append(known, filter.Name)
	}
	c.Diags.Errorf(at, "unknown-filter", diag.Suggest(name, known, "define it under `navigation_filters`"),
		"unknown navigation filter %q", name)
	return nil
}
