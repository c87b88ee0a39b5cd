// Package balance prints what simulate, fit and sheet find. It stands apart from report, so that a game's tests
// link no optimizer. It imports report, fit and their dependencies.
package balance

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/experiment"
	"github.com/uai-runtime/uai/pkg/model"
)

// rowsAcross is how many rows' shares of time stand side by side.
const rowsAcross = 10

// widestLabel is the most columns that a row's label takes.
const widestLabel = 44

// Experiment prints how an experiment went. path is the project's root file, for the commands that replay its runs.
func Experiment(c *console.Console, r *experiment.Result, path string) {
	played := fmt.Sprintf("seeds %d..%d", r.Seeds.First, r.Seeds.Last())
	if len(r.Rows) > 1 {
		played = console.Count(len(r.Rows), "row") + ", " + played
	}
	c.Line(console.Bold.Of(r.Plan.Def.Name.Text), console.Dim.F("  (%s)", played))
	if r.Interrupted {
		c.Line(console.Yellow.F("Interrupted after %s.", console.Count(r.Rows[len(r.Rows)-1].Runs(), "seed")))
	}
	if r.Rows[0].Runs() == 0 {
		c.Line()
		return
	}
	means(c, r)
	shares(c, r)
	replays(c, r, path)
}

func means(c *console.Console, r *experiment.Result) {
	varied := len(r.Plan.Def.Vary)
	table := console.Table{Indent: "  ", Right: []int{1, varied + 2}}
	header := []console.Text{{}, {}}
	for _, field := range r.Plan.Def.Vary {
		header = append(header, console.Dim.Of(field.Name.Text))
	}
	header = append(header, console.Dim.Of("mean"), console.Dim.Of("95% interval"))
	if len(r.Rows) > 1 {
		header[1] = console.Dim.Of("row")
		header = append(header, console.Dim.Of("against row 1"))
	}
	table.Row(header...)
	for m, measure := range r.Plan.Measures() {
		for i, row := range r.Rows {
			cells := []console.Text{{}, {}}
			if i == 0 {
				cells[0] = console.Bold.Of(measure.Name)
			}
			if len(r.Rows) > 1 {
				cells[1] = console.Dim.Of(strconv.Itoa(i + 1))
			}
			for _, setting := range row.Settings {
				cells = append(cells, console.Normal.Of(console.Clip(setting.Text(), widestLabel)))
			}
			table.Row(append(cells, sampleCells(&row.Samples[m], i > 0)...)...)
		}
	}
	c.Line()
	table.Print(c)
	caveats(c, r)
}

func sampleCells(s *experiment.Sample, compared bool) []console.Text {
	cells := []console.Text{console.Normal.Of(s.Show(s.Mean)), console.Normal.Of(interval(s))}
	if !compared || math.IsNaN(s.Difference) {
		return cells
	}
	difference := s.Show(s.Difference)
	if s.Difference >= 0 {
		difference = "+" + difference
	}
	if s.Differs {
		return append(cells, console.Yellow.Of(difference+", more than chance"))
	}
	return append(cells, console.Dim.Of(difference+", may be chance"))
}

func interval(s *experiment.Sample) string {
	if math.IsNaN(s.Low) {
		return "unknown"
	}
	return s.Show(s.Low) + " to " + s.Show(s.High)
}

// inRow gives words that name a row, which are none if it is the only one.
func inRow(r *experiment.Result, index int) string {
	if len(r.Rows) == 1 {
		return ""
	}
	return " in row " + strconv.Itoa(index+1)
}

// caveats says what would make a mean mislead.
func caveats(c *console.Console, r *experiment.Result) {
	for i, row := range r.Rows {
		of := " of " + console.Count(row.Runs(), "run") + inRow(r, i)
		if n := row.Timeouts(); n > 0 {
			c.Line(console.Yellow.F("  %s%s timed out, and were measured as they stood", console.Whole(n), of))
		}
		for _, s := range row.Samples {
			if n := row.Runs() - s.N; n > 0 {
				c.Line(console.Yellow.F("  %s%s had no value for %s, and are left out of its mean",
					console.Whole(n), of, s.Name))
			}
		}
	}
}

