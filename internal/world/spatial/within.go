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

// Within appends to out the members of group whose squared distance from center is at most
// radius². An infinite radius finds them all, even those whose distance is NaN, and a negative one
// finds none. Their order depends only on the calls that built the index. All of out's spare
// capacity may be overwritten.
func (x *Index) Within(group int32, center geom.Vec, radius float64, out []Hit) []Hit {
	if x.Size(group) == 0 || !(radius >= 0) {
		return out
	}
	g := &x.groups[group]
	limit := radius * radius
	if limit > math.MaxFloat64 {
		return x.scan(g, center, radius, out)
	}
	// Rounding and underflow let in members that are a hair farther than the radius.
	reach := radius*(1+0x1p-48) + 0x1p-500
	east, north := x.plane.Flatten(center)
	first := cell{x.cellNumber(east - reach), x.cellNumber(north - reach)}
	if first.east == nowhere || first.north == nowhere {
		return out
	}
	columns := x.cellNumber(east+reach) - first.east + 1
	rows := x.cellNumber(north+reach) - first.north + 1
	if !g.worthWalking(columns, rows) {
		return x.scan(g, center, radius, out)
	}
	row := first.east + first.north*g.stride
	for range rows {
		for column := range columns {
			b := g.buckets[(row+column)&g.mask]
			out = sift(g.pool.entries[b.start:b.start+b.count], center, limit, out)
		}
		row += g.stride
	}
	return out
}

// worthWalking reports whether that many cells are all in different buckets, and no more than the members.
func (g *group) worthWalking(columns, rows int64) bool {
	return columns <= g.stride && rows <= g.mask && (rows-1)*g.stride+columns <= g.mask+1 &&
		columns*rows <= int64(len(g.members))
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

// scan is the plain search, which the grid must agree with.
func (x *Index) scan(g *group, center geom.Vec, radius float64, out []Hit) []Hit {
	limit := radius * radius
	all := math.IsInf(radius, 1)
	for _, r := range g.members {
		if d := dist2(x.entities[r.slot].at, center); all || d <= limit {
			out = append(out, Hit{r.slot, d})
		}
	}
	return out
}

func dist2(a, b geom.Vec) float64 {
	d := a.Sub(b)
	return d.Dot(d)
}
