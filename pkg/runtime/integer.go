package runtime

import (
	"fmt"
	"math"
	"reflect"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Definitions keep every number as a float64, which holds each integer only up to 2^53. One that it would
// round is refused, since an id that is one off is another's.

// loadInt saturates, since a number that wrapped around would be a silent misread.
func loadInt(dst reflect.Value, n float64) {
	unused := 64 - dst.Type().Bits()
	if dst.CanUint() {
		switch most := uint64(math.MaxUint64) >> unused; {
		case n >= float64(most):
			dst.SetUint(most)
		case n > 0:
			dst.SetUint(uint64(n))
		default:
			dst.SetZero()
		}
		return
	}
	switch most := int64(math.MaxInt64) >> unused; {
	case n >= float64(most):
		dst.SetInt(most)
	case n <= float64(-most-1):
		dst.SetInt(-most - 1)
	case math.IsNaN(n):
		dst.SetZero()
	default:
		dst.SetInt(int64(n))
	}
}

// saveInt reports whether loadInt would give the same integer back, which it does for a type's limits too.
func saveInt(src reflect.Value) (n float64, exact bool) {
	if src.CanUint() {
		n = float64(src.Uint())
		return n, src.Uint() == math.MaxUint64 || n < 1<<64 && uint64(n) == src.Uint()
	}
	n = float64(src.Int())
	return n, src.Int() == math.MaxInt64 || n < 1<<63 && int64(n) == src.Int()
}

// refuseInexact warns that the game's code gave an integer that would be rounded, and gives nil in its place.
func refuseInexact(f *frame.Frame, pos model.Pos, what, name string) store.Value {
	const format = "the game's %s %q gave an integer with more digits than a number keeps, so it counts as nil"
	f.Faults++
	f.Warn(&frame.Site{Pos: pos, Message: fmt.Sprintf(format, what, name)})
	return store.Nil()
}
