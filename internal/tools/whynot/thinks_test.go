package whynot_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// askEach looks into every think, and keeps the latest answer for each AI.
func askEach(world *runtime.World) map[string]whynot.Answer {
	answers := map[string]whynot.Answer{}
	whatif.EachThink(uaitest.Core(world), func(think whatif.Think) { answers[think.Brain.Name] = whynot.Find(think) })
	return answers
}

func TestTheWinnersOtherTargetsAreLosersToo(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, keys+`ais: {a: {decisions: [{name: idle, weight: 0.1},
  {name: use, targets: neutral, considerations: [{input: 'target.name == "tv" ? 0.5 : health / 100'}]}]}}`, nil))
	uaitest.Spawn(t, world, "a")
	world.Add(runtime.Named("fridge"))
	world.Add(runtime.Named("tv"))
	expect(t, ask(world, 0).Losers, "use → tv would win if health < 50 (now 80)",
		"idle lost, and no change of one key was found that makes it win")
}

func TestATurnIsJudgedBeforeItActs(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, keys+`ais: {a: {think: {auto: false}, decisions: [
  {name: attack, weight: 0.5, actions: [{set: {health: 1}}]},
  {name: heal, considerations: [{input: health, range: [100, 0]}]}]}}`, nil))
	answers := askEach(world)
	world.Turn(uaitest.Spawn(t, world, "a"))
	expect(t, answers["a"].Losers, "heal would win if health < 50 (now 80)")
}

func TestANestedAIIsJudgedWithTheValuesAroundIt(t *testing.T) {
	const inner = `
  inner:
    playable: false
    buckets:
      - {name: chat, weight: 0.5, decisions: [{name: talk}]}
      - {name: care, considerations: [{input: target.health, range: [100, 0]}], decisions: [{name: mend}]}
  a:
    decisions: [{name: visit, targets: neutral, actions: [{sequence: [{set: {target.health: 70}}, {ai: inner}]}]}]
`
	world := runtime.NewWorld(uaitest.Graph(t, keys+"ais:"+inner, nil))
	uaitest.Spawn(t, world, "a")
	world.Add(runtime.Named("bob"))
	answers := askEach(world)
	uaitest.Run(world, 2)
	expect(t, answers["inner"].Losers, "care/mend would win if bob.health < 50 (now 70)")
}

func TestThePresentValueIsNeverRoundedIntoAWin(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, `keys: {level: 1.99999}
ais: {a: {decisions: [{name: idle, weight: 0.5}, {name: d, considerations: [{when: level >= 2}]}]}}`, nil))
	uaitest.Spawn(t, world, "a")
	expect(t, ask(world, 0).Losers, "d would win if level >= 2 (now 1.99999)")
}

func TestTheWinnersOtherCombinationsAreLosersToo(t *testing.T) {
	for decision, want := range map[string]string{
		`over: [{as: blow, in: [1, 2]}], considerations: [{input: 'blow == 1 ? 0.5 : health / 100'}]`: "" +
			"use {blow: 1} would win if health <= 50 (now 80)",
		// The veto comes before there is a target.
		`over: [{as: blow, in: [2, 1]}], targets: neutral,
		 considerations: [{when: blow == 1 or health < 30}, {input: blow / 2}]`: "" +
			"use {blow: 2} would win if health < 30 (now 80)",
		`over: [{as: blow, in: [1, 2]}, {as: friend, in: neutral()}],
		 considerations: [{input: 'blow == 1 ? 0.5 : friend.health / 100'}]`: "" +
			"use {blow: 1, friend: bob} would win if bob.health <= 50 (now 80)",
	} {
		text := keys + "ais: {a: {decisions: [{name: use, " + strings.ReplaceAll(decision, "\n\t\t", "") + "}]}}"
		world := runtime.NewWorld(uaitest.Graph(t, text, nil))
		uaitest.Spawn(t, world, "a")
		world.Add(runtime.Named("bob"))
		expect(t, ask(world, 0).Losers, want)
	}
}
