// Package experiment plays designers' experiments: each row on many seeds and all cores, with the same result on any
// number of them. It imports vary, activity, stats and their dependencies.
package experiment

import (
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/model"
)

const defaultSeeds = 100

// Seeds is a range of seeds.
type Seeds struct {
	First uint64
	Count int
}

// Last gives the last seed of the range.
func (s Seeds) Last() uint64 { return s.First + uint64(s.Count) - 1 }

// Plan is an experiment with each of its rows compiled. It never changes.
type Plan struct {
	Def *model.Experiment
	// Seeds are the experiment's own.
	Seeds Seeds
	// Rows has every combination under `vary`.
	Rows []*vary.Row
}

// Measures gives what every row measures.
func (p *Plan) Measures() []sandbox.Measure { return p.Rows[0].Experiment.Measures }

// Prepare compiles each row of an experiment, on top of a choice. The error is model.Diagnostics.
func Prepare(source *project.Source, def *model.Experiment, choice edits.Choice) (*Plan, error) {
	plan := &Plan{Def: def, Seeds: Seeds{1, defaultSeeds}}
	if def.Seeds != nil {
		plan.Seeds.Count = int(def.Seeds.Value)
	}
	var err error
	plan.Rows, err = vary.Rows(source, def, choice)
	if err != nil {
		return nil, err
	}
	if err := plan.Rows[0].Game.Playable(); err != nil {
		return nil, err
	}
	return plan, nil
}
