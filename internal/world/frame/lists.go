package frame

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/store"
)

// A frame remembers so many of the lists that it made, with so many items in all.
const (
	maxKept      = 1024
	maxKeptItems = 1 << 18
)

// Keep gives some items as a list that never changes. One that was made lately is used again, so a list that an
// action or a setter is given on every tick allocates only when it differs.
func (f *Frame) Keep(class store.Class, items []store.Value) *store.List {
	// There is no world while constants are folded.
	if f.World == nil {
		return &store.List{Items: slices.Clone(items)}
	}
	// The game's objects cannot be compared.
	if class == store.Obj {
		return store.NewList(slices.Clone(items))
	}
	h := uint64(len(items))
	for i := range items {
		h = mix.In(f.MixValue(h, class, &items[i]), uint64(class))
	}
	if list := f.kept[h]; list != nil && slices.EqualFunc(list.Items, items, identical) {
		return list
	}
	if f.kept == nil {
		f.kept = map[uint64]*store.List{}
	} else if len(f.kept) >= maxKept || f.keptItems >= maxKeptItems {
		clear(f.kept)
		f.keptItems = 0
	}
	list := store.NewList(slices.Clone(items))
	f.keptItems += len(items)
	f.kept[h] = list
	return list
}

func identical(a, b store.Value) bool {
	same := func(x, y float64) bool { return math.Float64bits(x) == math.Float64bits(y) }
	return same(a.Num, b.Num) && a.Ent == b.Ent && a.Str == b.Str &&
		same(a.Vec.X, b.Vec.X) && same(a.Vec.Y, b.Vec.Y) && same(a.Vec.Z, b.Vec.Z)
}

// Peek gives the value of a list key, which is good only until something is written.
func (f *Frame) Peek(k *Key, e store.Entity) any {
	if !k.Direct() {
		return f.Read(k, e).Obj
	}
	table, row := f.Cells(k, e)
	return table.Peek(row, k.Column)
}

// Draft copies some items for WriteList to put in a key. A draft that is not written goes back to Spares.
func (f *Frame) Draft(k *Key, items []store.Value) *store.List {
	if !k.Direct() {
		return store.NewList(slices.Clone(items))
	}
	return f.Spares.Take(items)
}

// WriteList is Write for a list, and keeps the one that it replaces for a later Draft.
func (f *Frame) WriteList(k *Key, e store.Entity, list any) {
	if k.Direct() {
		f.Spares.Give(f.Peek(k, e))
	}
	f.Write(k, e, store.Value{Obj: list})
}
