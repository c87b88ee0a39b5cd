package expr

import (
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// A set that the neighbor index finds can answer some questions without being made whole.

// narrows reports whether the index alone decides what the set's search finds.
func (e *Expr) narrows(f *frame.Frame) bool {
	return e.neighbors != nil && f.Neighbors == nil && f.MayReorder()
}

// IsWide reports whether a set is a search that has a filter or no fixed limit, and so may be costly to make whole.
func (e *Expr) IsWide() bool {
	return e.neighbors != nil && (e.neighbors.filter != nil || !e.neighbors.limited)
}

// Only gives the set if it had no members but one entity. It gives false if the caller must make it whole.
func (e *Expr) Only(f *frame.Frame, member store.Entity) ([]frame.Item, bool) {
	if !e.narrows(f) {
		return nil, false
	}
	search := e.neighbors.search(f)
	return e.neighbors.keep(f, f.FindOnly(&search, member)), true
}

// Narrowing is where the members of a set that matter are: within a distance of its center and, if there is a
// census, in some of its parts.
type Narrowing struct {
	Radius float64
	Census *frame.Census
	Parts  frame.Mask
}

// Narrowed gives members of a set that include all that matter.
func (e *Expr) Narrowed(f *frame.Frame, n Narrowing) []frame.Item {
	switch {
	case n.Census != nil && n.Parts == 0:
		return nil
	case !e.narrows(f):
		return e.Items(f)
	}
	search := e.neighbors.search(f)
	isNearer := n.Radius < search.Radius && !f.IndexIsStale()
	if isNearer {
		search.Radius = n.Radius
	}
	if n.Census != nil && n.Parts.Count() < len(n.Census.Parts) {
		if found, isQuicker := f.FindIn(&search, n.Census, n.Parts); isQuicker {
			return e.neighbors.keep(f, charged(f, found))
		}
	}
	if isNearer {
		return e.neighbors.keep(f, charged(f, f.Find(&search)))
	}
	return e.Items(f)
}

// NearestOfMany gives members of a set that include its n nearest. It gives false if the set is too small, or too
// near, for a search of only those to pay.
func (e *Expr) NearestOfMany(f *frame.Frame, n int) ([]frame.Item, bool) {
	const many = 128
	if !e.narrows(f) || e.neighbors.limited {
		return nil, false
	}
	if search := e.neighbors.search(f); f.MostFound(&search) < many {
		return nil, false
	}
	return e.atLeast(f, n), true
}

// maxCapped is the most members that a comparison of a count may hope to find among the nearest.
const maxCapped = 16

// countUpTo counts a set's members, but may stop at any number that is enough.
func (e *Expr) countUpTo(f *frame.Frame, enough int) int {
	mark := len(f.Items)
	items, found := e.NearestOfMany(f, enough)
	if !found {
		items = e.Items(f)
	}
	f.Items = f.Items[:mark]
	return len(items)
}

// cappedCount gives `count(set)` as a comparison with a small constant needs it, or nil for anything else.
func (c *Checker) cappedCount(count, other *Expr) func(*frame.Frame) float64 {
	limit, fixed := other.Constant()
	if !fixed || !(limit >= 0 && limit < maxCapped) || count.Op != "count" {
		return nil
	}
	set := count.Args[0]
	if set.neighbors == nil || set.neighbors.limited {
		return nil
	}
	enough := int(limit) + 1
	capped := New("#count up to", count.Type, set, Number(float64(enough)))
	return c.Share(capped.WithNum(func(f *frame.Frame) float64 { return float64(set.countUpTo(f, enough)) })).Num
}

// sides gives the closures for comparing two numbers, and reports whether either is a count that may stop early.
func (c *Checker) sides(a, b *Expr) (x, y func(*frame.Frame) float64, stopsEarly bool) {
	if capped := c.cappedCount(a, b); capped != nil {
		return capped, b.Num, true
	}
	if capped := c.cappedCount(b, a); capped != nil {
		return a.Num, capped, true
	}
	return a.Num, b.Num, false
}
