package tree_test

import "testing"

func TestIf(t *testing.T) {
	playScenes(t, "", []scene{
		{"tests once", "{if: {when: tick == 1, then: {a: {gives: rrf}}, else: b}}", "a+ | a | a NO | b+ | b"},
		{"with no else", "{if: {when: tick == 2, then: failure}}", "OK | NO"},
		{"at once", "{if: {when: tick == 2, then: success, else: failure}}", "NO | OK"},
		{"nil is false", "{if: {when: pal.n >= 0, then: a, else: b}}", "b+"},
		{"a branch that is not enabled", "{if: {when: tick == 1, then: {a: {}, enabled: false}, else: b}}", "OK | b+"},
	})
}

func TestUninterruptible(t *testing.T) {
	const held = "{sequence: [{uninterruptible: {a: {gives: rrs}}}, b]}"
	const then = "a+ | a | a b+ | "
	playScenes(t, "  inner: {playable: false, decisions: [{name: x, actions: ["+held+"]}, "+
		"{name: y, weight: 2, considerations: [{when: tick > 1}], actions: [c]}]}\n", []scene{
		{"a guard", "{guard: {when: tick == 1, do: " + held + "}}", then + "b! NO"},
		{"an until", "{until: {when: tick > 1, do: " + held + "}}", then + "b! OK"},
		{"a priority selector", "{priority_selector: [{guard: {when: tick > 1, do: c}}, " + held + "]}",
			then + "b! c+"},
		{"a priority sequence goes on", "{priority_sequence: [{log: x}, {uninterruptible: {a: {gives: rs}}}, b]}",
			"x a+ | a b+ | x b! a+ b+"},
		{"a utility selector", "{utility_selector: {children: [{utility: tick, do: c}, {utility: 1.5, do: " + held +
			"}]}}", then + "b! c+"},
		{"a utility selector goes on", "{utility_selector: {children: [{utility: 1, do: c}, " +
			"{utility: 2, do: {uninterruptible: {a: {gives: rf}}}}]}}", "a+ | a c+ | c"},
		{"a machine", machine("{result: failure, when: tick > 1}", "{name: p, do: "+held+"}"), then + "b! NO"},
		{"an AI", "{ai: inner}", then + "b! c+"},
		{"what is under it still chooses", "{uninterruptible: {guard: {when: tick == 1, do: a}}}", "a+ | a! NO"},
		{"a timeout aborts it", "{timeout: {after: 100ms, do: " + held + "}}", "a+ | a! NO"},
		{"a parallel aborts it", "{parallel: [" + held + ", {c: {gives: rf}}]}", "a+ c+ | a c a! NO"},
	})
}

func TestAnAgentDoesNotThinkDuringAnUninterruptible(t *testing.T) {
	s := newStage(t, `
ais:
  main:
    decisions:
      - {name: dodge, actions: [{sequence: [{uninterruptible: {a: {gives: rrs}}}, b]}]}
      - {name: hit, weight: 2, considerations: [{when: tick > 1}], actions: [c]}
`)
	if got, want := s.play(4), "a+ | a | a b+ | b! c+"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTakeOver(t *testing.T) {
	branches := func(first string) string {
		return "{priority_selector: [{guard: {when: tick > 1, do: {sequence: [" + first + "{log: setup}, a]}}}, " +
			"{b: {}, on_end: [{log: cleanup}]}]}"
	}
	playScenes(t, "", []scene{
		{"without it", branches(""), "b+ | setup b! cleanup a+"},
		{"the old branch cleans up first", branches("take_over, "), "b+ | b! cleanup setup a+ | a"},
		{"with nothing to take over", "take_over", "OK"},
	})
}

func TestForEachAtOnce(t *testing.T) {
	each := func(do string) string { return "{for_each: {in: route, as: i, at_once: true, do: " + do + "}}" }
	playScenes(t, "", []scene{
		{"within a tick", each("{log: '{i}'}"), "4 5 6 OK | 4 5 6 OK"},
		{"whatever the results", each("{a: {gives: frs}, on_end: [{log: '{i}'}]}"), "a+ 4 a+ a! 5 a+ 6 OK"},
		{"the list is read once", each("{sequence: [{set: {route: []}}, {log: '{i}'}]}"), "4 5 6 OK | OK"},
		{"nested", each("{for_each: {in: [1, 2], as: j, at_once: true, do: {log: '{i}{j}'}}}"), "41 42 51 52 61 62 OK"},
		{"removal stops it", each("{sequence: [{log: '{i}'}, quit]}"), "4 | -"},
	})
}
