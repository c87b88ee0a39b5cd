package utility_test

import (
	"testing"

	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestChoosing(t *testing.T) {
	const fallback, late = "name: idle, weight: 0.1", "name: late, weight: 1.2, considerations: [{when: tick > 1}]"
	tell(t, []story{
		{name: "a later 0 does not drop the best", ticks: 1, want: "1 start best",
			yaml: decisions("", "name: good, weight: 0.5", "name: best", "name: none, considerations: [{input: n}]")},
		{name: "a later target's 0 does not drop the best", ticks: 1, others: []string{"x", "y"}, want: "1 start d x",
			yaml: decisions("",
				"name: d, targets: neutral, considerations: [{input: target.position.x, range: [2, 0]}]")},
		{name: "a modifier decides", ticks: 2, want: "1 start usual; 2 start urgent",
			yaml: decisions("", "name: usual, weight: 2",
				"name: urgent, considerations: [{input: 0.5}, {modifier: 9, when: tick > 1}]")},
		{name: "nothing above 0 is nothing", ticks: 2, yaml: decisions("", "name: d, considerations: [{input: n}]")},
		{name: "no target is no candidate", ticks: 1, want: "1 start idle",
			yaml: decisions("", "name: d, targets: hostile", fallback)},
		{name: "best_bucket ignores a better decision elsewhere", ticks: 1, want: "1 start b/d",
			yaml: buckets("", "name: a, decisions: [{name: d, weight: 9}]",
				"name: b, weight: 2, decisions: [{name: d}]")},
		{name: "all_buckets finds it", ticks: 1, want: "1 start a/d",
			yaml: buckets("evaluate: all_buckets,", "name: a, decisions: [{name: d, weight: 9}]",
				"name: b, weight: 2, decisions: [{name: d}]")},
		{name: "a bucket with no candidate is dropped", ticks: 1, want: "1 start a/d",
			yaml: buckets("", "name: a, decisions: [{name: d}]",
				"name: b, weight: 2, decisions: [{name: d, targets: hostile}]")},
		{name: "a tie goes to the first listed, then the first spawned", ticks: 1, others: []string{"x", "y"},
			want: "1 start d x",
			yaml: decisions("", "name: d, targets: neutral", "name: e")},
		{name: "a tie goes to what is running", ticks: 3, want: "1 start e",
			yaml: decisions("", "name: d, considerations: [{when: tick > 1}]", "name: e")},
		{name: "within includes its edge", ticks: 1, others: []string{"x", "y", "z"}, want: "1 start d y",
			yaml: decisions("", "name: d, targets: {within: 2}, weight: target.position.x")},
		{name: "self can be among the relations", ticks: 2, others: []string{"x"}, want: "1 start d; 2 start d x",
			yaml: decisions("",
				"name: d, targets: [self, neutral], considerations: [{when: target.position.x == tick - 1}]")},
		{name: "a vetoed bucket vetoes a modifier in it", ticks: 1,
			yaml: buckets("evaluate: all_buckets,",
				"name: b, weight: n, decisions: [{name: d, considerations: [{modifier: 9}]}]")},
		{name: "where runs before nearest", ticks: 1, others: []string{"w", "x", "y", "z"}, want: "1 start d y",
			yaml: decisions("", "name: d, targets: {where: it.position.x > 1, nearest: 2}, weight: target.position.x")},

		{name: "inertia holds", ticks: 9, want: "1 start d",
			yaml: decisions("inertia: {bonus: 0.25},", "name: d", late)},
		{name: "inertia lapses", ticks: 9, want: "1 start d; 4 start late",
			yaml: decisions("inertia: {bonus: 0.25, for: 300ms},", "name: d", late)},
		{name: "a decision's inertia replaces the AI's", ticks: 3, want: "1 start d; 2 start late",
			yaml: decisions("inertia: {bonus: 0.25},", "name: d, inertia: {bonus: 0.1}", late)},
		{name: "inertia holds the bucket too", ticks: 3, want: "1 start a/d",
			yaml: buckets("inertia: {bonus: 0.25},", "name: a, decisions: [{name: d}]",
				late+", decisions: [{name: d}]")},
		{name: "under all_buckets it counts once", ticks: 3, want: "1 start a/d; 2 start late/d",
			yaml: buckets("evaluate: all_buckets, inertia: {bonus: 0.15},", "name: a, decisions: [{name: d}]",
				late+", decisions: [{name: d}]")},
		{name: "switch_cooldown holds", ticks: 9, want: "1 start d; 5 start late",
			yaml: decisions("switch_cooldown: 400ms,", "name: d", late)},
		{name: "switch_cooldown yields to a veto", ticks: 4, want: "1 start d; 3 start late",
			yaml: decisions("switch_cooldown: 1s,", "name: d, considerations: [{when: tick < 3}]", late)},
		{name: "cooldown counts from the end", ticks: 7, want: "1 start d; 3 start idle; 5 start d; 7 start idle",
			yaml: decisions("", "name: d, cooldown: 300ms, actions: [{work: {ticks: 2}}]", fallback)},
		{name: "cooldown follows an abort", ticks: 6, want: "1 start d; 2 start idle; 5 start d",
			yaml: decisions("", "name: d, cooldown: 300ms, considerations: [{when: tick != 2}]", fallback)},
		{name: "a change of target starts no cooldown", ticks: 3, others: []string{"x", "y", "z"},
			want: "1 start d x; 2 start d y; 3 start d z",
			yaml: decisions("", "name: d, cooldown: 9s, targets: {where: it.position.x == tick}", fallback)},
		{name: "a failure waits a second", ticks: 11, want: "1 start d; 2 start idle; 11 start d",
			yaml: decisions("", "name: d, actions: [failure]", fallback)},
		{name: "retry_after is for one target", ticks: 5, others: []string{"x", "y"},
			want: "1 start d x; 2 start d y; 3 start idle; 4 start d x; 5 start d y",
			yaml: decisions("", "name: d, targets: neutral, retry_after: 300ms, actions: [failure]", fallback)},
		{name: "uninterruptible to its end", ticks: 5, want: "1 start d; 5 start late",
			yaml: decisions("",
				"name: d, interruptible: false, considerations: [{when: tick == 1}], actions: [{work: {ticks: 4}}]",
				late)},
		{name: "interruptible by a condition", ticks: 5, want: "1 start d; 3 start late",
			yaml: decisions("", `name: d, interruptible: 'running_for("d") >= 0.2'`, late)},
	}, runtime.EventStart)
}

func TestHistoryFunctions(t *testing.T) {
	watch := func(of string) string {
		return `services: [{do: {log: '{min(since("` + of + `"), 9)} {running_for("` + of + `")} {last("` + of +
			`")}'}}],`
	}
	each := []string{
		"name: a, considerations: [{when: tick < 4}], decisions: [{name: d, considerations: [{when: tick < 2}]}, " +
			"{name: e, weight: 0.5}]",
		"name: b, weight: 0.5, decisions: [{name: d, actions: [{work: {ticks: 2}}]}]",
	}
	// a/d runs from tick 1 to 2, a/e from 2 to 4, and b/d from 4 to 5. The service looks before each think.
	tell(t, []story{
		{name: "a decision", ticks: 5, yaml: buckets(watch("a/d"), each...),
			want: "1 log 9 0 false; 2 log 9 0.1 false; 3 log 0.1 0 true; 4 log 0.2 0 true; 5 log 0.3 0 false"},
		{name: "a bucket", ticks: 6, yaml: buckets(watch("a"), each...),
			want: "1 log 9 0 false; 2 log 9 0.1 false; 3 log 0.1 0.2 true; 4 log 0.2 0.3 true; 5 log 0.1 0 true; 6 " +
				"log 0.2 0 false"},
	}, runtime.EventLog)
}
