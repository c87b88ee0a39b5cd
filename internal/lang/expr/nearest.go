package expr

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// neighborhood is a set taken apart into a search and a filter, so that the search can be narrowed or moved.
type neighborhood struct {
	search func(*frame.Frame) frame.Search
	// limited is true if the search has a constant radius.
	limited bool
	// filter may be nil.
	filter func(*frame.Frame, []frame.Item) []frame.Item
}

func (n *neighborhood) keep(f *frame.Frame, found []frame.Item) []frame.Item {
	if n.filter == nil {
		return found
	}
	return n.filter(f, found)
}

// charged counts the work of finding some items.
func charged(f *frame.Frame, found []frame.Item) []frame.Item {
	f.Charge(int64(len(found)))
	return found
}

// AroundAny gives, in spawn order, the members that a set would have with any of some centers. It gives
// false if the caller must instead make the set from each center in turn.
func (e *Expr) AroundAny(f *frame.Frame, centers []frame.Item) ([]frame.Item, bool) {
	if e.neighbors == nil || len(centers) < 2 || f.NoShortcuts || f.Neighbors != nil || f.Interceptor != nil {
		return nil, false
	}
	found := f.FindAround(e.neighbors.search(f), centers)
	return e.neighbors.keep(f, charged(f, found)), true
}

// Closest makes the members of a set that are nearest its center, as many as count says.
func Closest(set, count *Expr) *Expr {
	if anyBad(set, count) {
		return Bad()
	}
	e := New("#closest", set.Type, set, count)
	e.Items = func(f *frame.Frame) []frame.Item {
		n := count.Num(f)
		if !(n >= 1) {
			return nil
		}
		wanted := int(min(n, math.MaxInt32-1))
		items := set.atLeast(f, wanted)
		if len(items) <= wanted {
			return items
		}
		return pushNearest(f, items, wanted)
	}
	return e
}

// pushNearest pushes the n nearest of some items, nearest first. It sorts only those that may be among them.
func pushNearest(f *frame.Frame, items []frame.Item, n int) []frame.Item {
	mark := len(f.Items)
	sortAndCut := func() {
		slices.SortStableFunc(f.Items[mark:], func(a, b frame.Item) int { return f.Nearer(&a, &b) })
		f.Items = f.Items[:mark+n]
	}
	f.Items = append(f.Items, items[:n]...)
	sortAndCut()
	for i := n; i < len(items); i++ {
		if f.Nearer(&items[i], &f.Items[mark+n-1]) < 0 {
			f.Items = append(f.Items, items[i])
		}
		if len(f.Items)-mark == 2*n {
			sortAndCut()
		}
	}
	sortAndCut()
	return f.Items[mark:]
}

// atLeast gives members of a set that include its n nearest.
func (e *Expr) atLeast(f *frame.Frame, n int) []frame.Item {
	if e.neighbors == nil {
		return e.Items(f)
	}
	mark := len(f.Items)
	rings := frame.Rings{Search: e.neighbors.search(f), Wanted: n, Filtered: e.neighbors.filter != nil}
	for rings.Widen(f) {
		ring := rings.Search
		ring.Radius = rings.Radius
		if items := e.neighbors.keep(f, charged(f, f.Find(&ring))); len(items) >= n {
			rings.Found(f, len(items))
			return items
		}
		f.Items = f.Items[:mark]
	}
	var items []frame.Item
	if f.Frozen() == 0 {
		// Nothing is shared, so the search need not be put together again.
		items = e.neighbors.keep(f, charged(f, f.Find(&rings.Search)))
	} else {
		items = e.Items(f)
	}
	rings.Found(f, len(items))
	return items
}

// noMember is nil, and infinitely far away. It is never written.
var noMember = frame.Item{At: geom.Nil(), Dist2: math.Inf(1)}

// nearestMember gives an item that is good until something else is pushed.
func (e *Expr) nearestMember(f *frame.Frame) *frame.Item {
	mark := len(f.Items)
	items := e.atLeast(f, 1)
	f.Items = f.Items[:mark]
	if len(items) == 0 {
		return &noMember
	}
	nearest := &items[0]
	for i := 1; i < len(items); i++ {
		if item := &items[i]; !(item.Dist2 > nearest.Dist2) && f.Nearer(item, nearest) < 0 {
			nearest = item
		}
	}
	return nearest
}
