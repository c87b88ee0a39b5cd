package store

import "sync/atomic"

// List is the value of a list. It never changes once anything but one cell may hold it, so entities share it.
type List struct {
	Items []Value
	// private is true while only a cell holds it. Agents that think in parallel may all clear it.
	private atomic.Bool
}

// Items gives the members of a list value, and none for nil.
func Items(obj any) []Value {
	if list, ok := obj.(*List); ok && list != nil {
		return list.Items
	}
	return nil
}

// share stops a list from ever being used again for other items.
func share(obj any) any {
	if list, ok := obj.(*List); ok && list != nil && list.private.Load() {
		list.private.Store(false)
	}
	return obj
}

// Objects gives the cells of objects and lists for some rows, to be copied or kept.
func (t *Table) Objects(from, to int) []any {
	cells := t.objs[from*t.Width.Objs : to*t.Width.Objs]
	for _, obj := range cells {
		share(obj)
	}
	return cells
}

// Peek reads a list's cell for a caller that is done with it before anything is written.
func (t *Table) Peek(row int32, c Column) any { return t.objs[int(row)*t.Width.Objs+c.At] }

// Spares holds lists that nothing refers to, so that a key whose list changes on every tick allocates nothing.
type Spares struct{ lists []*List }

// Take gives a copy of some items, to be put in one cell and nowhere else.
func (s *Spares) Take(items []Value) *List {
	var list *List
	if last := len(s.lists) - 1; last >= 0 {
		list = s.lists[last]
		s.lists = s.lists[:last]
	} else {
		list = &List{}
	}
	list.Items = append(list.Items[:0], items...)
	list.private.Store(true)
	return list
}

// Give takes back what a cell has stopped holding, unless something else has seen it.
func (s *Spares) Give(obj any) {
	if list, ok := obj.(*List); ok && list != nil && list.private.Load() {
		clear(list.Items)
		s.lists = append(s.lists, list)
	}
}
