package whynot_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// ask plays the next tick, and looks into the agent's think in it.
func ask(world *runtime.World, agent int) (answer whynot.Answer) {
	core := uaitest.Core(world)
	whatif.AtTick(core, core.Tick+1, func() { answer = whynot.Find(whatif.Now(core, core.Agents()[agent])) })
	uaitest.Run(world, 1)
	return answer
}

func texts(losers []explain.WhyNot) (all []string) {
	for _, loser := range losers {
		all = append(all, loser.Text)
	}
	return all
}

func expect(t *testing.T, losers []explain.WhyNot, want ...string) {
	t.Helper()
	if got := texts(losers); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

const keys = `
keys:
  health: 80
  hunger: 0.1
  ammo: {type: int, default: 0, min: 0}
  calm: {type: float, default: 0.5, min: 0.3, max: 1}
  alert: {type: float, default: 0.1, min: 0, max: 1, rate: -0.1}
  stance: {type: enum, values: [stand, crouch, prone]}
globals: {alarm: false}
`

func TestTheSmallestChangeIsFoundAndRoundedToStayTrue(t *testing.T) {
	// Each decision is listed after idle, which has 0.5 and so wins ties.
	for decision, want := range map[string]string{
		"considerations: [{input: health, range: [100, 0]}]":               "d would win if health < 50 (now 80)",
		"weight: 0.75, considerations: [{input: health, range: [100, 0]}]": "d would win if health < 33.3 (now 80)",
		"weight: 1.5, considerations: [{input: hunger}]":                   "d would win if hunger > 0.334 (now 0.1)",
		"considerations: [{input: 1 - health / 100}]":                      "d would win if health < 50 (now 80)",
		"considerations: [{when: health <= 20}]":                           "d would win if health <= 20 (now 80)",
		"considerations: [{when: health == 12.5}]":                         "d would win if health == 12.5 (now 80)",
		"considerations: [{when: health > 5 and health <= 20}]":            "d would win if 5 < health <= 20 (now 80)",
		"considerations: [{when: ammo > 2.5}]":                             "d would win if ammo >= 3 (now 0)",
		"considerations: [{input: alert}]":                                 "d would win if alert > 0.5 (now 0.09)",
		"considerations: [{when: world.alarm}]": "d would win if world.alarm == true " +
			"(now false)",
		"considerations: [{when: stance != stand}]": "d would win if stance == crouch or " +
			"stance == prone (now stand)",
		"considerations: [{when: calm < 0.2 + hunger * 0}]": "d is vetoed: `calm < 0.2 + hunger * 0` " +
			"is false (calm = 0.5, hunger = 0.1)",
		"weight: 0.6, considerations: [{input: hunger}, {input: 0.1}]": "d lost, and no change of one key was " +
			"found that makes it win",
		"targets: hostile, considerations: [{when: target.health < 25}]": "d would win if wolf.health < 25 (now 80)",
		"targets: friendly": "d is vetoed: it has no target",
		"considerations: [{when: health < 70 or hunger > 0.3}, {input: hunger, range: " +
			"[-1, 0]}]": "d would win if health < 70 (now 80)",
		"considerations: [{when: health < 10 or hunger > 0.3}, {input: hunger, range: " +
			"[-1, 0]}]": "d would win if hunger > 0.3 (now 0.1)",
		"considerations: [{when: health < 70 or hunger > 0.3}, {input: hunger, range: " +
			"[-100, 0]}]": "d would win if hunger > 0.3 (now 0.1)",
		"considerations: [{input: health, range: [0, 100], curve: {points: [[0.25, 0], [0.375, 1], [0.5, " +
			"0]]}}]": "d would win if 31.25 < health < 43.75 (now 80)",
	} {
		t.Run(decision, func(t *testing.T) {
			world := runtime.NewWorld(uaitest.Graph(t,
				keys+"ais: {a: {decisions: [{name: idle, weight: 0.5}, {name: d, "+decision+"}]}}", nil))
			uaitest.Spawn(t, world, "a", runtime.OnTeam("red"))
			world.Add(runtime.Named("wolf"), runtime.OnTeam("wild"))
			expect(t, ask(world, 0).Losers, want)
		})
	}
}

func TestTheBestThreeAreJudgedAsTheThinkSawThem(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, keys+`
ais:
  a:
    services: [{do: {set: {health: 60}}}]
    buckets:
      - name: fight
        considerations: [{when: world.alarm}, {when: ammo > 0}]
        decisions: [{name: shoot}, {name: stab}]
      - name: rest
        decisions:
          - {name: eat, considerations: [{input: hunger}]}
          - {name: idle, weight: 0.5, actions: [{set: {health: 1, hunger: 1}}]}
          - {name: heal, considerations: [{input: health, range: [100, 0]}]}
`, nil))
	uaitest.Spawn(t, world, "a")
	expect(t, ask(world, 0).Losers, "rest/heal would win if health < 50 (now 60)",
		"rest/eat would win if hunger >= 0.5 (now 0.1)",
		"fight/shoot is vetoed: in its bucket, `world.alarm` is false")
}

func TestTheWinnersTargetIsVariedToo(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, keys+`ais: {a: {decisions: [
  {name: hunt, targets: neutral, considerations: [{input: target.health, range: [0, 100]}]}, {name: idle, weight: 0.5}]}}`, nil))
	uaitest.Spawn(t, world, "a")
	world.Add(runtime.Named("wolf"))
	expect(t, ask(world, 0).Losers, "idle would win if wolf.health < 50 (now 80)")
}

