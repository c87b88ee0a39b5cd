package experiment

import (
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// BenchmarkOverhead gives the processor time of playing an experiment, as a multiple of that of its ticks in worlds
// that are already spawned and that nothing watches.
func BenchmarkOverhead(b *testing.B) {
	b.Run("shooter", func(b *testing.B) {
		p, _, err := project.Load("../../../defs/shooter.yaml", project.Options{})
		overhead(b, prepare(b, p, err), 10)
	})
	// This is about the worst case: one agent that does next to nothing, and starts a decision on every tick.
	b.Run("race", func(b *testing.B) {
		overhead(b, planOf(b, "until: ann.steps >= 100", "measure: {seconds: time}"), 100)
	})
}

func overhead(b *testing.B, plan *Plan, seeds int) {
	var whole, ticks time.Duration
	options := Options{Seeds: Seeds{1, seeds}, Workers: 1, Shares: true}
	for b.Loop() {
		began := uaitest.ProcessTime()
		row := played(b, plan, options).Rows[0]
		whole += uaitest.ProcessTime() - began
		plays := make([]*sandbox.Play, seeds)
		for i := range plays {
			plays[i], _ = row.Game.StartScenario(row.Experiment.Scenario.WithSeed(options.Seeds.First + uint64(i)))
		}
		began = uaitest.ProcessTime()
		for i, play := range plays {
			for range row.Ticks[i] {
				play.Step()
			}
		}
		ticks += uaitest.ProcessTime() - began
		options.Seeds.First += uint64(seeds)
	}
	b.ReportMetric(float64(whole)/float64(ticks), "x-ticks")
}
