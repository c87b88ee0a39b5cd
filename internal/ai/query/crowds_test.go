package query_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// armies spawns two teams of an AI in blocks 20 wide, some way apart.
func armies(t *testing.T, world *runtime.World, each int, gap float64) {
	t.Helper()
	for i := range 2 * each {
		at := runtime.Vector{X: float64(i/2%20)*3 + float64(i%2)*gap, Y: float64(i/40)*3 + float64(i%7)/8}
		uaitest.Spawn(t, world, "a", runtime.OnTeam(fmt.Sprint(i%2)), runtime.At(at), runtime.Named(fmt.Sprint(i)))
	}
}

func TestSearchesOfCrowdsGiveWhatPlainOnesDo(t *testing.T) {
	const around = "{query: q}"
	for _, c := range []struct{ targets, entities string }{
		{"{relation: hostile, nearest: 1}", ""},
		{"{relation: hostile, nearest: 5, within: 400}", ""},
		{"{relation: [friendly, self], nearest: 30}", ""},
		{"{relation: hostile, nearest: 2, where: it.y > 9}", ""},
		{"{tagged: noise}", ""},
		{"{tagged: noise, nearest: 2}", ""},
		{around, "relation: hostile, within: 270"},
		{around, "relation: [friendly, self], within: 12, where: it.y > 2"},
		{around, "relation: hostile, nearest: 3"},
	} {
		text := fmt.Sprintf(`
queries: {q: {generate: {entities: {around: 'friendly(15)', %s}}}}
ais:
  a:
    decisions:
      - name: go
        targets: %s
        considerations: [{input: random()}]
        actions:
          - log: "{target}"
          - emit: {tag: noise, radius: 2 + 20 * random(), lasts: 0.2s}
          - set: {position: "position + vec(random() * random() * 9, random())"}
      - {name: shout, weight: 0.0001, actions: [{emit: {tag: noise, radius: 9}}]}
`, cmp.Or(c.entities, "within: 8"), c.targets)
		graph := uaitest.Graph(t, text, runtime.NewRegistry())
		play := func(options ...runtime.Option) []string {
			world := runtime.NewWorld(graph, options...)
			log := uaitest.Listen(world, runtime.EventLog, runtime.EventWarning)
			armies(t, world, 100, 300)
			uaitest.Run(world, 3)
			return log.Take()
		}
		if got, want := play(), play(uaitest.NoShortcuts()); len(want) < 200 || !slices.Equal(got, want) {
			t.Errorf("%s %s: %d events, which differ from the %d wanted", c.targets, c.entities, len(got), len(want))
		}
	}
}

func TestTenTimesTheCrowdTakesAboutTenTimesTheTests(t *testing.T) {
	const where = "where: 'counted(it)'"
	for _, ai := range []string{
		"{decisions: [{name: march, targets: {relation: hostile, nearest: 1, " + where + "}}]}",
		"{decisions: [{name: march, targets: {relation: hostile, within: 5000, nearest: 3, " + where + "}}]}",
		`{tree: {condition: 'nearest(hostile(), counted(it)) != nil'}}`,
		`{tree: {sequence: [{condition: name == "0"}, {query: {name: q, into: foe}}]}}`,
	} {
		tests := func(each int) (count int) {
			type params struct{ Of runtime.Entity }
			reg := runtime.NewRegistry()
			runtime.AddFunction(reg, "counted", runtime.Function[params, bool]{Call: func(runtime.View, params) bool {
				count++
				return true
			}})
			world := runtime.NewWorld(uaitest.Graph(t, "keys: {foe: {type: entity}}\nais: {a: "+ai+"}\n"+
				"queries: {q: {generate: {entities: {relation: hostile, around: friendly(), within: 1100, "+where+
				"}}}}", reg))
			armies(t, world, each, 1000)
			uaitest.Run(world, 1)
			return count
		}
		if few, many := tests(100), tests(1000); few == 0 || many > 15*few {
			t.Errorf("%s: %d tests, then %d", ai, few, many)
		}
	}
}

// inAnArmy plays one tick of an agent at the corner of two armies of 200, in which the others do nothing. It gives what
// the agent logs, and how many times it called the game.
func inAnArmy(t *testing.T, ai string, options ...runtime.Option) (logged []string, calls int) {
	t.Helper()
	type params struct{ Of runtime.Entity }
	reg := runtime.NewRegistry()
	runtime.AddFunction(reg, "counted", runtime.Function[params, bool]{
		Cost: runtime.CostLow, Call: func(runtime.View, params) bool { calls++; return true },
	})
	world := runtime.NewWorld(uaitest.Graph(t, "ais: {a: {tree: running}, scout: "+ai+"}", reg), options...)
	armies(t, world, 200, 0)
	uaitest.Spawn(t, world, "scout", runtime.OnTeam("0"))
	log := uaitest.Listen(world, runtime.EventLog, runtime.EventWarning)
	uaitest.Run(world, 1)
	return log.Take(), calls
}

func TestAComparedCountStopsAtTheNearestThatPass(t *testing.T) {
	// An army is 20 columns of 10, which are 3 apart from x = 0 to 57.
	for _, c := range []struct {
		where, comparison string
		holds, stopsEarly bool
	}{
		{"it.x >= 0", "> 0", true, true},
		{"it.x < 30", ">= 15", true, true},
		{"it.x < 5", ">= 20", true, false},
		{"it.x >= 0", "== 3", false, true},
		{"it.x > 56", "== 10", true, false},
		{"it.x > 56", "> 10", false, false},
		{"it.x > 57", "!= 0", false, false},
	} {
		test := "count(hostile(), counted(it) and " + c.where + ") " + c.comparison
		logged, calls := inAnArmy(t, "{tree: {guard: {when: '"+test+"', do: {log: holds}}}}")
		if holds := len(logged) == 1; holds != c.holds || c.stopsEarly && calls >= 200 {
			t.Errorf("%s: logged %q, after %d calls", test, logged, calls)
		}
	}
}

func TestACheapScoreRulesTargetsOutBeforeATestAsksTheGame(t *testing.T) {
	// Only the 20 in the last two columns score at all.
	const ai = `{decisions: [{name: go, targets: hostile, actions: [{log: "{target}"}],
  considerations: [{when: counted(target)}, {input: target.x, range: [52, 60]}]}]}`
	want, plainCalls := inAnArmy(t, ai, uaitest.NoShortcuts())
	if got, calls := inAnArmy(t, ai); len(want) != 1 || !slices.Equal(got, want) || plainCalls != 200 || calls > 2*20 {
		t.Errorf("got %q after %d calls, and plainly %q after %d", got, calls, want, plainCalls)
	}
}
