package frame

import (
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Handle is how the game names a key. Its address tells it from another registry's of the same Index.
type Handle struct{ Index int }

// Handled is what a handle stands for.
type Handled struct {
	by  *Handle
	Key *Key
	// IsPlain is whether the key IsPlainNumber. The rest repeats what the key says, which saves actions a step.
	IsPlain  bool
	isInt    bool
	at, bit  int
	min, max float64
}

// Handles holds what each of the game's handles stands for, at its Index.
type Handles []Handled

// Add takes the next handle, and its key or nil.
func (all *Handles) Add(by *Handle, k *Key) {
	h := Handled{by: by, Key: k}
	if k != nil && k.IsPlainNumber() {
		h = Handled{by, k, true, k.Type.Kind == model.TypeInt, k.Column.At, k.Bit, k.Min, k.Max}
	}
	*all = append(*all, h)
}

// Of gives nil for a handle of another registry.
func (all Handles) Of(h *Handle) *Handled {
	if uint(h.Index) < uint(len(all)) && all[h.Index].by == h {
		return &all[h.Index]
	}
	return nil
}

// Number reads a key that IsPlain.
func (h *Handled) Number(rows *store.Table, slot int32) float64 {
	return rows.Nums[int(slot)*rows.Width.Nums+h.at]
}

// Fits reports whether a key that IsPlain is sure to hold a number unchanged, which the caller may know to be whole.
func (h *Handled) Fits(v float64, isWhole bool) bool {
	return v >= h.min && v <= h.max && (isWhole || !h.isInt)
}

// Put writes a key that IsPlain, with a number that it can hold.
func (h *Handled) Put(rows *store.Table, slot int32, v float64) {
	rows.Written[int(slot)*rows.Width.Words+h.bit>>6] |= 1 << (h.bit & 63)
	rows.Nums[int(slot)*rows.Width.Nums+h.at] = v
}