func TestTheGamesOwnKeysAreVariedWithoutItsSetter(t *testing.T) {
	reg := runtime.NewRegistry()
	health := runtime.BindKey(reg, "health", func(runtime.View, runtime.Entity) float64 { return 90 },
		func(runtime.View, runtime.Entity, float64) { t.Error("the setter was called") })
	runtime.AddFunction(reg, "hurt", runtime.Function[struct{ Of runtime.Entity }, float64]{
		Call: func(v runtime.View, p struct{ Of runtime.Entity }) float64 { return 1 - health.Get(v, p.Of)/100 },
	})
	world := runtime.NewWorld(uaitest.Graph(t,
		keys+
			`ais: {a: {decisions: [{name: idle, weight: 0.5}, {name: heal, considerations: [{input: `+
			`hurt(self)}]}]}}`, reg))
	agent := uaitest.Spawn(t, world, "a")
	expect(t, ask(world, 0).Losers, "heal would win if health < 50 (now 90)")
	if got := health.Get(world, agent); got != 90 {
		t.Errorf("afterwards health is %v", got)
	}
}

func TestAThinkAfterALostClaimGetsOnlyItsVetoes(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t,
		`ais: {a: {decisions: [{name: sleep, targets: {tagged: bed}, claim: {name: bed}}, {name: idle, weight: `+
			`0.5}]}}`, nil))
	uaitest.Spawn(t, world, "a", runtime.Named("first"))
	second := uaitest.Spawn(t, world, "a")
	world.Add(runtime.Tagged("bed"))
	defer world.Watch(second)()
	answer := ask(world, 1)
	explained, _ := world.Explain(second)
	expect(t, answer.For(&explained.Think), `sleep is vetoed: the claim "bed" is held by first`)
}

func randomProject(r *rand.Rand) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	text := "keys: {a: 0, b: {type: int, min: 0, max: 100}, c: {type: float, rate: 3}, hit: {type: trigger}}\nais:\n" +
		"  x:\n    inertia: {bonus: 0.2}\n" +
		"    scorer: " + pick("average", "product", "min") + "\n    decisions:\n"
	for i := range 4 {
		text += fmt.Sprintf("      - {name: d%d, weight: %.2f, considerations: [", i, 0.5+r.Float64())
		for range 1 + r.IntN(2) {
			key := pick("a", "b", "c")
			text += pick(fmt.Sprintf("{when: %s %s %d},", key, pick("<", ">="), r.IntN(100)),
				"{when: not hit and age(a) >= 0},",
				fmt.Sprintf("{input: %s, range: %s, curve: %s},", key, pick("[0, 100]", "[100, 0]"),
					pick("linear", "logistic", "normal", "sine")),
				fmt.Sprintf("{input: %s / 100},", key))
		}
		text += "]}\n"
	}
	return text
}

var stretch = regexp.MustCompile(`^(?:(\S+) <=? )?\w+ (<|>|=)=? (\S+)$`)

// valuesMeeting gives some values for which a condition on a number holds.
func valuesMeeting(t *testing.T, r *rand.Rand, change *explain.Change) []float64 {
	number := func(text string) float64 {
		v, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
	parts := stretch.FindStringSubmatch(change.Condition)
	end := number(parts[3])
	values := []float64{number(change.Value)}
	other := map[string]float64{"<": end - 150, ">": end + 150, "=": end}[parts[2]]
	if parts[1] != "" {
		other = number(parts[1])
	}
	for range 3 {
		v := end + (other-end)*r.Float64()
		if change.Key == "b" {
			v = math.Round(v)
		}
		values = append(values, v)
	}
	return values
}

func TestEveryClaimComesTrueAndAskingChangesNothing(t *testing.T) {
	claims := 0
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 1))
		reg := runtime.NewRegistry()
		text := randomProject(r)
		handles := map[string]runtime.Key[float64]{}
		for _, name := range []string{"a", "b", "c"} {
			handles[name] = runtime.AddKey[float64](reg, name)
		}
		graph := uaitest.Graph(t, text, reg)
		state := [3]float64{100 * r.Float64(), float64(r.IntN(100)), 100 * r.Float64()}
		// play gives a world after one tick, with a decision running.
		play := func() (*runtime.World, runtime.Entity) {
			world := runtime.NewWorld(graph)
			agent := uaitest.Spawn(t, world, "x")
			for i, name := range []string{"a", "b", "c"} {
				handles[name].Set(world, agent, state[i])
			}
			uaitest.Run(world, 1)
			return world, agent
		}
		asked, _ := play()
		left, _ := play()
		losers := ask(asked, 0).Losers
		uaitest.Run(left, 1)
		if a, b := uaitest.Core(asked), uaitest.Core(left); !reflect.DeepEqual(a.Rows.Nums, b.Rows.Nums) ||
			!slices.Equal(a.Rows.Written, b.Rows.Written) {
			t.Fatalf("seed %d: asking changed the keys", seed)
		}
		for _, loser := range losers {
			if loser.Change == nil || strings.HasPrefix(loser.Change.Key, "hit") {
				continue
			}
			claims++
			for _, v := range valuesMeeting(t, r, loser.Change) {
				world, agent := play()
				// c drifts by 0.3 before the think.
				handles[loser.Change.Key].Set(world, agent, v-map[string]float64{"c": 0.3}[loser.Change.Key])
				if loser.Change.Key == "c" && v == math.Round(v) {
					continue
				}
				uaitest.Run(world, 1)
				if choice, _ := world.Choice(agent); choice.Decision != loser.Decision {
					t.Fatalf("seed %d: %s, but at %v %q wins\n%s", seed, loser.Text, v, choice.Decision, text)
				}
			}
		}
	}
	if claims < 80 {
		t.Errorf("only %d claims were made", claims)
	}
}
