package query_test

import (
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/pkg/explain"
)

func utility(item explain.Item) string { return fmt.Sprintf("%.4g", float64(item.Utility)) }

func TestTestsFilterAndScore(t *testing.T) {
	// The items are at x = 0 to 4.
	for _, c := range []struct{ fields, want string }{
		{"tests: []", "1 1 1 1 1"},
		{"tests: [{when: target.x >= 3}]", "0 0 0 1 1"},
		{"tests: [{input: target.x, range: [0, 8]}]", "0 0.125 0.25 0.375 0.5"},
		{"tests: [{input: target.x, range: [0, 4]}, {input: 0.5}]", "0 0.375 0.5 0.625 0.75"},
		{"scorer: product, tests: [{input: target.x, range: [0, 4]}, {input: 0.5}]", "0 0.125 0.25 0.375 0.5"},
		{"tests: [{modifier: 3, when: target.x == 1}, {input: 0.5}]", "0.5 1.5 0.5 0.5 0.5"},
		{"tests: [{set: {scratch: target.x / 10}}, {input: scratch, cost: highest}]", "0 0.1 0.2 0.3 0.4"},
		{"tests: [{input: 'path_cost(self, target, \"cautious\")', range: [0, 10]}]", "0 0.1 0.35 0.6 0.7"},
		{"tests: [{when: 'path_exists(self, target, \"dry\")'}, {input: 'path_cost(self, target)', range: [2, 0]}]",
			"1 0.5 0 0 0"},

		{"tests: [{input: target.x * 7 + 3, range: auto}]", "0.001 0.25 0.5 0.75 1"},
		{"tests: [{input: target.x, range: auto, invert: true}]", "1 0.75 0.5 0.25 0.001"},
		{"tests: [{input: target.x, range: auto, curve: polynomial}]", "0.001 0.0625 0.25 0.5625 1"},
		{"tests: [{input: 5, range: auto, invert: true}]", "1 1 1 1 1"},
		{"tests: [{input: target.x, range: auto}, {when: target.x >= 2, cost: highest}]", "0 0 0.001 0.5 1"},
		{"tests: [{input: target.x, range: auto, when: target.x < 3}]", "0.001 0.5 1 0 0"},
		{"tests: [{input: target.x, range: auto}, {modifier: 0, when: target.x > 2}]", "0.001 0.5 1 0 0"},
		{"scorer: min, tests: [{input: target.x, range: auto}, {input: -target.x, range: auto}]",
			"0.001 0.25 0.5 0.25 0.001"},
		{"tests: [{input: 'path_cost(self, target, \"dry\")', range: auto, invert: true}]",
			"1 0.001 0.001 0.001 0.001"},
		{"tests: [{input: 'distance(target, hostile())', range: auto}]", "1 1 1 1 1"},
		{"tests: [{input: foe.n, range: auto}]", "0.001 0.001 0.001 0.001 0.001"},
	} {
		same(t, c.fields,
			each(newField(t, asking("{generate: {posts: {count: 5}}, "+c.fields+"}", "")).items(t), utility), c.want)
	}
}

func TestAnExplanationShowsEachItemsTests(t *testing.T) {
	f := newField(t,
		asking(
			"{generate: {posts: {count: 3}}, tests: [{name: far, input: target.x, range: auto}, {name: moved, when: "+
				"target.x > 0}]}", ""))
	same(t, "items", each(f.items(t), func(item explain.Item) string {
		last := item.Considerations[len(item.Considerations)-1]
		return fmt.Sprintf("[%s|%s %v %v|%t]", item.VetoedBy, last.Name, last.Range, last.Score, item.Picked)
	}), "[moved|moved [] 0|false] [|far [1 2] 0.001|false] [|far [1 2] 1|true]")
}
