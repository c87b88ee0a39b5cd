package runtime

import (
	"math"
	"unsafe"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Each turn reads every entity's bound position, so each way of binding it has a loop that calls nothing but the game.
// The compiler inlines nothing into the closures of a function that is itself inlined.

// bindPoint takes the getter of a vector that has a layout.
//
//go:noinline
func (h *handle[T]) bindPoint(get func(View, Entity) T) {
	h.Point = func(f *frame.Frame, e store.Entity) geom.Vec {
		value := get(View{f}, entityOf(e))
		return h.layout.point(unsafe.Pointer(&value))
	}
	h.Moved = func(f *frame.Frame, from int) (int, geom.Vec) {
		for slot := from; slot < len(f.Gens); slot++ {
			var at geom.Vec
			switch e := f.At(int32(slot)); {
			case e.Gen%2 == 0:
				continue
			case f.AsksGame(f.Keys.Position, e):
				value := get(View{f}, entityOf(e))
				at = h.layout.point(unsafe.Pointer(&value))
			default:
				at = f.Position(e)
			}
			if differ(at, f.Index.At(int32(slot))) {
				return slot, at
			}
		}
		return len(f.Gens), geom.Vec{}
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
		for slot := from; slot < len(f.Gens); slot++ {
			var at geom.Vec
			owner, _ := f.Attached(int32(slot)).(*A)
			switch e := f.At(int32(slot)); {
			case e.Gen%2 == 0:
				continue
			case !f.AsksGame(f.Keys.Position, e):
				at = f.Position(e)
			case owner != nil:
				at = field.layout.point(field.place(owner))
			default:
				at = otherwise(f, e)
			}
			if differ(at, f.Index.At(int32(slot))) {
				return slot, at
			}
		}
		return len(f.Gens), geom.Vec{}
	}
}

// differ compares bits, so that a position that stays nil has not moved.
func differ(a, b geom.Vec) bool {
	return math.Float64bits(a.X) != math.Float64bits(b.X) || math.Float64bits(a.Y) != math.Float64bits(b.Y) ||
		math.Float64bits(a.Z) != math.Float64bits(b.Z)
}
