package tree_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestSubtrees(t *testing.T) {
	playScenes(t, `trees:
  say: {params: {what: 5}, root: {loop: {log: "{what}"}}}
  double: {params: {what: {type: float}}, root: {tree: {name: say, with: {what: 2 * what}}}}
  rare: {cooldown: {for: 1h, do: {log: x}}}
`, []scene{
		{"a default", "{tree: say}", "5"},
		{"an argument is read each time", "{tree: {name: double, with: {what: tick}}}", "2 | 4 | 6"},
		{"each place has its own state", "{sequence: [{tree: rare}, {tree: rare}]}", "x x OK | NO"},
	})
}

func TestAnAIInATree(t *testing.T) {
	playScenes(t, nestedAIs, []scene{
		{"ends as its decision does", "{ai: once}", "a+ | a OK | a+ NO | NO | a+ NO"},
		{"thinks by its own rules", "{ai: slow}", "a+ | a | a | a! b+"},
		{"fails with nothing above 0", "{ai: fickle}", "NO | a+ | a! bye NO"},
		{"is aborted with its branch", "{timeout: {after: 100ms, do: {ai: slow}}}", "a+ | a! NO | b+"},
		{"may be a tree", "{ai: plain}", "x a+ | x a OK"},
		{"keeps its target in scope in subtrees", "{sequence: [{set: {spot: [7, 0]}}, {ai: aimed}]}", "- | 7 OK"},
	})
}

const nestedAIs = `
  once: {playable: false, decisions: [{name: go, retry_after: 200ms, actions: [{a: {gives: rsf}}]}]}
  slow:
    playable: false
    think: {every: 300ms}
    decisions: [{name: early, actions: [a]}, {name: late, weight: 2, considerations: [{when: tick > 1}], actions: [b]}]
  fickle: {playable: false, decisions: [{name: go, considerations: [{when: tick == 2}], actions: [a], on_end: [{log: bye}]}]}
  plain: {playable: false, services: [{do: {log: x}}], tree: {a: {gives: rs}}}
  aimed: {playable: false, decisions: [{name: go, targets: {key: spot}, actions: [{tree: show}]}]}
trees:
  show: {sequence: [{wait: 100ms}, {log: "{target.x}"}]}
`

func TestASubtreeChosenByAKey(t *testing.T) {
	reg := stageGame()
	key := runtime.AddKey[string](reg, "use")
	s := newStageOf(t, reg, `
keys:
  use: {type: tree, values: [sleep, cook]}
  thing: {type: entity}
trees:
  sleep: {params: {hours: 8}, root: {sequence: [{log: "{hours}"}, a]}}
  cook: {b: {gives: rs}}
ais:
  main:
    services: [{do: {set: {thing: 'nearest(tagged("furniture"))'}}}]
    tree: {selector: [{tree: {from_key: thing.use, with: {hours: 6}}}, {log: none}]}
`)
	var thing runtime.Entity
	use := func(name string) func() { return func() { key.Set(s, thing, name) } }
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() { thing = s.Add(runtime.Tagged("furniture")) }, "none | none"},
		{use("sleep"), "6 a+ | a"},
		{use("sleep"), "a | a"},
		{use("cook"), "a! b+ | b"},
		{use("sleep"), "6 a+ | a"},
		{func() { s.Remove(thing) }, "a! none | none"},
	} {
		step.change()
		if got := s.play(2); got != step.want {
			t.Fatalf("by tick %d: got %s, want %s", s.Ticks(), got, step.want)
		}
	}
}

func TestACycleIsAnErrorThatShowsIt(t *testing.T) {
	for _, c := range []struct{ name, project, cycle string }{
		{"one tree", "trees: {x: {loop: {tree: x}}}\nais: {main: {tree: {tree: x}}}", "x x"},
		{"trees", "trees: {x: {tree: y}, y: {sequence: [{tree: z}]}, z: {tree: x}}\nais: {main: {tree: {tree: x}}}",
			"x y z x"},
		{"unused trees", "trees: {x: {tree: y}, y: {tree: x}}", "x y x"},
		{"AIs", "ais: {x: {tree: {ai: y}}, y: {playable: false, decisions: [{name: d, actions: [{ai: x}]}]}}", "x y x"},
		{"a tree and an AI", "trees: {y: {ai: x}}\nais: {x: {decisions: [{name: d, on_end: [{tree: y}]}]}}", "x y x"},
		{"a service", "trees: {x: {running: {}, services: [{do: {tree: x}}]}}", "x x"},
		{"a key", "keys: {k: {type: tree, values: [x]}}\ntrees: {x: {tree: {from_key: k}}}", "x x"},
		{"stand-ins", "host: {actions: {x: {sandbox: y}, y: {sandbox: {loop: x}}}}\nais: {main: {tree: x}}", "x y x"},
		{"queries", `keys: {k: {type: vector}}
queries:
  x: {generate: {ring: {radius: 1}}, tests: [{set: {k: {query: y}}}]}
  y: {generate: {ring: {radius: 1}}, tests: [{set: {k: {query: x}}}]}`, "x y x"},
	} {
		project, err := uaitest.Load(c.project)
		if project != nil {
			_, err = compile.Compile(project, &compile.Registry{}, compile.Options{StandIns: true})
		}
		var found model.Diagnostics
		if !errors.As(err, &found) {
			t.Fatalf("%s: got %v, want diagnostics", c.name, err)
		}
		found = slices.DeleteFunc(found, func(d model.Diagnostic) bool { return d.Severity != model.SeverityError })
		shown := regexp.MustCompile(`\b` + strings.ReplaceAll(c.cycle, " ", ` → (\w+ )?`) + `\b`)
		if len(found) != 1 || found[0].Code != "cycle" || !shown.MatchString(found[0].Message) {
			t.Errorf("%s: want one error that shows the cycle %s, got\n%v", c.name, c.cycle, err)
		}
	}
}
