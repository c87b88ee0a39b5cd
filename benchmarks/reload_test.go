package benchmarks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func timed(do func()) float64 {
	began := time.Now()
	do()
	return float64(time.Since(began)) / float64(time.Millisecond)
}

// BenchmarkAdoptReload gives the time to adopt an edit with 10,000 agents, as a multiple of a tick's.
func BenchmarkAdoptReload(b *testing.B) {
	for _, edit := range [][]string{
		{"weights_and_curves", "weight: 1.3", "weight: 1.4", "exponent: 0.8", "exponent: 0.9"},
		{"new_decision", "          - name: drink\n",
			"          - {name: doze, weight: 0.1, actions: [{wait: 1s}]}\n          - name: drink\n"},
		{"new_key", "  debt: 0\n", "  debt: 0\n  envy: 0\n"},
	} {
		b.Run(edit[0], func(b *testing.B) {
			games := [...]*sandbox.Game{load(b, "needs", edit[1:]...), load(b, "needs")}
			play := start(b, games[1])
			var ticks, adoptions, ratios []float64
			for i := 0; b.Loop(); i++ {
				play.Step()
				tick := timed(play.Step)
				play.Reload(games[i%2])
				adoption := timed(play.Core.Adopt)
				if play.Core.Program != games[i%2].Program {
					b.Fatal("the edit was refused")
				}
				ticks = append(ticks, tick)
				adoptions = append(adoptions, adoption)
				ratios = append(ratios, adoption/tick)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(adoptions), "adopt-ms")
			b.ReportMetric(median(ticks), "tick-ms")
			b.ReportMetric(median(ratios), "ratio")
		})
	}
}

// hundredDecisions gives a project in which one decision outweighs the rest.
func hundredDecisions(winner int) []byte {
	var text strings.Builder
	text.WriteString("uai: 1\nkeys: {hunger: 50, fear: 50}\nais:\n  villager:\n    decisions:\n")
	for i := range 100 {
		weight := "hunger / 50"
		if i == winner {
			weight = "hunger"
		}
		fmt.Fprintf(&text, `      - name: d%d
        weight: %s
        considerations:
          - when: hunger > 10
          - {input: hunger, range: [0, %d], curve: logistic}
          - {input: fear, range: [100, 0], curve: polynomial}
        actions:
          - sequence: [{wait: 1h}, {set: {hunger: hunger - 1}}]
`, i, weight, 100+i)
	}
	return []byte(text.String())
}

// BenchmarkSaveToNewBehavior gives the time from writing a file of 100 decisions until an agent, ticked
// every millisecond, starts another one.
func BenchmarkSaveToNewBehavior(b *testing.B) {
	path := filepath.Join(b.TempDir(), "villager.yaml")
	save := func(winner int) {
		if err := os.WriteFile(path, hundredDecisions(winner), 0o644); err != nil {
			b.Fatal(err)
		}
	}
	save(0)
	source, err := live.Watch(b.Context(), path, nil)
	if err != nil {
		b.Fatal(err)
	}
	world := runtime.NewWorld(source.Graph())
	defer source.Follow(world)()
	agent := uaitest.Spawn(b, world, "")
	var waits []float64
	for i := 1; b.Loop(); i++ {
		waits = append(waits, timed(func() {
			save(i % 100)
			for choice := (runtime.Choice{}); choice.Decision != fmt.Sprint("d",
				i%100); choice, _ = world.Choice(agent) {
				time.Sleep(time.Millisecond)
				if source.Err() != nil {
					b.Fatal(source.Err())
				}
				world.Tick(time.Millisecond)
			}
		}))
		// A designer's saves are apart, and a burst of them is deliberately slowed.
		time.Sleep(100 * time.Millisecond)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(waits), "ms")
}

// BenchmarkSnapshot saves and restores 10,000 agents.
func BenchmarkSnapshot(b *testing.B) {
	play := start(b, load(b, "needs"))
	play.Step()
	var data []byte
	var err error
	var saves, restores []float64
	for b.Loop() && err == nil {
		saves = append(saves, timed(func() { data, err = play.World.Snapshot(runtime.SnapshotOptions{}) }))
		restores = append(restores, timed(func() { _, err = play.World.Restore(data, runtime.RestoreOptions{}) }))
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(saves), "save-ms")
	b.ReportMetric(median(restores), "restore-ms")
	b.ReportMetric(float64(len(data)/len(play.World.Entities())), "agent-bytes")
}
