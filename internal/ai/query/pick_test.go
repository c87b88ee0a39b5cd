package query_test

import (
	"math"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestPicks(t *testing.T) {
	// The items are at x = 0 to 4, and score a quarter of that.
	const rising, ticks = "generate: {posts: {count: 5}}, tests: [{input: target.x, range: [0, 4]}]", 2000
	for _, c := range []struct{ query, node, want string }{
		{rising, "", "4,0"},
		{"generate: {posts: {count: 5}}, tests: [{when: target.x > 1}]", "", "2,0"},
		{rising + ", pick: {top_percent: 25}", "", "3,0 4,0"},
		{rising + ", pick: {top_percent: 24}", "", "4,0"},
		{rising + ", pick: any", "", "1,0 2,0 3,0 4,0"},
		{rising + ", pick: any", ", pick: best", "4,0"},
		{rising, ", pick: {top_percent: 50}", "2,0 3,0 4,0"},
		{rising + ", params: {share: 0}, pick: {top_percent: share}", ", with: {share: 25}", "3,0 4,0"},
	} {
		f := newField(t, asking("{"+c.query+"}", c.node))
		seen := map[string]float64{}
		want := strings.Fields(c.want)
		for range ticks {
			seen[f.pick()] += 1.0 / ticks
		}
		for _, point := range want {
			if len(seen) != len(want) || math.Abs(seen[point]-1/float64(len(want))) > 0.04 {
				t.Errorf("%s%s picks %v, want %s evenly", c.query, c.node, seen, c.want)
				break
			}
		}
	}
}

func TestWithNoItemTheNodeFailsAndUnsetsItsKey(t *testing.T) {
	for _, node := range []string{"", ", pick: any", ", keep: 1"} {
		for _, cost := range []string{"low", "highest"} {
			f := newField(t,
				asking("{generate: {posts: {count: 3}}, tests: [{when: target.x == tick and tick < 3, cost: "+cost+
					"}]}", node))
			same(t, node+cost, f.pick()+" "+f.pick()+" "+f.pick()+" "+f.told(), "1,0 2,0 nil 3 ann log none")
		}
	}
}

func TestKeep(t *testing.T) {
	// One item lies at the agent, who moves along x. The score is a tenth of x.
	const query = "{generate: {grid: {half_size: 0}}, tests: [{input: target.x, range: [0, 10]}, {when: target.x != " +
		"n, cost: highest}]}"
	for _, node := range []string{", keep: 0.2", ", keep: 0.2, pick: {top_percent: 1}"} {
		f := newField(t, asking(query, node))
		f.follow(t, node+" ", []move{
			{"at first", 1, 0, "1,0"},
			{"within the margin", 2, 0, "1,0"},
			{"at its edge", 3, 0, "1,0"},
			{"beyond it", 4, 0, "4,0"},
			{"once it fails a test", 5, 4, "5,0"},
			{"when it alone passes", 6, 6, "5,0"},
		}, f.pick)
	}
}

func TestKeepHoldsAnEntity(t *testing.T) {
	f := newField(t, `
queries:
  q: {generate: {entities: {within: 10}}, tests: [{input: target.n}]}
ais:
  main: {tree: {sequence: [{query: {name: q, into: foe, keep: 0.2}}, {query: {name: q, into: spot, keep: 0.2}}]}}
`)
	bob, cat := f.add("bob", 1, 0), f.add("cat", 2, 0)
	f.n.Set(f, bob, 0.5)
	for _, step := range []struct {
		cat, at float64
		want    string
	}{{0.4, 2, "1,0 bob"}, {0.7, 2, "1,0 bob"}, {0.8, 2, "2,0 cat"}, {0.8, 11, "1,0 bob"}} {
		f.n.Set(f, cat, step.cat)
		f.position.Set(f, cat, runtime.Vector{X: step.at})
		same(t, "the choice", f.pick()+" "+f.Name(f.foe.Get(f, f.ann)), step.want)
	}
}

func TestKeepDropsAPointThatCanNoLongerBeReached(t *testing.T) {
	f := newField(t,
		asking("{generate: {pathing_grid: {half_size: 3}}, tests: [{input: target.x, range: [0, 10]}]}", ", keep: 1"))
	f.spot.Set(f, f.ann, runtime.Vector{X: 4})
	same(t, "off the grid, but in reach", f.pick(), "4,0")
	if err := f.navigator.Set(2, 0, gridnav.Wall); err != nil {
		t.Fatal(err)
	}
	same(t, "walled off", f.pick(), "1,0")
}
