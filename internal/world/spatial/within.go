package spatial

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// Hit is a member that a search found.
type Hit struct {
	Slot int32
	// Dist2 is the square of its distance, in all three dimensions.
	Dist2 float64
}

// rounding is more than the relative error of a squared distance.
const rounding = 0x1p-48

// crowded is the most members of one bucket that a search looks at if it could use a tree instead.
const crowded = 256

// Area is where a search looks.
type Area struct {
	Center geom.Vec
	Radius float64
	// Listener, unless nil, lets the search leave out members whose reach ends short of it.
	Listener geom.Vec
}

// Around gives an area with no listener.
func Around(center geom.Vec, radius float64) Area {
	return Area{Center: center, Radius: radius, Listener: geom.Nil()}
}

// isBeyond reports whether the listener is surely out of a member's reach.
func (a *Area) isBeyond(at geom.Vec, reach float64) bool {
	return reach <= math.MaxFloat64 && dist2(at, a.Listener)*(1-rounding) > reach*reach
}

func (a *Area) isAllBeyond(n *node) bool {
	return n.reach <= math.MaxFloat64 && n.dist2(a.Listener)*(1-rounding) > n.reach*n.reach
}

// Within is Find with no listener.
func (x *Index) Within(group int32, center geom.Vec, radius float64, out []Hit) []Hit {
	area := Around(center, radius)
	return x.Find(group, &area, out)
}

// Find appends to out, in any order, the members of group whose squared distance from the center is at
// most radius². An infinite radius finds them all, even those whose distance is NaN, and a negative one
// finds none. Some may be out of reach, for the caller to test. All of out's spare capacity may be overwritten.
func (x *Index) Find(group int32, area *Area, out []Hit) []Hit {
	if x.Size(group) == 0 || !(area.Radius >= 0) {
		return out
	}
	g := &x.groups[group]
	center := area.Center
	limit := area.Radius * area.Radius
	if limit > math.MaxFloat64 {
		return x.findWithoutGrid(g, area, out)
	}
	// Rounding and underflow let in members that are a hair farther than the radius.
	reach := float64(area.Radius*(1+rounding)) + 0x1p-500
	east, north := x.plane.Flatten(center)
	first := cell{x.cellNumber(east - reach), x.cellNumber(north - reach)}
	if first.east == nowhere || first.north == nowhere {
		return out
	}
	columns := x.cellNumber(east+reach) - first.east + 1
	rows := x.cellNumber(north+reach) - first.north + 1
	if !g.worthWalking(columns, rows) {
		return x.findWithoutGrid(g, area, out)
	}
	if columns*rows > fewMembers {
		g.waste(x.entities, int(columns*rows))
	}
	mark := len(out)
	row := g.bucketNumber(first)
	for range rows {
		for column := range columns {
			b := g.buckets[g.wrapped(row+column)]
			if b.count > crowded && g.tree.built.Load() {
				return g.tree.find(area, out[:mark])
			}
			before := len(out)
			out = sift(g.pool.entries[b.start:b.start+b.count], center, limit, out)
			if b.count > crowded {
				g.waste(x.entities, int(b.count)-(len(out)-before))
			}
		}
		row = g.wrapped(row + g.stride)
	}
	return out
}

// FindAmong is Find among the entities in some slots. It is the plain search, which the grid and the tree must agree
// with.
func (x *Index) FindAmong(slots []int32, area *Area, out []Hit) []Hit {
	for _, slot := range slots {
		e := &x.entities[slot]
		if d := dist2(e.at, area.Center); area.covers(d) && !area.isBeyond(e.at, e.reach) {
			out = append(out, Hit{slot, d})
		}
	}
	return out
}

// worthWalking reports whether that many cells are all in different buckets, and quicker to visit than
// the members or their tree.
func (g *group) worthWalking(columns, rows int64) bool {
	return columns <= g.stride && rows < g.size && (rows-1)*g.stride+columns <= g.size &&
		columns*rows <= int64(len(g.members)) && (columns*rows <= fewMembers || !g.tree.built.Load())
}

func (x *Index) findWithoutGrid(g *group, area *Area, out []Hit) []Hit {
	everyone := math.IsInf(area.Radius, 1) && area.Listener.IsNil()
	if !everyone && g.tree.built.Load() {
		return g.tree.find(area, out)
	}
	before := len(out)
	out = x.FindAmong(g.slots, area, out)
	g.waste(x.entities, len(g.members)-(len(out)-before))
	return out
}

func (t *tree) find(area *Area, out []Hit) []Hit {
	if t.boxed > 0 {
		out = t.findUnder(0, area, out)
	}
	return area.take(t.entries[t.boxed:], out)
}

func (t *tree) findUnder(at int32, area *Area, out []Hit) []Hit {
	n := &t.nodes[at]
	switch {
	case n.dist2(area.Center) > area.Radius*area.Radius || area.isAllBeyond(n):
		return out
	case n.second == 0:
		return area.take(t.entries[n.from:n.to], out)
	}
	return t.findUnder(n.second, area, t.findUnder(at+1, area, out))
}

func (a *Area) take(entries []leafEntry, out []Hit) []Hit {
	for i := range entries {
		e := &entries[i]
		if d := dist2(e.at, a.Center); a.covers(d) && e.slot != gone && !a.isBeyond(e.at, e.reach) {
			out = append(out, Hit{e.slot, d})
		}
	}
	return out
}

func (a *Area) covers(dist2 float64) bool {
	return dist2 <= a.Radius*a.Radius || a.Radius > math.MaxFloat64
}

// sift appends the entries that are within limit.
func sift(entries []entry, center geom.Vec, limit float64, out []Hit) []Hit {
	n := len(out)
	if cap(out)-n < len(entries) {
		return siftAndGrow(entries, center, limit, out)
	}
	// Writing each and counting only the hits avoids a branch that cannot be predicted.
	out = out[:cap(out)]
	for i := range entries {
		d := dist2(entries[i].at, center)
		out[n] = Hit{entries[i].slot, d}
		hit := 0
		if d <= limit {
			hit = 1
		}
		n += hit
	}
	return out[:n]
}

func siftAndGrow(entries []entry, center geom.Vec, limit float64, out []Hit) []Hit {
	for i := range entries {
		if d := dist2(entries[i].at, center); d <= limit {
			out = append(out, Hit{entries[i].slot, d})
		}
	}
	return out
}

func dist2(a, b geom.Vec) float64 {
	d := a.Sub(b)
	return d.Dot(d)
}
