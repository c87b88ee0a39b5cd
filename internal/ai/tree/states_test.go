package tree_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/pkg/runtime"
)

// state tells its start as "NAME(" and its end as ")NAME".
func state(name, fields string) string {
	return fmt.Sprintf("{name: %s, on_start: [{log: '%[1]s('}], on_end: [{log: ')%[1]s'}], %s}", name, fields)
}

func machine(anyState string, states ...string) string {
	text := "{states: {go: [" + anyState + "], children: ["
	for _, each := range states {
		text += each + ", "
	}
	return text + "]}}"
}

func TestTransitions(t *testing.T) {
	q := state("q", "do: b")
	playScenes(t, "", []scene{
		{"the old state ends first", machine("", state("p", "do: a, go: [{to: q, when: tick == 3}]"), q),
			"p( a+ | a | a! )p q( b+ | b"},
		{"one a tick, from the first tick", machine("", state("p", "do: a, go: [{to: q}]"),
			state("q", "do: b, go: [{result: failure}]")), "p( )p q( b+ | b! )q NO"},
		{"the first that holds", machine("", state("p", "go: [{result: success, when: n > 0}, {to: q}, {to: p}]"), q),
			"p( )p q( b+"},
		{"after", machine("", state("p", "go: [{to: q, after: 200ms}]"), q), "p( | - | )p q( b+"},
		{"all must hold", machine("", state("p", "go: [{to: q, after: 100ms, when: tick != 2}]"), q),
			"p( | - | )p q( b+"},
		{"a nil after never passes", machine("", state("p", "go: [{to: q, after: pal.n}]"), q), "p( | - | -"},
		{"on is a tick later", machine("", state("p", "do: {a: {gives: rfs}}, go: [{to: q, on: success}]"), q),
			"p( a+ | a | a+ | )p q( b+"},
		{"on failure", machine("", state("p", "do: {a: {gives: sf}}, go: [{to: q, on: failure}]"), q),
			"p( a+ | a+ | )p q( b+"},
		{"on is only for the previous tick",
			machine("", state("p", "do: {a: {gives: sr}}, go: [{to: q, on: end, when: tick > 2}]"), q),
			"p( a+ | a+ | a"},
		{"a new state has not finished",
			machine("{to: q, when: tick == 2}", state("p", "do: success"),
				state("q", "do: b, go: [{to: p, on: end}]")), "p( | )p q( b+ | b"},
		{"to itself restarts", machine("", state("p", "do: a, go: [{to: p, after: 200ms}]")),
			"p( a+ | a | a! )p p( a+ | a | a! )p p( a+"},
		{"the machine's come first", machine("{result: success, when: tick == 2}",
			state("p", "go: [{to: q, when: tick == 2}]"), q), "p( | )p OK | p("},
		{"one to the present state passes over the machine's, but not the state's",
			machine("{to: p, when: tick < 4}, {result: failure}", state("p", "go: [{to: q, when: tick == 3}]"), q),
			"p( | - | )p q( b+ | b! )q NO"},
		{"a state that is not enabled is absent", machine("{to: o}", state("o", "enabled: false"), q), "q( b+ | b"},
		{"so is such a transition", machine("{result: failure, enabled: false}", q), "q( b+ | b"},
		{"services run once a tick", machine("", state("p", "services: [{do: {log: s}}], go: [{to: q, after: 200ms}]"),
			q), "s p( | s | )p q( b+"},
		{"a hierarchy", machine("", state("o", "go: [{to: q, on: failure}], do: "+
			machine("", state("p", "do: a, go: [{result: failure, when: tick == 2}]"))), q),
			"o( p( a+ | a! )p | )o q( b+"},
		{"innermost first", machine("{to: q, when: tick == 2}", state("o", "do: "+machine("", state("p", "do: a"))), q),
			"o( p( a+ | a! )p )o q( b+"},
		{"removal in on_start", machine("", "{name: p, on_start: [quit], do: a, go: [{to: q}]}", q), "- | -"},
	})
}

func TestAStateEndsAsItsWorkDid(t *testing.T) {
	ending := func(gives string) string {
		return "{name: p, do: {a: {gives: " + gives +
			"}}, on_end: [{log: '{outcome}'}], wind_down: {c: {gives: rs}}, " +
			"go: [{to: q, when: tick == 2}]}"
	}
	const q = "{name: q, do: b}"
	playScenes(t, "", []scene{
		{"succeeded", machine("", ending("s"), q), "a+ | succeeded b+"},
		{"failed", machine("", ending("f"), q), "a+ | failed b+"},
		{"aborted, and the next state waits", machine("", ending("r"), q), "a+ | a! aborted c+ | c b+"},
		{"from above", "{guard: {when: tick == 1, do: " + machine("", ending("s"), q) + "}}", "a+ | succeeded NO"},
	})
}

