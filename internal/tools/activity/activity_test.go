package activity_test

import (
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// summarize plays one minute.
func summarize(t *testing.T, text string) activity.Summary {
	t.Helper()
	play, err := uaitest.Game(t, text, sandbox.Options{}).Start()
	if err != nil {
		t.Fatal(err)
	}
	tracker := activity.Follow(play)
	for range 600 {
		play.Step()
	}
	return tracker.Summary()
}

func describe(ai activity.AI) string {
	return fmt.Sprintf("%.0f %v %v", ai.SwitchesPerMinute, ai.Shares, ai.Unused)
}

func TestSharesAndSwitches(t *testing.T) {
	// Work takes ticks 1 to 150 and 451 to 600, and instant rests the 300 between.
	s := summarize(t, `
ais:
  a:
    decisions:
      - {name: work}
      - {name: rest, weight: 2, considerations: [{when: tick > 150 and tick <= 450}], actions: [success]}
      - {name: panic, weight: 3, considerations: [{when: tick > 900}]}
scenario: {entities: [{name: a, count: 2, ai: a}]}
`)
	if got, want := describe(s.AIs[0]), "2 [{rest 0.5 600} {work 0.5 4}] [panic]"; got != want || len(s.Flapping) > 0 {
		t.Errorf("got %s and %v, want %s and no flapping", got, s.Flapping, want)
	}
}

func TestOnlyQuickReturnsAreFlapping(t *testing.T) {
	s := summarize(t, `
keys: {period: 1}
ais:
  a:
    decisions: [{name: left}, {name: right, weight: 2, considerations: [{when: floor((tick - 1) / period) % 2 == 1}]}]
scenario:
  entities: [{name: jumpy, ai: a, data: {period: 2}}, {name: steady, ai: a, data: {period: 50}}]
`)
	// Of jumpy's 300 stints, all but the first two are returns.
	if got, want := fmt.Sprint(s.Flapping), "[{jumpy [left right] 298 false}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestANestedDecisionIsNoSwitchFromItsParent(t *testing.T) {
	s := summarize(t, `
ais:
  outer: {default: true, decisions: [{name: live, actions: [{loop: {ai: inner}}]}]}
  inner: {playable: false, decisions: [{name: breathe, actions: [success]}]}
`)
	if got, want := describe(s.AIs[0]), "0 [{breathe 1 600} {live 1 1}] []"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRestartLoops(t *testing.T) {
	const game = `
keys: {tired: 0, done: 0}
host:
  actions:
    peek: {sandbox: failure}
    glance: {instant: true, sandbox: failure}
    shoot: {}
    go: {sandbox: {walk: {to: position, speed: 1}}}
`
	const work = "{name: work, sequence: [{wait: 500ms}, {set: {done: done + 1}}]}"
	const sleep = "{until: {when: tired < 2, do: running}}"
	doing := func(actions string) string {
		return "think: {every: 500ms}, decisions: [{name: d, actions: [" + actions + "]}]"
	}
	for _, c := range [][2]string{
		// The branch starts on the first tick, and again on each of the other 599.
		{"tree: {priority_selector: [peek, " + work + "]}",
			"the branch a/priority_selector/work keeps being restarted: 599"},
		// A round takes four ticks, and the last is aborted after the play.
		{"tree: {priority_sequence: [{wait: 300ms}, " + work + "]}",
			"the branch a/priority_sequence/work keeps being restarted: 149"},
		// It starts on each odd tick, and is aborted on each even one.
		{"tree: {guard: {when: tick % 2 == 1, do: " + work + "}}",
			"the branch a/guard/work keeps being restarted: 300"},
		{"tree: {utility_selector: {children: [{utility: 'tick % 10 == 1 ? 2 : 0', do: " + work + "}, " +
			"{utility: 1, do: running}]}}",
			"the branch a/utility_selector/work keeps being restarted: 60"},
		// On the first tick its work has yet to start.
		{"tree: {states: [{name: s, do: " + work + ", go: [{to: s, when: done == 0}]}]}",
			"the branch a/states/s keeps being restarted: 599"},
		{"tree: {states: [{name: s, do: " + work + ", go: [{to: s, after: 300ms}]}]}", ""},
		{"tree: {guard: {when: tick % 11 == 1, do: " + work + "}}", ""},
		{"tree: {states: [{name: s, do: shoot, go: [{to: s, on: end}]}]}", ""},
		{"tree: {states: [{name: s, go: [{to: z}]}, {name: z, go: [{to: s, after: 1s}]}]}", ""},
		{doing(sleep), "the decision d keeps ending at once: 120"},
		{doing("{sequence: [" + sleep + ", {set: {done: 1}}]}"), "the decision d keeps ending at once: 120"},
		{doing("go"), "the decision d keeps ending at once: 120"},
		{"decisions: [{name: d, retry_after: 1s, actions: [peek]}]", "the decision d keeps failing at once: 60"},
		{"tree: {priority_selector: [glance, " + work + "]}", ""},
		{"tree: {priority_selector: [{guard: {when: tick % 30 < 10, do: running}}, " + work + "]}", ""},
		{doing("shoot"), ""},
		{doing("{set: {done: 1}}"), ""},
		{doing("{sequence: [go, shoot]}"), ""},
		{doing("{sequence: [go, {set: {done: 1}}]}"), ""},
		{doing("{wait: 100ms}"), ""},
	} {
		got := ""
		for _, loop := range summarize(t, game+"ais: {a: {"+c[0]+"}}").Loops {
			got += fmt.Sprintf("%s: %d", loop.Loop, loop.Times)
		}
		if got != c[1] {
			t.Errorf("%s\ngot %q, want %q", c[0], got, c[1])
		}
	}
}
