package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const common = `
keys:
  health: 100
  alert: {type: float, min: 0, max: 1}
  level: {type: int, min: 1, max: 9}
  armed: false
  mood: {type: enum, values: [calm, wild]}
  enemy: {type: entity}
  note: 0
host:
  actions:
    aim: {sandbox: success}
    fire: {}
    beep: {instant: true}
    pace: {instant: true, params: {to: 0}}
    chase: {params: {whom: {type: entity}}}
  functions: {luck: {returns: float, sandbox: 0}}
  curves: {games: {sandbox: {type: constant, value: 0}}}
  scorers: {votes: {sandbox: min}}
  selectors: {whim: {sandbox: highest}}
`

func warnings(t testing.TB, text string) model.Diagnostics {
	t.Helper()
	project, err := uaitest.Load(text + common)
	if project == nil {
		t.Fatal(err)
	}
	program, err := compile.Compile(project, &compile.Registry{}, compile.Options{StandIns: true})
	if err != nil {
		t.Fatal(err)
	}
	return lint.Check(program)
}

// check takes pairs of an AI and a part of its one warning, which is empty for none.
func check(t *testing.T, code string, cases ...string) {
	t.Helper()
	for i := 0; i < len(cases); i += 2 {
		text := cases[i]
		want := cases[i+1]
		if !strings.Contains(text, "ais:") {
			text = "ais: {a: {" + text + "}}"
		}
		got := warnings(t, text)
		if want == "" && len(got) == 0 ||
			len(got) == 1 && want != "" && got[0].Code == code && strings.Contains(got[0].Message, want) {
			continue
		}
		t.Errorf("%s\nwant %s %q, got:\n%v", text, code, want, got)
	}
}

func TestADecisionThatIsAlwaysBeaten(t *testing.T) {
	const weak = "{name: weak, weight: 0.5, considerations: [{input: alert}]}"
	against := func(rival string) string { return "decisions: [" + weak + ", {name: strong, " + rival + "}]" }
	check(t, lint.NeverWins,
		against("weight: 1"), `"weak" can never win: its utility is at most 0.5, but "strong" always has at least 1`,
		against("weight: 0.5"), "",
		"decisions: [{name: first}, {name: second}]",
		`"second" can never win: its utility is at most 1, but "first" always has at least 1 and is listed first`,
		against("considerations: [{input: health, curve: {slope: 0.25, y_shift: 0.75}}]"), "at least 0.75",
		against("considerations: [{input: health}]"), "",
		against("weight: level"), "at least 1",
		against("weight: health"), "",
		against("actions: [{log: hi}, {wait: 1s}, {set: {note: note + 1}}]"), "at least 1",
		against("actions: [fire]"), "",
		against("actions: [{set: {note: enemy.health}}]"), "",
		against("actions: [fire], retry_after: 0"), "at least 1",
		against("cooldown: 1s"), "",
		against("claim: {name: x, on: team}"), "",
		against("targets: hostile"), "",
		against("inertia: {bonus: -0.6}"), "",
		against("inertia: {bonus: -0.2}"), "at least 0.8",
		against("considerations: [{modifier: 0.1, when: armed}]"), "",
		against("considerations: [{modifier: 2, when: armed}]"), "at least 1",
		against("considerations: [{modifier: 2, when: luck() > 0}]"), "",
		against("considerations: [{set: {note: luck()}}]"), "",
		against("considerations: [{input: enemy.alert, curve: {slope: 0.1, y_shift: 0.9}}]"), "",
		against("scorer: votes, considerations: [{input: 1}]"), "",
		"decision_selector: whim, "+against("weight: 1"), "",
		"decision_selector: {top: 2}, "+against("weight: 1"), "",
		"decision_selector: {deviation: 0.4}, "+against("weight: 1"), "`deviation`",
		"decision_selector: {deviation: 0.5}, "+against("weight: 1"), "",
		"decision_selector: {top: 2}, decisions: [{name: a}, {name: b, weight: 2}, "+weak+"]", "the rest of the top 2",
		"decisions: [{name: rest}, {name: heal, weight: 0.5, considerations: [{modifier: 9, when: health < 5}]}]", "",
		"decisions: [{name: a, considerations: [{when: armed}]}, {name: b, weight: 0.5, considerations: [{when: armed "+
			"and health > 5}]}]", `"a" needs no other conditions`,
		"decisions: [{name: a, considerations: [{when: armed and health > 5}]}, {name: b, weight: 0.5, "+
			"considerations: [{when: armed}]}]", "",
		"decisions: [{name: a, considerations: [{when: random() < 0.5}]}, {name: b, considerations: [{when: random() "+
			"< 0.5}]}]", "",
		"buckets: [{name: b, weight: alert, "+against("weight: 1")+"}]", `"b/weak" can never win`,
	)
}

