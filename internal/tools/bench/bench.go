// Package bench measures what a scenario costs to play. It imports sandbox and its dependencies.
package bench

import (
	"maps"
	goruntime "runtime"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/clock"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Result is one measurement. It encodes to the JSON of `uai bench`.
type Result struct {
	// Agents is the most that there were at once.
	Agents         int     `json:"agents"`
	Ticks          int     `json:"ticks"`
	Workers        int     `json:"workers"`
	NsPerAgentTick float64 `json:"ns_per_agent_tick"`
	// AllocsPerTick counts the last half of the ticks, once buffers have grown.
	AllocsPerTick float64 `json:"allocs_per_tick"`
	// BytesPerAgent is all that the world holds after the last tick, over its agents.
	BytesPerAgent float64        `json:"bytes_per_agent"`
	Starts        map[string]int `json:"starts"`
	Globals       map[string]any `json:"globals"`

	Took    time.Duration `json:"-"`
	Slowest time.Duration `json:"-"`
	// Play is the world as it ended.
	Play *sandbox.Play `json:"-"`
}

// Measure times whole ticks of the scenario. progress is called between them, untimed.
func Measure(game *sandbox.Game, ticks int, progress func(done int)) (*Result, error) {
	r := &Result{Ticks: ticks, Workers: max(game.Options.Workers, 1)}
	empty := liveHeap()
	play, err := game.Start()
	if err != nil {
		return nil, err
	}
	starts := countStarts(play)
	var agentTicks int
	play.EachTick(func() {
		agents := len(play.Core.Agents())
		r.Agents = max(r.Agents, agents)
		agentTicks += agents
	})
	// The garbage of spawning must not be collected in the ticks' time.
	goruntime.GC()
	var before, after goruntime.MemStats
	for done := range ticks {
		if done <= ticks/2 {
			progress(done)
		}
		if done == ticks/2 {
			goruntime.ReadMemStats(&before)
		}
		began := clock.Now()
		play.Step()
		took := clock.Now().Sub(began)
		r.Took += took
		r.Slowest = max(r.Slowest, took)
	}
	goruntime.ReadMemStats(&after)
	r.AllocsPerTick = float64(after.Mallocs-before.Mallocs) / float64(ticks-ticks/2)
	r.NsPerAgentTick = float64(r.Took) / float64(max(agentTicks, 1))
	r.BytesPerAgent = max(liveHeap()-empty, 0) / float64(max(r.Agents, 1))
	r.Play = play
	r.Starts = starts()
	r.Globals = globals(play.Core)
	return r, nil
}

func liveHeap() float64 {
	var stats goruntime.MemStats
	// The second collection frees what the first only took out of sync.Pools.
	goruntime.GC()
	goruntime.GC()
	goruntime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// countStarts counts decisions' starts without allocating, and gives the function that reads the counts.
func countStarts(play *sandbox.Play) func() map[string]int {
	counts := map[string]int{}
	for _, ai := range play.Game.Program.AIs {
		for _, d := range ai.Decisions() {
			counts[d.Path] = 0
		}
	}
	play.Core.Subscribe(func(_ *frame.Frame, e tree.Event) { counts[e.Name]++ }, tree.DecisionStart)
	return func() map[string]int {
		maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
		return counts
	}
}

func globals(world *engine.World) map[string]any {
	values := map[string]any{}
	f := world.Outside()
	for _, k := range world.Keys.Globals.List {
		values[k.Name] = f.ForJSON(k.Type, f.Read(k, store.Entity{}))
	}
	return values
}
