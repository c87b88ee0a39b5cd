package utility_test

import (
	"testing"
)

func TestActing(t *testing.T) {
	tell(t, []story{
		{name: "the old End comes before the new Start", ticks: 2,
			yaml: decisions("", "name: new, considerations: [{when: tick > 1}], actions: [work]",
				"name: old, weight: 0.5, actions: [work]"),
			want: "1 start old; 1 action_start work; 2 action_end work aborted; 2 end old aborted; 2 start new; 2 " +
				"action_start work"},
		{name: "Hi, count, Bye", ticks: 6,
			yaml: decisions("", `name: greet, considerations: [{when: tick != 4}], on_start: [{log: Hi}],
    on_going: [{set: {n: n + 1}}, {log: "Consecutive selections: {n}"}], on_end: [{log: Bye}, {set: {n: 0}}]`),
			want: "1 start greet; 1 log Hi; 2 log Consecutive selections: 1; 3 log Consecutive selections: 2; 4 log " +
				"Bye; 4 end greet aborted; " +
				"5 start greet; 5 log Hi; 6 log Consecutive selections: 1"},
		{name: "the order of a switch", ticks: 2, others: []string{"x", "y"},
			yaml: decisions("target_key: aim,",
				`name: old, targets: {nearest: 1}, considerations: [{set: {s: 1}}], actions: [work], on_end: [{log: `+
					`"on_end {s} {n} {aim}"}]`,
				`name: new, weight: target.position.x, targets: neutral,
    considerations: [{when: tick > 1}, {set: {n: 2}}],
    services: [{do: {log: "service {s} {n} {aim}"}}], on_start: [{log: on_start}], actions: [{log: action}, running]`),
			want: "1 start old x; 1 action_start work; 2 action_end work aborted; 2 log on_end 1 0 x; " +
				"2 end old aborted; 2 start new y; 2 log service 0 2 y; 2 log on_start; 2 log action"},
		{name: "it succeeds when all have", ticks: 3,
			yaml: decisions("", "name: d, actions: [{work: {ticks: 3}}, {log: once}, {work: {ticks: 2}}]"),
			want: "1 start d; 1 action_start work; 1 log once; 1 action_start work; 2 action_end work success; 3 " +
				"action_end work success; 3 end d success"},
		{name: "it fails when one does", ticks: 3,
			yaml: decisions("", "name: d, actions: [work, {work: {ticks: 2, fail: true}}], on_end: [{log: bye}]"),
			want: "1 start d; 1 action_start work; 1 action_start work; 2 action_end work failure; 2 action_end work " +
				"aborted; 2 log bye; 2 end d failure"},
		{name: "hooks get one tick", ticks: 1, yaml: decisions("", "name: d, on_start: [work, failure, {log: next}]"),
			want: "1 start d; 1 action_start work; 1 action_end work aborted; 1 log next"},
		{name: "parameters are evaluated for each call", ticks: 2,
			yaml: decisions("", "name: d, actions: [{work: {ticks: 6 - 2 * tick}}]"),
			want: "1 start d; 1 action_start work; 2 action_end work success; 2 end d success"},
		{name: "a nil parameter fails before Start", ticks: 1,
			yaml: decisions("", "name: d, actions: [{work: {ticks: aim.n}}]"), want: "1 start d; 1 end d failure"},
		{name: "a change of target is a new start", ticks: 2, others: []string{"x", "y"},
			yaml: decisions("", `name: d, targets: {where: it.position.x == tick}, on_end: [{log: "bye {target}"}]`),
			want: "1 start d x; 2 log bye x; 2 end d aborted; 2 start d y"},
		{name: "a removed target aborts even what cannot be interrupted", ticks: 4, others: []string{"x", "y"},
			before: removing("x", 2),
			yaml: decisions("think: {every: 9s},",
				"name: d, targets: neutral, interruptible: false, actions: [running]"),
			want: "1 start d x; 2 end d aborted; 3 start d y"},
		{name: "a vector in a key stays the same target", ticks: 3,
			yaml: decisions(`services: [{do: {set: {spot: "tick < 3 ? vec(tick, 0) : nil"}}}],`,
				`name: d, targets: {key: spot}, on_going: [{log: "{target.x}"}]`),
			want: "1 start d {1 0 0}; 2 log 2; 3 end d aborted"},
		{name: "an AI's entity key is skipped for a point", ticks: 1, want: "1 start d {1 2 0}; 1 log true",
			yaml: decisions(`target_key: aim, data: {spot: [1, 2]},`,
				`name: d, targets: {key: spot}, on_start: [{log: "{aim == nil}"}]`)},
		{name: "target_key is unset at the end", ticks: 3, others: []string{"x"},
			yaml: decisions(`services: [{do: {log: "{aim == nil}"}}],`,
				"name: d, targets: neutral, target_key: aim, considerations: [{when: tick == 1}]"),
			want: "1 log true; 1 start d x; 2 log false; 2 end d aborted; 3 log true"},
	})
}
