package geom

import (
	"math"
	"testing"
)

func TestArithmetic(t *testing.T) {
	v := Vec{2, 3, 6}
	w := Vec{1, -1, -2}
	for i, c := range [][2]Vec{
		{v.Add(w), {3, 2, 4}},
		{v.Sub(w), {1, 4, 8}},
		{w.Scale(-2), {-2, 2, 4}},
		{Vec{0, 3, -4}.Unit(), {0, 0.6, -0.8}},
		{Vec{}.Unit(), {}},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %v, want %v", i, c[0], c[1])
		}
	}
	if v.Dot(w) != -13 || v.Length() != 7 || v.Distance(w) != 9 {
		t.Errorf("dot %v, length %v, distance %v; want -13, 7, 9", v.Dot(w), v.Length(), v.Distance(w))
	}
}

func TestNilSpreads(t *testing.T) {
	one := Vec{1, 1, 1}
	for i, v := range []Vec{Nil().Add(one), one.Sub(Nil()), Nil().Scale(0), Nil().Unit(), {Z: math.NaN()}} {
		if !v.IsNil() {
			t.Errorf("case %d: %v is not nil", i, v)
		}
	}
	if (Vec{}).IsNil() || !math.IsNaN(one.Distance(Nil())) {
		t.Error("the origin is nil, or nil has a distance")
	}
}

func TestPlanes(t *testing.T) {
	for plane, want := range map[Plane]Vec{ZUp: {1, 2, 0}, YUp: {1, 0, 3}} {
		if got := plane.Along(plane.Flatten(Vec{1, 2, 3})); got != want {
			t.Errorf("plane %d: got %v, want %v", plane, got, want)
		}
	}
}
