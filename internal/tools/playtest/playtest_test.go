package playtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// With ticks of 100ms, alice's `clock` is the number of the tick.
const definitions = `uai: 1
keys: {health: 100, clock: 0, awake: true, spot: {type: vector}}
ais:
  soldier:
    services: [{every: 0s, do: {set: {clock: clock + 1}}}]
    buckets:
      - name: combat
        weight: 5
        considerations: [{when: awake}]
        decisions:
          - {name: heal, considerations: [{when: health < 50}], actions: [{set: {health: health + 20}}, {log: "healed to {health}"}]}
          - {name: attack, weight: 0.5, targets: hostile}
          - {name: hide, weight: 0.9, targets: {key: spot}}
      - name: rest
        considerations: [{when: awake}]
        decisions: [{name: idle}]
  sentry:
    tree:
      sequence:
        - {name: waiting, wait: 300ms}
        - {ai: soldier}
  chess:
    think: {auto: false}
    decisions: [{name: move, actions: [{log: moved}]}]
scenario:
  entities:
    - {name: alice, ai: soldier, team: red}
    - {name: sam, ai: sentry}
    - {name: king, ai: chess}
    - {name: rock}
`

func run(t *testing.T, steps string) playtest.Result {
	t.Helper()
	game := uaitest.Game(t,
		definitions+"tests:\n  - name: t\n    steps:\n      - "+strings.ReplaceAll(steps, "; ", "\n      - "),
		sandbox.Options{})
	return playtest.Run(game, game.Tests[0], nil)
}

const (
	enemy   = "spawn: {name: orc, team: blue, position: [3, 4]}; "
	wounded = "set: {health: 0}; "
)

func TestExpectationsThatHoldRunSoManyTicks(t *testing.T) {
	for steps, ticks := range map[string]int64{
		"run: 1; expect: {decision: rest/idle, target: alice}":                                  1,
		"run: 250ms; expect: {decision: rest, that: clock == 3}":                                3,
		"set: {awake: false}; run: 1s; expect: {decision: null}":                                10,
		wounded + "run: 1; expect: {decision: combat/heal, that: health == 20}":                 1,
		wounded + "expect: {that: health > 50, within: 2s}":                                     3,
		wounded + "expect: {decision: rest/idle, within: 4}":                                    4,
		wounded + "expect: {decision: rest/idle, within: 1s, for: 1s}":                          14,
		wounded + "expect: {never: rest, for: 3}":                                               3,
		wounded + "expect: {never: rest, within: 3}":                                            3,
		wounded + "run: 3; expect: {never: rest, max_switches: 0}":                              3,
		wounded + "expect: {max_switches: 1, for: 1s}":                                          10,
		wounded + "run: 2; expect: {log: healed to 20}; expect: {log: '40'}":                    2,
		wounded + "expect: {log: healed to 60, within: 1s}":                                     3,
		"run: 1; " + wounded + "expect: {never: rest/idle, for: 3}":                             4,
		enemy + "run: 1; expect: {decision: combat/attack, target: orc}":                        1,
		enemy + "run: 1; expect: {target: nearest(hostile())}; expect: {target: [3, 4]}":        1,
		enemy + "remove: orc; expect: {that: orc == nil}":                                       0,
		"set: {spot: [1, 2]}; run: 1; expect: {decision: combat/hide, target: [1, 2]}":          1,
		"{entity: sam, set: {health: 3}}; expect: {that: sam.health == 3 and health == 100}":    0,
		"run: 1; expect: {agent: sam, running: waiting, decision: null}":                        1,
		"run: 1s; expect: {agent: sam, running: soldier, decision: rest/idle, max_switches: 0}": 10,
		"turn: king; expect: {agent: king, decision: move, log: moved}":                         0,
		"turn: king; expect: {agent: king, never: move, for: 2}":                                2,
	} {
		if result := run(t, steps); result.Failure != nil || result.Ticks != ticks {
			t.Errorf("%s\nran %d ticks, want %d; failure: %v", steps, result.Ticks, ticks, result.Failure)
		}
	}
}

