// Package sweep maps which decision wins as one or two keys vary, and draws the map. It imports whatif,
// console and their dependencies.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/tools/whatif"
)

// maxTargets is how many of one decision's targets or combinations a picture tells apart.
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

// Region is all the cells where one decision wins, or wins in one way.
type Region struct {
	// Decision is empty where nothing does. Detail is empty unless the decision has several regions.
	Decision, Detail string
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
			row[i] = regions[choice]
			row[i].Share++
		}
		m.Cells = append(m.Cells, row)
	}
	for _, region := range m.Regions {
		region.Share /= float64(m.Y.Len() * m.X.Len())
	}
}

// nameRegions gives a region to each decision that wins anywhere, or to each of the ways in which it does.
func (m *Map) nameRegions(brain *utility.Brain) map[whatif.Choice]*Region {
	winners := map[*utility.Decision][]whatif.Choice{}
	regions := map[whatif.Choice]*Region{}
	for _, choice := range slices.Concat(m.choices...) {
		if _, seen := regions[choice]; !seen {
			regions[choice] = nil
			winners[choice.Decision] = append(winners[choice.Decision], choice)
		}
	}
	taken := map[string]bool{}
	for d := range brain.Decisions() {
		if winners[d] == nil {
			m.Absent = append(m.Absent, d.Path)
		}
		made := map[whatif.Choice]*Region{}
		for i, group := range groupsOf(winners[d]) {
			if made[group] == nil {
				mark := markFor(markedBy(group)+d.Name, taken)
				made[group] = &Region{Decision: d.Path, Detail: group.Detail(), mark: mark, shade: len(m.Regions)}
				m.Regions = append(m.Regions, made[group])
			}
			regions[winners[d][i]] = made[group]
		}
	}
	if winners[nil] != nil {
		regions[whatif.Choice{}] = &Region{mark: "."}
		m.Regions = append(m.Regions, regions[whatif.Choice{}])
	}
	return regions
}

// groupsOf keeps, of each of one decision's choices, as much as a picture can tell apart.
func groupsOf(choices []whatif.Choice) []whatif.Choice {
	groups := make([]whatif.Choice, len(choices))
	for _, keep := range []func(whatif.Choice) whatif.Choice{
		func(c whatif.Choice) whatif.Choice { return c },
		whatif.Choice.First,
		func(c whatif.Choice) whatif.Choice { return whatif.Choice{Decision: c.Decision, Target: c.Target} },
	} {
		distinct := map[whatif.Choice]bool{}
		for i, choice := range choices {
			groups[i] = keep(choice)
			distinct[groups[i]] = true
		}
		if len(distinct) > 1 && len(distinct) <= maxTargets {
			return groups
		}
	}
	for i, choice := range choices {
		groups[i] = whatif.Choice{Decision: choice.Decision}
	}
	return groups
}

// markedBy gives the words that tell a choice from its decision's others.
func markedBy(c whatif.Choice) string {
	_, values, _ := strings.Cut(c.With.String(), ":")
	return values + c.Target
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
	return r.Decision + r.Detail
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