func TestVia(t *testing.T) {
	p := state("p", "do: a, go: [{to: q, when: tick == 2, via: {c: {gives: rrf}}}]")
	q, z := state("q", "do: b"), state("z", "do: d")
	playScenes(t, "", []scene{
		{"runs between, whatever its result", machine("", p, q), "p( a+ | a! )p c+ | c | c q( b+"},
		{"to a result", machine("", state("p", "go: [{result: failure, via: {c: {gives: rs}}}]")), "p( )p c+ | c NO"},
		{"the machine's abort it", machine("{to: z, when: tick == 3}", p, q, z), "p( a+ | a! )p c+ | c! z( d+"},
		{"but not with after or on", machine("{to: z, after: 0s, when: tick > 2}", p, q, z),
			"p( a+ | a! )p c+ | c | c q( b+ | b! )q z( d+"},
		{"its destination is the present state", machine("{to: q, when: tick > 2}, {to: z, when: tick > 2}", p, q, z),
			"p( a+ | a! )p c+ | c | c q( b+ | b"},
		{"only earlier ones abort the machine's own",
			machine("{to: p, when: tick == 3}, {to: q, when: tick == 1, via: c}, {to: z, when: tick == 2}",
				state("p", "do: a"), q, z), "p( )p c+ | c | c! p( a+"},
		{"after counts from the state's start", machine("", p, state("q", "go: [{result: success, after: 200ms}]")),
			"p( a+ | a! )p c+ | c | c q( | - | )q OK"},
	})
}

func TestTriggersWait(t *testing.T) {
	const calm = "{name: q, do: b, go: [{to: z, when: hit}]}, {name: z, do: d, go: [{to: q, when: hit}]}"
	const roars = "{name: p, go: [{to: q, via: {c: {gives: rrrs}}}]}, "
	for _, c := range []struct{ name, ai, want string }{
		{"for a via", "{tree: {states: [" + roars + calm + "]}}", "c+ | c | c | c b+ | b! d+ | d | d"},
		{"for a via in a decision",
			"{think: {every: 1h}, decisions: [{name: x, actions: [{states: [" + roars + calm + "]}]}]}",
			"c+ | c | c | c b+ | b! d+ | d | d"},
		{"unless one aborts the via", "{tree: {states: {go: [{to: z, when: hit}], children: [" + roars + calm + "]}}}",
			"c+ | c! d+ | d | d | d | d | d"},
		{"for an uninterruptible",
			"{tree: {priority_selector: [{guard: {when: hit, do: {log: ow}}}, " +
				"{sequence: [{uninterruptible: {c: {gives: rrs}}}, b]}]}}", "c+ | c | c b+ | ow b! | c+ b+ | b | b"},
	} {
		reg := stageGame()
		hit := runtime.AddKey[bool](reg, "hit")
		s := newStageOf(t, reg, "keys: {hit: {type: trigger}}\nais: {main: "+c.ai+"}")
		got := s.play(1)
		hit.Set(s, s.agent, true)
		got += " | " + s.play(6)
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

const twoPhases = `
keys: {health: 300}
ais:
  main:
    tree:
      states:
        go: [{result: failure, when: health <= 0}]
        children:
          - {name: calm, go: [{to: angry, after: 100ms}]}
          - name: angry
            do: a
            go: [{to: calm, on: end}, {to: calm, after: 1s}, {to: calm, when: health < 200}]
`

func TestEachStartOfAStateIsAnEvent(t *testing.T) {
	s := newStage(t, twoPhases)
	var got []string
	s.Subscribe(func(e runtime.Event) {
		line, _ := json.Marshal(e)
		got = append(got, string(line))
	}, runtime.EventState)
	s.play(3)
	want := []string{
		`{"tick":1,"event":"state","agent":"ann","from":null,"to":"calm"}`,
		`{"tick":2,"event":"state","agent":"ann","from":"calm","to":"angry"}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExplanationsSayWhyEachTransitionDidNotHold(t *testing.T) {
	s := newStage(t, twoPhases)
	s.Watch(s.agent)
	s.play(2)
	explained, _ := s.Explain(s.agent)
	if calm := explained.Tree.Children[0]; !calm.Transitions[0].Taken {
		t.Errorf("the transition was not taken: %+v", calm.Transitions)
	}
	s.play(4)
	explained, _ = s.Explain(s.agent)
	var got []string
	for _, way := range slices.Concat(explained.Tree.Transitions, explained.Tree.Children[1].Transitions) {
		got = append(got, way.To+way.Result+": "+way.Reason)
	}
	want := []string{
		"failure: `health <= 0` is false (health = 300)", "calm: the state's `do` has not finished",
		"calm: it waits for 0.6s more", "calm: `health < 200` is false (health = 300)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMachinesAndJobsAllocateNothing(t *testing.T) {
	s := newStage(t, stageKeys+`
ais:
  main:
    tree:
      states:
        - name: p
          do: {resume: {sequence: [{wait: 300ms}, {uninterruptible: {wait: 200ms}}, take_over]}}
          go: [{to: q, after: 200ms, via: {wait: 100ms}}]
        - name: q
          do: {for_each: {in: route, as: i, at_once: true, do: {if: {when: i > 4, then: {wait: 1s}}}}}
          go: [{to: p, on: end}]
`)
	s.Subscribe(func(runtime.Event) {}, runtime.EventState)
	play := func() {
		for range 20 {
			s.Tick(1e8)
		}
	}
	if allocations := testing.AllocsPerRun(5, play); allocations > 0 {
		t.Errorf("%v allocations in 20 ticks", allocations)
	}
}
