package recorder

import (
	"bytes"
	"math"
	"unsafe"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/store"
)

func sameCells(a, b recording.Cell) bool {
	return a.Written == b.Written && a.Since == b.Since && a.Stamp == b.Stamp && sameValues(a.Value, b.Value)
}

func sameValues(a, b store.Value) bool {
	return sameNumbers(a.Num, b.Num) && samePoints(a.Vec, b.Vec) && a.Ent == b.Ent && a.Str == b.Str &&
		addressOf(a.Obj) == addressOf(b.Obj)
}

func sameNumbers(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func samePoints(a, b geom.Vec) bool {
	return sameNumbers(a.X, b.X) && sameNumbers(a.Y, b.Y) && sameNumbers(a.Z, b.Z)
}

// sameRows may be false for rows that are equal, if their text lies elsewhere in memory.
func sameRows(a, b *store.Table, from, to int) bool {
	w := a.Width
	return sameBits(a.Nums, b.Nums, from*w.Nums, to*w.Nums) && sameBits(a.Vecs, b.Vecs, from*w.Vecs, to*w.Vecs) &&
		sameBits(a.Ents, b.Ents, from*w.Ents, to*w.Ents) && sameBits(a.Strs, b.Strs, from*w.Strs, to*w.Strs) &&
		sameBits(a.Objects(from, to), b.Objects(from, to), 0, (to-from)*w.Objs) &&
		sameBits(a.Written, b.Written, from*w.Words, to*w.Words)
}

// sameBits compares memory, which unlike == is quick, finds a NaN equal to itself and cannot
// panic on the game's objects.
func sameBits[T any](a, b []T, from, to int) bool {
	bits := func(cells []T) []byte {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(cells))), len(cells)*int(unsafe.Sizeof(cells[0])))
	}
	return bytes.Equal(bits(a[from:to]), bits(b[from:to]))
}

func copyRows(into, of *store.Table, from, to int) {
	w := into.Width
	copy(into.Nums[from*w.Nums:to*w.Nums], of.Nums[from*w.Nums:])
	copy(into.Vecs[from*w.Vecs:to*w.Vecs], of.Vecs[from*w.Vecs:])
	copy(into.Ents[from*w.Ents:to*w.Ents], of.Ents[from*w.Ents:])
	copy(into.Strs[from*w.Strs:to*w.Strs], of.Strs[from*w.Strs:])
	copy(into.Objects(from, to), of.Objects(from, to))
	copy(into.Written[from*w.Words:to*w.Words], of.Written[from*w.Words:])
}

func growRows(table *store.Table, rows int) {
	if has := len(table.Written) / table.Width.Words; has < rows {
		grown := store.NewTable(table.Width, max(rows, 2*has))
		copyRows(&grown, table, 0, has)
		*table = grown
	}
}

// address tells one of the game's objects from others, whatever its Go type, and keeps it in memory.
type address [2]unsafe.Pointer

func addressOf(object any) address { return *(*address)(unsafe.Pointer(&object)) }

// objects numbers the game's objects as they appear.
type objects struct {
	numbers map[address]recording.Object
	last    recording.Object
}

func (o *objects) identify(object any) recording.Object {
	at := addressOf(object)
	if o.numbers[at] == 0 {
		o.last++
		o.numbers[at] = o.last
	}
	return o.numbers[at]
}

// spareObjects is how many objects may be kept from the garbage collector, beyond a few for each cell.
const spareObjects = 1 << 14

// crowded reports whether it is time to forget, after which the cells that hold objects must be written again.
func (o *objects) crowded(cells int) bool { return len(o.numbers) > spareObjects+8*cells }

func (o *objects) forget() { o.numbers = map[address]recording.Object{} }