func shares(c *console.Console, r *experiment.Result) {
	for first := 0; first < len(r.Rows); first += rowsAcross {
		rows := r.Rows[first:min(first+rowsAcross, len(r.Rows))]
		table := console.Table{Indent: "  "}
		header := []console.Text{console.Dim.Of("share of time"), {}}
		for i := range rows {
			table.Right = append(table.Right, 2+i)
			header = append(header, console.Dim.Of(strings.TrimPrefix(inRow(r, first+i), " in ")))
		}
		table.Row(header...)
		var total []activity.Time
		for _, row := range rows {
			total = activity.Sum(total, row.Time)
		}
		for _, ai := range total {
			shareRows(&table, ai, rows)
		}
		if slices.ContainsFunc(total, func(ai activity.Time) bool { return len(ai.Spent) > 0 }) {
			c.Line()
			table.Print(c)
		}
	}
}

// shareRows adds an AI's decisions, with those first that took the most time in all.
func shareRows(table *console.Table, total activity.Time, rows []*experiment.Outcome) {
	names := slices.SortedFunc(maps.Keys(total.Spent), func(a, b string) int {
		return cmp.Or(cmp.Compare(total.Spent[b], total.Spent[a]), cmp.Compare(a, b))
	})
	for i, name := range names {
		cells := []console.Text{{}, console.Normal.Of(name)}
		if i == 0 {
			cells[0] = console.Bold.Of(total.AI)
		}
		for _, row := range rows {
			share := console.Dim.Of("-")
			at := slices.IndexFunc(row.Time, func(t activity.Time) bool { return t.AI == total.AI })
			if at >= 0 {
				share = console.Normal.F("%.1f%%", 100*row.Time[at].Share(name))
			}
			cells = append(cells, share)
		}
		table.Row(cells...)
	}
}

func replays(c *console.Console, r *experiment.Result, path string) {
	c.Line()
	seen := map[[2]int]bool{}
	for m := range r.Plan.Measures() {
		run, ok := r.Extreme(m)
		if !ok || seen[[2]int{run.Row, run.Run}] {
			continue
		}
		seen[[2]int{run.Row, run.Run}] = true
		value := run.Sample.Values[run.Run]
		shown := run.Sample.Show(value)
		if run.Sample.IsCondition() {
			shown = strconv.FormatBool(value == 1)
		}
		c.Line(console.Dim.F("  An extreme run%s, where %s is %s:", inRow(r, run.Row), run.Sample.Name, shown))
		c.Linef("    %s", console.Command(append([]string{"uai", "run", path}, r.Replay(r.Rows[run.Row], run.Run)...)))
	}
	c.Line()
}

// Expectations prints each expectation that fails or that other seeds might fail, and what the runs warned of.
func Expectations(c *console.Console, r *experiment.Result) {
	warned := map[model.Pos]bool{}
	for _, row := range r.Rows {
		for i, warning := range row.Warnings {
			if !warned[warning.Pos] {
				warned[warning.Pos] = true
				report.Warnings(c, "", row.Warnings[i:i+1])
			}
		}
	}
	var found diag.List
	for _, check := range r.Checks() {
		if check.Row.Runs() > 0 && (!check.Holds() || check.IsClose()) {
			found.Add(finding(check))
		}
	}
	c.Diagnostics(found.Finish(r.Rows[0].Game.Project.Files))
}

func finding(check experiment.Check) model.Diagnostic {
	got := check.Got
	wanted := "from " + got.Show(check.Low) + " to " + got.Show(check.High)
	if math.IsInf(check.Low, 0) {
		wanted = "at most " + got.Show(check.High)
	} else if math.IsInf(check.High, 0) {
		wanted = "at least " + got.Show(check.Low)
	}
	message := got.Name + " is " + got.Show(got.Mean)
	if label := check.Row.Label(); label != "" {
		message = "with " + label + ", " + message
	}
	hint := ""
	if check.IsClose() {
		hint = "its interval is " + interval(got) + "; more seeds would narrow that"
	}
	if check.Holds() {
		return diag.New(model.SeverityWarning, diag.Of(check.Name), "", hint, message+", but may not truly be "+wanted)
	}
	return diag.New(model.SeverityError, diag.Of(check.Name), "", hint, message+", but should be "+wanted)
}

// ExperimentTotals prints how many experiments passed and failed.
func ExperimentTotals(c *console.Console, results []*experiment.Result) {
	counts := map[string]int{}
	for _, r := range results {
		switch {
		case r.Interrupted:
			counts["interrupted"]++
		case !r.Passed():
			counts["failed"]++
		default:
			counts["passed"]++
		}
	}
	style := console.Green
	totals := []string{console.Whole(counts["passed"]) + " passed"}
	for _, how := range []string{"failed", "interrupted"} {
		if counts[how] > 0 {
			style = console.Red
			totals = append(totals, console.Whole(counts[how])+" "+how)
		}
	}
	c.Line(style.Of(strings.Join(totals, ", ")))
}