func TestBucketsAreComparedAsTheAIEvaluatesThem(t *testing.T) {
	const buckets = "buckets: [{name: high, weight: 2, decisions: [{name: x, weight: 0.1}]}, {name: low, decisions: " +
		"[{name: y}]}]"
	check(t, lint.NeverWins,
		buckets, `the bucket "low" can never win: its utility is at most 1, but "high" always has at least 2`,
		"evaluate: all_buckets, "+buckets, `"high/x" can never win: its utility is at most 0.2, but "low/y"`,
		"bucket_selector: {top: 2}, "+buckets, "",
		"inertia: {bonus: -0.9}, "+buckets, "",
		strings.Replace(buckets, "weight: 0.1", "considerations: [{when: armed}]", 1), "",
	)
}

func TestADecisionThatIsAlwaysVetoed(t *testing.T) {
	one := func(fields string) string { return "decisions: [{name: d, " + fields + "}]" }
	check(t, lint.NeverWins,
		one("considerations: [{when: alert > 50}]"), "`alert > 50` is never true",
		one("considerations: [{when: health < 20}, {when: health >= 20}]"), "cannot hold along with",
		one("considerations: [{when: health <= 20}, {when: health >= 20}]"), "",
		one("considerations: [{when: armed and not armed}]"), "cannot hold along with",
		one("considerations: [{when: health > 50}, {input: health, range: [50, 0]}]"), "`health` always scores 0",
		one("considerations: [{when: luck() > 0}]"), "",
		one("considerations: [{input: health, curve: games}]"), "",
		one("weight: 0"), "its weight is always 0",
		one("weight: 0, considerations: [{modifier: 1, when: armed}]"), "",
		"buckets: [{name: b, considerations: [{when: armed}], "+one("considerations: [{when: not armed}]")+"}]",
		"cannot hold along with",
		"buckets: [{name: b, considerations: [{when: armed, latch: true}], "+
			one("considerations: [{when: not armed}]")+"}]", "",
	)
}

func TestAReusableDefinitionIsClearedByOneSoundUse(t *testing.T) {
	const library = "buckets: {b: {params: {able: true}, decisions: [{name: d, considerations: [{when: able}]}]}, c: " +
		"{decisions: [{name: d, weight: 0.5}]}}\n"
	const strict = "{evaluate: all_buckets, buckets: [c, {name: e, decisions: [{name: f}]}]}"
	check(t, lint.NeverWins,
		library+"ais: {a: {buckets: [{use: b, with: {able: false}}]}}", "",
		library+"ais: {a: "+strict+"}", `"c/d" can never win`,
		library+"ais: {a: "+strict+", z: {buckets: [c]}}", "",
		"trees: {t: {params: {able: true}, root: {sequence: [{condition: able}, fire]}}}\n"+
			"ais: {a: {tree: {tree: {name: t, with: {able: false}}}}}", "",
	)
}

func TestAFlatCurve(t *testing.T) {
	one := func(fields string) string { return "decisions: [{name: d, considerations: [{" + fields + "}]}]" }
	check(t, lint.FlatCurve,
		one("input: health, curve: {slope: -1}"), "scores 0 over its whole range",
		one("input: health, curve: {type: logistic, x_shift: 50}"), "scores 0 over its whole range",
		one("input: health, curve: {y_shift: 1}"), "scores 1 over its whole range",
		one("input: health, curve: {y_shift: 1}, invert: true"), "scores 0 over its whole range",
		one("input: health, curve: {points: [[0, 0.5], [1, 0.5]]}"), "scores 0.5",
		one("input: health, curve: {points: [[0, 1], [1, 1]]}, above: 0"), "",
		one("input: health, curve: {type: constant, value: 0.5}"), "",
		"curves: {half: {type: constant, value: 0.5}}\nais: {a: {"+one("input: health, curve: half")+"}}", "",
		one("input: level"), "`level` always scores 1: it is from 1 to 9, and its range is [0, 1]",
		one("input: alert, range: [50, 100]"), "`alert` always scores 0",
		one("input: 0.3"), "",
	)
}

func TestAChildThatCannotBeReached(t *testing.T) {
	check(t, lint.Unreachable,
		"tree: {sequence: [{loop: aim}, fire]}", "this `fire` can never be reached: the `loop` on line 1 never ends",
		"tree: {selector: [{succeed: aim}, fire]}", "never fails",
		"tree: {selector: [{sequence: [{log: hi}, {wait: 1s}]}, fire]}", "never fails",
		"tree: {selector: [{wait: enemy.health}, fire]}", "",
		"tree: {sequence: [{invert: success}, fire]}", "never succeeds",
		"tree: {selector: [aim, fire]}", "",
		"tree: {selector: [{timeout: {after: 1s, do: running}}, fire]}", "",
		"tree: {random_selector: [success, fire]}", "",
		"tree: {parallel: [running, fire]}", "",
		"tree: {parallel: {until: first, children: [{log: hi}, fire]}}", "always ends the parallel",
		"tree: {guard: {when: alert > 1, do: fire}}", "never ticks it",
		"tree: {repeat: {times: 0, do: fire}}", "never ticks it",
		"decisions: [{name: d, on_start: [{sequence: [{wait: 1s}, fire]}]}]", "never ends",
		"tree: {utility_selector: {children: [{utility: 2, do: running}, {utility: alert, do: fire}]}}", "at most 1",
		"tree: {utility_selector: {children: [{utility: 2, do: aim}, {utility: alert, do: fire}]}}", "",
		"tree: {utility_selector: {order: proportional, children: [{utility: 2, do: running}, {utility: alert, do: "+
			"fire}]}}", "",
	)
}

