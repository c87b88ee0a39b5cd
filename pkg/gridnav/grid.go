// Package gridnav is a navigator for tile maps, with walls and named areas.
//
// One cell is one unit, a cell's center is at whole coordinates, row 0 is y = 0, and everything outside
// the map is wall. Paths go in eight directions and cut no corners. Make a [Grid] with [Parse] or [New],
// and give it to a world as its [runtime.Navigator].
//
// The package imports only runtime and geom.
package gridnav

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// The two areas that every grid has. Any other name is walkable, at cost 1 unless a filter says otherwise.
const (
	Open = ""
	Wall = "wall"
)

const (
	// maxCells keeps one search within a few hundred megabytes.
	maxCells = 4096 * 4096
	// maxAreas lets one byte name an area.
	maxAreas = 256
)

// area is an index into a grid's names.
type area = uint8

const (
	wallArea area = iota
	openArea
)

// cell is an index into a grid's cells. Cell 0 is a wall, and stands for all that is outside.
type cell = int32

// Grid is a tile map. All its methods are safe for concurrent use.
type Grid struct {
	width, height int
	plane         geom.Plane
	// cells holds each cell's area, row by row, inside a border of wall that spares searches a check.
	cells []atomic.Uint32
	names atomic.Pointer[[]string]
	// version counts edits. What was learned under another version is not used.
	version atomic.Uint64
	editing sync.Mutex
	cache   floodCache
}

var (
	_ runtime.Navigator  = (*Grid)(nil)
	_ runtime.AreaLister = (*Grid)(nil)
)

// Option changes how [New] and [Parse] make a grid.
type Option struct{ apply func(*Grid) }

// WithYUp lays the map on the x,z plane, with row 0 at z = 0. By default z is up.
func WithYUp() Option { return Option{func(g *Grid) { g.plane = geom.YUp }} }

// New makes a grid of open ground, of at most 16,777,216 cells.
func New(width, height int, options ...Option) (*Grid, error) {
	if width < 1 || height < 1 || width > maxCells/height {
		return nil, fmt.Errorf("a map of %d × %d cells is not possible: it takes from 1 to %d cells", width, height,
			maxCells)
	}
	g := &Grid{width: width, height: height, cells: make([]atomic.Uint32, (width+2)*(height+2))}
	g.names.Store(&[]string{wallArea: Wall, openArea: Open})
	for y := range height {
		for x := range width {
			g.cells[g.cellAt(x, y)].Store(uint32(openArea))
		}
	}
	for _, option := range options {
		if option.apply != nil {
			option.apply(g)
		}
	}
	return g, nil
}

// Size gives the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// At gives the area of the cell in column x of row y: Open, Wall or a name.
func (g *Grid) At(x, y int) string { return g.nameOf(g.areaOf(g.cellAt(x, y))) }

// Set makes the cell in column x of row y Open, Wall or a named area. Every later question sees the
// change. It fails outside the map, and for a 255th name.
func (g *Grid) Set(x, y int, name string) error {
	c := g.cellAt(x, y)
	if c == 0 {
		return fmt.Errorf("cell %d, %d is outside the map of %d × %d cells", x, y, g.width, g.height)
	}
	g.editing.Lock()
	defer g.editing.Unlock()
	a, err := g.declare(name)
	if err != nil {
		return err
	}
	if g.cells[c].Swap(uint32(a)) != uint32(a) {
		g.version.Add(1)
	}
	return nil
}

// Areas gives the sorted names, other than Open and Wall, that the legend or Set has ever used.
func (g *Grid) Areas() []string {
	return slices.Sorted(slices.Values((*g.names.Load())[openArea+1:]))
}

// Project drops a point onto the ground, which is at height 0. There is none in a wall, in an area that
// the filter excludes, or beyond the request's reach.
func (g *Grid) Project(r runtime.ProjectRequest) (runtime.Vector, bool) {
	height := g.heightOf(r.Point)
	if inReach := -r.Up <= height && height <= r.Down; !inReach || !g.walkable(g.locate(r.Point), r.Filter) {
		return runtime.Vector{}, false
	}
	return runtime.Vector(g.plane.Along(g.flatten(r.Point))), true
}

// declare gives the area of that name, adding it if it is new.
func (g *Grid) declare(name string) (area, error) {
	names := *g.names.Load()
	if i := slices.Index(names, name); i >= 0 {
		return area(i), nil
	}
	if len(names) == maxAreas {
		return 0, fmt.Errorf("%q is one area too many: a map takes %d", name, maxAreas-2)
	}
	grown := append(slices.Clone(names), name)
	g.names.Store(&grown)
	return area(len(names)), nil
}

func (g *Grid) areaOf(c cell) area { return area(g.cells[c].Load()) }

func (g *Grid) nameOf(a area) string { return (*g.names.Load())[a] }

func (g *Grid) walkable(c cell, filter *runtime.NavigationFilter) bool {
	a := g.areaOf(c)
	return a == openArea || a != wallArea && (filter == nil || unitCost(g.nameOf(a), filter) < never)
}

// stride is the distance from a cell to the one in the next row.
func (g *Grid) stride() cell { return cell(g.width + 2) }

func (g *Grid) cellAt(x, y int) cell {
	if x < 0 || y < 0 || x >= g.width || y >= g.height {
		return 0
	}
	return cell(y+1)*g.stride() + cell(x+1)
}

func (g *Grid) coordinates(c cell) (x, y float64) {
	return float64(c%g.stride() - 1), float64(c/g.stride() - 1)
}

// locate gives the cell that holds a point. A point on an edge belongs to the higher cell.
func (g *Grid) locate(point runtime.Vector) cell {
	x, y := g.flatten(point)
	x, y = x+0.5, y+0.5
	if inside := x >= 0 && y >= 0 && x < float64(g.width) && y < float64(g.height); !inside {
		return 0
	}
	return (cell(y)+1)*g.stride() + cell(x) + 1
}

func (g *Grid) flatten(point runtime.Vector) (x, y float64) { return g.plane.Flatten(geom.Vec(point)) }

func (g *Grid) heightOf(point runtime.Vector) float64 {
	if g.plane == geom.YUp {
		return point.Y
	}
	return point.Z
}

// center gives the point at that height over the middle of a cell.
func (g *Grid) center(c cell, height float64) runtime.Vector {
	x, y := g.coordinates(c)
	if g.plane == geom.YUp {
		return runtime.Vector{X: x, Y: height, Z: y}
	}
	return runtime.Vector{X: x, Y: y, Z: height}
}
