package report

import (
	"fmt"
	"math"
	"time"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/bench"
)

// shownCosts is how many rows each of a profile's tables has.
const shownCosts = 10

// Bench prints a measurement, and what costs most.
func Bench(c *console.Console, r *bench.Result, profile bench.Profile) {
	c.Line(console.Bold.F("%s, %s, %s", console.Count(r.Agents, "agent"), console.Count(r.Ticks, "tick"),
		console.Count(r.Workers, "worker")))
	table := console.Table{Indent: "  ", Right: []int{0}}
	table.Row(console.Bold.Of(nanos(r.NsPerAgentTick)), console.Normal.Of("per agent per tick"))
	table.Row(console.Bold.Of(nanos(float64(r.Took)/float64(r.Ticks))),
		console.Normal.Of("per tick; the slowest took "+nanos(float64(r.Slowest))))
	table.Row(console.Bold.Of(console.Number(r.AllocsPerTick)),
		console.Normal.Of("allocations per tick, in the last half"))
	table.Row(console.Bold.Of(console.Whole(int(r.BytesPerAgent))+" B"),
		console.Normal.Of("of the world's memory per agent"))
	table.Print(c)
	costs(c, [...]string{"Thinks", "in", "each", "a tick"}, profile.Thinks)
	costs(c, [...]string{"Costliest decisions", "AI", "per think", "rated"}, profile.Decisions)
	costs(c, [...]string{"Costliest nodes", "AI", "each", "a tick"}, profile.Nodes)
	costs(c, [...]string{"Considerations, rated in full", "of", "per think", "runs"}, profile.Considerations)
	if len(profile.Considerations) > 0 {
		c.Line()
		c.Line(console.Dim.Of(
			"The last table rates each candidate up to its first veto. A real think skips and shares much of that."))
	}
}

// costs prints a table, if it has rows, under the headings of its names, owners, times and counts.
func costs(c *console.Console, headings [4]string, list []bench.Cost) {
	if len(list) == 0 {
		return
	}
	table := console.Table{Right: []int{3, 4, 5}}
	table.Row(console.Bold.Of(headings[0]), console.Dim.Of(headings[1]), console.Text{}, console.Dim.Of("share"),
		console.Dim.Of(headings[2]), console.Dim.Of(headings[3]))
	for _, cost := range list[:min(len(list), shownCosts)] {
		table.Row(console.Normal.Of("  "+console.Clip(cost.Name, widestLabel)), console.Normal.Of(cost.Owner),
			console.Green.Of(console.Bar(cost.Share, barCells)),
			console.Normal.F("%.0f%%", 100*cost.Share), console.Normal.Of(nanos(cost.Nanos)),
			console.Normal.F("%.1f", cost.Runs), source(score.PlaceOf(cost.Pos)))
	}
	c.Line()
	table.Print(c)
}

// nanos shows a time to about three digits.
func nanos(ns float64) string {
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{time.Second, "s"}, {time.Millisecond, "ms"}, {time.Microsecond, "µs"}} {
		if n := ns / float64(unit.size); n >= 1 {
			return fmt.Sprintf("%.*f %s", max(2-int(math.Log10(n)), 0), n, unit.name)
		}
	}
	return fmt.Sprintf("%.0f ns", ns)
}