func TestAnActionThatIsRestartedEveryTick(t *testing.T) {
	check(t, lint.Restarts,
		"tree: {priority_sequence: [aim, fire]}", `restarts "aim" every tick, which aborts the `+"`fire`",
		"tree: {priority_selector: [aim, {wait: 1s}]}", `restarts "aim"`,
		"tree: {priority_sequence: [{sequence: [{condition: armed}, aim]}, fire]}", `restarts "aim"`,
		"tree: {priority_selector: [{sequence: [{condition: armed}, aim]}, fire]}", "",
		"tree: {priority_selector: [{guard: {when: armed, do: aim}}, fire]}", "",
		"tree: {priority_selector: [{cooldown: {for: 1s, do: aim}}, fire]}", "",
		"tree: {priority_selector: [{chase: {whom: enemy}}, fire]}", "",
		"tree: {priority_sequence: [{selector: [{condition: armed}, aim]}, fire]}", "",
		"tree: {priority_sequence: [beep, fire]}", "",
		"tree: {priority_sequence: [aim, beep]}", "",
		"tree: {sequence: [aim, fire]}", "",
	)
}

func TestASettingThatHasNoEffect(t *testing.T) {
	const one = ", decisions: [{name: d}]"
	check(t, lint.NoEffect,
		"think: {auto: false, every: 1s}"+one, "`every` has no effect",
		"decisions: [{name: d, inertia: {bonus: 1}, actions: [beep]}]", "`inertia` has no effect",
		"decisions: [{name: d, inertia: {bonus: 1}}]", "",
		"bucket_selector: {top: 2}"+one, "only one bucket",
		"decision_selector: {top: 1, weighted: true}"+one, "`weighted` has no effect",
		"switch_cooldown: 1s, tree: fire", "on an AI that is a tree",
		"decisions: [{name: d, retry_after: 5s}]", "cannot fail",
		"decisions: [{name: d, retry_after: 5s, actions: [fire]}]", "",
		"decisions: [{name: d, interruptible: false, actions: [beep]}]", "`interruptible` has no effect",
		"decisions: [{name: d, weight: 2, considerations: [{modifier: 3}]}]", "`weight` has no effect",
		"decisions: [{name: d, considerations: [{modifier: 3, when: armed}, {modifier: 2}]}]",
		"`modifier` has no effect",
		"decisions: [{name: d, considerations: [{modifier: 2}, {modifier: 3, when: armed}]}]", "",
	)
}

func TestWarningsReachTheGameWithTheirLines(t *testing.T) {
	const text = "ais:\n  a:\n    decisions:\n      - name: first\n      - name: second\n"
	graph := uaitest.Graph(t, text, nil)
	got := graph.Warnings()
	if len(got) != 1 || got[0].Severity != model.SeverityWarning || got[0].Line != 5 || got[0].Column != 15 ||
		got[0].Source != "      - name: second" {
		t.Fatalf("got %#v", got)
	}
	world := runtime.NewWorld(uaitest.Graph(t, "ais: {a: {decisions: [{name: first}]}}", nil))
	var reloaded model.Diagnostics
	world.Subscribe(func(e runtime.Event) { reloaded = e.Diagnostics }, runtime.EventReload)
	world.Reload(graph)
	uaitest.Run(world, 1)
	if len(reloaded) != 1 || reloaded[0] != got[0] {
		t.Errorf("the reload event has %v", reloaded)
	}
}

func TestTheExamplesAreQuiet(t *testing.T) {
	roots, err := project.Roots("../../../defs")
	if err != nil || len(roots) == 0 {
		t.Fatalf("found %d projects: %v", len(roots), err)
	}
	for _, root := range roots {
		loaded, err := loader.Load(root)
		if found, err := sandbox.Diagnose(loaded, err, sandbox.Options{}); err != nil || len(found) > 0 {
			t.Error(found, err)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		var text strings.Builder
		text.WriteString("keys: {health: 100}\nais:\n  a:\n    decisions:\n")
		for i := range n {
			fmt.Fprintf(&text,
				"      - {name: d%d, weight: %d, considerations: [{when: health > %d}, {input: health, range: [0, "+
					"200]}]}\n", i, 1+i%7, i%100)
		}
		project, _ := uaitest.Load(text.String())
		program, err := compile.Compile(project, &compile.Registry{}, compile.Options{})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(n, " decisions"), func(b *testing.B) {
			for b.Loop() {
				_ = lint.Check(program)
			}
		})
	}
}
