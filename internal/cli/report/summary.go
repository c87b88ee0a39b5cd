package report

import (
	"math"
	"strings"
	"time"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/activity"
)

// shownFlappers is how many agents a summary names, and shownLoops how many restart loops.
const shownFlappers, shownLoops = 5, 5

// Summary prints how a play's time was spent.
func Summary(c *console.Console, s activity.Summary) {
	c.Line()
	c.Line(console.Bold.F("Played %s (%s)", console.Count(s.Ticks, "tick"), s.Time.Round(time.Millisecond)))
	for _, ai := range s.AIs {
		about := ": " + console.Count(ai.Agents, "agent")
		if ai.Decides {
			about += ", " + console.Number(math.Round(ai.SwitchesPerMinute*10)/10) + " switches per minute"
		}
		if ai.Decides && ai.Agents > 1 {
			about += " each"
		}
		c.Line()
		c.Line(console.Bold.Of(ai.Name), console.Normal.Of(about))
		table := console.Table{Indent: "  ", Right: []int{2}}
		for _, share := range ai.Shares {
			table.Row(console.Normal.Of(share.Name), console.Green.Of(console.Bar(share.Share, 20)),
				console.Normal.F("%.1f%%", 100*share.Share), console.Dim.Of(console.Count(share.Starts, "start")))
		}
		if len(ai.Unused) > 0 {
			table.Row(console.Dim.Of("never chosen: " + strings.Join(ai.Unused, ", ")))
		}
		table.Print(c)
	}
	flapping(c, s.Flapping)
	restartLoops(c, s.Loops)
}

func restartLoops(c *console.Console, loops []activity.Loop) {
	if len(loops) == 0 {
		return
	}
	c.Line()
	c.Line(console.Yellow.Of(console.Count(len(loops), "restart loop")),
		console.Dim.Of("  (`uai explain --agent NAME --tick N` shows what ends a run)"))
	table := console.Table{Indent: "  "}
	for _, loop := range loops[:min(len(loops), shownLoops)] {
		who := loop.Agent
		if loop.Agents > 1 {
			who += " and " + console.Whole(loop.Agents-1) + " more"
		}
		table.Row(console.Normal.Of(who), console.Normal.Of(loop.String()),
			console.Dim.Of(console.Count(loop.Times, "time")), source(score.PlaceOf(loop.Pos)))
	}
	if more := len(loops) - shownLoops; more > 0 {
		table.Row(console.Dim.F("… and %s more", console.Whole(more)))
	}
	table.Print(c)
}

func flapping(c *console.Console, flappers []activity.Flapper) {
	if len(flappers) == 0 {
		return
	}
	c.Line()
	cure := "`inertia` or `switch_cooldown`"
	if flappers[0].IsTree {
		cure = "`hysteresis`, a `cooldown` or a gap between two thresholds"
	}
	c.Line(console.Yellow.F("%s flapping", console.Count(len(flappers), "agent")),
		console.Dim.F("  (%s steadies one)", cure))
	table := console.Table{Indent: "  "}
	for _, f := range flappers[:min(len(flappers), shownFlappers)] {
		between := f.Between[0] + " ↔ " + f.Between[1]
		if f.Between[0] == f.Between[1] {
			between = "between the targets of " + f.Between[0]
		}
		table.Row(console.Normal.Of(f.Agent), console.Normal.Of(between),
			console.Dim.Of(console.Count(f.Times, "time")))
	}
	if more := len(flappers) - shownFlappers; more > 0 {
		table.Row(console.Dim.F("… and %s more", console.Whole(more)))
	}
	table.Print(c)
}
