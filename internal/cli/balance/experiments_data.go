package balance

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/internal/tools/experiment"
)

// ExperimentsJSON is what `uai simulate --format json` prints.
type ExperimentsJSON struct {
	Experiments []experimentJSON `json:"experiments"`
}

type experimentJSON struct {
	Name        string    `json:"name"`
	Passed      bool      `json:"passed"`
	Interrupted bool      `json:"interrupted,omitempty"`
	Rows        []rowJSON `json:"rows"`
}

type rowJSON struct {
	Vary     map[string]any         `json:"vary"`
	Runs     int                    `json:"runs"`
	TimedOut int                    `json:"timed_out"`
	Measures map[string]measureJSON `json:"measures"`
}

type measureJSON struct {
	Mean    *float64 `json:"mean"`
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
	Min     *float64 `json:"min"`
	Max     *float64 `json:"max"`
	Missing int      `json:"missing,omitempty"`
}

// known gives nil for what JSON has no number for.
func known(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

// ExperimentsAsJSON gives results as a value to encode.
func ExperimentsAsJSON(results []*experiment.Result) (out ExperimentsJSON) {
	for _, r := range results {
		one := experimentJSON{Name: r.Plan.Def.Name.Text, Passed: r.Passed(), Interrupted: r.Interrupted}
		for _, row := range r.Rows {
			shown := rowJSON{map[string]any{}, row.Runs(), row.Timeouts(), map[string]measureJSON{}}
			for _, setting := range row.Settings {
				shown.Vary[setting.Name.Text] = setting.Data()
			}
			for _, s := range row.Samples {
				shown.Measures[s.Name] = measureJSON{
					known(s.Mean), known(s.Low), known(s.High), known(s.Min), known(s.Max), row.Runs() - s.N,
				}
			}
			one.Rows = append(one.Rows, shown)
		}
		out.Experiments = append(out.Experiments, one)
	}
	return out
}

// runColumns is the names of all that some experiments vary and measure.
type runColumns struct{ varied, measured []string }

func runColumnsOf(results []*experiment.Result) (c runColumns) {
	add := func(names []string, name string) []string {
		if slices.Contains(names, name) {
			return names
		}
		return append(names, name)
	}
	for _, r := range results {
		for _, field := range r.Plan.Def.Vary {
			c.varied = add(c.varied, field.Name.Text)
		}
		for _, measure := range r.Plan.Measures() {
			c.measured = add(c.measured, measure.Name)
		}
	}
	return c
}

// header gives a measure its own name, and puts "run." before any other column that would have the same.
func (c runColumns) header() []string {
	header := slices.Concat([]string{"experiment"}, c.varied, []string{"seed", "ticks", "timed_out"})
	for i := range header {
		for slices.Contains(c.measured, header[i]) {
			header[i] = "run." + header[i]
		}
	}
	header = append(header, c.measured...)
	for i, name := range header {
		header[i] = cellText(name)
	}
	return header
}

// ExperimentsAsCSV writes a header, and a line for each run.
func ExperimentsAsCSV(w io.Writer, results []*experiment.Result) error {
	columns := runColumnsOf(results)
	out := csv.NewWriter(w)
	// Flush reports the first write that failed.
	_ = out.Write(columns.header())
	for _, r := range results {
		for _, row := range r.Rows {
			for run := range row.Runs() {
				_ = out.Write(columns.line(r, row, run))
			}
		}
	}
	out.Flush()
	return out.Error()
}

func (c runColumns) line(r *experiment.Result, row *experiment.Outcome, run int) []string {
	varied, measured := make([]string, len(c.varied)), make([]string, len(c.measured))
	for _, setting := range row.Settings {
		text := setting.Text()
		if data, isText := setting.Data().(string); isText {
			text = cellText(data)
		}
		varied[slices.Index(c.varied, setting.Name.Text)] = text
	}
	for _, s := range row.Samples {
		if value := s.Values[run]; !math.IsNaN(value) {
			measured[slices.Index(c.measured, s.Name)] = strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	timedOut := "0"
	if row.TimedOut[run] {
		timedOut = "1"
	}
	about := []string{strconv.FormatUint(r.Seeds.First+uint64(run), 10), strconv.Itoa(row.Ticks[run]), timedOut}
	return slices.Concat([]string{cellText(r.Plan.Def.Name.Text)}, varied, about, measured)
}

// cellText gives text that neither a spreadsheet nor a terminal acts on.
func cellText(text string) string { return sheet.AsText(printable.Line(text)) }
