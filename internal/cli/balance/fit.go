package balance

import (
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/experiment"
	"github.com/uai-runtime/uai/internal/tools/fit"
)

// Fitted is the JSON of `uai fit`.
type Fitted struct {
	Total        int            `json:"total"`
	PassedBefore int            `json:"passed_before"`
	PassedAfter  int            `json:"passed_after"`
	Changes      []fittedChange `json:"changes"`
	Conflict     []string       `json:"conflict"`
	Failing      []string       `json:"failing"`
	TimedOut     bool           `json:"timed_out"`
	Written      bool           `json:"written"`
}

type fittedChange struct {
	Address string  `json:"address"`
	From    float64 `json:"from"`
	To      float64 `json:"to"`
	File    string  `json:"file"`
	Line    int     `json:"line"`
}

// FitJSON gives a search's result for programs.
func FitJSON(r *fit.Result, written bool) Fitted {
	out := Fitted{
		Total: r.Total, PassedBefore: r.PassedBefore, PassedAfter: r.PassedAfter, Changes: []fittedChange{},
		Conflict: append([]string{}, r.Conflict...), Failing: append([]string{}, r.Failing...),
		TimedOut: r.TimedOut, Written: written,
	}
	if r.Draft != nil {
		for _, c := range r.Draft.Changes() {
			out.Changes = append(out.Changes, fittedChange{c.Address, c.Value, c.To, c.Pos.File, c.Pos.Line})
		}
	}
	return out
}

// Fit prints a search's result.
func Fit(c *console.Console, r *fit.Result, written bool) {
	if r.Draft != nil {
		report.Edits(c, r.Draft.Original(), r.Draft.Project.Files)
		c.Line()
		Changes(c, r.Draft.Changes())
		printMeans(c, r.Confirmed, r.Experiments)
		c.Line()
	}
	switch {
	case r.Solved() && r.Draft == nil:
		c.Line(console.Green.F("%d of %d pass already, so nothing needs to change.", r.Total, r.Total))
	case r.Solved():
		c.Line(console.Green.F("%d of %d pass with %s, where %d did.", r.PassedAfter, r.Total,
			console.Count(len(r.Draft.Changes()), "change"), r.PassedBefore))
		printEnding(c, r, written)
	default:
		printUnsolved(c, r)
	}
}

func printEnding(c *console.Console, r *fit.Result, written bool) {
	if r.TimedOut {
		c.Linef("The search was cut short: with more --time the change may be smaller.")
	}
	if written {
		c.Linef("Saved.")
	} else {
		c.Line(console.Dim.Of("Add --write to save it."))
	}
}

func printUnsolved(c *console.Console, r *fit.Result) {
	names := r.Conflict
	switch {
	case len(names) == 1:
		c.Line(console.Red.Of("No values of the free numbers were found that pass this test, even by itself:"))
	case len(names) > 1:
		c.Line(console.Red.F("These %d tests contradict each other. Without any one of them, the others can pass:",
			len(names)))
	case r.TimedOut:
		names = r.Failing
		c.Line(console.Red.Of("The search was cut short, and may succeed with more --time. These still fail:"))
	default:
		names = r.Failing
		c.Line(console.Red.Of("No values of the free numbers were found that make these hold, on fresh seeds too:"))
	}
	for _, name := range names {
		c.Linef("  %s", name)
	}
	if r.MayHaveMissed {
		c.Linef("With more than weights free, the search can miss an answer. If you expect one, free only the numbers")
		c.Linef("that matter, and give their limits: --free PATTERN=LOW:HIGH.")
	}
	c.Linef("%d of %d pass. Nothing was written; --free lets other numbers change.", r.PassedAfter, r.Total)
}

// printMeans shows what the experiments measure on their own seeds, and on those that checked the search.
func printMeans(c *console.Console, fresh, own []*experiment.Result) {
	for i, result := range fresh {
		c.Line()
		c.Line(console.Bold.Of(result.Plan.Def.Name.Text))
		table := console.Table{Indent: "  "}
		searched := own[i].Checks()
		for k, check := range result.Checks() {
			table.Row(console.Normal.Of(check.Row.Label()), console.Normal.Of(check.Got.Name),
				console.Normal.F("%s on seeds %d..%d, and %s on the fresh seeds %d..%d",
					console.Number(searched[k].Got.Mean), own[i].Seeds.First, own[i].Seeds.Last(),
					console.Number(check.Got.Mean), result.Seeds.First, result.Seeds.Last()))
		}
		table.Print(c)
	}
}
