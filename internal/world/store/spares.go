package store

// maxSpareItems bounds the room in all of one frame's spare lists.
const maxSpareItems = 1 << 18

// Spares holds lists that nothing refers to, so that a key whose list changes on every tick allocates nothing.
// They are sorted by sizeClass, so that a short list never keeps the room of a long one.
type Spares struct {
	lists [][]*List
	room  int
}

// Take gives a copy of some items, to be put in one cell and nowhere else.
func (s *Spares) Take(items []Value) *List {
	list := s.take(sizeClass(len(items)))
	list.Items = append(list.Items, items...)
	list.bytes = listBytes(items)
	list.private.Store(true)
	return list
}

func (s *Spares) take(class int) *List {
	if class >= len(s.lists) || len(s.lists[class]) == 0 {
		return &List{Items: make([]Value, 0, 1<<class)}
	}
	last := len(s.lists[class]) - 1
	list := s.lists[class][last]
	s.lists[class][last] = nil
	s.lists[class] = s.lists[class][:last]
	s.room -= cap(list.Items)
	return list
}

// Give takes back what a cell has stopped holding, unless something else has seen it.
func (s *Spares) Give(obj any) {
	list, ok := obj.(*List)
	if !ok || list == nil || !list.private.Load() || s.room >= maxSpareItems {
		return
	}
	class := sizeClass(cap(list.Items))
	for len(s.lists) <= class {
		s.lists = append(s.lists, nil)
	}
	clear(list.Items)
	list.Items = list.Items[:0]
	s.lists[class] = append(s.lists[class], list)
	s.room += cap(list.Items)
}
