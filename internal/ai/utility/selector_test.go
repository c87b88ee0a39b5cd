package utility_test

import (
	"math"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const crowd = 2000

// starts plays a crowd, and gives the share of it that started each decision on each tick.
func starts(t *testing.T, yaml string, ticks int) []map[string]float64 {
	world, _ := stage(t, yaml)
	for range crowd - 1 {
		uaitest.Spawn(t, world, "")
	}
	for range 3 {
		world.Add(runtime.Tagged("thing"))
	}
	var shares []map[string]float64
	world.Subscribe(func(e runtime.Event) { shares[e.Tick-1][e.Decision[:1]] += 1.0 / crowd }, runtime.EventStart)
	for range ticks {
		shares = append(shares, map[string]float64{})
		world.Tick(uaitest.Step)
	}
	return shares
}

func expectShares(t *testing.T, name string, got, want map[string]float64) {
	t.Helper()
	for _, option := range []string{"a", "b", "c", "d", "e"} {
		if p := want[option]; math.Abs(got[option]-p) > 4*math.Sqrt(p*(1-p)/crowd)+1e-9 {
			t.Errorf("%s: the shares are %v, want %v", name, got, want)
			return
		}
	}
}

// bothLevels gives the same options as decisions, and as buckets.
func bothLevels(selector, more string, options ...string) map[string]string {
	inBuckets := make([]string, len(options))
	for i, option := range options {
		inBuckets[i] = strings.Replace(option, "targets: {tagged: thing},", "", 1) + ", decisions: [{name: d}]"
	}
	return map[string]string{
		"decisions " + selector + more: decisions(more+" decision_selector: "+selector+",", options...),
		"buckets " + selector + more:   buckets(more+" bucket_selector: "+selector+",", inBuckets...),
	}
}

func TestSelectorsDrawInProportion(t *testing.T) {
	for selector, want := range map[string]map[string]float64{
		"highest":                        {"a": 1},
		"{top: 2}":                       {"a": 0.5, "b": 0.5},
		"{top: 9}":                       {"a": 0.25, "b": 0.25, "c": 0.25, "d": 0.25},
		"{weighted: true}":               {"a": 0.4, "b": 0.3, "c": 0.2, "d": 0.1},
		"{top: 3, weighted: true}":       {"a": 8.0 / 18, "b": 6.0 / 18, "c": 4.0 / 18},
		"{deviation: 0.2}":               {"a": 0.5, "b": 0.5},
		"{top: 3, deviation: 0.1}":       {"a": 1},
		"{top: 2, deviation: 0.7}":       {"a": 0.5, "b": 0.5},
		"{deviation: 0.4, weighted: on}": {"a": 8.0 / 18, "b": 6.0 / 18, "c": 4.0 / 18},
	} {
		// b has three targets, but enters the pool once.
		for name, yaml := range bothLevels(selector, "", "name: d, weight: 0.2",
			"name: b, targets: {tagged: thing}, weight: 0.6", "name: a, weight: 0.8",
			"name: c, weight: 0.4", "name: e, considerations: [{input: n}]") {
			expectShares(t, name, starts(t, yaml, 1)[0], want)
		}
	}
}

func TestADrawStandsWhileTheBestStaysTheSame(t *testing.T) {
	for _, c := range []struct{ more, a, b string }{
		{"", "1 + tick / 100", "0.9"},
		{"", "1", "1"},
		{"inertia: {bonus: 0.25},", "1", "0.9"},
		{"inertia: {bonus: 0.25, for: 200ms},", "0.7", "0.7"},
	} {
		for name, yaml := range bothLevels("{top: 2}", c.more, "name: a, weight: "+c.a, "name: b, weight: "+c.b) {
			for _, later := range starts(t, yaml, 5)[1:] {
				expectShares(t, name+" with "+c.a+" and "+c.b, later, nil)
			}
		}
	}
}

func TestThereIsANewDraw(t *testing.T) {
	for name, yaml := range bothLevels("{top: 3}", "", "name: a", "name: b, weight: 0.9",
		`name: c, weight: "tick < 3 ? 0.8 : 2"`) {
		// Each agent draws again, and for each option a third of the other two thirds move to it.
		shares := starts(t, yaml, 4)
		expectShares(t, name+" when another is best", shares[2],
			map[string]float64{"a": 2.0 / 9, "b": 2.0 / 9, "c": 2.0 / 9})
		expectShares(t, name+" and then no more", shares[3], nil)
	}
	for name, yaml := range bothLevels("{top: 2}", "", "name: a", `name: b, weight: "tick < 3 ? 0.9 : 0.1"`,
		"name: c, weight: 0.5") {
		expectShares(t, name+" for those who left the pool", starts(t, yaml, 3)[2],
			map[string]float64{"a": 0.25, "c": 0.25})
	}
}
