package migrate_test

import "testing"

// An editCase is one agent that plays two ticks, has its definitions edited, and plays some more.
type editCase struct {
	name, text string
	edits      []string
	ticks      int
	want       []string
	// restored is what a snapshot gives where that differs: it cannot end what ran in another world.
	restored []string
}

func runEdits(t *testing.T, cases []editCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, c.text)
			s.spawn()
			s.skip(2)
			restored := s.restart(c.edits...)
			s.edit(c.edits...)
			s.expect(c.ticks, c.want...)
			if c.restored == nil {
				c.restored = c.want
			}
			restored.expect(c.ticks, c.restored...)
		})
	}
}

func tree(node string) string { return "keys: {n: 0}\nais: {a: {tree: " + node + "}}" }

func TestEditsOfTrees(t *testing.T) {
	const job = "{work: {job: a, ticks: 4}}"
	runEdits(t, []editCase{
		{
			name: "new parameters reach the running action", text: tree("{work: {ticks: 50}}"),
			edits: []string{"50", "3"}, ticks: 2, want: []string{"4 -a success"},
		},
		{
			name: "siblings added around it", text: tree("{sequence: [" + job + ", {log: old}]}"),
			edits: []string{"[", "[{work: {job: b}}, {log: before}, ", "{log: old}", "{log: new}, {log: old}"},
			ticks: 3, want: []string{"5 -a success", "5 log new", "5 log old"},
		},
		{
			name:  "siblings removed around it",
			text:  tree("{sequence: [{log: x}, {log: y}, " + job + ", {log: z}, {log: end}]}"),
			edits: []string{"{log: x}, {log: y}, ", "", "{log: z}, ", ""}, ticks: 3,
			want: []string{"5 -a success", "5 log end"},
		},
		{
			name:  "its twin before it is removed",
			text:  tree("{sequence: [{wait: 100ms}, {log: half}, {wait: 100ms}, {log: end}]}"),
			edits: []string{"{wait: 100ms}, ", ""}, ticks: 1, want: []string{"3 log end"},
		},
		{
			name: "a name outweighs content and position", text: tree("{selector: [{name: mine, work: {ticks: 50}}]}"),
			edits: []string{"50", "3", "[", "[{work: {ticks: 50}}, "}, ticks: 2, want: []string{"4 -a success"},
		},
		{
			name: "renamed", text: tree("{sequence: [{name: one, work: {}, on_end: [{log: bye}]}]}"),
			edits: []string{"one", "two", "bye", "new"}, ticks: 1,
			want: []string{"3 -a aborted", "3 log bye", "3 +a"}, restored: []string{"3 +a"},
		},
		{
			name:  "replaced, innermost first",
			text:  tree("{sequence: [{wrap: {job: outer, do: {parallel: [work, {work: {job: b}}]}}}]}"),
			edits: []string{"sequence", "selector"}, ticks: 1,
			want:     []string{"3 -a aborted", "3 -b aborted", "3 -outer aborted", "3 +outer", "3 +a", "3 +b"},
			restored: []string{"3 +outer", "3 +a", "3 +b"},
		},
		{
			name: "disabled", text: tree("{sequence: [{work: {}, enabled: true}, {log: next}]}"),
			edits: []string{"true", "false"}, ticks: 1, want: []string{"3 -a aborted", "3 log next"},
			restored: []string{"3 log next"},
		},
		{
			name:  "a running node becomes instant",
			text:  tree("{sequence: [{sequence: [success, work]}, {log: next}]}"),
			edits: []string{"work", "{set: {n: 1}}"}, ticks: 1, want: []string{"3 -a aborted", "3 log next"},
			restored: []string{"3 log next"},
		},
		{
			name: "an instant node comes to run", text: tree("{sequence: [success]}"),
			edits: []string{"success", "success, work"}, ticks: 2, want: []string{"3 +a"},
		},
		{
			name: "a parallel remembers who has finished", text: tree("{parallel: [{log: once}, " + job + "]}"),
			edits: []string{"[", "[{work: {job: b, ticks: 1}}, "}, ticks: 3,
			want: []string{"3 +b", "4 -b success", "5 -a success"},
		},
		{
			name: "a branch of higher priority is added", text: tree("{priority_selector: [work]}"),
			edits: []string{"[", "[{guard: {when: tick > 3, do: {work: {job: b}}}}, "}, ticks: 2,
			want: []string{"4 -a aborted", "4 +b"},
		},
		{
			name: "a wait keeps its start", text: tree("{sequence: [{wait: 10s}, {log: up}]}"),
			edits: []string{"10s", "400ms"}, ticks: 3, want: []string{"5 log up"},
		},
		{
			name: "a timeout keeps its start", text: tree("{timeout: {after: 10s, do: work}}"),
			edits: []string{"10s", "400ms"}, ticks: 3, want: []string{"5 -a aborted"},
		},
		{
			name: "a repeat keeps its count", text: tree("{sequence: [{repeat: {times: 9, do: {log: try}}}, work]}"),
			edits: []string{"9", "3"}, ticks: 2, want: []string{"3 log try", "3 +a"},
		},
		{
			name: "a cooldown stays while idle", text: tree("{selector: [{cooldown: {for: 400ms, do: {log: go}}}]}"),
			edits: []string{"[", "[{cooldown: {for: 1s, do: failure}}, "}, ticks: 3, want: []string{"5 log go"},
		},
		{
			name: "a service keeps its rhythm", text: tree("{work: {}, services: [{every: 400ms, do: {log: old}}]}"),
			edits: []string{"[", "[{every: 9s, do: {log: new}}, "}, ticks: 3, want: []string{"3 log new", "5 log old"},
		},
		{
			name: "a for_each keeps its place",
			text: "keys: {l: {type: list, of: int, default: [1, 2, 3]}}\n" +
				"ais: {a: {tree: {for_each: {in: l, as: i, do: {log: 'old {i}'}}}}}",
			edits: []string{"old", "new"}, ticks: 1, want: []string{"3 log new 3"},
		},
		{
			name: "a utility selector's children are reordered",
			text: tree("{utility_selector: {children: [{utility: 1, do: {work: {job: b}}}, {utility: 2, do: work}]}}"),
			edits: []string{
				"{utility: 1, do: {work: {job: b}}}, ", "", "work}]",
				"work}, {utility: 'tick > 3 ? 3 : 1', do: {work: {job: b}}}]",
			},
			ticks: 2, want: []string{"4 -a aborted", "4 +b"},
		},
		{
			name: "a utility selector loses the child that set a key",
			text: tree("{utility_selector: {children: [{utility: 9, considerations: [{set: {n: 5}}], do: work}, " +
				"{utility: 2, do: {log: 'n {n}'}}, {utility: 1, considerations: [{set: {n: 6}}], do: running}]}}"),
			edits: []string{"{utility: 9, considerations: [{set: {n: 5}}], do: work}, ", ""},
			ticks: 1, want: []string{"3 -a aborted", "3 log n 0"}, restored: []string{"3 log n 0"},
		},
		{
			name: "a subtree is edited", text: "trees: {t: {sequence: [" + job + "]}}\n" + tree("{tree: t}"),
			edits: []string{"]", ", {log: new}]"}, ticks: 3, want: []string{"5 -a success", "5 log new"},
		},
		{
			name: "another subtree is named", text: "trees: {t: work, u: work}\n" + tree("{tree: t}"),
			edits: []string{"tree: t", "tree: u"}, ticks: 1, want: []string{"3 -a aborted", "3 +a"},
			restored: []string{"3 +a"},
		},
		{
			name: "a tree becomes a utility AI", text: tree("work"),
			edits: []string{"tree: work", "decisions: [{name: d, actions: [work]}]"}, ticks: 2,
			want: []string{"3 -a aborted", "3 start d", "3 +a"}, restored: []string{"3 start d", "3 +a"},
		},
	})
}

