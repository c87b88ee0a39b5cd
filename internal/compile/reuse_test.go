package compile_test

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestWhatIsDisabledLeavesNoTrace(t *testing.T) {
	// The game has no navigator, and a setter may not share its key with a node.
	uaitest.Graph(t, `
keys: {a: 0, b: 0}
ais:
  x:
    decisions:
      - name: d
        considerations:
          - {set: {a: 1}, enabled: false}
          - {set: {b: 1}}
          - {when: "line_of_sight(self, target)", enabled: false}
        actions:
          - {set: {a: 2}}
          - {set: {b: 2}, enabled: false}
          - utility_selector: {children: [{considerations: [{set: {a: 3}}], do: {wait: 1, enabled: false}}]}
`, nil)
	game, mistakes := build(t, `
host: {functions: {luck: {returns: float}}}
ais: {x: {decisions: [{name: idle}, {name: d, enabled: false, weight: luck()}]}}`)
	if mistakes != nil || game.Program.Unplayable != nil {
		t.Errorf("got %v, or it needs a stand-in", mistakes)
	}
}

func TestAnEnumParameterHasItsOwnValues(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {stance: {values: [stand, crouch]}}
trees:
  say:
    params: {how: {values: [stand, crouch, prone]}}
    root: {log: "{how == prone} {how == stand}"}
ais: {x: {tree: {tree: {name: say, with: {how: stance}}}}}`, nil))
	uaitest.Spawn(t, world, "x", runtime.Named("ana"))
	log := uaitest.Listen(world, runtime.EventLog)
	uaitest.Run(world, 1)
	if got := log.Take(); !slices.Equal(got, []string{"1 ana log false true"}) {
		t.Errorf("got %q", got)
	}
}

func TestTextThatNamesAValueWarns(t *testing.T) {
	for text, warns := range map[string]bool{
		"kind": true, "self.team": true, "enemy.name": true, "world.weather": true,
		"'{kind}'": false, `"{'kind'}"`: false, "team": false, "enemy": false, "world.peace": false,
		"mr.name": false, "size": false,
	} {
		warnings := uaitest.Graph(t, `
keys: {enemy: {type: entity}}
globals: {weather: fine}
trees: {t: {params: {kind: bed, size: 1}, root: {set: {team: `+text+`}}}}
ais: {x: {tree: {tree: t}}}`, nil).Warnings()
		if (len(warnings) == 1 && warnings[0].Code == "name-as-text") != warns {
			t.Errorf("%s gave %v", text, warnings)
		}
	}
}

func TestAMistakeInAQueryThatAKeyMayNameIsReported(t *testing.T) {
	_, mistakes := build(t, `
keys: {plan: {type: query}, spot: {type: vector}}
queries: {q: {generate: {ring: {radius: 1}}, tests: [{input: target.x, curve: logistik}]}}
ais: {x: {tree: {query: {from_key: plan, into: spot}}}}`)
	if len(mistakes) != 1 || mistakes[0].Code != "unknown-curve" {
		t.Errorf("got %v", mistakes)
	}
}

func TestAPlaceThatNoQueryFitsIsReported(t *testing.T) {
	for settings, code := range map[string]string{
		"into: spot, keep: true": "wrong-type", "into: spot, with: {far: helth}": "unknown-key",
		"into: enemy": "wrong-type",
	} {
		_, mistakes := build(t, `
keys: {plan: {type: query}, spot: {type: vector}, enemy: {type: entity}}
queries: {near: {generate: {ring: {radius: 1}}}, wide: {params: {far: 9}, generate: {ring: {radius: far}}}}
ais: {x: {tree: {query: {from_key: plan, `+settings+`}}}}`)
		if len(mistakes) != 1 || mistakes[0].Code != code {
			t.Errorf("%s gave %v", settings, mistakes)
		}
	}
}

func TestAGeneratorAroundNilFindsNothing(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {spot: {type: vector}}
queries: {q: {generate: {grid: {around: nil, half_size: 1}}}}
ais: {x: {tree: {selector: [{query: {name: q, into: spot}}, {log: nothing}]}}}`, nil))
	uaitest.Spawn(t, world, "x")
	log := uaitest.Listen(world, runtime.EventLog)
	uaitest.Run(world, 1)
	if len(log.Take()) != 1 {
		t.Error("the query did not fail")
	}
}
