package gridnav_test

import (
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func sees(g *gridnav.Grid, from, to runtime.Vector) bool {
	return g.LineOfSight(runtime.SightRequest{From: from, To: to})
}

func TestSightAtCorners(t *testing.T) {
	if !sees(parse(t, ".#", "~."), at(0, 0), at(1, 1)) {
		t.Error("one corner blocks sight")
	}
	if sees(parse(t, ".#", "#."), at(0, 0), at(1, 1)) {
		t.Error("sight passes between two walls that meet")
	}
	if sees(parse(t, ".."), at(0, 0), at(2, 0)) {
		t.Error("a point outside is seen")
	}
}

// entersCell clips a line, which is parallel to neither axis, to a cell's square.
func entersCell(from, to, center runtime.Vector) bool {
	enter, leave := 0.0, 1.0
	for _, axis := range [][3]float64{{from.X, to.X, center.X}, {from.Y, to.Y, center.Y}} {
		low := (axis[2] - 0.5 - axis[0]) / (axis[1] - axis[0])
		high := (axis[2] + 0.5 - axis[0]) / (axis[1] - axis[0])
		enter, leave = max(enter, min(low, high)), min(leave, max(low, high))
	}
	return enter < leave
}

func randomPoint(r *rand.Rand, size int) runtime.Vector {
	return runtime.Vector{X: r.Float64()*float64(size) - 0.5, Y: r.Float64()*float64(size) - 0.5}
}

func TestSightAgreesWithClippingAndIsSymmetric(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 100 {
		g := randomGrid(t, r, 8, 8)
		for range 50 {
			from := randomPoint(r, 8)
			to := randomPoint(r, 8)
			want := true
			for _, c := range allCells(g) {
				want = want && (g.At(int(c.X), int(c.Y)) != gridnav.Wall || !entersCell(from, to, c))
			}
			if sees(g, from, to) != want {
				t.Fatalf("from %v to %v: want %v", from, to, want)
			}
			// Halves put lines on edges and through corners.
			from = runtime.Vector{X: float64(r.IntN(16)) / 2, Y: float64(r.IntN(16)) / 2}
			to = runtime.Vector{X: float64(r.IntN(16)) / 2, Y: float64(r.IntN(16)) / 2}
			if sees(g, from, to) != sees(g, to, from) {
				t.Fatalf("only one of %v and %v sees the other", from, to)
			}
		}
	}
}
