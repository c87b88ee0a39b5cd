package claims_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// line has agents who want a place from the tick `from` on. They spawn in another order than they come.
func line(t *testing.T, decisions string) *runtime.Graph {
	return uaitest.Graph(t, `
keys: {from: 0, x: 0}
ais: {a: {decisions: [`+decisions+`]}}`, runtime.NewRegistry())
}

func lineUp(t *testing.T, graph *runtime.Graph) *runtime.World {
	world := runtime.NewWorld(graph)
	number := func(name string) runtime.Key[float64] { return runtime.AddKey[float64](runtime.NewRegistry(), name) }
	for i, name := range []string{"last", "first", "second"} {
		e := uaitest.Spawn(t, world, "a", runtime.Named(name))
		number("from").Set(world, e, []float64{3, 1, 2}[i])
		number("x").Set(world, e, []float64{2, 0, -2}[i])
	}
	uaitest.Run(world, 3)
	return world
}

func hold(claim string) string {
	return "{name: hold, considerations: [{when: tick >= from}], claim: {name: c, " + claim + "}}"
}

func expectAborted(t *testing.T, world *runtime.World, want string) {
	t.Helper()
	var aborted []string
	log := uaitest.Listen(world, runtime.EventEnd)
	uaitest.Run(world, 5)
	for _, event := range log.Take() {
		aborted = append(aborted, strings.Fields(event)[1])
	}
	if got := strings.Join(aborted, " "); got != want {
		t.Errorf("%q were aborted, want %q", got, want)
	}
}

func TestOnlyTheLatestHoldersLeave(t *testing.T) {
	for claim, want := range map[string]string{
		`on: 'vec(x, 0)', radius: 2, max: 2`:                       "",
		`on: 'vec(x, tick / 100)', radius: 2.1, max: 2`:            "",
		`on: team, max: 'clamp(7 - tick, 2, 3)'`:                   "last",
		`on: team, max: 'clamp(11 - 2 * tick, 1, 3)'`:              "last second",
		`on: 'vec(x, 0)', radius: 9, max: 'clamp(7 - tick, 2, 3)'`: "last",
		// The first walks up to the last, who was there before it.
		`on: 'vec(x + clamp(tick - 4, 0, 1.5) * max(2 - from, 0), 0)', radius: 1`: "first",
	} {
		t.Run(claim, func(t *testing.T) {
			graph := line(t, hold(claim))
			world := lineUp(t, graph)
			data, err := world.Snapshot(runtime.SnapshotOptions{})
			if err != nil {
				t.Fatal(err)
			}
			expectAborted(t, world, want)
			if _, err := world.Restore(data, runtime.RestoreOptions{}); err != nil {
				t.Fatal(err)
			}
			expectAborted(t, world, want)
		})
	}
}

func TestAReloadThatLowersMaxEvictsTheLatest(t *testing.T) {
	world := lineUp(t, line(t, hold("on: team, max: 3")))
	world.Reload(line(t, hold("on: team, max: 2")))
	expectAborted(t, world, "last")
}

func TestAnAgentThatRetakesWhatItsWindDownHoldsTakesOnePlace(t *testing.T) {
	const claim = "claim: {name: c, on: team, max: 3}"
	world := lineUp(t, line(t, "{name: hold, considerations: [{when: tick >= from}], wind_down: {wait: 9s}, "+claim+
		"}, {name: aim, weight: 2, considerations: [{when: tick > 1 and x == 0}], "+claim+"}"))
	if choice, _ := world.Choice(world.Find("last")); choice.Decision != "hold" {
		t.Errorf("the third agent found no room, and chose %+v", choice)
	}
}

func TestAThiefTakesWhatADecisionAndItsClaimNodeBothHold(t *testing.T) {
	world := lineUp(t, line(t, "{name: hold, considerations: [{when: tick >= from}], weight: from, "+
		"claim: {name: c, on: team, steal: 1.5}, actions: [{claim: {name: c, on: team, do: running}}]}"))
	if choice, _ := world.Choice(world.Find("last")); !choice.Running {
		t.Errorf("3 is more than 2.5 times 1, but the thief's choice is %+v", choice)
	}
}

func TestSeniorityOutlastsAWindDown(t *testing.T) {
	const claim = "claim: {name: c, on: team, max: 'x == 0 ? 1 : 3'}"
	world := lineUp(t, line(t, "{name: hold, considerations: [{when: tick >= from}], wind_down: {wait: 200ms}, "+claim+
		"}, {name: aim, weight: 2, considerations: [{when: tick > 2 and x == 0}], "+claim+"}"))
	expectAborted(t, world, "")
}

func TestAReloadThatReordersAListKeepsItsClaims(t *testing.T) {
	listing := func(first, second string) *runtime.Graph {
		return line(t, "{name: hold, considerations: [{when: tick >= from}], "+
			"claim: [{name: "+first+", on: team}, {name: "+second+", on: team}]}")
	}
	world := lineUp(t, listing("anvil", "bellows"))
	data, err := world.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	world.Reload(listing("bellows", "anvil"))
	expectAborted(t, world, "")
	if _, err := world.Restore(data, runtime.RestoreOptions{}); err != nil {
		t.Fatal(err)
	}
	expectAborted(t, world, "")
}

func TestSeniorityLastsFromOneDecisionToTheNext(t *testing.T) {
	const claim = "on: 'vec(x, 0)', radius: 2, max: 2"
	world := lineUp(t, line(t, hold(claim)+
		", {name: aim, weight: 2, considerations: [{when: tick > 4 and x == 0}], claim: {name: c, "+claim+"}}"))
	expectAborted(t, world, "first")
	if choice, _ := world.Choice(world.Find("first")); choice.Decision != "aim" || !choice.Running {
		t.Errorf("the first holder's choice is %+v", choice)
	}
}