func TestExpectationsThatFailSayWhy(t *testing.T) {
	for steps, message := range map[string]string{
		"expect: {decision: rest/idle}":                         "no tick has run yet",
		"expect: {decision: null}":                              "no tick has run yet",
		"expect: {never: combat}":                               "no tick has run yet",
		"run: 1; expect: {decision: combat}":                    "alice chose rest/idle, not combat",
		"run: 1; expect: {decision: null}":                      "should have chosen nothing",
		"set: {awake: false}; run: 1; expect: {decision: rest}": "alice chose nothing, not rest",
		"run: 1; expect: {that: health < 5}":                    "`health < 5` is false (health = 100)",
		wounded +
			"expect: {that: health > 50, within: 2}": "after 2 ticks, `health > 50` is false (health = 40)",
		wounded + "expect: {decision: combat/heal, for: 1s}":                     "alice chose rest/idle",
		wounded + "expect: {never: rest, for: 1s}":                               "chose rest/idle on tick 4",
		wounded + "expect: {never: combat, decision: rest, within: 9}":           "chose combat/heal on tick 1",
		wounded + "run: 9; expect: {never: combat/heal}":                         "chose combat/heal on tick 1",
		wounded + "expect: {max_switches: 0, for: 1s}":                           "switch number 1 by tick 4",
		wounded + "run: 1; expect: {log: healed to 2}":                           `its latest logs: "healed to 20"`,
		wounded + "run: 3; expect: {log: healed}; run: 1; expect: {log: healed}": "did not log",
		"expect: {log: healed, for: 3}":                                          "did not log",
		enemy +
			"run: 1; expect: {target: rock}": "the target of alice is orc, not rock",
		"run: 1s; expect: {agent: sam, running: waiting}":       "not waiting",
		"run: 1; expect: {agent: rock, decision: null}":         "rock has no AI",
		"run: 1; remove: alice; expect: {that: health == 0}":    "is not in the world",
		"remove: alice; set: {health: 1}; expect: {that: true}": "has been removed",
		"turn: rock; expect: {that: true}":                      "cannot take a turn",
	} {
		if result := run(t, steps); result.Failure == nil || !strings.Contains(result.Failure.Message, message) {
			t.Errorf("%s\nfailure: %v, want %q", steps, result.Failure, message)
		}
	}
}

func TestAFailureHasItsLineAndTheThinkOfItsTick(t *testing.T) {
	failure := run(t, wounded+"run: 2; expect: {decision: rest}").Failure
	if line := strings.Count(definitions, "\n") + 6; failure.Line != line ||
		!strings.Contains(failure.Source, "decision: rest") {
		t.Errorf("at line %d, %q; want line %d", failure.Line, failure.Source, line)
	}
	if e := failure.Explanation; e.Tick != 2 || e.ThoughtAt != 2 || e.Chosen.Decision != "combat/heal" ||
		e.Buckets[0].Candidates[0].Considerations[0].Detail != "health = 20" {
		t.Errorf("explained as %+v", e)
	}
}

func TestCoverageListsTheOutermostThingsThatNeverRan(t *testing.T) {
	game := uaitest.Game(t, `uai: 1
keys: {alarm: false}
host: {actions: {wave: {sandbox: {selector: [success, {log: unreached in a stand-in}]}}}}
trees:
  shared:
    selector:
      - condition: alarm
      - sequence: [{log: a}, {log: b}]
ais:
  used:
    decisions:
      - {name: greet, actions: [wave, {tree: shared}]}
      - {name: flee, considerations: [{when: not alarm}], weight: 2, actions: [{log: run}]}
  second: {tree: {tree: shared}}
scenario: {entities: [{ai: used, data: {alarm: true}}]}
tests: [{name: t, steps: [{run: 1}, {expect: {decision: greet}}]}]
`, sandbox.Options{})
	var cover playtest.Coverage
	playtest.Run(game, game.Tests[0], &cover)
	covered := cover.Result()
	got := fmt.Sprint(covered.Decisions, covered.Nodes)
	for _, missed := range covered.Missed {
		got += fmt.Sprint(" ", missed.Line, missed.Type)
	}
	// Of wave, two `tree`s, selector, condition, sequence and three logs, four ran.
	if want := "{1 2} {4 9} 8sequence 13decision 14tree"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCoverageCountsTheGamesActionsAsNodesWhateverTheirNames(t *testing.T) {
	game := uaitest.Game(t, `uai: 1
host: {actions: {transition: {}, decision: {}}}
ais: {a: {tree: {sequence: [transition, decision]}}}
tests: [{name: t, steps: [{run: 1}, {expect: {that: true}}]}]
`, sandbox.Options{})
	var cover playtest.Coverage
	playtest.Run(game, game.Tests[0], &cover)
	covered := cover.Result()
	if got := fmt.Sprint(covered.Decisions, covered.Nodes, covered.Transitions); got != "{0 0} {3 3} {0 0}" {
		t.Errorf("the decisions, nodes and transitions are %s", got)
	}
}
