package tree_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/pkg/explain"
)

const sentry = stageKeys + `
ais:
  chores: {playable: false, decisions: [{name: sweep, considerations: [{when: n > 5}]}]}
  main:
    tree:
      name: root
      priority_selector:
        - {name: flee, guard: {when: n > 3, do: {a: {}, name: run}}}
        - {name: shout, cooldown: {for: 1s, do: failure}}
        - {name: late, timeout: {after: 0, do: running}}
        - {name: aim, set: {m: pal.n}}
        - {name: chores, ai: chores}
        - name: idle
          utility_selector:
            children:
              - {utility: 0.15, do: {b: {}, name: sit}}
              - {considerations: [{input: tick, range: [0, 10]}], do: {c: {}, name: pace}}
              - {considerations: [{name: brave, when: m > 0}], do: {d: {}, name: roam}}
        - {name: never, e: {}}
`

func (s *stage) explained(t *testing.T) map[string]explain.Node {
	t.Helper()
	out, ok := s.Explain(s.agent)
	if !ok || out.Tree == nil {
		t.Fatal("the agent has no explanation with a tree")
	}
	named := map[string]explain.Node{}
	var walk func(n explain.Node)
	walk = func(n explain.Node) {
		named[n.Name] = n
		for _, child := range n.Children {
			walk(child)
		}
	}
	walk(*out.Tree)
	return named
}

func TestAWatchedTreeTellsWhyEachBranchWasPassedOver(t *testing.T) {
	s := newStage(t, sentry)
	s.Watch(s.agent)
	s.play(2)
	nodes := s.explained(t)
	order := 0
	for _, want := range []struct{ name, status, reason string }{
		{"root", "running", ""},
		{"flee", "failure", "`n > 3` is false (n = 0)"},
		{"shout", "failure", "cooling down for 0.9s more"},
		{"late", "failure", "its time ran out"},
		{"aim", "failure", "`pal.n` is nil"},
		{"chores", "failure", "no decision has a utility above 0"},
		{"idle", "running", ""},
		{"pace", "running", ""},
	} {
		n := nodes[want.name]
		if n.Status != want.status || n.Reason != want.reason || n.Tick != 2 || n.Order <= order || n.Line == 0 {
			t.Errorf("%s: got %s %q on tick %d, visit %d; want %s %q on tick 2, after visit %d", want.name, n.Status,
				n.Reason, n.Tick, n.Order, want.status, want.reason, order)
		}
		order = n.Order
	}
	if n := nodes["sit"]; n.Status != "aborted" || !strings.Contains(n.Reason, "overtook") {
		t.Errorf("sit is %s: %q", n.Status, n.Reason)
	}
	for _, name := range []string{"run", "never"} {
		if n := nodes[name]; n.Status != "" || n.Order != 0 {
			t.Errorf("%s never ran, and is %q at visit %d", name, n.Status, n.Order)
		}
	}
	ratings := fmt.Sprintf("%v %v %s", nodes["sit"].Rating.Utility, nodes["pace"].Rating.Utility,
		nodes["roam"].Rating.VetoedBy)
	if ratings != "0.15 0.2 brave" {
		t.Errorf("the utility selector's children are rated %s", ratings)
	}
	if think := nodes["chores"].Think; think == nil || think.Buckets[0].Candidates[0].VetoedBy != "n > 5" {
		t.Errorf("the nested AI's think is %+v", think)
	}
}

func TestAnUnwatchedTreeShowsItsRunningPath(t *testing.T) {
	s := newStage(t, sentry)
	s.play(2)
	for name, n := range s.explained(t) {
		if onPath := name == "root" || name == "idle" || name == "pace"; onPath != (n.Status == "running") {
			t.Errorf("%q is %q", name, n.Status)
		}
	}
}

func TestANodeThatEndedWhileUnwatchedIsNotShownRunning(t *testing.T) {
	s := newStage(t, "ais: {main: {tree: {sequence: [{wait: 100ms, name: first}, {running: {}, name: second}]}}}")
	stop := s.Watch(s.agent)
	s.play(1)
	stop()
	s.play(1)
	s.Watch(s.agent)
	if nodes := s.explained(t); nodes["first"].Status != "" || nodes["second"].Status != "running" {
		t.Errorf("first is %q and second %q", nodes["first"].Status, nodes["second"].Status)
	}
}
