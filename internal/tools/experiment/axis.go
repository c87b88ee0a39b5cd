package experiment

import (
	"cmp"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/model"
)

// axis is the entry of `vary` that a plot has across. The other entries tell its lines apart.
type axis struct {
	name string
	// index is in a row's Settings. It is -1 if nothing is varied.
	index     int
	isNumeric bool
	// places go from left to right.
	places []place
}

type place struct {
	text string
	x    float64
}

// line is the rows that differ only in what is across, from left to right.
type line struct {
	label string
	rows  []*Outcome
}

// acrossOf chooses the first entry that has several numbers, or else the one with the most values.
func acrossOf(r *Result) *axis {
	best := &axis{index: -1, places: []place{{x: plotLeft + plotWidth/2}}}
	for i, field := range r.Plan.Def.Vary {
		a := newAxis(i, field)
		if a.isNumeric {
			return a
		}
		if best.index < 0 || len(a.places) > len(best.places) {
			best = a
		}
	}
	return best
}

func newAxis(index int, field model.Field) *axis {
	a := &axis{name: field.Name.Text, index: index, isNumeric: true}
	for _, item := range field.Value.Items {
		setting := vary.Setting{Name: field.Name, Value: item}
		number, isNumber := decode.Number(setting.Text())
		a.isNumeric = a.isNumeric && isNumber && !math.IsInf(number, 0) && !setting.IsVariant()
		a.places = append(a.places, place{setting.Text(), number})
	}
	byX := func(a, b place) int { return cmp.Compare(a.x, b.x) }
	low, high := slices.MinFunc(a.places, byX).x, slices.MaxFunc(a.places, byX).x
	a.isNumeric = a.isNumeric && low < high
	for i := range a.places {
		at := &a.places[i]
		if a.isNumeric {
			at.x = plotLeft + inset + (plotWidth-2*inset)*((at.x-low)/(high-low))
		} else {
			at.x = plotLeft + plotWidth*(float64(i)+0.5)/float64(len(a.places))
		}
	}
	slices.SortStableFunc(a.places, byX)
	return a
}

func (a *axis) x(row *Outcome) float64 {
	if a.index < 0 {
		return a.places[0].x
	}
	return a.places[slices.IndexFunc(a.places, func(p place) bool { return p.text == row.Settings[a.index].Text() })].x
}

func (a *axis) lines(rows []*Outcome) (lines []line) {
	for _, row := range rows {
		others := vary.Row{Settings: slices.DeleteFunc(slices.Clone(row.Settings),
			func(s vary.Setting) bool { return s.Name.Text == a.name })}
		label := others.Label()
		at := slices.IndexFunc(lines, func(l line) bool { return l.label == label })
		if at < 0 {
			at = len(lines)
			lines = append(lines, line{label: label})
		}
		lines[at].rows = append(lines[at].rows, row)
	}
	for _, l := range lines {
		slices.SortStableFunc(l.rows, func(p, q *Outcome) int { return cmp.Compare(a.x(p), a.x(q)) })
	}
	return lines
}
