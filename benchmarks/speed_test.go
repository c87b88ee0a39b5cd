package benchmarks

import (
	"fmt"
	"math"
	goruntime "runtime"
	"slices"
	"testing"
	"time"

	"github.com/uai-runtime/uai/benchmarks/baseline"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// busyTime is the clock of all that runs on one thread.
var busyTime = uaitest.ThreadTime

// contender sets up a fresh run.
type contender func() (agents int, tick func())

// perAgentTick times one run by a clock, in nanoseconds.
func (c contender) perAgentTick(ticks int, clock func() time.Duration) float64 {
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	agents, tick := c()
	goruntime.GC()
	began := clock()
	for range ticks {
		tick()
	}
	return float64(clock()-began) / float64(ticks*agents)
}

func playing(b *testing.B, game *sandbox.Game, options ...runtime.Option) contender {
	return func() (int, func()) {
		play := start(b, game, options...)
		countStarts(play)
		return len(play.Core.Agents()), play.Step
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// race times two contenders by CPU time, over the usual number of ticks.
func race(b *testing.B, firstName string, first contender, secondName string, second contender) {
	alternate(b, firstName, secondName, func() (float64, float64) {
		return first.perAgentTick(ticks, busyTime), second.perAgentTick(ticks, busyTime)
	})
}

// alternate repeats a pair of runs, since machines are noisy, and reports their medians and the median ratio.
func alternate(b *testing.B, firstName, secondName string, pair func() (first, second float64)) {
	var firsts, seconds, ratios []float64
	for b.Loop() {
		x, y := pair()
		firsts = append(firsts, x)
		seconds = append(seconds, y)
		ratios = append(ratios, x/y)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(firsts), firstName+"-ns")
	b.ReportMetric(median(seconds), secondName+"-ns")
	b.ReportMetric(median(ratios), "ratio")
}

func BenchmarkAgainstBaseline(b *testing.B) {
	for _, workload := range append(workloads(), "colony") {
		b.Run(workload, func(b *testing.B) {
			uai := playing(b, load(b, workload))
			byHand := contender(func() (int, func()) {
				agents, tick, _ := baseline.Start(workload)
				return agents, tick
			})
			alternate(b, "uai", "baseline", func() (float64, float64) {
				return uai.perAgentTick(ticksOf(workload), busyTime), byHand.perAgentTick(ticksOf(workload), busyTime)
			})
		})
	}
}

// sized gives a workload with another number of agents, at the same density.
func sized(tb testing.TB, workload string, agents int) *sandbox.Game {
	if workload != "skirmish" {
		return load(tb, workload, "count: 10000", fmt.Sprint("count: ", agents))
	}
	columns := int(math.Sqrt(float64(agents)))
	return load(tb, workload, "count: 2048", fmt.Sprint("count: ", agents/2), "% 64", fmt.Sprint("% ", columns),
		"/ 64", fmt.Sprint("/ ", columns))
}

func BenchmarkTenTimesTheAgents(b *testing.B) {
	for _, workload := range workloads() {
		for _, agents := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(workload, "/", agents), func(b *testing.B) {
				race(b, "many", playing(b, sized(b, workload, 10*agents)), "few",
					playing(b, sized(b, workload, agents)))
			})
		}
	}
}

func BenchmarkTwoWorkers(b *testing.B) {
	game := load(b, "skirmish")
	one, two := playing(b, game), playing(b, game, runtime.WithWorkers(2))
	began := time.Now()
	passed := func() time.Duration { return time.Since(began) }
	alternate(b, "one", "two", func() (float64, float64) {
		return one.perAgentTick(ticks, passed), two.perAgentTick(ticks, passed)
	})
}

// BenchmarkShortcuts shows what pruning and sharing gain beyond the workloads as written.
func BenchmarkShortcuts(b *testing.B) {
	against := func(name string, game func(*testing.B) *sandbox.Game) {
		b.Run(name, func(b *testing.B) {
			race(b, "plain", playing(b, game(b), uaitest.NoShortcuts()), "uai", playing(b, game(b)))
		})
	}
	for _, workload := range workloads()[:2] {
		for _, scorer := range []string{"geometric_mean", "average", "product", "compensated", "min", "max"} {
			against(workload+"/"+scorer, func(b *testing.B) *sandbox.Game {
				return load(b, workload, "geometric_mean", scorer)
			})
		}
		against(workload+"/other_curves", func(b *testing.B) *sandbox.Game {
			return load(b, workload, "logistic", "normal", "type: polynomial", "type: logarithmic")
		})
	}
	against("level", func(b *testing.B) *sandbox.Game {
		game, err := sandbox.Load("../defs/level.yaml", sandbox.Options{})
		if err != nil {
			b.Fatal(err)
		}
		return game
	})
}

// BenchmarkIdleAgent is the cost, a tick, of an agent that is not due and runs nothing.
func BenchmarkIdleAgent(b *testing.B) {
	play := start(b, compile(b, `
keys: {awake: false}
ais:
  sleeper:
    think: {every: 1000000h}
    decisions: [{name: get_up, considerations: [{when: awake}]}]
scenario:
  entities: [{name: sleeper, ai: sleeper, count: 10000}]
`))
	play.Step()
	for b.Loop() {
		play.Step()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(play.Core.Agents())), "agent-ns")
}
