package frame

import (
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
)

// FindOnly is Find in a world that has no search of the game's, if there were no entity to find but one.
func (f *Frame) FindOnly(s *Search, e store.Entity) []Item {
	mark := len(f.Items)
	switch {
	case !(s.Radius >= 0) || f.Index == nil:
	case e == f.Self:
		f.offerSelf(s)
	case f.Alive(e):
		area := f.areaOf(s)
		groups, sift := f.groupsOf(s)
		f.hits = f.Index.FindOnly(groups, &area, e.Slot, f.hits[:0])
		f.takeHits(s, sift)
	}
	return f.Items[mark:]
}

// FindSample is Find among only so many of each group, in a world that has no search of the game's. It gives false
// if that would save little.
func (f *Frame) FindSample(s *Search, size int) (items []Item, isPart bool) {
	if f.Index == nil {
		return nil, false
	}
	groups, sift := f.groupsOf(s)
	if !slices.ContainsFunc(groups, func(group int32) bool { return f.Index.Size(group) > 4*size }) {
		return nil, false
	}
	mark := len(f.Items)
	area := f.areaOf(s)
	for _, group := range groups {
		f.hits = f.Index.FindSample(group, &area, size, f.hits[:0])
		f.takeHits(s, sift)
	}
	return f.Items[mark:], true
}
