package tree_test

import (
	"strings"
	"testing"
)

func TestServicesOnANode(t *testing.T) {
	playScenes(t, "", []scene{
		{"run before the owner, every tick", "{a: {}, services: [{do: {log: x}}, {do: {log: y}}]}", "x y a+ | x y a"},
		{"run at first and at each interval", "{running: {}, services: [{every: 250ms, do: {log: '{dt}'}}]}",
			"0.1 | - | - | 0.3 | - | - | 0.3"},
		{"start afresh with the owner", "{wait: 100ms, services: [{every: 1h, do: {log: x}}]}", "x | OK | x"},
		{"stop with the owner", "{sequence: [{wait: 100ms, services: [{do: {log: x}}]}, a]}", "x | x a+ | a"},
		{"get one tick, whose result is ignored", "{a: {}, services: [{do: b}, {do: failure}]}", "b+ b! a+ | b+ b! a"},
		{"leave the owner its dt", "{loop: {log: '{dt}'}, services: [{every: 200ms, do: success}]}", "0.1 | 0.1 | 0.1"},
		{"feed the owner's own condition", "{guard: {when: n == tick, do: a}, services: [{do: {set: {n: tick}}}]}",
			"a+ | a"},
	})
}

func TestServicesOnAnAIABucketAndADecision(t *testing.T) {
	s := newStage(t, stageKeys+`
ais:
  main:
    services: [{every: 200ms, do: {sequence: [{set: {n: tick}}, {log: ai}]}}]
    buckets:
      - name: both
        services: [{every: 1h, do: {log: bucket}}]
        decisions:
          - {name: early, considerations: [{when: n == 1}], services: [{do: {log: decision}}], on_start: [{log: start}], actions: [a]}
          - {name: late, considerations: [{when: n == 3}], actions: [b]}
`)
	if got, want := s.play(5), "ai bucket decision start a+ | decision a | ai a! b+ | b | ai b!"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestOnEnd(t *testing.T) {
	playScenes(t, "", []scene{
		{"after any result", "{a: {gives: srf}, on_end: [{log: x}, {log: y}]}", "a+ x y OK | a+ | a x y NO"},
		{"innermost first",
			"{guard: {when: tick == 1, do: {sequence: [{a: {}, on_end: [{log: in}]}], on_end: [{log: mid}]}}, " +
				"on_end: " +
				"[{log: out}]}", "a+ | a! in mid out NO"},
		{"one tick each, whatever they give", "{success: {}, on_end: [a, failure, {log: x}]}", "a+ a! x OK"},
		{"not for what never started", "{selector: [success, {a: {}, on_end: [{log: x}]}]}", "OK"},
		{"nothing starts once the agent is removed",
			"{parallel: [{a: {}, on_end: [{log: '{name}'}]}, {sequence: [quit, b]}, c]}", "a+ a! ann | -"},
		{"all run though one removes the agent", "{success: {}, on_end: [quit, {log: x}]}", "x | -"},
	})
}

func TestRemovingAnAgentOrChangingItsAIAbortsItsTree(t *testing.T) {
	for name, leave := range map[string]func(s *stage){
		"Remove":  func(s *stage) { s.Remove(s.agent) },
		"ClearAI": func(s *stage) { s.ClearAI(s.agent) },
		"SetAI":   func(s *stage) { _ = s.SetAI(s.agent, "other") },
	} {
		s := newStage(t,
			"ais: {main: {tree: {alternate: {do: {parallel: [a, b]}}, on_end: [{log: bye}]}}, other: {tree: running}}")
		s.play(1)
		leave(s)
		if got := strings.Join(s.told, " "); got != "a! b! )aborted bye" || s.play(2) != got+" | -" {
			t.Errorf("%s told %q, or more later", name, got)
		}
	}
}
