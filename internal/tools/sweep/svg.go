package sweep

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/cli/console"
)

// The layout, in pixels. letter is about how wide a character is.
const (
	plotWidth, plotHeight, stripHeight = 560, 420, 80
	top, gap, lineHeight, letter       = 56, 24, 24, 8
)

// shade is a color as SVG has it, the color of text on it, and both as a terminal has them.
type shade struct{ fill, ink, terminal string }

// shades gives Okabe and Ito's palette, which people with any common color blindness can tell apart.
func shades() []shade {
	return []shade{
		{"#E69F00", "#000", "38;5;16;48;5;214"}, {"#56B4E9", "#000", "38;5;16;48;5;74"},
		{"#009E73", "#000", "38;5;16;48;5;36"},
		{"#F0E442", "#000", "38;5;16;48;5;221"}, {"#0072B2", "#fff", "38;5;231;48;5;25"},
		{"#D55E00", "#000", "38;5;16;48;5;166"},
		{"#CC79A7", "#000", "38;5;16;48;5;175"},
	}
}

// drawing is an SVG being written. Its plot starts at left and top.
type drawing struct {
	*Map
	bytes.Buffer
	left, height, cellWidth, cellHeight float64
}

// SVG draws the map with axes and a legend. Each region also carries its letter, and once the colors
// run out, a hatching.
func (m *Map) SVG() []byte {
	d := &drawing{Map: m, left: 2 * gap, height: stripHeight}
	if m.Y != nil {
		widest := 0
		for _, j := range m.Y.ticks(m.Y.mostTicks()) {
			widest = max(widest, console.Width(m.Y.label(j)))
		}
		d.left = float64(2*gap + letter*widest)
		d.height = plotHeight
	}
	d.cellWidth = plotWidth / float64(m.X.Len())
	d.cellHeight = d.height / float64(m.Y.Len())
	legend := 0
	for _, region := range m.Regions {
		legend = max(legend, console.Width(region.title()+region.percent()))
	}
	width := d.left + max(float64(plotWidth+4*gap+letter*legend), float64(10*console.Width(m.title())))
	height := top + max(d.height+2.5*gap, float64(lineHeight*len(m.Regions)+gap))
	d.printf(
		`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" `+
			`font-family="sans-serif" font-size="13" role="img">`, width, height)
	d.printf(`<title>%s</title><rect width="100%%" height="100%%" fill="#fff"/>`, escaped(m.title()))
	d.text(d.left, gap+8, `font-size="16" font-weight="bold"`, m.title())
	for i, region := range m.Regions {
		d.region(region, i)
	}
	d.axes()
	d.printf("</svg>")
	return d.Bytes()
}

func (d *drawing) printf(format string, args ...any) { fmt.Fprintf(&d.Buffer, format+"\n", args...) }

func (d *drawing) text(x, y float64, attributes, text string) {
	d.printf(`<text x="%.1f" y="%.1f" dy="0.35em" %s>%s</text>`, x, y, attributes, escaped(text))
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(printable.Line(text)))
	return out.String()
}

// paint gives a region's fill and ink, and defines its hatching if it needs one.
func (d *drawing) paint(r *Region) (fill, ink string) {
	if r.Decision == "" {
		return "#eee", "#000"
	}
	s := shades()[r.shade%len(shades())]
	round := r.shade / len(shades())
	if round == 0 {
		return s.fill, s.ink
	}
	d.printf(`<pattern id="hatch%d" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(%d)">`+
		`<rect width="8" height="8" fill="%s"/><rect width="2" height="8" fill="#fff"/></pattern>`, r.shade,
		(90*round-45+20*(round/3))%180, s.fill)
	return fmt.Sprintf("url(#hatch%d)", r.shade), s.ink
}

// region draws a decision's cells, and its line of the legend.
func (d *drawing) region(r *Region, line int) {
	fill, ink := d.paint(r)
	var path strings.Builder
	for j, row := range d.Cells {
		for _, run := range runsOf(row) {
			if run.region == r {
				fmt.Fprintf(&path, "M%.2f %.2fH%.2fV%.2fH%.2[1]fz", d.x(float64(run.from)), d.y(float64(j)),
					d.x(float64(run.to+1)), d.y(float64(j+1)))
			}
		}
	}
	d.printf(`<path fill="%s" shape-rendering="crispEdges" d="%s"><title>%s</title></path>`, fill, path.String(),
		escaped(r.title()))
	marked := fmt.Sprintf(`text-anchor="middle" font-weight="bold" fill="%s"`, ink)
	if x, y, room := d.heart(r); room >= letter {
		d.text(x, y, marked, r.mark)
	}
	x := d.left + plotWidth + gap
	y := float64(top + lineHeight*line)
	d.printf(`<rect x="%g" y="%g" width="18" height="18" fill="%s"/>`, x, y, fill)
	d.text(x+9, y+9, marked, r.mark)
	d.text(x+26, y+9, "", r.title()+" "+r.percent())
}

func (d *drawing) x(cells float64) float64 { return d.left + cells*d.cellWidth }
func (d *drawing) y(cells float64) float64 { return top + d.height - cells*d.cellHeight }

// heart gives the middle of the run that has the most of its region around it, and how much.
func (d *drawing) heart(r *Region) (x, y, room float64) {
	for j, row := range d.Cells {
		for _, run := range runsOf(row) {
			if run.region != r {
				continue
			}
			i := (run.from + run.to) / 2
			below := j
			above := j
			for below > 0 && d.Cells[below-1][i] == r {
				below--
			}
			for above+1 < len(d.Cells) && d.Cells[above+1][i] == r {
				above++
			}
			tall := float64(2*min(j-below, above-j)+1) * d.cellHeight
			// The second term centers the letter in a band that is taller than it is wide.
			if here := min(float64(run.to-run.from+1)*d.cellWidth, tall) + tall/plotHeight; here > room {
				x = d.x(float64(run.from+run.to+1) / 2)
				y = d.y(float64(j) + 0.5)
				room = here
			}
		}
	}
	return x, y, room
}

func (d *drawing) axes() {
	bottom := d.y(0)
	widest := 1
	d.printf(`<rect x="%g" y="%d" width="%d" height="%g" fill="none" stroke="#333"/>`, d.left, top, plotWidth, d.height)
	for _, i := range d.X.ticks(d.X.mostTicks()) {
		widest = max(widest, console.Width(d.X.label(i)))
	}
	for _, i := range d.X.ticks(min(plotWidth/(letter*(widest+1)), d.X.mostTicks())) {
		x := d.x(float64(i) + 0.5)
		d.printf(`<path d="M%.1f %gv5" stroke="#333"/>`, x, bottom)
		d.text(x, bottom+16, `text-anchor="middle"`, d.X.label(i))
	}
	d.text(d.left+plotWidth/2, bottom+40, `text-anchor="middle" font-weight="bold"`, d.X.Key)
	if d.Y == nil {
		return
	}
	for _, j := range d.Y.ticks(d.Y.mostTicks()) {
		y := d.y(float64(j) + 0.5)
		d.printf(`<path d="M%g %.1fh-5" stroke="#333"/>`, d.left, y)
		d.text(d.left-9, y, `text-anchor="end"`, d.Y.label(j))
	}
	d.text(-(top + d.height/2), 18, `text-anchor="middle" font-weight="bold" transform="rotate(-90)"`, d.Y.Key)
}

func (a *Axis) mostTicks() int {
	if a.ranged {
		return 11
	}
	return plotHeight / 16
}
