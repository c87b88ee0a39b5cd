package experiment

import (
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// BenchmarkOverhead gives the cost of playing an experiment, as a multiple of that of its ticks in worlds that are
// already spawned and that nothing watches. The two take turns, so that a busy machine slows both.
func BenchmarkOverhead(b *testing.B) {
	p, _, err := project.Load("../../../defs/shooter.yaml", project.Options{})
	plan := prepare(b, p, err)
	var whole, ticks time.Duration
	options := Options{Seeds: Seeds{1, 2}, Workers: 1, Shares: true}
	for b.Loop() {
		began := time.Now()
		r := played(b, plan, options)
		whole += time.Since(began)
		for _, row := range r.Rows {
			for run, length := range row.Ticks {
				play, _ := row.Game.StartScenario(row.Experiment.Scenario.WithSeed(r.Seeds.First + uint64(run)))
				ticks += timeTicks(play, length)
			}
		}
		options.Seeds.First += 2
	}
	b.ReportMetric(float64(whole)/float64(ticks), "x-ticks")
}

func timeTicks(play *sandbox.Play, ticks int) time.Duration {
	began := time.Now()
	for range ticks {
		play.Step()
	}
	return time.Since(began)
}
