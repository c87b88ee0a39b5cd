// Package benchmarks plays workloads beside the same logic written by hand, and beside other ways to use uai.
package benchmarks

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	goruntime "runtime"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/benchmarks/baseline"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// ticks is how long most workloads are played, both to compare their counts and to time them.
const ticks = 100

// ticksOf gives how long a workload is played. Those that are written for meaning each unfold at their own pace.
func ticksOf(workload string) int {
	return cmp.Or(map[string]int{"colony": 600, "squads": 300, "herds": 200, "raid": 40}[workload], ticks)
}

// workloads lists those that can be played at any size.
func workloads() []string { return []string{"needs", "skirmish", "patrol"} }

// source gives a workload's text. One that is played in turns gets a script, with a round on each tick.
func source(tb testing.TB, workload string) string {
	tb.Helper()
	text, err := os.ReadFile("workloads/" + workload + ".yaml")
	if err != nil {
		tb.Fatal(err)
	}
	if !bytes.Contains(text, []byte("auto: false")) {
		return string(text)
	}
	world := start(tb, compile(tb, string(text))).Core
	text = append(text, "  script:\n"...)
	for tick := range ticksOf(workload) {
		for _, a := range world.Agents() {
			text = fmt.Appendf(text, "    - {tick: %d, turn: %s}\n", tick+1, world.Name(a.Entity().Slot))
		}
	}
	return string(text)
}

// load compiles a workload after replacing some of its text, given as pairs of old and new.
func load(tb testing.TB, workload string, edits ...string) *sandbox.Game {
	tb.Helper()
	text := source(tb, workload)
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			tb.Fatalf("%s has no %q", workload, edits[i])
		}
	}
	return compile(tb, strings.NewReplacer(edits...).Replace(text))
}

func compile(tb testing.TB, text string) *sandbox.Game {
	tb.Helper()
	return uaitest.Game(tb, text, sandbox.Options{})
}

func start(tb testing.TB, game *sandbox.Game, options ...runtime.Option) *sandbox.Play {
	tb.Helper()
	play, err := game.Start(options...)
	if err != nil {
		tb.Fatal(err)
	}
	return play
}

func countStarts(play *sandbox.Play) map[string]int {
	starts := map[string]int{}
	play.World.Subscribe(func(e runtime.Event) { starts[e.Decision]++ }, runtime.EventStart)
	return starts
}

func TestWorkloadsGiveTheBaselinesCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays two million agent ticks on one goroutine")
	}
	for _, workload := range append(workloads(), "colony") {
		t.Run(workload, func(t *testing.T) {
			play := start(t, load(t, workload))
			got := countStarts(play)
			_, tick, counts := baseline.Start(workload)
			for range ticksOf(workload) {
				play.Step()
				tick()
			}
			// Scores are rounded differently, which may tip a near tie. Those that count in globals have no such tie.
			tolerance := 0.01
			for _, k := range play.Core.Keys.Globals.List {
				got[k.Name] = int(play.Core.Globals.Get(0, k.Column).Num)
				tolerance = 0
			}
			for name, want := range counts() {
				if math.Abs(float64(got[name]-want)) > tolerance*float64(want) {
					t.Errorf("%s: got %d, and the baseline %d", name, got[name], want)
				}
			}
		})
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, workload := range workloads() {
		t.Run(workload, func(t *testing.T) {
			play := start(t, sized(t, workload, 1000))
			countStarts(play)
			for range ticks / 2 {
				play.Step()
			}
			if allocs := testing.AllocsPerRun(ticks/2, play.Step); allocs != 0 {
				t.Errorf("a tick allocates %v times", allocs)
			}
		})
	}
}

func TestProjectsWrittenForMeaningSoonStopAllocating(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole workloads, and the race detector adds allocations of its own")
	}
	for _, workload := range []string{"colony", "herds", "raid"} {
		t.Run(workload, func(t *testing.T) {
			allocs := uaitest.Allocations(func() (half func()) {
				play := start(t, load(t, workload))
				return func() {
					for range ticksOf(workload) / 2 {
						play.Step()
					}
				}
			})
			if allocs > 0 {
				t.Errorf("the second half allocates %v times", allocs)
			}
		})
	}
}

func heapInUse() float64 {
	var stats goruntime.MemStats
	goruntime.GC()
	goruntime.GC()
	goruntime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestAnAgentOfNeedsTakesAtMost512Bytes(t *testing.T) {
	game := load(t, "needs")
	before := heapInUse()
	play := start(t, game)
	play.Step()
	if each := (heapInUse() - before) / float64(len(play.Core.Agents())); each > 512 {
		t.Errorf("an agent takes %.0f bytes", each)
	}
}
