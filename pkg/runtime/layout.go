package runtime

import (
	"math"
	"reflect"
	"unsafe"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// layout is how a Go type lies in memory, whatever it is named. Keys are read and written so often that those
// with a layout do without reflection. An unsafe.Pointer that goes with a layout points to a value that has it.
type layout uint8

const (
	noLayout layout = iota
	likeFloat64
	likeFloat32
	likeInt64
	likeInt32
	likeInt16
	likeUint32
	likeUint16
	likeUint8
	likeBool
	likeString
	likeEntity
	like3Float64s
	like2Float64s
	like3Float32s
	like2Float32s
)

var layoutsByKind = map[reflect.Kind]layout{
	reflect.Float64: likeFloat64, reflect.Float32: likeFloat32, reflect.Bool: likeBool, reflect.String: likeString,
	reflect.Int64: likeInt64, reflect.Int32: likeInt32, reflect.Int16: likeInt16,
	reflect.Uint32: likeUint32, reflect.Uint16: likeUint16, reflect.Uint8: likeUint8,
}

func layoutOf(t reflect.Type) layout {
	switch kind := typeOf(t).Kind; {
	case kind == model.TypeDuration:
		return noLayout
	case kind == model.TypeEntity:
		return likeEntity
	case kind == model.TypeVector:
		return vectorLayout(t)
	case t.Kind() == reflect.Int && t.Bits() == 64:
		return likeInt64
	case t.Kind() == reflect.Int:
		return likeInt32
	}
	return layoutsByKind[t.Kind()]
}

func vectorLayout(t reflect.Type) layout {
	var bits [3]int
	for i := range t.NumField() {
		bits[i] = t.Field(i).Type.Bits()
	}
	return map[[3]int]layout{
		{64, 64, 64}: like3Float64s, {64, 64}: like2Float64s, {32, 32, 32}: like3Float32s, {32, 32}: like2Float32s,
	}[bits]
}

// number reports false where only reflection gives the right answer, as for an integer that may be rounded.
func (l layout) number(p unsafe.Pointer) (n float64, ok bool) {
	switch l {
	case likeFloat64:
		return *(*float64)(p), true
	case likeFloat32:
		return float64(*(*float32)(p)), true
	case likeInt64:
		return float64(*(*int64)(p)), isSmall(*(*int64)(p))
	case likeInt32:
		return float64(*(*int32)(p)), true
	case likeInt16:
		return float64(*(*int16)(p)), true
	case likeUint32:
		return float64(*(*uint32)(p)), true
	case likeUint16:
		return float64(*(*uint16)(p)), true
	case likeUint8:
		return float64(*(*uint8)(p)), true
	case likeBool:
		return store.Bool(*(*bool)(p)), true
	}
	return 0, false
}

// putNumber reports false, and writes nothing, where only reflection gives the right answer.
func (l layout) putNumber(p unsafe.Pointer, n float64) bool {
	switch l {
	case likeFloat64:
		*(*float64)(p) = n
	case likeFloat32:
		*(*float32)(p) = float32(n)
	case likeInt64:
		return putWithin((*int64)(p), n, -smallInts, smallInts)
	case likeInt32:
		return putWithin((*int32)(p), n, math.MinInt32, math.MaxInt32)
	case likeInt16:
		return putWithin((*int16)(p), n, math.MinInt16, math.MaxInt16)
	case likeUint32:
		return putWithin((*uint32)(p), n, 0, math.MaxUint32)
	case likeUint16:
		return putWithin((*uint16)(p), n, 0, math.MaxUint16)
	case likeUint8:
		return putWithin((*uint8)(p), n, 0, math.MaxUint8)
	case likeBool:
		*(*bool)(p) = n > 0
	default:
		return false
	}
	return true
}

// smallInts bounds the integers of which a float64 holds every one.
const smallInts = 1 << 53

func isSmall(n int64) bool { return n >= -smallInts && n <= smallInts }

func putWithin[N int64 | int32 | int16 | uint32 | uint16 | uint8](into *N, n, low, high float64) bool {
	fits := n >= low && n <= high
	if fits {
		*into = N(n)
	}
	return fits
}

func (l layout) isWhole() bool { return l >= likeInt64 && l <= likeBool }

func (l layout) isVector() bool { return l >= like3Float64s }

// point is for a layout that isVector.
func (l layout) point(p unsafe.Pointer) (at geom.Vec) {
	switch l {
	case like3Float64s:
		v := (*[3]float64)(p)
		return geom.Vec{X: v[0], Y: v[1], Z: v[2]}
	case like2Float64s:
		v := (*[2]float64)(p)
		return geom.Vec{X: v[0], Y: v[1]}
	case like3Float32s:
		at.Z = float64((*[3]float32)(p)[2])
	}
	v := (*[2]float32)(p)
	return geom.Vec{X: float64(v[0]), Y: float64(v[1]), Z: at.Z}
}

// putPoint is for a layout that isVector.
func (l layout) putPoint(p unsafe.Pointer, at geom.Vec) {
	switch l {
	case like3Float64s:
		*(*geom.Vec)(p) = at
	case like2Float64s:
		*(*[2]float64)(p) = [2]float64{at.X, at.Y}
	case like3Float32s:
		*(*[3]float32)(p) = [3]float32{float32(at.X), float32(at.Y), float32(at.Z)}
	default:
		*(*[2]float32)(p) = [2]float32{float32(at.X), float32(at.Y)}
	}
}

// retyped gives a function as another type of function. The two may differ only in the names of types that have
// the same layout, or in what a pointer points to, for then they are called alike.
func retyped[To, From any](function From) To { return *(*To)(unsafe.Pointer(&function)) }

// toNumber is encode for a number.
func (c *codec[T]) toNumber(f *frame.Frame, value T) (n float64, exact bool) {
	if n, ok := c.layout.number(unsafe.Pointer(&value)); ok {
		return n, true
	}
	v, exact := c.encodeAny(f, value)
	return v.Num, exact
}

// fromNumber is decode for a number.
func (c *codec[T]) fromNumber(f *frame.Frame, n float64) (out T) {
	if c.layout.putNumber(unsafe.Pointer(&out), n) {
		return out
	}
	return c.decodeAny(f, store.Value{Num: n})
}

// toPoint is encode for a vector.
func (c *codec[T]) toPoint(f *frame.Frame, value T) geom.Vec {
	if c.layout.isVector() {
		return c.layout.point(unsafe.Pointer(&value))
	}
	v, _ := c.encodeAny(f, value)
	return v.Vec
}

// fromPoint is decode for a vector.
func (c *codec[T]) fromPoint(f *frame.Frame, at geom.Vec) (out T) {
	if c.layout.isVector() {
		c.layout.putPoint(unsafe.Pointer(&out), at)
		return out
	}
	return c.decodeAny(f, store.Value{Vec: at})
}

// encode is save for a T.
func (c *codec[T]) encode(f *frame.Frame, value T) (v store.Value, exact bool) {
	switch p := unsafe.Pointer(&value); {
	case c.layout == noLayout:
		return c.encodeAny(f, value)
	case c.layout == likeString:
		v.Str = *(*string)(p)
	case c.layout == likeEntity:
		v.Ent = (*Entity)(p).id()
	case c.layout.isVector():
		v.Vec = c.toPoint(f, value)
	default:
		v.Num, exact = c.toNumber(f, value)
		return v, exact
	}
	return v, true
}

// decode is load for a T.
func (c *codec[T]) decode(f *frame.Frame, v store.Value) (out T) {
	switch p := unsafe.Pointer(&out); {
	case c.layout == noLayout:
		return c.decodeAny(f, v)
	case c.layout == likeString:
		if v.Str != store.NoText {
			*(*string)(p) = v.Str
		}
	case c.layout == likeEntity:
		*(*Entity)(p) = entityOf(v.Ent)
	case c.layout.isVector():
		return c.fromPoint(f, v.Vec)
	default:
		return c.fromNumber(f, v.Num)
	}
	return out
}
