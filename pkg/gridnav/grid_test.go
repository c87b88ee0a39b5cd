package gridnav_test

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestParseSaysWhereAMapIsWrong(t *testing.T) {
	for _, c := range []struct {
		rows        []string
		problem     gridnav.Problem
		row, column int
	}{
		{nil, gridnav.EmptyMap, 0, 0},
		{[]string{"", ""}, gridnav.EmptyMap, 0, 0},
		{[]string{"...", "█."}, gridnav.RaggedRow, 1, 2},
		{[]string{"█..", "...", "...."}, gridnav.RaggedRow, 2, 3},
		{[]string{"", "."}, gridnav.RaggedRow, 1, 0},
		{[]string{"...", "██x"}, gridnav.UnknownCharacter, 1, 2},
	} {
		_, err := gridnav.Parse(c.rows, map[rune]string{'█': gridnav.Wall})
		var got *gridnav.MapError
		if !errors.As(err, &got) || got.Problem != c.problem || got.Row != c.row || got.Column != c.column {
			t.Errorf("%q: %#v, want problem %d at row %d, column %d", c.rows, err, c.problem, c.row, c.column)
		}
	}
}

func TestCellsReadAsDrawn(t *testing.T) {
	g := parse(t, ".#~", "...")
	if width, height := g.Size(); width != 3 || height != 2 {
		t.Errorf("size %d × %d", width, height)
	}
	got := []string{g.At(0, 0), g.At(1, 0), g.At(2, 0), g.At(2, 1), g.At(3, 0), g.At(0, -1)}
	if want := []string{"", "wall", "water", "", "wall", "wall"}; !slices.Equal(got, want) {
		t.Errorf("cells %q, want %q", got, want)
	}
	set(t, g, 0, 1, "mud")
	if want := []string{"fire", "mud", "water"}; !slices.Equal(g.Areas(), want) {
		t.Errorf("areas %q, want %q", g.Areas(), want)
	}
}

func TestLimitsAreErrors(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {1, -1}, {4097, 4096}, {math.MaxInt, math.MaxInt}} {
		if _, err := gridnav.New(size[0], size[1]); err == nil {
			t.Errorf("a grid of %v was made", size)
		}
	}
	g := openGrid(t, 1, 1)
	if g.Set(1, 0, gridnav.Open) == nil {
		t.Error("a cell outside was set")
	}
	for i := range 254 {
		set(t, g, 0, 0, strconv.Itoa(i))
	}
	if g.Set(0, 0, "more") == nil || g.At(0, 0) != "253" {
		t.Errorf("a 255th area was taken; the cell is %q", g.At(0, 0))
	}
}

func TestProjectionIsVertical(t *testing.T) {
	g := parse(t, ".#^")
	for _, c := range []struct {
		request runtime.ProjectRequest
		found   bool
	}{
		{runtime.ProjectRequest{Point: runtime.Vector{X: 0.3, Y: 0.2}}, true},
		{runtime.ProjectRequest{Point: runtime.Vector{Z: 2}, Down: 2}, true},
		{runtime.ProjectRequest{Point: runtime.Vector{Z: 2}, Up: 9, Down: 1}, false},
		{runtime.ProjectRequest{Point: runtime.Vector{Z: -2}, Up: 2}, true},
		{runtime.ProjectRequest{Point: at(1, 0), Up: 9, Down: 9}, false},
		{runtime.ProjectRequest{Point: at(2, 0)}, true},
		{runtime.ProjectRequest{Point: at(2, 0), Filter: someFilters()[1]}, false},
	} {
		got, found := g.Project(c.request)
		if want := (runtime.Vector{X: c.request.Point.X, Y: c.request.Point.Y}); found != c.found ||
			found && got != want {
			t.Errorf("%+v: %v, %v", c.request, got, found)
		}
	}
}

func TestWithYUpRowsRunAlongZ(t *testing.T) {
	g, err := gridnav.Parse([]string{"..", "#.", ".."}, map[rune]string{'#': gridnav.Wall}, gridnav.WithYUp())
	if err != nil {
		t.Fatal(err)
	}
	from, to := runtime.Vector{Y: 7}, runtime.Vector{Z: 2}
	if got := cost(g, from, to, nil); got != 4 {
		t.Errorf("cost %v, want 4", got)
	}
	if g.LineOfSight(runtime.SightRequest{From: from, To: to}) {
		t.Error("the wall does not block sight")
	}
	if got, ok := g.Project(runtime.ProjectRequest{Point: runtime.Vector{Y: 1, Z: 2}, Down: 1}); !ok || got != to {
		t.Errorf("projected to %v, %v", got, ok)
	}
	path, _ := g.AppendPath(nil, from, to, nil)
	if want := []runtime.Vector{{X: 1, Y: 7}, {X: 1, Y: 7, Z: 2}, to}; !slices.Equal(path, want) {
		t.Errorf("path %v, want %v", path, want)
	}
}
