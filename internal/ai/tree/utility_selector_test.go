package tree_test

import (
	"math"
	"strings"
	"testing"
)

// loser is a child's node that tells a word and fails.
func loser(word string) string { return "do: {fail: {log: " + word + "}}}" }

func utilitySelector(fields string, children ...string) string {
	return "{utility_selector: {" + fields + "children: [" + strings.Join(children, ", ") + "]}}"
}

func TestUtilitySelectorOrder(t *testing.T) {
	playScenes(t, "", []scene{
		{"by falling utility, ties as listed",
			utilitySelector("", "{utility: 1, "+loser("w"), "{utility: 3, "+loser("x"), "{utility: 1, "+loser("y")),
			"x w y NO"},
		{"until one succeeds",
			utilitySelector("", "{utility: 1, do: a}", "{utility: 2, do: {b: {gives: rs}}}",
				"{utility: 3, "+loser("x")), "x b+ | b OK"},
		{"0 or less come last, as listed",
			utilitySelector("", "{utility: n - 2, "+loser("w"), "{utility: 0, "+loser("x"),
				"{utility: pal.n, "+loser("y"), "{utility: 0.1, "+loser("z")), "z w x y NO"},
		{"also in proportion",
			utilitySelector("order: proportional, ", "{utility: n - 2, "+loser("w"), "{utility: 0, "+loser("x"),
				"{utility: 0.1, "+loser("z")), "z w x NO | z w x NO"},
		{"a veto skips",
			utilitySelector("", "{considerations: [{when: tick > 1}], "+loser("w"),
				"{considerations: [{input: n}], "+loser("x"), "{utility: 0, "+loser("y")), "y NO | w y NO"},
		{"considerations give a utility",
			utilitySelector("", "{utility: 0.25, "+loser("w"),
				"{considerations: [{input: tick, range: [0, 10]}], "+loser("x")), "w x NO | w x NO | x w NO"},
		{"no children", utilitySelector(""), "NO"},
	})
}

func TestUtilitySelectorReevaluates(t *testing.T) {
	const steady, rising = "{utility: 2.5, do: a}", "{utility: tick, do: b}"
	playScenes(t, "", []scene{
		{"and switches in the same tick", utilitySelector("", steady, rising), "a+ | a | a! b+ | b"},
		{"with hysteresis", utilitySelector("hysteresis: 1, ", steady, rising), "a+ | a | a | a! b+"},
		{"hysteresis follows the running child",
			utilitySelector("hysteresis: 1, ", steady, "{utility: 'tick == 2 ? 4 : 2', do: b}"), "a+ | a! b+ | b"},
		{"unless it is told not to", utilitySelector("reevaluate: false, ", steady, rising), "a+ | a | a | a"},
		{"a child may keep its utility",
			utilitySelector("", "{utility: 4.5 - tick, reevaluate: false, do: a}", rising), "a+ | a | a | a! b+"},
		{"a failed child is not tried again",
			utilitySelector("", steady, "{utility: tick + 2, do: {b: {gives: f}}}"), "b+ a+ | a | a"},
		{"an overtaken child is", utilitySelector("", steady, "{utility: tick, do: {b: {gives: rf}}}"),
			"a+ | a | a! b+ | b a+ | a"},
		{"a veto aborts", utilitySelector("", "{considerations: [{when: tick < 3}], do: a}"), "a+ | a | a! NO"},
		{"but not a latched one",
			utilitySelector("", "{considerations: [{when: tick < 2, latch: true}], do: {a: {gives: rrs}}}"),
			"a+ | a | a OK | NO"},
		{"what a service keeps fresh", strings.TrimSuffix(utilitySelector("", steady, "{utility: n, do: b}"), "}") +
			", services: [{every: 300ms, do: {set: {n: tick}}}]}", "a+ | a | a | a! b+"},
		{"setters are the running child's alone", utilitySelector("",
			"{considerations: [{set: {scratch: 7}}, {when: tick < 2}], do: {loop: {log: 'x{scratch}'}}}",
			"{utility: 0.5, do: {loop: {log: 'y{scratch}'}}}"), "x7 | y0"},
	})
}

func TestProportionalOrderDrawsWithoutReplacement(t *testing.T) {
	node := utilitySelector("order: proportional, ", "{utility: 1, "+loser("z"), "{utility: 6, "+loser("x"),
		"{utility: 3, "+loser("y"))
	seen := shares(newStage(t, "ais: {main: {tree: "+node+"}}"), 20_000)
	for order, want := range map[string]float64{
		"x y z": 0.6 * 3 / 4, "x z y": 0.6 * 1 / 4, "y x z": 0.3 * 6 / 7, "y z x": 0.3 * 1 / 7, "z x y": 0.1 * 6 / 9,
		"z y x": 0.1 * 3 / 9,
	} {
		if math.Abs(seen[order]-want) > 0.012 {
			t.Errorf("%q came %.3f of the time, want %.3f", order, seen[order], want)
		}
	}
}

func TestProportionalOrderReusesItsDraws(t *testing.T) {
	node := utilitySelector("order: proportional, ", "{utility: 1, do: a}", "{utility: 1 + tick % 2 / 1000, do: b}")
	told := newStage(t, "ais: {main: {tree: {timeout: {after: 1s, do: "+node+"}}}}").play(1100)
	// Each of the hundred runs starts one child. Fresh draws would switch on half of all ticks.
	if a, b := strings.Count(told, "a+"), strings.Count(told, "b+"); a+b > 110 || min(a, b) < 30 {
		t.Errorf("a started %d times and b %d, want about 50 each", a, b)
	}
}
