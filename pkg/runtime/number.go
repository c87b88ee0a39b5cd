package runtime

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Most keys are numbers of a few Go types, which need neither reflection nor a value of any class.

// toNumber is encode for a number.
func (c *codec[T]) toNumber(f *frame.Frame, value T) (n float64, exact bool) {
	switch plain := any(&value).(type) {
	case *float64:
		return *plain, true
	case *float32:
		return float64(*plain), true
	case *bool:
		return store.Bool(*plain), true
	case *int32:
		return float64(*plain), true
	case *int:
		if *plain == int(int32(*plain)) {
			return float64(*plain), true
		}
	}
	v, exact := c.encode(f, value)
	return v.Num, exact
}

// fromNumber is decode for a number.
func (c *codec[T]) fromNumber(f *frame.Frame, n float64) (out T) {
	switch plain := any(&out).(type) {
	case *float64:
		*plain = n
		return out
	case *float32:
		*plain = float32(n)
		return out
	case *bool:
		*plain = n > 0
		return out
	case *int32:
		if math.Abs(n) <= math.MaxInt32 {
			*plain = int32(n)
			return out
		}
	case *int:
		if math.Abs(n) <= math.MaxInt32 {
			*plain = int(n)
			return out
		}
	}
	return c.decode(f, store.Value{Num: n})
}
