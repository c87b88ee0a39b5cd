package store

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// Column is where in a row one value is kept.
type Column struct {
	Class Class
	At    int
}

// Widths counts a row's cells of each class, and its words of "written" bits.
type Widths struct {
	Nums, Vecs, Ents, Strs, Objs, Words int
}

// Add makes room for one more value.
func (w *Widths) Add(class Class) Column {
	count := [...]*int{Num: &w.Nums, Vec: &w.Vecs, Ent: &w.Ents, Str: &w.Strs, Obj: &w.Objs}[class]
	*count++
	return Column{class, *count - 1}
}

// Bytes gives the size of a row on a 64-bit machine, without what its text and lists point to.
func (w *Widths) Bytes() int { return 8*(w.Nums+w.Ents+w.Words) + 16*(w.Strs+w.Objs) + 24*w.Vecs }

// Table holds rows of cells. A row's numbers lie side by side, since a think reads many keys of one agent.
type Table struct {
	Width   Widths
	Nums    []float64
	Vecs    []geom.Vec
	Ents    []Entity
	Strs    []string
	Written []uint64
	// objs must be copied through Objects, or a list in the copy may be used again for other items.
	objs []any
	// HadNaN is true once any number has been nil, so that until then nobody need check.
	HadNaN bool
	// Contents is the bytes of the text and lists that its cells point to. What two cells share counts twice.
	Contents int64
	// roster is a stamp, or 0 if the roster has changed since it was last copied.
	roster uint64
}

// NewTable makes a table of zeroed rows.
func NewTable(width Widths, rows int) Table {
	t := Table{Width: width}
	t.grow(rows)
	return t
}

func (t *Table) grow(rows int) {
	if rows > 0 {
		t.RosterChanged()
	}
	t.Nums = extend(t.Nums, rows*t.Width.Nums)
	t.Vecs = extend(t.Vecs, rows*t.Width.Vecs)
	t.Ents = extend(t.Ents, rows*t.Width.Ents)
	t.Strs = extend(t.Strs, rows*t.Width.Strs)
	t.objs = extend(t.objs, rows*t.Width.Objs)
	t.Written = extend(t.Written, rows*t.Width.Words)
}

func extend[T any](cells []T, by int) []T { return slices.Grow(cells, by)[:len(cells)+by] }

// Row gives a row's numbers. It is good until the next entity is added.
func (t *Table) Row(row int32) []float64 {
	start := int(row) * t.Width.Nums
	return t.Nums[start : start+t.Width.Nums]
}

// Fill copies the first row of blank over a row.
func (t *Table) Fill(row int32, blank *Table) {
	r := int(row)
	w := t.Width
	t.RosterChanged()
	t.Contents -= t.rowContents(r)
	copy(t.Nums[r*w.Nums:], blank.Nums[:w.Nums])
	copy(t.Vecs[r*w.Vecs:], blank.Vecs[:w.Vecs])
	copy(t.Ents[r*w.Ents:], blank.Ents[:w.Ents])
	copy(t.Strs[r*w.Strs:], blank.Strs[:w.Strs])
	copy(t.objs[r*w.Objs:], blank.objs[:w.Objs])
	clear(t.Written[r*w.Words : (r+1)*w.Words])
	t.HadNaN = t.HadNaN || blank.HadNaN
	t.Contents += t.rowContents(r)
}

func (t *Table) rowContents(row int) (bytes int64) {
	w := t.Width
	for _, text := range t.Strs[row*w.Strs : (row+1)*w.Strs] {
		bytes += int64(len(text))
	}
	for _, obj := range t.objs[row*w.Objs : (row+1)*w.Objs] {
		bytes += bytesOf(obj)
	}
	return bytes
}

// empty lets go of a row's text, lists and objects. Its name stays, for events that are yet to be heard.
func (t *Table) empty(row int) {
	w := t.Width
	t.RosterChanged()
	t.Contents -= t.rowContents(row)
	for at := range w.Strs {
		if at != NameAt {
			t.Strs[row*w.Strs+at] = ""
		}
	}
	clear(t.objs[row*w.Objs : (row+1)*w.Objs])
	t.Contents += t.rowContents(row)
}

// Growth gives what Put would add to Contents.
func (t *Table) Growth(row int32, c Column, v *Value) int64 {
	switch c.Class {
	case Str:
		return int64(len(v.Str) - len(t.Strs[int(row)*t.Width.Strs+c.At]))
	case Obj:
		return bytesOf(v.Obj) - bytesOf(t.Peek(row, c))
	default:
		return 0
	}
}

// Get reads one cell.
func (t *Table) Get(row int32, c Column) Value {
	r := int(row)
	switch c.Class {
	case Num:
		return Value{Num: t.Nums[r*t.Width.Nums+c.At]}
	case Vec:
		return Value{Vec: t.Vecs[r*t.Width.Vecs+c.At]}
	case Ent:
		return Value{Ent: t.Ents[r*t.Width.Ents+c.At]}
	case Str:
		return Value{Str: t.Strs[r*t.Width.Strs+c.At]}
	default:
		return Value{Obj: share(t.objs[r*t.Width.Objs+c.At])}
	}
}

// Put writes one cell.
func (t *Table) Put(row int32, c Column, v *Value) {
	r := int(row)
	switch c.Class {
	case Num:
		t.Nums[r*t.Width.Nums+c.At] = v.Num
		t.HadNaN = t.HadNaN || math.IsNaN(v.Num)
	case Vec:
		t.Vecs[r*t.Width.Vecs+c.At] = v.Vec
	case Ent:
		t.Ents[r*t.Width.Ents+c.At] = v.Ent
	case Str:
		t.Contents += t.Growth(row, c, v)
		t.Strs[r*t.Width.Strs+c.At] = v.Str
		t.RosterChanged()
	default:
		t.Contents += t.Growth(row, c, v)
		t.objs[r*t.Width.Objs+c.At] = v.Obj
	}
}

// IsWritten reports whether a row's key holds something other than its default.
func (t *Table) IsWritten(row int32, bit int) bool {
	return t.Written[int(row)*t.Width.Words+bit/64]&(1<<(bit%64)) != 0
}

// MarkWritten sets or clears a key's "written" bit.
func (t *Table) MarkWritten(row int32, bit int, written bool) {
	word := &t.Written[int(row)*t.Width.Words+bit/64]
	if written {
		*word |= 1 << (bit % 64)
	} else {
		*word &^= 1 << (bit % 64)
	}
}
