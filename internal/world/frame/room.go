package frame

import "github.com/uai-runtime/uai/internal/world/store"

// limiter is a Minds whose world has a limit on its state.
type limiter interface{ CheckRoom(bytes int64) error }

// HasRoom reports whether the world stays within its limit if a key is given a value, and warns if not.
// Whatever writes a value that a definition worked out asks first.
func (f *Frame) HasRoom(k *Key, e store.Entity, v *store.Value) bool {
	return f.CanGrow(k, f.Growth(k, e, v))
}

// Growth gives the bytes of text and lists that the world gains if a key is given a value.
func (w *World) Growth(k *Key, e store.Entity, v *store.Value) int64 {
	if k.Column.Class < store.Str || k.Type.Named() {
		return 0
	}
	table, row := w.Cells(k, e)
	return table.Growth(row, k.Column, v)
}

// CanGrow is HasRoom for so many more bytes in a key.
func (f *Frame) CanGrow(k *Key, bytes int64) bool {
	if bytes <= 0 {
		return true
	}
	world, isLimited := f.Minds.(limiter)
	if !isLimited {
		return true
	}
	err := world.CheckRoom(bytes)
	if err != nil {
		f.Warn(&Site{Pos: k.Pos, Message: "`" + k.Label() + "` was not written: " + err.Error()})
	}
	return err == nil
}
