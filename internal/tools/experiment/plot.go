package experiment

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/picture"
)

// The layout, in pixels. letter is about how wide a character is.
const (
	plotLeft, plotWidth, plotHeight = 76, 520, 200
	gap, lineHeight, letter         = 24, 20, 8
	// inset keeps the first and the last point off the frame, and spread parts the lines' points at one place.
	inset, spread = 44, 6
	widestLabel   = 60
)

// Plot draws each measure's mean and interval against what was varied, as an SVG.
func Plot(results []*Result) []byte {
	p := &plotter{}
	for _, r := range results {
		p.experiment(r)
	}
	var file picture.Canvas
	file.Begin(p.width, p.top, "Experiments")
	file.Write(p.Bytes())
	return file.End()
}

// plotter draws from the top down.
type plotter struct {
	picture.Canvas
	top, width float64
}

// label writes text that starts at x, and widens the picture to hold it.
func (p *plotter) label(x, y float64, attributes, text string) {
	p.Text(x, y, attributes, text)
	p.width = max(p.width, x+float64((letter+1)*console.Width(text)+gap), plotLeft+plotWidth+gap)
}

func (p *plotter) experiment(r *Result) {
	p.label(gap, p.top+gap, `font-size="16" font-weight="bold"`, r.Plan.Def.Name.Text)
	p.label(gap, p.top+gap+lineHeight, `fill="#555"`,
		"means of "+console.Count(r.Rows[0].Runs(), "run")+", with 95% intervals")
	p.top += 2*gap + lineHeight
	across := acrossOf(r)
	lines := across.lines(r.Rows)
	for m := range r.Plan.Measures() {
		p.panel(r, m, across, lines)
	}
}

func (p *plotter) panel(r *Result, m int, across *axis, lines []line) {
	first := &r.Rows[0].Samples[m]
	p.label(plotLeft, p.top+lineHeight/2, `font-weight="bold"`, first.Name)
	p.top += gap
	up := scaleOf(r, m)
	y := func(v float64) float64 { return p.top + plotHeight*(1-up.share(v)) }
	legend := p.top
	if want := first.Expect; want != nil {
		const band = `fill="#009E73" fill-opacity="0.13"`
		p.Printf(`<rect x="%d" y="%.1f" width="%d" height="%.1f" %s/>`, plotLeft, y(want.High), plotWidth,
			y(want.Low)-y(want.High), band)
		p.Printf(`<rect x="%d" y="%.1f" width="24" height="14" %s/>`, plotLeft+plotWidth+gap/2, legend+3, band)
		p.label(plotLeft+plotWidth+2*gap, legend+lineHeight/2, "", "expected")
		legend += lineHeight
	}
	for _, v := range up.ticks() {
		p.Printf(`<path d="M%d %.1fh%d" stroke="#ddd"/>`, plotLeft, y(v), plotWidth)
		text := strconv.FormatFloat(v, 'g', 6, 64)
		if first.IsCondition() {
			text = fmt.Sprintf("%.0f%%", 100*v)
		}
		p.Text(plotLeft-letter, y(v), `text-anchor="end"`, text)
	}
	p.Printf(`<rect x="%d" y="%.1f" width="%d" height="%d" fill="none" stroke="#333"/>`,
		plotLeft, p.top, plotWidth, plotHeight)
	p.ticksAcross(across, p.top+plotHeight)
	for i, l := range lines {
		shift := (float64(i) - float64(len(lines)-1)/2) * min(spread, inset/float64(len(lines)))
		p.Printf(`<g %s>`, pen(i))
		p.line(l, m, across, shift, y)
		if l.label != "" {
			p.Printf(`<path d="M%d %.1fh24"/>`, plotLeft+plotWidth+gap/2, legend+lineHeight/2)
		}
		p.Printf(`</g>`)
		if l.label != "" {
			p.label(plotLeft+plotWidth+2*gap, legend+lineHeight/2, "", console.Clip(l.label, 2*widestLabel))
			legend += lineHeight
		}
	}
	p.top = max(p.top+plotHeight+2.5*gap, legend+gap)
}

