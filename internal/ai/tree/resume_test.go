package tree_test

import (
	"testing"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// interrupted aborts a node on tick 3, and enters it again on tick 5.
func interrupted(node string) string {
	return "{priority_selector: [{guard: {when: tick == 3 or tick == 4, do: running}}, " + node + "]}"
}

func TestResume(t *testing.T) {
	job := func(node string) string { return interrupted("{resume: " + node + "}") }
	const steps = "{sequence: [{a: {gives: s}}, {b: {gives: rrrs}}, {c: {gives: s}}]}"
	playScenes(t, "", []scene{
		{"a sequence, and then it forgets", job(steps), "a+ b+ | b | b! | - | b+ | b c+ OK | a+ b+ c+ OK"},
		{"a selector", job("{selector: [{a: {gives: f}}, b]}"), "a+ b+ | b | b! | - | b+"},
		{"an if", job("{if: {when: tick == 1, then: a, else: b}}"), "a+ | a | a! | - | a+"},
		{"a wait keeps what it had left", job("{wait: 400ms}"), "- | - | - | - | - | - | OK"},
		{"a timeout starts afresh", job("{timeout: {after: 300ms, do: a}}"), "a+ | a | a! | - | a+ | a | a | a! NO"},
		{"for_each", job("{for_each: {in: route, as: i, do: {log: '{i}'}}}"), "4 | 5 | - | - | 6 OK | 4"},
		{"repeat", job("{repeat: {times: 3, do: {log: x}}}"), "x | x | - | - | x OK"},
		{"retry", job("{retry: {times: 3, do: {a: {gives: f}}}}"), "a+ | a+ | - | - | a+ NO"},
		{"a parallel", job("{parallel: [{log: x}, {a: {gives: rs}}, {b: {gives: rrs}}]}"),
			"x a+ b+ | a b | b! | - | b+ OK | x a+ b+ OK"},
		{"a machine", job(machine("", state("p", "go: [{to: q}]"), state("q", "do: "+steps))),
			"p( )p q( a+ b+ | b | b! )q | - | q( b+"},
		{"a state whose work had just finished", job(machine("",
			state("p", "do: {a: {gives: rs}}, go: [{to: q, on: success}]"), state("q", "do: b"))),
			"p( a+ | a | )p | - | p( )p q( b+"},
		{"a via", job(machine("", state("p", "go: [{to: q, via: "+steps+"}]"), state("q", "do: d"))),
			"p( )p a+ b+ | b | b! | - | b+ | b c+ q( d+"},
		{"through a claim", job("{claim: {name: anvil, on: name, do: " + steps + "}}"), "a+ b+ | b | b! | - | b+"},
		{"after a wind-down", job("{sequence: [{log: x}, {b: {}, wind_down: {c: {gives: rrrs}}}]}"),
			"x b+ | b | b! c+ | c | c | c b+"},
		{"within", job("{within: 300ms, do: " + steps + "}"), "a+ b+ | b | b! | - | b+"},
		{"within has passed", job("{within: 200ms, do: " + steps + "}"), "a+ b+ | b | b! | - | a+ b+"},
		{"a guard that fails ends the job", job("{guard: {when: tick != 5, do: " + steps + "}}"),
			"a+ b+ | b | b! | - | NO | a+ b+"},
		{"it walks back first", job("{priority_sequence: [{if: {when: tick == 5, then: {d: {gives: rrs}}}}, " +
			steps + "]}"), "a+ b+ | b | b! | - | d+ | d | d b+"},
		{"even if that is interrupted too",
			"{priority_selector: [{guard: {when: tick == 2 or tick == 4, do: running}}, {resume: " +
				"{priority_sequence: [{if: {when: tick == 3, then: {d: {gives: rs}}}}, " + steps + "]}}]}",
			"a+ b+ | b! | d+ | d! | d+ b+"},
		{"an abort inside it is not remembered", "{resume: " + interrupted(steps) + "}", "a+ b+ | b | b! | - | a+ b+"},
		{"an inner one has its own limit", job("{sequence: [{log: x}, {resume: {within: 100ms, do: " + steps + "}}]}"),
			"x a+ b+ | b | b! | - | a+ b+"},
	})
}

func TestAJobOutlastsItsDecisionButNotAnotherTarget(t *testing.T) {
	const project = `
ais:
  main:
    decisions:
      - {name: eat, weight: 3, considerations: [{when: tick == 2}], actions: [c]}
      - name: forge
        targets: {tagged: anvil}
        considerations: [{when: (target.name == "new") == (tick == 4 or tick == 7)}]
        actions: [{sequence: [{if: {when: tick == 7, then: d}}, {resume: {sequence: [{a: {gives: s}}, b]}}]}]
`
	s := newStage(t, project)
	s.Add(runtime.Named("old"), runtime.Tagged("anvil"))
	s.Add(runtime.Named("new"), runtime.Tagged("anvil"))
	// On tick 7 the decision starts with another target, but never gets as far as the job.
	want := "a+ b+ | b! c+ | c! b+ | b! a+ b+ | b! a+ b+ | b | b! d+ | d! a+ b+"
	if got := s.play(8); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
