package sweep

import (
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/picture"
)

// The layout, in pixels. letter is about how wide a character is.
const (
	plotWidth, plotHeight, stripHeight = 560, 420, 80
	top, gap, lineHeight, letter       = 56, 24, 24, 8
)

// drawing is an SVG being written. Its plot starts at left and top.
type drawing struct {
	*Map
	picture.Canvas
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
	d.Begin(width, height, m.title())
	d.Text(d.left, gap+8, `font-size="16" font-weight="bold"`, m.title())
	for i, region := range m.Regions {
		d.region(region, i)
	}
	d.axes()
	return d.End()
}

// paint gives a region's fill and ink, and defines its hatching if it needs one.
func (d *drawing) paint(r *Region) (fill, ink string) {
	if r.Decision == "" {
		return "#eee", "#000"
	}
	s := picture.Shades()[r.shade%len(picture.Shades())]
	round := r.shade / len(picture.Shades())
	if round == 0 {
		return s.Fill, s.Ink
	}
	d.Printf(`<pattern id="hatch%d" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(%d)">`+
		`<rect width="8" height="8" fill="%s"/><rect width="2" height="8" fill="#fff"/></pattern>`, r.shade,
		(90*round-45+20*(round/3))%180, s.Fill)
	return fmt.Sprintf("url(#hatch%d)", r.shade), s.Ink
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
	d.Printf(`<path fill="%s" shape-rendering="crispEdges" d="%s"><title>%s</title></path>`, fill, path.String(),
		picture.Escaped(r.title()))
	marked := fmt.Sprintf(`text-anchor="middle" font-weight="bold" fill="%s"`, ink)
	if x, y, room := d.heart(r); room >= letter {
		d.Text(x, y, marked, r.mark)
	}
	x := d.left + plotWidth + gap
	y := float64(top + lineHeight*line)
	d.Printf(`<rect x="%g" y="%g" width="18" height="18" fill="%s"/>`, x, y, fill)
	d.Text(x+9, y+9, marked, r.mark)
	d.Text(x+26, y+9, "", r.title()+" "+r.percent())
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
	d.Printf(`<rect x="%g" y="%d" width="%d" height="%g" fill="none" stroke="#333"/>`, d.left, top, plotWidth, d.height)
	for _, i := range d.X.ticks(d.X.mostTicks()) {
		widest = max(widest, console.Width(d.X.label(i)))
	}
	for _, i := range d.X.ticks(min(plotWidth/(letter*(widest+1)), d.X.mostTicks())) {
		x := d.x(float64(i) + 0.5)
		d.Printf(`<path d="M%.1f %gv5" stroke="#333"/>`, x, bottom)
		d.Text(x, bottom+16, `text-anchor="middle"`, d.X.label(i))
	}
	d.Text(d.left+plotWidth/2, bottom+40, `text-anchor="middle" font-weight="bold"`, d.X.Key)
	if d.Y == nil {
		return
	}
	for _, j := range d.Y.ticks(d.Y.mostTicks()) {
		y := d.y(float64(j) + 0.5)
		d.Printf(`<path d="M%g %.1fh-5" stroke="#333"/>`, d.left, y)
		d.Text(d.left-9, y, `text-anchor="end"`, d.Y.label(j))
	}
	d.Text(-(top + d.height/2), 18, `text-anchor="middle" font-weight="bold" transform="rotate(-90)"`, d.Y.Key)
}

func (a *Axis) mostTicks() int {
	if a.ranged {
		return 11
	}
	return plotHeight / 16
}
