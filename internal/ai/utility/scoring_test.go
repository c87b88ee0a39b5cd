package utility_test

import (
	"math"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const soldier = `
keys: {health: 100, ammo: {type: int, default: 30}, enemy: {type: entity}}
globals: {alarm: true}
curves:
  rifle:
    segments:
      - {until: 0.1, curve: {type: constant, value: 0}}
      - {until: 0.8, curve: normal}
      - {curve: logistic}
considerations:
  hurt: {input: health, range: [100, 0]}
ais:
  soldier:
    scorer: average
    inertia: {bonus: 0.25}
    buckets:
      - name: combat
        weight: 5
        considerations: [{when: world.alarm}]
        decisions:
          - name: attack
            targets: {relation: hostile, within: 50}
            target_key: enemy
            considerations:
              - when: ammo > 0
              - {input: "distance(self, target)", range: [0, 50], curve: rifle}
          - name: heal_self
            considerations:
              - use: hurt
              - {modifier: 9, when: health < 5}
            actions: [{set: {health: health + 25}}]
      - name: rest
        decisions: [{name: idle}]
`

func TestTheSoldierHealsByItsBucketsWeightOrItsModifier(t *testing.T) {
	reg := runtime.NewRegistry()
	health := runtime.AddKey[float64](reg, "health")
	graph := uaitest.Graph(t, soldier, reg)
	for at, want := range map[float64]float64{40: 3, 4: 8.64} {
		world := runtime.NewWorld(graph)
		e := uaitest.Spawn(t, world, "soldier")
		health.Set(world, e, at)
		world.Tick(uaitest.Step)
		if got, _ := world.Choice(e); got.Decision != "combat/heal_self" || !nearly(got.Utility, want) ||
			health.Get(world, e) != at+25 {
			t.Errorf("at health %v it chose %+v and has %v; want heal_self with %v", at, got, health.Get(world, e),
				want)
		}
	}
}

func TestUtilities(t *testing.T) {
	three := `considerations: [{input: 0.2}, {input: 0.5}, {input: 0.8}, {when: true}, {modifier: 1}]`
	lifted := func(s float64) float64 { return s + (1-s)*(1-1.0/3)*s }
	one := func(consideration string) string {
		return decisions("", "name: d, considerations: [{"+consideration+"}]")
	}
	for name, c := range map[string]struct {
		yaml string
		want float64
	}{
		"average is the default": {decisions("", "name: d, "+three), 0.5},
		"min":                    {decisions("scorer: min,", "name: d, "+three), 0.2},
		"max":                    {decisions("scorer: max,", "name: d, "+three), 0.8},
		"product":                {decisions("scorer: product,", "name: d, "+three), 0.08},
		"geometric mean": {decisions("scorer: geometric_mean,", "name: d, "+three),
			math.Pow(0.08, 1.0/3)},
		"compensated": {decisions("scorer: compensated,", "name: d, "+three),
			lifted(0.2) * lifted(0.5) * lifted(0.8)},
		"a bucket's scorer is passed": {buckets("scorer: min,",
			"name: b, scorer: max, decisions: [{name: d, "+three+"}]"), 0.8},
		"a decision's scorer wins": {buckets("",
			"name: b, scorer: max, decisions: [{name: d, scorer: min, "+three+"}]"), 0.2},
		"a 0 vetoes under max": {decisions("scorer: max,",
			"name: d, considerations: [{input: 1}, {input: n}]"), 0},
		"nothing scored is 1": {decisions("scorer: min,", "name: d"), 1},
		"weights multiply": {buckets("",
			"name: b, weight: 3, considerations: [{input: 0.5}], decisions: [{name: d, weight: n + 2}]"), 6},
		"all_buckets adds the score": {buckets("evaluate: all_buckets,",
			"name: b, weight: 3, considerations: [{input: 0.5}], decisions: [{name: d, weight: 2}]"), 3},
		"a bucket's modifier is passed": {buckets("",
			"name: b, weight: 3, considerations: [{modifier: 7}], decisions: [{name: d, weight: 2}]"), 14},
		"the last modifier wins": {decisions("",
			"name: d, considerations: [{modifier: 0, cost: highest}, {modifier: 3, cost: lowest}, {modifier: 5, when: "+
				"n > 0}]"), 3},
		"a modifier of 0 vetoes":     {decisions("", "name: d, considerations: [{modifier: 3}, {modifier: n}]"), 0},
		"a nil weight is 0":          {decisions("", "name: d, weight: aim.n"), 0},
		"downhill":                   {one("input: 2, range: [10, 0]"), 0.8},
		"invert follows the curve":   {one("input: 0.5, curve: polynomial, invert: true"), 0.75},
		"below is not inverted":      {one("input: n - 1, range: [10, 0], below: 0.3, invert: true"), 0.3},
		"above is not for the edge":  {one("input: 10, range: [0, 10], above: 0.3"), 1},
		"a bool input":               {one("input: n == 0, range: [0, 4]"), 0.25},
		"equal ends, at them":        {one("input: 0, range: [n, s]"), 1},
		"equal ends, under them":     {one("input: -1, range: [n, s]"), 0},
		"an infinite input":          {one(`input: since("d"), range: [0, 5]`), 1},
		"a nil input, even inverted": {one("input: aim.n, invert: true"), 0},
		"input with when":            {one("input: 0.5, when: n > 0"), 0},
		"its own set comes first":    {one("input: s, when: s > 0, set: {s: 0.4}"), 0.4},
		"setters come first, as listed": {decisions("",
			"name: d, considerations: [{input: n, cost: lowest}, {set: {s: 0.2}, cost: highest}, {set: {n: s "+
				"* 2}}]"), 0.4},
		"disabled is absent": {decisions("",
			"name: d, considerations: [{input: 0.5}, {input: 0.1, enabled: false}]", "name: e, enabled: false"), 0.5},
	} {
		world, e := stage(t, c.yaml)
		world.Tick(uaitest.Step)
		if got, _ := world.Choice(e); !nearly(got.Utility, c.want) {
			t.Errorf("%s: the utility is %v, want %v", name, got.Utility, c.want)
		}
	}
}

func TestCheapConsiderationsRunFirstAndAVetoStopsTheRest(t *testing.T) {
	type params struct{ ID int }
	reg := runtime.NewRegistry()
	calls := []int{}
	for name, cost := range map[string]runtime.Cost{
		"cheap": runtime.CostLowest, "usual": 0, "costly": runtime.CostHigh,
	} {
		runtime.AddFunction(reg, name,
			runtime.Function[params, float64]{Cost: cost, Call: func(_ runtime.View, p params) float64 {
				calls = append(calls, p.ID)
				return 1
			}})
	}
	world := runtime.NewWorld(uaitest.Graph(t, decisions("", `name: d, considerations: [
    {input: cheap(8), cost: highest}, {input: cheap(6) * costly(7)}, {input: usual(4)}, {when: costly(5) > tick - 1},
    {when: usual(3) > 0}, {input: cheap(2)}, {set: {s: costly(1)}}]`), reg))
	uaitest.Spawn(t, world, "")
	uaitest.Run(world, 2)
	if want := []int{1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 4, 5}; !slices.Equal(calls, want) {
		t.Errorf("the calls were %v, want %v", calls, want)
	}
}

func TestSettersAndLatches(t *testing.T) {
	tell(t, []story{
		{name: "a loser's writes vanish", ticks: 1, want: "1 log 0 0",
			yaml: decisions("", "name: loses, weight: 0.5, considerations: [{set: {s: 7}}]",
				`name: wins, considerations: [{when: s == 0}], on_start: [{log: "{s} {n}"}]`)},
		{name: "a bucket's writes reach its decisions only", ticks: 1, want: "1 log 3 4",
			yaml: buckets("evaluate: all_buckets,",
				`name: b, considerations: [{set: {s: 3}}], decisions: [{name: d, considerations: [{set: {n: s + 1}}], `+
					`on_start: [{log: "{s} {n}"}]}]`,
				"name: c, weight: 9, decisions: [{name: d, considerations: [{when: s == 3}]}]")},
		{name: "each target has its own", ticks: 1, others: []string{"x", "y", "z"}, want: "1 log y 2",
			yaml: decisions("",
				`name: d, targets: neutral, considerations: [{set: {s: "distance(self, target)"}}, {input: s, range: `+
					`[0, 4], curve: normal}], on_start: [{log: "{target} {s}"}]`)},
		{name: "stored at each win, and reset after on_end", ticks: 3,
			want: "1 log 10; 2 log 20; 3 log end 20; 3 log next 0",
			yaml: decisions("",
				`name: d, considerations: [{set: {s: tick * 10}}, {when: tick < 3}], on_start: [{log: "{s}"}], `+
					`on_going: [{log: "{s}"}], on_end: [{log: "end {s}"}]`,
				`name: e, weight: 0.5, on_start: [{log: "next {s}"}]`)},
		{name: "a latch keeps its first result until the end", ticks: 6, want: "1 log sleep; 5 log awake",
			yaml: decisions("",
				`name: sleep, considerations: [{input: 2 - tick, latch: true}], on_start: [{log: sleep}], actions: `+
					`[{work: {ticks: 4}}]`,
				`name: awake, weight: 0.5, on_start: [{log: awake}]`)},
		{name: "a latch holds only for the running target", ticks: 3, others: []string{"x", "y"},
			want: "1 log y; 3 log x",
			yaml: decisions("",
				`name: d, targets: neutral, considerations: [{input: "tick == 1 ? target.position.x / 4 : tick / 5", `+
					`latch: true}], on_start: [{log: "{target}"}]`)},
	}, runtime.EventLog)
}
