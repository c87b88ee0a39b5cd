// Package sweep maps which decision wins as one or two keys vary, and draws the map. It imports whatif,
// console and their dependencies.
package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/tools/whatif"
)

// maxTargets is how many of one decision's targets a picture tells apart.
const maxTargets = 12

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

	// choices goes with Cells.
	choices [][]whatif.Choice
}

// Region is all the cells where one decision wins, or wins with one target.
type Region struct {
	// Decision is empty where nothing does. Target is empty unless the decision has several regions.
	Decision, Target string
	Share            float64
	// mark stands for it in a picture, and shade is its place among those that have a color.
	mark  string
	shade int
}

// Run has a think made again at each point, and changes nothing. y may be nil. progress is told of each row done.
func Run(ctx context.Context, think whatif.Think, x, y *Axis, progress func(rows int)) (*Map, error) {
	w := think.World
	m := &Map{Agent: w.Label(think.Agent.Entity()), AI: think.Brain.Name, Tick: w.Tick, X: x, Y: y}
	if y != nil && x.cell == y.cell {
		return nil, errors.New("--x and --y name the same key")
	}
	whatif.Try(think, func(trial *whatif.Trial) {
		for j := 0; j < y.Len() && ctx.Err() == nil; j++ {
			if y != nil {
				trial.Suppose(y.cell, y.values[j])
			}
			row := make([]whatif.Choice, x.Len())
			for i, v := range x.values {
				trial.Suppose(x.cell, v)
				row[i] = trial.Choose()
			}
			m.choices = append(m.choices, row)
			progress(j + 1)
		}
	})
	m.divide(think.Brain)
	return m, ctx.Err()
}

// Len gives the number of values. A nil Axis has one.
func (a *Axis) Len() int {
	if a == nil {
		return 1
	}
	return len(a.values)
}

// divide makes the regions.
func (m *Map) divide(brain *utility.Brain) {
	regions := m.nameRegions(brain)
	for _, choices := range m.choices {
		row := make([]*Region, len(choices))
		for i, choice := range choices {
			row[i] = cmp.Or(regions[choice], regions[whatif.Choice{Decision: choice.Decision}])
			row[i].Share++
		}
		m.Cells = append(m.Cells, row)
	}
	for _, region := range m.Regions {
		region.Share /= float64(m.Y.Len() * m.X.Len())
	}
}

// nameRegions gives a region to each decision that wins anywhere, or to each of its targets if a few of them do.
func (m *Map) nameRegions(brain *utility.Brain) map[whatif.Choice]*Region {
	targets := map[*utility.Decision][]string{}
	for _, row := range m.choices {
		for _, choice := range row {
			if known := targets[choice.Decision]; len(known) <= maxTargets && !slices.Contains(known, choice.Target) {
				targets[choice.Decision] = append(known, choice.Target)
			}
		}
	}
	regions := map[whatif.Choice]*Region{}
	taken := map[string]bool{}
	add := func(d *utility.Decision, target string) {
		region := &Region{Decision: d.Path, Target: target, mark: markFor(target+d.Name, taken), shade: len(m.Regions)}
		regions[whatif.Choice{Decision: d, Target: target}] = region
		m.Regions = append(m.Regions, region)
	}
	for d := range brain.Decisions() {
		switch count := len(targets[d]); {
		case count == 0:
			m.Absent = append(m.Absent, d.Path)
		case count == 1, count > maxTargets:
			add(d, "")
		default:
			for _, target := range targets[d] {
				add(d, target)
			}
		}
	}
	if len(targets[nil]) > 0 {
		regions[whatif.Choice{}] = &Region{mark: "."}
		m.Regions = append(m.Regions, regions[whatif.Choice{}])
	}
	return regions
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
	switch {
	case r.Decision == "":
		return "nothing"
	case r.Target != "":
		return r.Decision + " → " + r.Target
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
	targets := make([][]*string, len(m.Cells))
	hasTargets := false
	for j, row := range m.Cells {
		winners[j] = make([]*string, len(row))
		targets[j] = make([]*string, len(row))
		for i, region := range row {
			if region.Decision != "" {
				winners[j][i] = &region.Decision
				shares[region.Decision]++
			}
			if target := &m.choices[j][i].Target; *target != "" {
				targets[j][i] = target
				hasTargets = true
			}
		}
	}
	for decision := range shares {
		shares[decision] /= float64(m.Y.Len() * m.X.Len())
	}
	if !hasTargets {
		targets = nil
	}
	return json.Marshal(struct {
		Agent   string             `json:"agent"`
		AI      string             `json:"ai"`
		Tick    int64              `json:"tick"`
		X       *Axis              `json:"x"`
		Y       *Axis              `json:"y"`
		Shares  map[string]float64 `json:"shares"`
		Winners [][]*string        `json:"winners"`
		Targets [][]*string        `json:"targets,omitempty"`
	}{m.Agent, m.AI, m.Tick, m.X, m.Y, shares, winners, targets})
}
