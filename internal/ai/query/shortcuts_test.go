package query_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestCostlyTestsAskTheNavigatorLittle(t *testing.T) {
	// The posts are at x = 0 to 9. Those up to 4 can be reached and seen.
	const posts = "posts: {count: 10}"
	const exists = "{when: 'path_exists(self, target)'}"
	const rising = "{input: target.x, range: [-1, 10]}"
	const line = "ring: {radius: [1, 9], rings: 9, count: 1}"
	for _, c := range []struct{ why, generator, tests, want string }{
		{"the best item passes", posts, exists + ", {input: target.x, range: [10, -1]}",
			"0,0: 1 requests, 1 paths, 0 sights"},
		{"filters stop at the first that passes", posts, "{when: 'line_of_sight(self, target)'}, " + rising,
			"4,0: 0 requests, 0 paths, 6 sights"},
		{"and so do scores, once none is left that could be better", posts,
			"{input: 'line_of_sight(self, target)'}, {input: target.x, range: [10, -1]}",
			"0,0: 0 requests, 0 paths, 1 sights"},
		{"cheap tests go first", posts,
			"{input: 'line_of_sight(self, target)'}, {when: target.x > 2 and target.x < 6}",
			"3,0: 0 requests, 0 paths, 3 sights"},
		{"one request serves all", line, exists + ", {input: target.x, range: auto}",
			"4,0: 1 requests, 9 paths, 0 sights"},
		{"and every test", line, exists + ", {input: 'path_cost(self, target)', range: auto}",
			"4,0: 1 requests, 9 paths, 0 sights"},
		{"one for each filter", line, exists + `, {input: 'path_cost(self, target, "cautious")', range: auto}`,
			"4,0: 2 requests, 18 paths, 0 sights"},
		{"and for each start", line, exists + `, {input: 'path_cost([4, 0], target)', range: auto}`,
			"1,0: 2 requests, 18 paths, 0 sights"},
		{"but not if each item is a start", posts, "{input: 'path_cost(target, self)', range: [0, 9], above: 0}",
			"4,0: 10 requests, 10 paths, 0 sights"},
		{"a pathing_grid's own request serves the best item's filter", "pathing_grid: {half_size: 9}",
			exists + ", " + rising, "4,0: 1 requests, 7 paths, 0 sights"},
		{"a pathing_grid's own serves its tests", "pathing_grid: {half_size: 9}",
			"{input: 'path_cost(self, target)', range: auto}", "4,0: 1 requests, 7 paths, 0 sights"},
	} {
		f := newField(t, asking("{generate: {"+c.generator+"}, tests: ["+c.tests+"]}", ""))
		picked := f.pick()
		same(t, c.why,
			fmt.Sprintf("%s: %d requests, %d paths, %d sights", picked, f.navigator.requests, f.navigator.paths,
				f.navigator.sights), c.want)
	}
}

// randomQuery writes a project that uses a random query as a node, as targets or in a setter.
func randomQuery(random *rand.Rand) string {
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	filter := func() string { return one("", `, "dry"`, `, "cautious"`) }
	from := func() string { return one("self", "self", "nearest(hostile())", "target + vec(1, 0)") }
	tests := make([]string, random.IntN(5))
	for i := range tests {
		when := "when: '" + one("path_exists("+from()+", target"+filter()+")",
			"path_cost(self, target"+filter()+") > 2",
			"path_exists(target, self)", "line_of_sight(target, self)", "distance(target, hostile()) > 2",
			"random() < 0.7", "scratch < 4") + "'"
		input := "input: '" + one("path_cost("+from()+", target"+filter()+")", "distance(target, hostile())",
			"floor(distance(self, target))",
			"random() * 9", "scratch + 1") + "', range: " + one("[0, 12]", "[12, 0]", "[-1, 3]", "auto")
		tests[i] = "{" + one(when, when, input, input, when+", "+input, "modifier: "+one("2", "0")+", "+when,
			"set: {scratch: 'distance(self, target)'}") +
			one("", "", "", ", cost: highest", ", cost: low") + "}"
	}
	query := "{generate: {" + one("grid: {half_size: 3}", "pathing_grid: {half_size: 3}",
		"pathing_grid: {half_size: 4, spacing: 2, filter: cautious}",
		"pathing_grid: {around: hostile(), half_size: 1, filter: dry}", "ring: {radius: [1, 3]}",
		"cone: {radius: 4}", "entities: {}") +
		"}, scorer: " + one("average", "product", "min", "max", "compensated") + ", pick: " + one("best", "best",
		"best", "any", "{top_percent: 30}") +
		", tests: [" + strings.Join(tests, ", ") + "]}"
	paired := strings.Replace(query, "tests: [", "params: {foe: {type: entity}}, tests: ["+
		one("{when: 'distance(target, foe) < 5'}", "{input: 'line_of_sight(foe, target) ? 1 : 0.5'}")+", ", 1)
	decide := "queries:\n  q: " + query + "\nais:\n  main: {inertia: {bonus: 0.1}, decisions: [{name: go, "
	return one(asking(query, ""), asking(query, ", keep: 0.15"),
		strings.Replace(decide, query, paired, 1)+"targets: hostile, considerations: "+
			"[{set: {spot: {query: q, with: {foe: target}}}}, {input: 'distance(spot, target)', range: [20, 0]}]}]}",
		decide+"targets: {query: q}, target_key: spot, considerations: [{input: target_score, range: [0, 2]}]}]}",
		decide+
			"targets: hostile, considerations: [{set: {spot: {query: q}}}, {input: 'distance(spot, target)', range: "+
			"[20, 0]}]}]}")
}

func playRandomQuery(t *testing.T, seed uint64, watched bool, options ...runtime.Option) (project, story string) {
	const size = 10
	random := rand.New(rand.NewPCG(seed, 1))
	grid, err := gridnav.New(size, size)
	for i := 0; i < 30 && err == nil; i++ {
		err = grid.Set(random.IntN(size), random.IntN(size), []string{gridnav.Wall, "water"}[i%2])
	}
	if err != nil {
		t.Fatal(err)
	}
	project = randomQuery(random)
	f := newField(t, project, append(options, runtime.WithNavigator(grid))...)
	for _, name := range []string{"bob", "cat", "dan"} {
		f.add(name, float64(random.IntN(size)), float64(random.IntN(size)), runtime.OnTeam("red"))
	}
	if watched {
		f.Watch(f.ann)
	}
	for range 8 {
		f.position.Set(f, f.ann, runtime.Vector{X: float64(3 + random.IntN(4)), Y: float64(3 + random.IntN(4))})
		story += f.pick() + " " + f.told() + "\n"
	}
	return project, story
}

func TestShortcutsAgreeWithThePlainEvaluator(t *testing.T) {
	count := uint64(400)
	if testing.Short() {
		count /= 5
	}
	for seed := range count {
		project, want := playRandomQuery(t, seed, false, uaitest.NoShortcuts())
		for _, watched := range []bool{false, true} {
			if _, got := playRandomQuery(t, seed, watched); got != want {
				t.Fatalf("seed %d, watched %t:\n%s\ngot\n%swant\n%s", seed, watched, project, got, want)
			}
		}
	}
}
