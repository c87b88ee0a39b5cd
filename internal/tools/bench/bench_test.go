package bench_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/bench"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// Each of four agents sees the three others. Only those with an even index count.
const definitions = `
keys: {even: false}
globals: {counted: 0}
ais:
  a:
    decisions:
      - name: count
        targets: neutral
        considerations: [{name: gate, when: even}, {name: near, input: "distance(self, target)", range: [10, 0]}]
        actions: [{set: {world.counted: world.counted + 1}}]
scenario: {entities: [{count: 4, ai: a, position: [index, 0], data: {even: index % 2 == 0}}]}
`

func TestAMeasurementCountsWhatHappened(t *testing.T) {
	r, err := bench.Measure(uaitest.Game(t, definitions, sandbox.Options{}), 10, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(r.Agents, r.Ticks, r.Workers, r.Starts,
		r.Globals), "4 10 1 map[count:20] map[counted:20]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if want := float64(r.Took) / 40; r.NsPerAgentTick != want {
		t.Errorf("%v ns per agent per tick, want %v", r.NsPerAgentTick, want)
	}
}

func TestAProfileRatesEachCandidateUpToItsVeto(t *testing.T) {
	profile, err := bench.ProfileOf(uaitest.Game(t, definitions, sandbox.Options{}), 4, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	runs := map[string]float64{}
	shares := 0.0
	for _, cost := range profile.Considerations {
		runs[cost.Name] = cost.Runs
		shares += cost.Share
	}
	if got, want := fmt.Sprint(runs), "map[finding its targets:1 gate:3 near:1.5]"; got != want ||
		math.Abs(shares-1) > 1e-9 {
		t.Errorf("got %s with shares that add up to %v, want %s", got, shares, want)
	}
}

func TestAProfileCountsTheThinksAndNodesThatReallyRan(t *testing.T) {
	const text = `
keys: {steps: 0}
ais:
  chooser:
    think: {every: 200ms}
    decisions: [{name: best, weight: 2, actions: [{name: rest, wait: 1h}]}, {name: hopeless, weight: 1}]
  walker:
    tree: {name: step, sequence: [{condition: steps >= 0}, {set: {steps: steps + 1}}]}
scenario: {tick: 100ms, entities: [{count: 4, ai: chooser}, {count: 3, ai: walker}]}
`
	profile, err := bench.ProfileOf(uaitest.Game(t, text, sandbox.Options{}), 10, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	runs := map[string]float64{}
	shares := 0.0
	for _, cost := range append(profile.Thinks, profile.Nodes...) {
		runs[cost.Name] = cost.Runs
		shares += cost.Share
	}
	if runs["chooser"] != 2 || runs["rest"] != 4 || runs["step"] != 3 || math.Abs(shares-1) > 1e-9 {
		t.Errorf("got %v with shares that add up to %v", runs, shares)
	}
	if d := profile.Decisions; len(d) != 1 || d[0].Name != "best" || d[0].Runs != 1 {
		t.Errorf("only the best should be rated, once a think: %v", d)
	}
}