func TestEditsOfDecisions(t *testing.T) {
	const two = `
keys: {n: 0, who: {type: entity}, whom: {type: entity}}
ais:
  a:
    think: {every: 10s}
    decisions:
      - {name: first, weight: 2, actions: [work], on_end: [{log: bye}]}
      - {name: second, weight: 1, actions: [{work: {job: b}}]}
`
	const first = "      - {name: first, weight: 2, actions: [work], on_end: [{log: bye}]}\n"
	ended := []string{"3 -a aborted", "3 log bye", "3 end first aborted"}
	once := edited(t, two, "10s", "0s", "actions: [work], on_end: [{log: bye}]", "cooldown: 500ms")
	brief := edited(t, once, "500ms", "500ms, actions: [success]")
	watching := edited(t, two, "10s", "0s", "actions: [work]",
		"target_key: who, considerations: [{set: {n: 7}}], on_going: [{log: '{n} {who == nil} {whom == nil}'}]")
	runEdits(t, []editCase{
		{name: "weights that leave the winner", text: two, edits: []string{"weight: 2", "weight: 3"}, ticks: 3},
		{name: "order", text: two, edits: []string{first, "", "job: b}}]}\n", "job: b}}]}\n" + first}, ticks: 3},
		{name: "what is not running", text: two, edits: []string{"second", "other", "job: b", "job: c"}, ticks: 3},
		{
			name: "weights that change the winner", text: two, edits: []string{"weight: 1", "weight: 3"}, ticks: 1,
			want: append(ended[:3:3], "3 start second", "3 +b"),
		},
		{
			name: "removed", text: two, edits: []string{first, ""}, ticks: 2,
			want: append(ended[:3:3], "3 start second", "3 +b"), restored: []string{"3 start second", "3 +b"},
		},
		{
			name: "renamed", text: two, edits: []string{"first", "best", "bye", "new"}, ticks: 2,
			want: append(ended[:3:3], "3 start best", "3 +a"), restored: []string{"3 start best", "3 +a"},
		},
		{
			name: "given targets", text: two, edits: []string{"weight: 2", "weight: 2, targets: hostile"}, ticks: 1,
			want: append(ended[:3:3], "3 start second", "3 +b"), restored: []string{"3 start second", "3 +b"},
		},
		{
			name: "one of its actions is replaced", text: two, edits: []string{"[work]", "[{wait: 9s}, {log: new}]"},
			ticks: 2,
			want:  []string{"3 -a aborted", "3 log new"}, restored: []string{"3 log new"},
		},
		{
			name: "a utility AI becomes a tree", text: two,
			edits: []string{
				two[len("\nkeys: {n: 0, who: {type: entity}, whom: {type: entity}}\nais:\n  a:\n"):],
				"    tree: work\n",
			},
			ticks: 2, want: append(ended[:3:3], "3 +a"), restored: []string{"3 +a"},
		},
		{
			name: "a cooldown stays", text: brief, edits: []string{"weight: 1", "weight: 1.5"}, ticks: 4,
			want: []string{"6 -b aborted", "6 end second aborted", "6 start first", "6 end first success"},
		},
		{
			name: "a cooldown is shortened", text: brief, edits: []string{"500ms", "300ms"}, ticks: 2,
			want: []string{"4 -b aborted", "4 end second aborted", "4 start first", "4 end first success"},
		},
		{
			name: "a new cooldown counts from the next end",
			text: edited(t, brief, "cooldown: 500ms", "cooldown: 0s"), edits: []string{"cooldown: 0s", "cooldown: 1s"},
			ticks: 2, want: []string{"3 start first", "3 end first success", "4 start second", "4 +b"},
		},
		{
			name: "retry_after stays", text: edited(t, brief, "cooldown", "retry_after", "success", "failure"),
			edits: []string{"weight: 1", "weight: 1.5"},
			ticks: 4, want: []string{"6 -b aborted", "6 end second aborted", "6 start first", "6 end first failure"},
		},
		{name: "a setter is removed", text: watching, edits: []string{"considerations: [{set: {n: 7}}], ", ""},
			ticks: 1, want: []string{"3 log 0 false true"}},
		{name: "a target_key is removed", text: watching, edits: []string{"target_key: who, ", ""}, ticks: 1,
			want: []string{"3 log 7 true true"}},
		{name: "a target_key is changed", text: watching, edits: []string{"target_key: who", "target_key: whom"},
			ticks: 1, want: []string{"3 log 7 true false"}},
		{
			name:  "a latch holds",
			text:  edited(t, two, "weight: 2", "weight: 2, considerations: [{when: tick < 2, latch: true}]"),
			edits: []string{"weight: 2", "weight: 4", "considerations: [", "considerations: [{when: n == 0}, "},
			ticks: 2,
		},
		{
			name:  "a latch holds when its expression is edited",
			text:  edited(t, two, "weight: 2", "weight: 2, considerations: [{when: tick < 2, latch: true}]"),
			edits: []string{"tick < 2", "tick < 3"}, ticks: 2,
		},
		{
			name: "a bucket ends with its decision",
			text: "ais: {a: {buckets: [{name: b, services: [{every: 9s, do: {log: served}}], decisions: [{name: " +
				"x}]}]}}",
			edits: []string{"name: x", "name: y"}, ticks: 1,
			want:     []string{"3 end b/x aborted", "3 start b/y", "3 log served"},
			restored: []string{"3 start b/y", "3 log served"},
		},
		{
			name: "in an AI inside a tree",
			text: "ais: {a: {tree: {sequence: [{ai: inner}]}}, inner: {playable: false, think: {every: 9s}, " +
				"decisions: [{name: x, actions: [work]}]}}",
			edits: []string{"name: x", "name: y"}, ticks: 1,
			want:     []string{"3 -a aborted", "3 end x aborted", "3 start y", "3 +a"},
			restored: []string{"3 start y", "3 +a"},
		},
		{
			name: "a query moves the best point",
			text: "queries: {q: {generate: {grid: {half_size: 1}}, tests: [{input: 'distance(target, vec(1, 1))', " +
				"range: [9, 0]}]}}\n" +
				"ais: {a: {decisions: [{name: go, targets: {query: q}, considerations: [{input: target_score}], " +
				"actions: [work]}]}}",
			edits: []string{"vec(1, 1)", "vec(-1, 0)"}, ticks: 1,
			want: []string{"3 -a aborted", "3 end go aborted", "3 start go {-1 0 0}", "3 +a"},
		},
		{
			name: "a query keeps its best point",
			text: "queries: {q: {generate: {grid: {half_size: 1}}, tests: [{input: 'distance(target, vec(1, 1))', " +
				"range: [9, 0]}]}}\n" +
				"ais: {a: {decisions: [{name: go, targets: {query: q}, actions: [work]}]}}",
			edits: []string{"half_size: 1", "half_size: 3"}, ticks: 2,
		},
	})
}
