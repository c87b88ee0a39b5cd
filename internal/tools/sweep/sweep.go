// Package sweep maps which decision wins as one or two keys vary, and draws the map. It imports whatif,
// console and their dependencies.
package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unicode"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/world/engine"
)

// Map is who wins at each pair of values.
type Map struct {
	Agent, AI string
	Tick      int64
	// Y is nil if only one key varies.
	X, Y *Axis
	// Regions are in the order that the AI lists its decisions, with that of no decision last.
	Regions []*Region
	// Cells has a row for each value of Y.
	Cells [][]*Region
	// Absent lists the decisions that win nowhere.
	Absent []string
}

// Region is all the cells where one decision wins.
type Region struct {
	// Decision is empty where nothing does.
	Decision string
	Share    float64
	// mark stands for it in a picture, and shade is its place among those that have a color.
	mark  string
	shade int
}

// Run has an agent choose at each point, in the world as it is, and changes nothing. y may be nil.
// progress is told of each row done.
func Run(ctx context.Context, w *engine.World, agent *engine.Agent, x, y *Axis, progress func(rows int)) (*Map, error) {
	m := &Map{Agent: w.Label(agent.Entity()), AI: agent.AI().Name, Tick: w.Tick, X: x, Y: y}
	brain := agent.AI().Brain
	switch {
	case brain == nil:
		return nil,
			fmt.Errorf("%s runs the behavior tree %q, which has no decisions; pick another with --agent or --ai",
				m.Agent, m.AI)
	case y != nil && x.cell == y.cell:
		return nil, errors.New("--x and --y name the same key")
	}
	regions := map[*utility.Decision]*Region{}
	rows := y.Len()
	whatif.Try(w, agent, func(trial *whatif.Trial) {
		for j := 0; j < rows && ctx.Err() == nil; j++ {
			if y != nil {
				trial.Suppose(y.cell, y.values[j])
			}
			row := make([]*Region, x.Len())
			for i, v := range x.values {
				trial.Suppose(x.cell, v)
				winner := trial.Choose()
				if regions[winner] == nil {
					regions[winner] = &Region{}
				}
				row[i] = regions[winner]
				row[i].Share++
			}
			m.Cells = append(m.Cells, row)
			progress(j + 1)
		}
	})
	m.name(brain, regions)
	for _, region := range m.Regions {
		region.Share /= float64(rows * x.Len())
	}
	return m, ctx.Err()
}

// Len gives the number of values. A nil Axis has one.
func (a *Axis) Len() int {
	if a == nil {
		return 1
	}
	return len(a.values)
}

func (m *Map) name(brain *utility.Brain, regions map[*utility.Decision]*Region) {
	taken := map[string]bool{}
	for d := range brain.Decisions() {
		if region := regions[d]; region != nil {
			region.Decision = d.Path
			region.mark = markFor(d.Name, taken)
			region.shade = len(m.Regions)
			m.Regions = append(m.Regions, region)
		} else {
			m.Absent = append(m.Absent, d.Path)
		}
	}
	if nothing := regions[nil]; nothing != nil {
		nothing.mark = "."
		m.Regions = append(m.Regions, nothing)
	}
}

// markFor gives a letter of a name that is not yet taken, or else any letter or digit that is not.
func markFor(name string, taken map[string]bool) string {
	for _, r := range name + "abcdefghijklmnopqrstuvwxyz0123456789" {
		mark := string(unicode.ToUpper(r))
		isPlain := r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
		if isPlain && !taken[mark] {
			taken[mark] = true
			return mark
		}
	}
	return "?"
}

func (r *Region) title() string {
	if r.Decision == "" {
		return "nothing"
	}
	return r.Decision
}

// percent never rounds a part to all or none.
func (r *Region) percent() string {
	switch {
	case r.Share < 0.01:
		return "<1%"
	case r.Share > 0.99 && r.Share < 1:
		return ">99%"
	default:
		return strconv.FormatFloat(100*r.Share, 'f', 0, 64) + "%"
	}
}

func (m *Map) title() string {
	return fmt.Sprintf("What %s (%s) would choose on tick %d", m.Agent, m.AI, m.Tick)
}

// run is a stretch of a row with one winner, from one cell to another, inclusive.
type run struct {
	region   *Region
	from, to int
}

func runsOf(row []*Region) (runs []run) {
	for i, region := range row {
		if i > 0 && region == row[i-1] {
			runs[len(runs)-1].to = i
		} else {
			runs = append(runs, run{region, i, i})
		}
	}
	return runs
}

// MarshalJSON implements json.Marshaler.
func (m *Map) MarshalJSON() ([]byte, error) {
	shares := map[string]float64{}
	winners := make([][]*string, len(m.Cells))
	for j, row := range m.Cells {
		winners[j] = make([]*string, len(row))
		for i, region := range row {
			if region.Decision != "" {
				winners[j][i] = &region.Decision
				shares[region.Decision] = region.Share
			}
		}
	}
	return json.Marshal(struct {
		Agent   string             `json:"agent"`
		AI      string             `json:"ai"`
		Tick    int64              `json:"tick"`
		X       *Axis              `json:"x"`
		Y       *Axis              `json:"y"`
		Shares  map[string]float64 `json:"shares"`
		Winners [][]*string        `json:"winners"`
	}{m.Agent, m.AI, m.Tick, m.X, m.Y, shares, winners})
}
