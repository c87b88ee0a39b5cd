package report

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Diff prints what edited definitions would have chosen differently.
func Diff(c *console.Console, r *replay.Report) {
	if r.CutShort {
		c.Line(console.Yellow.Of(
			"The recording was cut short, or is still being written. All that it holds was replayed."))
	}
	if r.Thinks == 0 {
		c.Linef("The recording holds no think of a utility AI.")
		return
	}
	style := console.Green
	verdict := "no choice changes"
	switch {
	case r.Changed == 1:
		style = console.Red
		verdict = "1 choice changes"
	case r.Changed > 1:
		style = console.Red
		verdict = console.Whole(r.Changed) + " choices change"
	case r.Unknown > 0:
		style = console.Yellow
		verdict = "no known choice changes"
	}
	line := []console.Text{
		console.Normal.F("%s, ticks %d to %d: ", console.Count(r.Thinks, "think"), r.FirstTick, r.LastTick),
		style.Of(verdict),
	}
	if r.Unknown > 0 {
		line = append(line, console.Yellow.F(", %s unknown", console.Whole(r.Unknown)))
	}
	c.Line(line...)
	if r.First != nil {
		c.Linef("The first change is %s's, on tick %d.", r.First.Agent, r.First.Tick)
	} else if r.Edited && r.Unknown == 0 {
		c.Line(console.Dim.Of(
			"Only thinks are replayed: an edit to actions, trees or when agents think needs a new run."))
	}
	diffChanges(c, r.Changes)
	if len(r.Missing) == 0 {
		return
	}
	c.Line()
	c.Line(console.Bold.Of("Not recorded"))
	table := console.Table{Indent: "  ", Right: []int{0}}
	for _, m := range r.Missing {
		table.Row(console.Yellow.Of(console.Count(m.Count, "think")),
			console.Normal.F("%s (first: %s, tick %d)", m.Message, m.Agent, m.Tick))
	}
	table.Print(c)
}

func diffChanges(c *console.Console, changes []*replay.Change) {
	manyAIs := slices.ContainsFunc(changes, func(change *replay.Change) bool { return change.AI != changes[0].AI })
	for _, change := range changes {
		heading := cmp.Or(change.From, "nothing") + " → " + cmp.Or(change.To, "nothing")
		if change.From == change.To {
			heading = change.From + " → another target"
			if change.Examples[0].To.With != "" {
				heading = change.From + " → another combination"
			}
		}
		if manyAIs {
			heading = change.AI + ": " + heading
		}
		c.Line()
		c.Line(console.Bold.Of(heading), console.Normal.F("  %s", console.Count(change.Count, "think")))
		table := console.Table{Indent: "  "}
		for _, e := range change.Examples {
			table.Row(console.Dim.F("tick %d", e.Tick), console.Normal.Of(e.Agent),
				console.Normal.F("%s → %s", diffChoice(e.From, e.Agent), diffChoice(e.To, e.Agent)))
		}
		table.Print(c)
	}
}

func diffChoice(choice *explain.Choice, agent string) string {
	if choice == nil {
		return "nothing"
	}
	text := choice.Decision
	if target := choice.Target.String(); target != agent {
		text += " on " + target
	}
	return text + withText(choice.With) + " (" + console.Number(float64(choice.Utility)) + ")"
}
