package inspector

import (
	"slices"
	"sync"
	"time"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	// maxDrawnCells is the largest map that is drawn.
	maxDrawnCells = 2048 * 2048
	// groundLasts is how long a picture is used, since a grid does not tell when a cell changes.
	groundLasts = time.Second
)

// gridOf gives the tile map behind a world's navigator, or nil.
func gridOf(navigator frame.Navigator) *gridnav.Grid {
	adapted, ok := navigator.(interface{ Unwrap() runtime.Navigator })
	if !ok {
		return nil
	}
	switch own := adapted.Unwrap().(type) {
	case *gridnav.Grid:
		return own
	case interface{ Grid() *gridnav.Grid }:
		return own.Grid()
	}
	return nil
}

// ground is a picture of a tile map.
type ground struct {
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Areas  []string `json:"areas"`
	// Runs holds pairs of an index in Areas and a number of cells, row after row.
	Runs []int `json:"runs"`
}

// groundCache keeps the last picture.
type groundCache struct {
	mutex   sync.Mutex
	grid    *gridnav.Grid
	drawn   time.Time
	picture *part
}

func (c *groundCache) of(grid *gridnav.Grid) *part {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.picture == nil || grid != c.grid || time.Since(c.drawn) > groundLasts {
		c.picture = newPart(drawGround(grid))
		c.grid = grid
		c.drawn = time.Now()
	}
	return c.picture
}

func drawGround(grid *gridnav.Grid) *ground {
	if grid == nil {
		return nil
	}
	g := &ground{Areas: []string{gridnav.Open, gridnav.Wall}}
	g.Width, g.Height = grid.Size()
	if g.Width*g.Height > maxDrawnCells {
		return nil
	}
	for cell := range g.Width * g.Height {
		name := grid.At(cell%g.Width, cell/g.Width)
		if last := len(g.Runs) - 2; last >= 0 && g.Areas[g.Runs[last]] == name {
			g.Runs[last+1]++
			continue
		}
		if !slices.Contains(g.Areas, name) {
			g.Areas = append(g.Areas, name)
		}
		g.Runs = append(g.Runs, slices.Index(g.Areas, name), 1)
	}
	return g
}