// pen gives a line's color, and once the colors run out, its dashes.
func pen(line int) string {
	// These are the shades that show on white, the darkest first.
	order := []int{4, 5, 2, 6, 0, 1}
	color := picture.Shades()[order[line%len(order)]].Fill
	attributes := fmt.Sprintf(`stroke="%s" fill="%[1]s" stroke-width="2"`, color)
	if round := line / len(order); round > 0 {
		attributes += fmt.Sprintf(` stroke-dasharray="%d 3"`, 3*round)
	}
	return attributes
}

func (p *plotter) line(l line, m int, across *axis, shift float64, y func(float64) float64) {
	path := ""
	for _, row := range l.rows {
		s := &row.Samples[m]
		if s.N == 0 {
			continue
		}
		x := across.x(row) + shift
		path += fmt.Sprintf("L%.1f %.1f", x, y(s.Mean))
		if !math.IsNaN(s.Low) {
			p.Printf(`<path d="M%.1f %.1fh6m-3 0V%.1fm-3 0h6" fill="none" stroke-width="1.3" `+
				`stroke-dasharray="none"/>`, x-3, y(s.Low), y(s.High))
		}
		p.Printf(`<circle cx="%.1f" cy="%.1f" r="4" stroke="none"><title>%s</title></circle>`, x, y(s.Mean),
			picture.Escaped(row.Label()+" "+s.Show(s.Mean)))
	}
	// There is nothing between two names for a line to stand for.
	if across.isNumeric && path != "" {
		p.Printf(`<path d="M%s" fill="none"/>`, path[1:])
	}
}

func (p *plotter) ticksAcross(across *axis, bottom float64) {
	taken := math.Inf(-1)
	for _, at := range across.places {
		p.Printf(`<path d="M%.1f %.1fv5" stroke="#333"/>`, at.x, bottom)
		text := console.Clip(at.text, max(plotWidth/letter/len(across.places), 8))
		if half := float64(letter*console.Width(text)) / 2; at.x-half > taken {
			p.Text(at.x, bottom+16, `text-anchor="middle"`, text)
			taken = at.x + half
		}
	}
	p.Text(plotLeft+plotWidth/2, bottom+38, `text-anchor="middle" fill="#555"`, console.Clip(across.name, widestLabel))
}

// scale is the upward axis. Its ends are multiples of its step.
type scale struct{ low, high, step float64 }

func scaleOf(r *Result, m int) scale {
	if r.Plan.Measures()[m].IsCondition() {
		return scale{0, 1, 0.25}
	}
	var shown []float64
	for _, row := range r.Rows {
		s := &row.Samples[m]
		shown = append(shown, s.Low, s.Mean, s.High)
		if s.Expect != nil {
			shown = append(shown, s.Expect.Low, s.Expect.High)
		}
	}
	shown = slices.DeleteFunc(shown, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) })
	if len(shown) == 0 {
		return scale{0, 1, 0.25}
	}
	low, high := slices.Min(shown), slices.Max(shown)
	// Labels have six digits, so ends that are nearer than that would read the same.
	if least := max(math.Abs(low), math.Abs(high)) / 1e4; high-low <= least {
		low, high = low-max(least, 1), high+max(least, 1)
	}
	rough := (high/2 - low/2) / 2.5
	unit := math.Pow(10, math.Floor(math.Log10(rough)))
	steps := []float64{unit, 2 * unit, 5 * unit, 10 * unit}
	at, _ := slices.BinarySearch(steps[:3], rough)
	return scale{math.Floor(low/steps[at]) * steps[at], math.Ceil(high/steps[at]) * steps[at], steps[at]}
}

// share gives how far up a value lies, from 0 to 1.
func (s scale) share(v float64) float64 { return min(max((v-s.low)/(s.high-s.low), 0), 1) }

func (s scale) ticks() (all []float64) {
	const most = 12
	for i := math.Round(s.low / s.step); i <= math.Round(s.high/s.step) && len(all) < most; i++ {
		// Adding 0 turns -0 into 0.
		all = append(all, float64(i*s.step)+0)
	}
	return all
}
