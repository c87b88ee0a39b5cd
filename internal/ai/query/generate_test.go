package query_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestGenerators(t *testing.T) {
	for _, c := range []struct{ generator, want string }{
		{"grid: {half_size: 1}", "-1,-1 0,-1 1,-1 -1,0 0,0 1,0 -1,1 0,1 1,1"},
		{"grid: {around: [10, 20, 5], half_size: 3, spacing: 2}",
			"8,18,5 10,18,5 12,18,5 8,20,5 10,20,5 12,20,5 8,22,5 10,22,5 12,22,5"},
		{"grid: {half_size: 0}", "0,0"},
		{"ring: {radius: 2, count: 4}", "2,0 0,2 -2,0 0,-2"},
		{"ring: {radius: 1}", "1,0 0.707,0.707 0,1 -0.707,0.707 -1,0 -0.707,-0.707 0,-1 0.707,-0.707"},
		{"ring: {radius: [1, 3], rings: 3, count: 2}", "1,0 -1,0 2,0 -2,0 3,0 -3,0"},
		{"ring: {radius: [1, 3], count: 1}", "1,0 3,0"},
		{"cone: {radius: 2}", "1,-1 1,0 1,1 2,0"},
		{"cone: {radius: 4, spacing: 2, angle: 10, direction: [0, -3]}", "0,-2 0,-4"},
		{"cone: {radius: 1, angle: 360}", "-1,0 0,-1 0,1 1,0"},
		{"cone: {radius: 2, direction: [n, 0]}", ""},
		{"pathing_grid: {half_size: 9}", "0,0 1,0 2,0 3,0 4,0"},
		{"pathing_grid: {half_size: 9, filter: dry}", "0,0 1,0"},
		{"pathing_grid: {around: [6, 0, 3], half_size: 9}", "6,0 6,1"},
		{"pathing_grid: {around: [6, 0, 3], half_size: 9, project: {up: 5, down: 2}}", ""},
		{"pathing_grid: {around: [5, 0], half_size: 9}", ""},
		{"posts: {count: 3}", "0,0 1,0 2,0"},
		{"entities: hostile", "far near"},
		{"entities: {relation: hostile, within: 3}", "near"},
		{"entities: {tagged: flag}", "far pal"},
		{"entities: {nearest: 2}", "near pal"},
		{"entities: {where: it.position.x > 3}", "far"},
		{"entities: {key: route, within: 4}", "1,0 4,0"},
		{"entities: {set: posts, with: {count: 2}}", "0,0 1,0"},

		{"grid: {around: nearest(hostile()), half_size: 0}", "3,0"},
		{"grid: {around: 'self + vec(1, 1)', half_size: 0}", "1,1"},
		{"ring: {around: hostile(), radius: 1, count: 2}", "11,0 9,0 4,0 2,0"},
		{"grid: {around: route, half_size: 0}", "9,0 1,0 4,0"},
		{"grid: {around: foe, half_size: 1}", ""},
		{"grid: {around: other, half_size: 1}", ""},
		{"entities: {around: [9, 0], within: 2}", "far"},
		{"entities: {around: hostile(), within: 8}", "far near pal"},
		{"entities: {around: [9, 0], nearest: 1}", "far"},
		{"entities: {around: [8, 0], key: route, nearest: 1}", "9,0"},
		{"entities: {around: hostile(), key: route}", "9,0 1,0 4,0"},
	} {
		f := newField(t, asking("{generate: {"+c.generator+"}}", ""))
		f.add("far", 10, 0, runtime.OnTeam("red"), runtime.Tagged("flag"))
		f.add("near", 3, 0, runtime.OnTeam("red"))
		f.add("pal", 0, 4, runtime.OnTeam("blue"), runtime.Tagged("flag"))
		same(t, c.generator, each(f.items(t), where), c.want)
	}
}

func TestGeneratorsLieOnTheGroundWhenYIsUp(t *testing.T) {
	for _, c := range []struct{ generator, want string }{
		{"grid: {around: [0, 5, 0], half_size: 1}", "-1,5,-1 0,5,-1 1,5,-1 -1,5 0,5 1,5 -1,5,1 0,5,1 1,5,1"},
		{"ring: {radius: 2, count: 4}", "2,0 0,0,2 -2,0 0,0,-2"},
		{"cone: {radius: 2, direction: [0, 9, 1]}", "1,0,1 0,0,1 -1,0,1 0,0,2"},
		{"pathing_grid: {around: [6, 3, 0], half_size: 9}", "6,0 6,0,1"},
	} {
		f := newField(t, asking("{generate: {"+c.generator+"}}", ""), runtime.WithYUp(),
			runtime.WithNavigator(pond(t, gridnav.WithYUp())))
		same(t, c.generator, each(f.items(t), where), c.want)
	}
}

func TestAGridReachesItsEdgeDespiteRounding(t *testing.T) {
	if items := newField(t,
		asking("{generate: {grid: {half_size: 0.3, spacing: 0.1}}}", "")).items(t); len(items) != 7*7 {
		t.Errorf("got %d items, want 7 × 7", len(items))
	}
}

func TestSenselessSizesAreErrors(t *testing.T) {
	for generator, want := range map[string]string{
		"grid: {half_size: 5, spacing: 0}":        "`spacing` cannot be 0",
		"cone: {radius: 5, spacing: 0}":           "`spacing` cannot be 0",
		"ring: {radius: 5, count: 0}":             "`count` cannot be 0",
		"grid: {half_size: 5, spacing: -1}":       "-1",
		"grid: {half_size: -5}":                   "-5",
		"grid: {spacing: 2}":                      "needs `half_size`",
		"grid: {half_size: 250}":                  "251001 items, more than the limit",
		"pathing_grid: {half_size: 1e300}":        "more than the limit",
		"ring: {radius: 1, count: 300000}":        "more than the limit",
		"pathing_grid: {half_size: 1, filter: x}": `"x"`,
	} {
		project := common + asking("{generate: {"+generator+"}}", "")
		_, err := uaitest.Compile(project, new(field).registry())
		line := 1 + strings.Count(project[:strings.Index(project, generator)], "\n")
		var found model.Diagnostics
		if !errors.As(err, &found) || !strings.Contains(found[0].Message, want) || found[0].Line != line {
			t.Errorf("%s: want an error on line %d with %q, got\n%v", generator, line, want, err)
		}
	}
}

func TestSizesThatGoWrongWhilePlayingWarnOnceAndFail(t *testing.T) {
	for generator, want := range map[string]string{
		"grid: {half_size: 5, spacing: n}":             "not above 0",
		"grid: {half_size: foe.n}":                     "nil",
		"grid: {half_size: n + 1000}":                  "more than the limit",
		"grid: {half_size: 1 / n}":                     "the query made no items",
		"grid: {around: route, half_size: 200}":        "more than the limit",
		"ring: {radius: n - 1}":                        "below 0",
		"posts: {count: 250001}":                       "more than the limit",
		"cone: {radius: n + 1, spacing: 0.0000001}":    "more than the limit",
		"ring: {radius: [1, 2], rings: n + 1000000.5}": "more than the limit",
	} {
		f := newField(t, asking("{generate: {"+generator+"}}", ""))
		uaitest.Run(f.World, 2)
		if told := f.told(); strings.Count(told, "warning") != 1 || strings.Count(told, "log none") != 2 ||
			!strings.Contains(told, want) {
			t.Errorf("%s: want two failures and one warning with %q, got %s", generator, want, told)
		}
	}
}
