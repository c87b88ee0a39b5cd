package experiment

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
)

// BenchmarkOverhead gives the processor time of playing an experiment, as a multiple of that of its ticks in worlds
// that are already spawned and that nothing watches. Neither side reads the clock. It uses one core, where the
// collector has no idle ones to spend.
func BenchmarkOverhead(b *testing.B) {
	shooter, _, err := project.Load("../../../defs/shooter.yaml", project.Options{})
	// The race is about the worst case: one agent that does next to nothing, and changes its mind on most ticks.
	race := func(until string) *Plan { return planOf(b, "for: 1h", "until: "+until, "measure: {seconds: time}") }
	for _, c := range []struct {
		name  string
		plan  *Plan
		seeds int
	}{
		{"shooter", prepare(b, shooter, err), 40},
		{"1000 ticks", race("ann.steps >= 500"), 100},
		{"100 ticks", race("ann.steps >= 50"), 1000},
		{"10 ticks", race("ann.steps >= 5"), 5000},
	} {
		seeds := Seeds{1, c.seeds}
		b.Run(c.name+"/text", func(b *testing.B) { overhead(b, c.plan, Options{Seeds: seeds, Shares: true}) })
		b.Run(c.name+"/json", func(b *testing.B) { overhead(b, c.plan, Options{Seeds: seeds}) })
	}
}

func overhead(b *testing.B, plan *Plan, options Options) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var whole, ticks time.Duration
	for b.Loop() {
		runtime.GC()
		began := uaitest.ProcessTime()
		row := played(b, plan, options).Rows[0]
		whole += uaitest.ProcessTime() - began
		ticks += bareTicks(row, options.Seeds.First)
		options.Seeds.First += uint64(options.Seeds.Count)
	}
	b.ReportMetric(float64(whole)/float64(ticks), "x-ticks")
}

// bareTicks plays a row's runs again, a few at a time, in worlds that are as warm as the experiment's. It keeps the
// garbage of spawning from being collected on the ticks' time.
func bareTicks(row *Outcome, seed uint64) (spent time.Duration) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	var stages [4]*stage
	for i := range stages {
		stages[i] = newStage(row.Row, false)
	}
	for lengths := range slices.Chunk(row.Ticks, len(stages)) {
		for i := range lengths {
			_ = stages[i].Begin(seed)
			seed++
		}
		began := uaitest.ProcessTime()
		for i, ticks := range lengths {
			for range ticks {
				stages[i].Step()
			}
		}
		spent += uaitest.ProcessTime() - began
	}
	return spent
}
