package runtime

import (
	"unsafe"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Each turn reads every entity's bound position and team, so little may stand between those and the game's functions.

// bindPoint takes the getter of a vector that has a layout.
//
//go:noinline
func bindPoint[T any](typed *frame.Typed, l layout, get func(View, Entity) T) {
	typed.Point = func(f *frame.Frame, e store.Entity) geom.Vec {
		value := get(View{f}, entityOf(e))
		return l.point(unsafe.Pointer(&value))
	}
	typed.Moved = func(f *frame.Frame, from int) (int, geom.Vec) {
		gens, index := f.Gens, f.Index
		for slot := from; slot < len(gens); slot++ {
			if gens[slot]%2 == 0 {
				continue
			}
			value := get(View{f}, entityOf(store.Entity{Slot: int32(slot), Gen: gens[slot]}))
			if at := l.point(unsafe.Pointer(&value)); frame.Differ(at, index.At(int32(slot))) {
				return slot, at
			}
		}
		return len(gens), geom.Vec{}
	}
}

// bindPointField lets a vector skip its getter, where the entity has an *A.
//
//go:noinline
func bindPointField[A any](typed *frame.Typed, field laidOut[A]) {
	otherwise := typed.Point
	typed.Point = func(f *frame.Frame, e store.Entity) geom.Vec {
		if owner, _ := f.Attached(e.Slot).(*A); owner != nil {
			return field.layout.point(field.place(owner))
		}
		return otherwise(f, e)
	}
	typed.Moved = func(f *frame.Frame, from int) (int, geom.Vec) {
		w := f.World
		for slot := int32(from); int(slot) < len(w.Gens); slot++ {
			var at geom.Vec
			switch owner, _ := w.Attached(slot).(*A); {
			case w.Gens[slot]%2 == 0:
				continue
			case owner != nil:
				at = field.layout.point(field.place(owner))
			default:
				at = otherwise(f, w.At(slot))
			}
			if frame.Differ(at, w.Index.At(slot)) {
				return int(slot), at
			}
		}
		return len(w.Gens), geom.Vec{}
	}
}

// bindTextField is bindPointField for a string.
//
//go:noinline
func bindTextField[A any](typed *frame.Typed, field laidOut[A]) {
	otherwise := typed.Text
	typed.Text = func(f *frame.Frame, e store.Entity) string {
		if owner, _ := f.Attached(e.Slot).(*A); owner != nil {
			return *(*string)(field.place(owner))
		}
		return otherwise(f, e)
	}
}
