package sweep

import (
	"encoding/json"

	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/pkg/explain"
)

// MarshalJSON implements json.Marshaler.
func (m *Map) MarshalJSON() ([]byte, error) {
	shares := map[string]float64{}
	winners, _ := grid(m, func(c whatif.Choice) string {
		if c.Decision == nil {
			return ""
		}
		shares[c.Decision.Path]++
		return c.Decision.Path
	})
	for decision := range shares {
		shares[decision] /= float64(m.Y.Len() * m.X.Len())
	}
	out := struct {
		Agent   string             `json:"agent"`
		AI      string             `json:"ai"`
		Tick    int64              `json:"tick"`
		X       *Axis              `json:"x"`
		Y       *Axis              `json:"y"`
		Shares  map[string]float64 `json:"shares"`
		Winners [][]*string        `json:"winners"`
		Targets [][]*string        `json:"targets,omitempty"`
		With    [][]*explain.With  `json:"with,omitempty"`
	}{Agent: m.Agent, AI: m.AI, Tick: m.Tick, X: m.X, Y: m.Y, Shares: shares, Winners: winners}
	if targets, filled := grid(m, func(c whatif.Choice) string { return c.Target }); filled {
		out.Targets = targets
	}
	if with, filled := grid(m, func(c whatif.Choice) explain.With { return c.With }); filled {
		out.With = with
	}
	return json.Marshal(out)
}

// grid gives one part of each cell's choice, or nil where that is empty, and reports whether any is not.
func grid[T ~string](m *Map, part func(whatif.Choice) T) (rows [][]*T, filled bool) {
	rows = make([][]*T, len(m.choices))
	for j, choices := range m.choices {
		rows[j] = make([]*T, len(choices))
		for i, choice := range choices {
			if text := part(choice); text != "" {
				rows[j][i] = &text
				filled = true
			}
		}
	}
	return rows, filled
}
