package frame

import "github.com/uai-runtime/uai/internal/world/store"

// These are Find among only some members of the index's groups, in a world that has no search of the game's.

func (f *Frame) findAmong(s *Search, slots []int32) []Item {
	mark := len(f.Items)
	if s.Radius >= 0 {
		area := f.areaOf(s)
		_, sift := f.groupsOf(s)
		f.hits = f.Index.FindAmong(slots, &area, f.hits[:0])
		f.takeHits(s, sift)
	}
	return f.Items[mark:]
}

// FindOnly looks at one entity.
func (f *Frame) FindOnly(s *Search, e store.Entity) []Item {
	if !(s.Radius >= 0) || f.Index == nil {
		return nil
	}
	if e == f.Self {
		mark := len(f.Items)
		f.offerSelf(s)
		return f.Items[mark:]
	}
	if groups, _ := f.groupsOf(s); !f.Alive(e) || !f.Index.IsInAny(groups, e.Slot) {
		return nil
	}
	return f.findAmong(s, []int32{e.Slot})
}
