package store

import (
	"math/bits"
	"sync/atomic"
)

// List is the value of a list. It never changes once anything but one cell may hold it, so entities share it.
type List struct {
	Items []Value
	// private is true while only a cell holds it. Agents that think in parallel may all clear it.
	private atomic.Bool
	// bytes is what it counts for in Table.Contents. A constant's is 0, since a program has it only once.
	bytes int64
}

// valueBytes is the size of a Value on a 64-bit machine.
const valueBytes = 72

// NewList makes a list that is no constant. It keeps items.
func NewList(items []Value) *List { return &List{Items: items, bytes: listBytes(items)} }

// sizeClass gives the power of two that a list of some length has room for.
func sizeClass(length int) int { return bits.Len(uint(max(length, 4) - 1)) }

func listBytes(items []Value) int64 {
	bytes := int64(valueBytes) << sizeClass(len(items))
	for i := range items {
		bytes += int64(len(items[i].Str))
	}
	return bytes
}

// Set replaces an item of a list that is in no cell yet.
func (l *List) Set(index int, v Value) {
	l.bytes += int64(len(v.Str) - len(l.Items[index].Str))
	l.Items[index] = v
}

// CopyGrowth gives how much more a copy of a list counts for than the list, which is nothing unless it is a constant.
func CopyGrowth(obj any) int64 {
	if bytesOf(obj) > 0 {
		return 0
	}
	return listBytes(Items(obj))
}

// bytesOf gives what an object's or a list's cell points to. The game's own values count for nothing.
func bytesOf(obj any) int64 {
	if list, ok := obj.(*List); ok && list != nil {
		return list.bytes
	}
	return 0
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
