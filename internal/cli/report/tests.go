package report

import (
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

// Suite is the results of one project's tests.
type Suite struct {
	Path string
	// Mistakes is why none could run, if so.
	Mistakes model.Diagnostics
	Results  []playtest.Result
}

// TestRun is the results of `uai test`.
type TestRun struct {
	Suites []Suite
	// Covered is nil unless it was asked for.
	Covered *playtest.Covered
}

// Count gives how many tests passed and failed, and how many projects were invalid.
func (r *TestRun) Count() (passed, failed, invalid int) {
	for _, suite := range r.Suites {
		if suite.Mistakes != nil {
			invalid++
		}
		for _, result := range suite.Results {
			if result.Failure == nil {
				passed++
			} else {
				failed++
			}
		}
	}
	return passed, failed, invalid
}

// Text prints a line for each test, each failure with its explanation, and the totals.
func (r *TestRun) Text(c *console.Console) {
	for _, suite := range r.Suites {
		c.Line(console.Bold.Of(suite.Path))
		c.Diagnostics(suite.Mistakes)
		for _, result := range suite.Results {
			verdict := console.Green.Of("  ok    ")
			if result.Failure != nil {
				verdict = console.Red.Of("  FAIL  ")
			}
			c.Line(verdict, console.Normal.Of(result.Name),
				console.Dim.F("  (%s)", extent(result)))
			Warnings(c, "        ", result.Warnings)
			if result.Failure != nil {
				c.Line()
				Failure(c, result.Failure)
				c.Line()
			}
		}
	}
	if r.Covered != nil {
		Coverage(c, r.Covered)
	}
	passed, failed, invalid := r.Count()
	style := console.Green
	totals := []string{console.Whole(passed) + " passed"}
	if failed > 0 {
		style = console.Red
		totals = append(totals, console.Whole(failed)+" failed")
	}
	if invalid > 0 {
		style = console.Red
		totals = append(totals, console.Count(invalid, "project")+" invalid")
	}
	c.Line()
	c.Line(style.Of(strings.Join(totals, ", ")))
}

// extent says how long a test ran, or on which seeds.
func extent(result playtest.Result) string {
	luck := result.Luck
	switch {
	case luck == nil:
		return console.Count(result.Ticks, "tick")
	case len(luck.Failed) == 0:
		return console.Count(luck.Seeds, "seed")
	}
	return fmt.Sprintf("on %s of %s; the first is --seed %d", console.Whole(len(luck.Failed)),
		console.Count(luck.Seeds, "seed"), luck.Failed[0])
}

// Failure prints why a test failed, with its explanation.
func Failure(c *console.Console, f *playtest.Failure) {
	c.Diagnostics(model.Diagnostics{f.Diagnostic})
	if f.Explanation != nil && (f.Explanation.Tick > 0 || f.Explanation.Note == "") {
		c.Line()
		Explainer{Console: c, Indent: "    "}.Explanation(f.Explanation)
	}
}

// Coverage prints what tests never ran.
func Coverage(c *console.Console, covered *playtest.Covered) {
	c.Line()
	c.Line(console.Bold.F("Ran %d of %s and %d of %s", covered.Decisions.Ran,
		console.Count(covered.Decisions.Total, "decision"),
		covered.Nodes.Ran, console.Count(covered.Nodes.Total, "node")))
	if taken := covered.Transitions; taken.Total > 0 {
		c.Line(console.Bold.F("Took %d of %s", taken.Ran, console.Count(taken.Total, "transition")))
	}
	table := console.Table{Indent: "  "}
	for _, missed := range covered.Missed {
		table.Row(console.Normal.Of(place(missed.File, missed.Line)), console.Yellow.Of("never ran"),
			console.Normal.Of(missed.Type+" "+console.Clip(missed.Name, 2*widestLabel)))
	}
	table.Print(c)
}

// TestsJSON is a TestRun as `--format json` prints it.
type TestsJSON struct {
	Passed      int               `json:"passed"`
	Failed      int               `json:"failed"`
	Tests       []testJSON        `json:"tests"`
	Diagnostics model.Diagnostics `json:"diagnostics"`
	Coverage    *playtest.Covered `json:"coverage,omitempty"`
}

type testJSON struct {
	Name    string       `json:"name"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Passed  bool         `json:"passed"`
	Ticks   int64        `json:"ticks"`
	Failure *failureJSON `json:"failure,omitempty"`
	// These two come with --seeds.
	Seeds       int      `json:"seeds,omitempty"`
	FailedSeeds []uint64 `json:"failed_seeds,omitempty"`
}

type failureJSON struct {
	Message     string               `json:"message"`
	File        string               `json:"file"`
	Line        int                  `json:"line"`
	Column      int                  `json:"column"`
	Explanation *explain.Explanation `json:"explanation"`
}

// JSON gives the results as a value to encode.
func (r *TestRun) JSON() TestsJSON {
	out := TestsJSON{Tests: []testJSON{}, Diagnostics: model.Diagnostics{}, Coverage: r.Covered}
	out.Passed, out.Failed, _ = r.Count()
	for _, suite := range r.Suites {
		out.Diagnostics = append(out.Diagnostics, suite.Mistakes...)
		for _, result := range suite.Results {
			test := testJSON{
				Name: result.Name, File: result.Pos.File, Line: result.Pos.Line, Passed: result.Failure == nil,
				Ticks: result.Ticks,
			}
			if f := result.Failure; f != nil {
				test.Failure = &failureJSON{f.Message, f.File, f.Line, f.Column, f.Explanation}
			}
			if luck := result.Luck; luck != nil {
				test.Seeds, test.FailedSeeds = luck.Seeds, luck.Failed
			}
			out.Tests = append(out.Tests, test)
		}
	}
	return out
}
