package experiment

import (
	"fmt"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/stats"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// maxWarnings bounds what a row remembers.
const maxWarnings = 10

// Result is how an experiment went.
type Result struct {
	Plan  *Plan
	Seeds Seeds
	Rows  []*Outcome
	// Interrupted is true if the rows have only the first of the seeds.
	Interrupted bool
}

// Outcome is how one row went. Its lists have an item for each run, in the order of the seeds.
type Outcome struct {
	*vary.Row
	Ticks []int
	// TimedOut is true for a run that reached `for` while `until` was false.
	TimedOut []bool
	// Samples has one for each measure.
	Samples []Sample
	// Time is that of all runs together. It is empty unless Options.Shares asks for it.
	Time []activity.Time
	// Warnings has the first from each place.
	Warnings []runtime.Event
}

// Sample is one measure in one row.
type Sample struct {
	*sandbox.Measure
	// Values has NaN for a run in which the measure had none.
	Values []float64
	stats.Summary
	// Difference is from the first row, seed by seed. Differs is true if it is more than chance.
	Difference float64
	Differs    bool
}

// Show gives a value of the measure as text, and a condition's as a percentage.
func (s *Sample) Show(v float64) string {
	switch {
	case math.IsNaN(v):
		return "unknown"
	case !s.IsCondition():
		return console.Number(v)
	case v != 0 && math.Abs(v) < 0.001 || v > 0.999 && v < 1:
		// One decimal would say never, or always.
		return fmt.Sprintf("%.4f%%", 100*v)
	}
	return fmt.Sprintf("%.1f%%", 100*v)
}

func newResult(p *Plan, seeds Seeds) *Result {
	r := &Result{Plan: p, Seeds: seeds}
	for _, row := range p.Rows {
		outcome := &Outcome{Row: row}
		for i := range row.Experiment.Measures {
			outcome.Samples = append(outcome.Samples, Sample{Measure: &row.Experiment.Measures[i]})
		}
		r.Rows = append(r.Rows, outcome)
	}
	return r
}

// Runs gives how many were played.
func (o *Outcome) Runs() int { return len(o.Ticks) }

// Timeouts counts the runs that timed out.
func (o *Outcome) Timeouts() (n int) {
	for _, timedOut := range o.TimedOut {
		if timedOut {
			n++
		}
	}
	return n
}

func (o *Outcome) add(played *run) {
	o.Ticks = append(o.Ticks, played.ticks)
	o.TimedOut = append(o.TimedOut, played.timedOut)
	for i, value := range played.values {
		o.Samples[i].Values = append(o.Samples[i].Values, value)
	}
	o.Time = activity.Sum(o.Time, played.time)
	for _, warning := range played.warnings {
		isKnown := slices.ContainsFunc(o.Warnings, func(known runtime.Event) bool { return known.Pos == warning.Pos })
		if !isKnown && len(o.Warnings) < maxWarnings {
			o.Warnings = append(o.Warnings, warning)
		}
	}
}

func (r *Result) summarize() {
	for m, measure := range r.Plan.Measures() {
		summarize, compare := stats.OfNumbers, stats.BetweenNumbers
		if measure.IsCondition() {
			summarize, compare = stats.OfRate, stats.BetweenRates
		}
		var differences []stats.Difference
		for i, row := range r.Rows {
			sample := &row.Samples[m]
			sample.Summary = summarize(sample.Values)
			if i > 0 {
				differences = append(differences, compare(r.Rows[0].Samples[m].Values, sample.Values))
			}
		}
		for i, differs := range stats.BeyondChance(differences) {
			sample := &r.Rows[i+1].Samples[m]
			sample.Difference, sample.Differs = differences[i].Mean, differs
		}
	}
}

// Check is one expectation in one row.
type Check struct {
	Row *Outcome
	sandbox.Range
	Got *Sample
}

// Miss gives how far the mean is from the range: 0 inside it, and infinity if no run has a value.
func (c Check) Miss() float64 {
	if c.Got.N == 0 {
		return math.Inf(1)
	}
	// A mean that lies on an end but for the rounding of its sum is inside.
	const rounding = 1e-12
	if miss := max(c.Low-c.Got.Mean, c.Got.Mean-c.High); miss > rounding*math.Abs(c.Got.Mean) {
		return miss
	}
	return 0
}

// Holds reports whether the mean is in the range.
func (c Check) Holds() bool { return c.Miss() == 0 }

// IsClose reports whether an end of the range is inside the mean's interval, so that other seeds may differ.
func (c Check) IsClose() bool {
	inside := func(end float64) bool { return c.Got.Low < end && end < c.Got.High }
	return inside(c.Low) || inside(c.High)
}

// Checks gives every expectation in every row.
func (r *Result) Checks() (checks []Check) {
	for _, row := range r.Rows {
		for i := range row.Samples {
			if sample := &row.Samples[i]; sample.Expect != nil {
				checks = append(checks, Check{row, *sample.Expect, sample})
			}
		}
	}
	return checks
}

// Passed reports whether all runs were played, and every expectation holds.
func (r *Result) Passed() bool {
	return !r.Interrupted && !slices.ContainsFunc(r.Checks(), func(c Check) bool { return !c.Holds() })
}
