package tree_test

import "testing"

func TestDecoratorsThatChangeTheResult(t *testing.T) {
	playScenes(t, "", []scene{
		{"invert", "{invert: {a: {gives: rsf}}}", "a+ | a NO | a+ OK"},
		{"succeed", "{succeed: {a: {gives: rsf}}}", "a+ | a OK | a+ OK"},
		{"fail", "{fail: {a: {gives: rsf}}}", "a+ | a NO | a+ NO"},
		{"a disabled child is success", "{invert: {a: {}, enabled: false}}", "NO"},
	})
}

func TestDecoratorsThatRepeat(t *testing.T) {
	playScenes(t, "", []scene{
		{"loop", "{loop: {a: {gives: sfrs}}}", "a+ | a+ | a+ | a | a+"},
		{"repeat takes a try a tick", "{repeat: {times: 3, do: {a: {gives: srs}}}}", "a+ | a+ | a | a+ OK | a+"},
		{"repeat stops at a failure", "{repeat: {times: 3, do: {a: {gives: sfs}}}}", "a+ | a+ NO | a+ | a+ | a+ OK"},
		{"retry stops at a success", "{retry: {times: 3, do: {a: {gives: fs}}}}", "a+ | a+ OK"},
		{"retry gives up", "{retry: {times: 2, do: {a: {gives: f}}}}", "a+ | a+ NO"},
		{"times is read on entry", "{repeat: {times: tick + 1, do: {log: x}}}", "x | x OK | x | x | x | x OK"},
		{"no times", "{sequence: [{repeat: {times: n, do: a}}, {log: on}, {retry: {times: n, do: a}}]}", "on NO"},
		{"nil times fails", "{repeat: {times: pal.n, do: a}}", "NO"},
		{"until loops", "{until: {when: tick == 4, do: {a: {gives: sfr}}}}", "a+ | a+ | a+ | a! OK"},
		{"until that holds at once", "{until: {when: tick == 1, do: a}}", "OK | a+"},
	})
}

func TestGuard(t *testing.T) {
	playScenes(t, "", []scene{
		{"aborts without ticking", "{guard: {when: tick != 3, do: a}}", "a+ | a | a! NO | a+"},
		{"passes the result on", "{guard: {when: true, do: {a: {gives: sf}}}}", "a+ OK | a+ NO"},
		{"nil is false", "{guard: {when: pal.n >= 0, do: a}}", "NO"},
	})
}

func TestTimeout(t *testing.T) {
	playScenes(t, "", []scene{
		{"aborts without ticking", "{timeout: {after: 200ms, do: a}}", "a+ | a | a! NO | a+ | a | a! NO"},
		{"rounds up to a tick", "{timeout: {after: 150ms, do: a}}", "a+ | a | a! NO"},
		{"passes the result on", "{timeout: {after: 1s, do: {a: {gives: rs}}}}", "a+ | a OK"},
		{"is read on entry", "{timeout: {after: tick / 5, do: a}}", "a+ | a | a! NO"},
	})
}

func TestCooldown(t *testing.T) {
	playScenes(t, "", []scene{
		{"counts from the end", "{cooldown: {for: 200ms, do: {a: {gives: rs}}}}", "a+ | a OK | NO | a+ OK | NO"},
		{"counts after a failure", "{cooldown: {for: 300ms, do: {a: {gives: f}}}}", "a+ NO | NO | NO | a+ NO"},
		{"counts after an abort, and outlives the branch",
			"{guard: {when: tick != 2, do: {cooldown: {for: 300ms, do: a}}}}", "a+ | a! NO | NO | NO | a+"},
		{"is read when the child starts", "{cooldown: {for: tick / 5, do: {log: x}}}",
			"x OK | NO | x OK | NO | NO | NO | NO | NO | x OK"},
	})
}

func TestTheGamesDecorator(t *testing.T) {
	playScenes(t, "", []scene{
		{"skips the child and changes its result", "{alternate: {do: {a: {gives: rf}}}}", "( a+ | - | a )success OK"},
		{"ends after its child", "{guard: {when: tick == 1, do: {alternate: {do: a}}}}", "( a+ | a! )aborted NO"},
	})
}

func TestForEach(t *testing.T) {
	playScenes(t, "", []scene{
		{"takes an item a tick", "{for_each: {in: route, as: x, do: {log: '{x}'}}}", "4 | 5 | 6 OK | 4"},
		{"waits for a running item",
			"{for_each: {in: [1, 2], as: x, do: {sequence: [{a: {gives: rs}}, {log: '{x}'}]}}}", "a+ | a 1 | a+ 2 OK"},
		{"fails when one does", "{for_each: {in: route, as: x, do: {condition: x < 5}}}", "- | NO | -"},
		{"an empty list succeeds", "{sequence: [{set: {route: []}}, {for_each: {in: route, as: x, do: a}}]}", "OK"},
		{"nests", "{for_each: {in: [1, 2], as: x, do: {for_each: {in: [3, 4], as: y, do: {log: '{x}{y}'}}}}}",
			"13 | 14 | 23 | 24 OK"},
		{"on_end sees the item",
			"{timeout: {after: 200ms, do: {for_each: {in: route, as: x, do: {a: {gives: sr}, on_end: [{log: " +
				"'{x}'}]}}}}}", "a+ 4 | a+ | a! 5 NO"},
		{"the list may shrink",
			"{for_each: {in: route, as: x, do: {sequence: [{log: '{x}'}, {set: {route: [9]}}]}}}", "4 | OK"},
	})
}
