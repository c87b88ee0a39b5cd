package runtime

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// convertsAsReflection loads values of every class into a T, and saves those and some other Ts.
func convertsAsReflection[T any](t *testing.T, others ...T) {
	t.Helper()
	c, f := newCodec[T](NewRegistry()), &frame.Frame{}
	values := []store.Value{
		store.Nil(), {}, {Str: "red"}, {Ent: store.Entity{Slot: 3, Gen: 5}}, {Vec: geom.Vec{X: 0.1, Y: -2, Z: 1e50}},
	}
	for _, n := range []float64{0, 0.1, 1, 2.9, 1e300, math.Inf(1)} {
		values = append(values, store.Value{Num: n}, store.Value{Num: -n})
	}
	for _, bits := range []int{7, 8, 15, 16, 31, 32, 53, 63, 64} {
		for _, off := range []float64{-1, -0.5, 0, 1, 2} {
			n := math.Ldexp(1, bits) + off
			values = append(values, store.Value{Num: n}, store.Value{Num: -n})
		}
	}
	for _, v := range values {
		got, want := c.decode(f, v), c.decodeAny(f, v)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%v loads into a %T as %v, want %v", v, got, got, want)
		}
		others = append(others, want)
	}
	for _, value := range others {
		if got, want := fmt.Sprint(c.encode(f, value)), fmt.Sprint(c.encodeAny(f, value)); got != want {
			t.Errorf("the %T %v is saved as %s, want %s", value, value, got, want)
		}
	}
}

func TestTypesWithALayoutConvertAsByReflection(t *testing.T) {
	type (
		level float32
		count int
		side  string
	)
	convertsAsReflection[float64](t)
	convertsAsReflection[level](t)
	convertsAsReflection[count](t, math.MaxInt-1)
	convertsAsReflection[int64](t, 1<<53+1, -1<<53-1)
	convertsAsReflection[int32](t)
	convertsAsReflection[int16](t)
	convertsAsReflection[uint32](t)
	convertsAsReflection[uint16](t)
	convertsAsReflection[uint8](t)
	convertsAsReflection[bool](t)
	convertsAsReflection[time.Duration](t)
	convertsAsReflection[side](t)
	convertsAsReflection[Entity](t)
	convertsAsReflection[Vector](t)
	convertsAsReflection[struct{ X, Y float64 }](t)
	convertsAsReflection[struct{ X, Y, Z level }](t)
	convertsAsReflection[struct{ X, Y float32 }](t)
	convertsAsReflection[struct {
		X float32
		Y float64
	}](t)
}
