package migrate_test

import "testing"

func TestEditsOfMachines(t *testing.T) {
	const calm = "{name: calm, go: [{to: angry, via: {work: {job: roar, ticks: 3}}}]}, "
	const angry = "{name: angry, do: {work: {job: fight}}}"
	const other = "{name: other, do: {work: {job: other}}}, "
	roaring := tree("{states: [" + calm + angry + "]}")
	fighting := tree("{states: [{name: calm, on_start: [{log: calm}], go: [{to: angry}]}, " +
		"{name: angry, do: {work: {job: fight}}, go: [{result: success, after: 400ms}]}]}")
	roarsOn := []string{"4 -roar success", "4 +fight"}
	runEdits(t, []editCase{
		{name: "a via goes on", text: roaring, ticks: 3, want: roarsOn},
		{name: "with states added", text: roaring, edits: []string{"[", "[" + other}, ticks: 3, want: roarsOn},
		{
			name: "with a transition before it", text: roaring, ticks: 3, want: roarsOn,
			edits: []string{"go: [", "go: [{to: calm, when: n > 0, via: {work: {job: roar, ticks: 3}}}, "},
		},
		{
			name: "with new parameters", text: roaring, edits: []string{"ticks: 3", "ticks: 4"}, ticks: 3,
			want: []string{"5 -roar success", "5 +fight"},
		},
		{
			name: "a via that is removed leads on at once", text: roaring, ticks: 1,
			edits: []string{", via: {work: {job: roar, ticks: 3}}", ""},
			want:  []string{"3 -roar aborted", "3 +fight"}, restored: []string{"3 +fight"},
		},
		{
			name: "a state is kept by name, with its time", text: fighting, edits: []string{"[", "[" + other}, ticks: 3,
			want: []string{"5 -fight aborted"},
		},
		{
			name: "a state whose work is replaced stays", text: fighting, ticks: 1,
			edits: []string{"{work: {job: fight}}", "{log: new}"},
			want:  []string{"3 -fight aborted", "3 log new"}, restored: []string{"3 log new"},
		},
		{
			name: "without its state a machine starts again", text: fighting, ticks: 1,
			edits:    []string{"to: angry", "to: cross", "name: angry", "name: cross"},
			want:     []string{"3 -fight aborted", "3 log calm", "3 +fight"},
			restored: []string{"3 log calm", "3 +fight"},
		},
	})
}

func TestEditsOfInterruptedJobs(t *testing.T) {
	// The job is aborted on tick 2, with 200ms of its wait left, and entered again on tick 4.
	const job = `
ais:
  smith:
    decisions:
      - {name: eat, weight: 2, considerations: [{when: tick == 2 or tick == 3}]}
      - name: forge
        targets: {relation: self}
        actions: [{resume: {within: 1s, do: {sequence: [{log: heat}, {wait: 300ms}, {log: quench}, running]}}}]
`
	back := []string{"4 end eat aborted", "4 start forge"}
	runEdits(t, []editCase{
		{name: "it goes on", text: job, ticks: 4, want: append(back, "6 log quench")},
		{
			name: "with steps and decisions added", text: job, ticks: 4,
			want: append(back, "6 log new", "6 log quench"),
			edits: []string{
				"[{log: heat}", "[{work: {}}, {log: heat}", "{log: quench}", "{log: new}, {log: quench}",
				"decisions:\n", "decisions:\n      - {name: nap, weight: 0.1, actions: [{resume: {wait: 1s}}]}\n",
			},
		},
		{
			name: "with a shorter wait", text: job, edits: []string{"300ms", "200ms"}, ticks: 3,
			want: append(back, "5 log quench"),
		},
		{
			name: "with less patience", text: job, edits: []string{"within: 1s", "within: 100ms"}, ticks: 2,
			want: append(back, "4 log heat"),
		},
		{
			name: "without its step", text: job, edits: []string{"{wait: 300ms}, ", ""}, ticks: 2,
			want: append(back, "4 log heat", "4 log quench"),
		},
	})
}
