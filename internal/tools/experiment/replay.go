package experiment

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/model"
)

// Extreme is the run in which a measure is furthest from the mean of its row.
type Extreme struct {
	// Row is an index in Result.Rows, and Run one in that row's lists.
	Row, Run int
	Sample   *Sample
}

// Extreme gives the extreme run of the measure with an index. It reports false if no run has a value.
func (r *Result) Extreme(measure int) (found Extreme, ok bool) {
	furthest := -1.0
	for i, row := range r.Rows {
		sample := &row.Samples[measure]
		for run, value := range sample.Values {
			if distance := math.Abs(value - sample.Mean); distance > furthest {
				furthest = distance
				found = Extreme{i, run, sample}
			}
		}
	}
	return found, furthest >= 0
}

// Replay gives the flags with which `uai run` plays one run of a row, up to its last tick.
func (r *Result) Replay(row *Outcome, run int) (flags []string) {
	def := row.Experiment.Def
	if breaksTheRest(row.Row) {
		flags = append(flags, "--scenario", sandbox.ExperimentScenario(def))
	} else if def.Scenario != nil {
		flags = append(flags, "--scenario", scenarioName(row.Game.Project, def))
	}
	for _, variant := range row.Choice.Variants {
		flags = append(flags, "--variant", variant)
	}
	for _, change := range row.Choice.Changes {
		flags = append(flags, "--change", change)
	}
	seed := strconv.FormatUint(r.Seeds.First+uint64(run), 10)
	return append(flags, "--seed", seed, "--ticks", strconv.Itoa(row.Ticks[run]))
}

// breaksTheRest reports whether the row's settings make a test or another experiment invalid, as by removing a
// decision that it names.
func breaksTheRest(r *vary.Row) bool {
	if len(r.Settings) == 0 {
		return false
	}
	whole, err := project.Rebuild(r.Game.Project, r.Choice)
	_, err = sandbox.FromLoad(whole, err, sandbox.Options{})
	return err != nil
}

// scenarioName gives the name of the scenario that an experiment uses unchanged, or else that of its own.
func scenarioName(p *model.Project, def *model.Experiment) string {
	own := *def.Scenario
	if at := slices.IndexFunc(p.Scenarios, func(s model.Scenario) bool {
		return s.Name.Text == own.Use.Text
	}); at >= 0 {
		used := p.Scenarios[at]
		own.Pos = used.Pos
		own.Name, own.Use = used.Name, used.Use
		if reflect.DeepEqual(own, used) {
			return used.Name.Text
		}
	}
	return sandbox.ExperimentScenario(def)
}
