package tree_test

import (
	"math"
	"strings"
	"testing"
)

func TestSequenceAndSelector(t *testing.T) {
	playScenes(t, "", []scene{
		{"a sequence resumes, then restarts", "{sequence: [{a: {gives: s}}, {b: {gives: rs}}, {c: {gives: s}}]}",
			"a+ b+ | b c+ OK | a+ b+ c+ OK"},
		{"a sequence stops at a failure", "{sequence: [{a: {gives: rf}}, b]}", "a+ | a NO"},
		{"an empty sequence succeeds", "{sequence: []}", "OK"},
		{"a selector resumes", "{selector: [{a: {gives: f}}, {b: {gives: rs}}, c]}", "a+ b+ | b OK"},
		{"a selector fails when all have", "{selector: [{a: {gives: rf}}, {b: {gives: f}}]}", "a+ | a b+ NO"},
		{"an empty selector fails", "{selector: []}", "NO"},
		{"a disabled child is absent", "{selector: [{a: {}, enabled: false}, b]}", "b+"},
	})
}

func TestPriorityComposites(t *testing.T) {
	playScenes(t, "", []scene{
		{"a failing condition aborts", "{priority_sequence: [{condition: tick < 3}, a]}", "a+ | a | a! NO"},
		{"a succeeding condition aborts", "{priority_selector: [{condition: tick == 3}, a]}", "a+ | a | a! OK | a+"},
		{"an earlier wait aborts once it runs",
			"{priority_selector: [{guard: {when: tick > 1, do: {sequence: [{log: hm}, {wait: 1s}]}}}, a]}",
			"a+ | hm a! | -"},
		{"a later child starts afresh",
			"{priority_selector: [{guard: {when: tick == 3, do: running}}, {sequence: [{a: {gives: s}}, b]}]}",
			"a+ b+ | b | b! | a+ b+"},
		{"empty ones", "{sequence: [{priority_sequence: []}, {log: on}, {priority_selector: []}]}", "on NO"},
	})
}

func TestARunningBranchEndsBeforeAnEarlierOneTakesTheAgent(t *testing.T) {
	const idle = `  picky: {playable: false, decisions: [{name: go, considerations: [{when: tick == 3}], on_start: ` +
		`[{log: go}]}]}`
	playScenes(t, idle, []scene{
		{"a game action", "{priority_selector: [{guard: {when: tick == 2, do: a}}, b]}", "b+ | b! a+ | a! b+"},
		{"even one that fails at once", "{priority_selector: [{a: {gives: f}}, b]}", "a+ b+ | b! a+ b+"},
		{"not an instant one", "{priority_selector: [{peek: {gives: ffs}}, b]}", "peek+ b+ | peek+ b | peek+ b! OK"},
		{"not built-in leaves", "{priority_sequence: [{log: hi}, {set: {n: 1}}, {wait: 0}, b]}", "hi b+ | hi b"},
		{"a decision, but not a think that finds none", "{priority_selector: [{ai: picky}, b]}", "b+ | b | b! go"},
		{"not a game's decorator alone",
			"{priority_selector: [{guard: {when: tick == 3, do: {fail: {alternate: {do: success}}}}}, b]}",
			"b+ | b | ( )success b"},
		{"through several levels",
			"{priority_selector: [{priority_selector: [{guard: {when: tick == 3, do: a}}, {guard: {when: tick > 1, " +
				"do: b}}]}, c]}", "c+ | c! b+ | b! a+"},
		{"not a parallel sibling", "{parallel: [c, {priority_selector: [{guard: {when: tick == 2, do: a}}, b]}]}",
			"c+ b+ | c b! a+"},
		{"an instant action that runs on fails", "peek", "peek+ NO warning"},
	})
}

func TestPrioritySequenceCallsEarlierChildrenEveryTick(t *testing.T) {
	const children = "[{a: {gives: s}}, {b: {gives: s}}, {c: {gives: s}}, {d: {gives: s}}, {e: {gives: s}}, f]"
	for kind, want := range map[string]int{"sequence": 1, "priority_sequence": 4} {
		s := newStage(t, "ais: {main: {tree: {"+kind+": "+children+"}}}")
		s.play(4)
		for _, name := range strings.Fields("a b c d e") {
			if s.calls[name] != want || s.calls["f"] != 4 {
				t.Errorf("%s called %s %d times and f %d times, want %d and 4", kind, name, s.calls[name],
					s.calls["f"], want)
			}
		}
	}
}

func TestParallel(t *testing.T) {
	playScenes(t, "", []scene{
		{"all skips the finished", "{parallel: [{a: {gives: s}}, {b: {gives: rrs}}]}", "a+ b+ | b | b OK | a+ b+ OK"},
		{"all fails on a failure", "{parallel: [a, {b: {gives: rf}}, c]}", "a+ b+ c+ | a b a! c! NO"},
		{"any succeeds on a success", "{parallel: {until: any, children: [{a: {gives: f}}, {b: {gives: rs}}, c]}}",
			"a+ b+ c+ | b c! OK"},
		{"any fails when all have", "{parallel: {until: any, children: [{a: {gives: rf}}, {b: {gives: f}}]}}",
			"a+ b+ | a NO"},
		{"first takes a failure", "{parallel: {until: first, children: [a, {b: {gives: rf}}]}}", "a+ b+ | a b a! NO"},
		{"first takes a success", "{parallel: {until: first, children: [{a: {gives: s}}, b]}}", "a+ OK"},
		{"empty", "{sequence: [{parallel: []}, {log: on}, {parallel: {until: any, children: []}}]}", "on NO"},
	})
}

// shares gives the share of ticks on which each thing was told.
func shares(s *stage, ticks int) map[string]float64 {
	seen := map[string]float64{}
	for line := range strings.SplitSeq(s.play(ticks), " | ") {
		seen[line] += 1 / float64(ticks)
	}
	return seen
}

func TestRandomCompositesDrawEveryOrderEvenly(t *testing.T) {
	for _, node := range []string{
		"{random_sequence: [{log: x}, {log: y}, {log: z}]}",
		"{random_selector: [{fail: {log: x}}, {fail: {log: y}}, {fail: {log: z}}]}",
	} {
		seen := shares(newStage(t, "ais: {main: {tree: "+node+"}}"), 6000)
		for _, order := range []string{"x y z", "x z y", "y x z", "y z x", "z x y", "z y x"} {
			if math.Abs(seen[order]-1.0/6) > 0.02 {
				t.Errorf("%s gave %q %.3f of the time, want a sixth", node, order, seen[order])
			}
		}
	}
}

func TestARandomSequenceKeepsItsOrderWhileItRuns(t *testing.T) {
	s := newStage(t,
		"ais: {main: {tree: {random_sequence: [{sequence: [{log: x}, {wait: 100ms}]}, {sequence: [{log: y}, {wait: "+
			"100ms}]}]}}}")
	for range 50 {
		if got := s.play(3); got != "x | y | -" && got != "y | x | -" {
			t.Fatalf("one run told %s", got)
		}
	}
}
