package report

import (
	"math"
	"strconv"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	// A picture is at most this many cells each way. A cell is two characters wide, so that it looks square.
	pictureColumns, pictureRows = 48, 40
	// farthest keeps the arithmetic finite. Nothing beyond it is drawn.
	farthest = 1e15
)

// The layers of a picture. A higher one covers a lower; a passing item's score is added to its layer.
const (
	groundLayer = iota
	droppedLayer
	passedLayer
	entityLayer = iota + 1
	agentLayer
	pickedLayer
)

type pixel struct {
	text  console.Text
	layer float64
}

// picture is the ground seen from above, with the first row at the top, as maps are written.
type picture struct {
	plane              geom.Plane
	west, north        float64
	east, south, scale float64
	columns, rows      int
	pixels             []pixel
}

// QueryMap draws a query's items over the scenario's map.
func (x Explainer) QueryMap(q *explain.Query, play *sandbox.Play, agent runtime.Entity) {
	core := play.Core
	where := func(item *explain.Item) geom.Vec {
		return geom.Vec{X: item.Position[0], Y: item.Position[1], Z: item.Position[2]}
	}
	p := &picture{
		plane: play.Scenario.Plane, west: math.Inf(1), north: math.Inf(1), east: math.Inf(-1), south: math.Inf(-1),
	}
	self := core.Outside().Position(sandbox.ID(agent))
	top := explain.Number(0)
	p.include(self)
	for i := range q.Items {
		p.include(where(&q.Items[i]))
		top = max(top, q.Items[i].Utility)
	}
	if len(q.Items) == 0 || p.west > p.east {
		return
	}
	p.frame(play.Scenario.Map)
	p.drawGround(play.Scenario)
	for _, e := range core.All() {
		p.draw(core.Outside().Position(e), pixel{console.Magenta.Of("&"), entityLayer})
	}
	p.draw(self, pixel{console.Bold.Of("@"), agentLayer})
	for i := range q.Items {
		p.draw(where(&q.Items[i]), itemPixel(&q.Items[i], top))
	}
	x.Console.Line()
	p.print(x.Console)
}

func itemPixel(item *explain.Item, top explain.Number) pixel {
	share := min(float64(item.Utility/top), 1)
	if math.IsNaN(share) {
		share = 1
	}
	style := console.Green
	above := 0.0
	if share < 0.7 {
		style = console.Yellow
	}
	// An entity that is an item shows its result.
	if item.Target.Point == nil {
		above = entityLayer - droppedLayer + 0.1
	}
	switch {
	case item.Picked:
		return pixel{console.Style("1;7;32").Of("*"), pickedLayer + 2}
	case item.Utility > 0:
		return pixel{style.Of(strconv.Itoa(min(int(share*10), 9))), passedLayer + share + above}
	}
	return pixel{console.Red.Of("x"), droppedLayer + above}
}

func (p *picture) include(at geom.Vec) {
	if east, north := p.plane.Flatten(at); math.Abs(east) < farthest && math.Abs(north) < farthest {
		east, north = math.Round(east), math.Round(north)
		p.west = min(p.west, east)
		p.east = max(p.east, east)
		p.south = max(p.south, north)
		p.north = min(p.north, north)
	}
}

// frame fixes the picture's edges and scale. It takes in the whole map if that fits.
func (p *picture) frame(grid *gridnav.Grid) {
	if grid != nil {
		if width, height := grid.Size(); width <= pictureColumns && height <= pictureRows {
			p.include(geom.Vec{})
			p.include(p.plane.Along(float64(width-1), float64(height-1)))
		}
	}
	p.scale = math.Ceil(max((p.east-p.west+1)/pictureColumns, (p.south-p.north+1)/pictureRows))
	p.columns, p.rows = int(math.Round((p.east-p.west)/p.scale))+1, int(math.Round((p.south-p.north)/p.scale))+1
	p.pixels = make([]pixel, p.columns*p.rows)
}

func (p *picture) drawGround(s *sandbox.Scenario) {
	for row := range p.rows {
		y := int(p.north + float64(row)*p.scale)
		var written []rune
		if y >= 0 && y < len(s.Rows) {
			written = []rune(s.Rows[y])
		}
		for column := range p.columns {
			cell := &p.pixels[row*p.columns+column]
			x := int(p.west + float64(column)*p.scale)
			switch {
			case s.Map == nil:
				cell.text = console.Dim.Of(".")
			case x < 0 || x >= len(written):
			case s.Map.At(x, y) == gridnav.Wall:
				// A grid's dropped points would hide the walls that dropped them.
				*cell = pixel{console.Normal.Of(string(written[x])), droppedLayer + 0.5}
			default:
				cell.text = console.Dim.Of(string(written[x]))
			}
		}
	}
}

func (p *picture) draw(at geom.Vec, what pixel) {
	east, north := p.plane.Flatten(at)
	column := math.Round((math.Round(east) - p.west) / p.scale)
	row := math.Round((math.Round(north) - p.north) / p.scale)
	if column >= 0 && column < float64(p.columns) && row >= 0 && row < float64(p.rows) {
		if cell := &p.pixels[int(row)*p.columns+int(column)]; what.layer > cell.layer {
			*cell = what
		}
	}
}

func (p *picture) print(c *console.Console) {
	const labelEvery = 5
	ruler := "       "
	for column := 0; column < p.columns; column += labelEvery {
		ruler += console.Pad(console.Number(p.west+float64(column)*p.scale), 2*labelEvery)
	}
	c.Line(console.Dim.Of(ruler))
	for row := range p.rows {
		line := []console.Text{console.Dim.F("%5s  ", console.Number(p.north+float64(row)*p.scale))}
		for _, cell := range p.pixels[row*p.columns:][:p.columns] {
			line = append(line, cell.text, console.Normal.Of("  "[:2-min(console.Width(cell.text.Text), 2)]))
		}
		c.Line(line...)
	}
	c.Line()
	c.Line(console.Dim.Of("  * picked   0-9 tenths of the best score   x dropped   @ the agent   & another entity"))
}
