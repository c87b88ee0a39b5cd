package utility_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestOverWorksEachConsiderationOutOnceForTheNamesThatItReads(t *testing.T) {
	reg := runtime.NewRegistry()
	calls := map[string]int{}
	// A bound vector is not read ahead as a number is, so each read is a call.
	for _, name := range strings.Fields("none a b ab late target set via list drawn") {
		runtime.BindGlobal(reg, name, func(runtime.View) runtime.Vector {
			calls[name]++
			return runtime.Vector{X: 1}
		}, nil)
	}
	runtime.AddFunction(reg, "game", runtime.Function[struct{ Of float64 }, float64]{
		Call: func(runtime.View, struct{ Of float64 }) float64 {
			calls["game"]++
			return 1
		},
	})
	world := runtime.NewWorld(uaitest.Graph(t, `
globals: {none: &v {type: vector}, a: *v, b: *v, ab: *v, late: *v, target: *v, set: *v, via: *v, list: *v, drawn: *v}
keys: {kept: 0}
ais:
  chooser:
    decisions:
      - name: d
        over:
          - {as: a, in: [1, 2, 3, 4]}
          - {as: b, in: [1, 2, 3], where: world.list.x > 0}
        targets: hostile
        considerations:
          - input: world.none.x
          - when: world.a.x * a != 2
          - input: world.b.x * b
          - when: world.ab.x * a != b
          - {input: world.late.x * a, cost: highest}
          - input: world.target.x + target.position.x
          - set: {kept: world.set.x * b}
          - input: world.via.x * kept
          - input: game(a)
          - input: world.drawn.x + random()`, reg))
	agent := uaitest.Spawn(t, world, "", runtime.OnTeam("blue"))
	for range 5 {
		world.Add(runtime.OnTeam("red"))
	}
	// Three values of a pass, and 7 of their 9 pairs with b.
	want := map[string]int{
		"none": 1, "a": 4, "late": 3, "list": 3, "b": 3, "set": 3, "via": 3, "ab": 9, "target": 5,
		"game": 7 * 5, "drawn": 7 * 5,
	}
	for tick := range 2 {
		clear(calls)
		uaitest.Run(world, 1)
		if !maps.Equal(calls, want) {
			t.Errorf("tick %d made the calls %v, want %v", tick, calls, want)
		}
	}
	if choice, _ := world.Choice(agent); choice.With.String() != "{a: 1, b: 2}" {
		t.Errorf("the tie went to %v", choice.With)
	}
}

const caster = `
keys:
  health: 10
  spell: {type: enum, values: [%s]}
  known: {type: list, of: enum, values: [%[1]s], default: [%[1]s]}
  words: {type: list, of: string, default: ["a word that is longer than thirty-two bytes", other]}
queries: {spots: {generate: {ring: {radius: 2, count: 1}}, tests: [{input: 0.5}]}}
trees: {tell: {log: "{what} {word} {tile} {tile_score} {helper} {target}"}}
ais:
  caster:
    decisions:
      - name: cast
        over:
          - {as: what, in: known}
          - {as: word, in: words}
          - {as: tile, query: spots}
          - {as: helper, relation: friendly}
        targets: hostile
        considerations: [{input: helper.health, range: [0, 20]}]
        interruptible: %[2]t
        actions: [{loop: {tree: tell}}]
        on_end: [{log: "{what} ends"}]
scenario:
  entities:
    - {name: ada, ai: caster, team: blue}
    - {name: pal, count: 2, team: blue}
    - {name: wolf, team: red}
`

const told = "a word that is longer than thirty-two bytes [2, 0] 0.5"

func casterGame(t *testing.T, spells string, interruptible bool) *sandbox.Game {
	return uaitest.Game(t, fmt.Sprintf(caster, spells, interruptible), sandbox.Options{})
}

func playing(t *testing.T, game *sandbox.Game) *sandbox.Play {
	t.Helper()
	play, err := game.Start()
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func wantLines(t *testing.T, log *uaitest.Log, want ...string) {
	t.Helper()
	if got := log.Take(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOverKeepsItsValuesThroughReloadsAndSnapshots(t *testing.T) {
	play := playing(t, casterGame(t, "bolt, mend", false))
	play.Step()
	saved, err := play.World.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	edited := casterGame(t, "zap, mend, bolt", false).Graph
	restored := runtime.NewWorld(edited)
	restored.Add()
	if _, err := restored.Restore(saved, runtime.RestoreOptions{}); err != nil {
		t.Fatal(err)
	}
	play.World.Reload(edited)
	for _, world := range []*runtime.World{play.World, restored} {
		log := uaitest.Listen(world, runtime.EventStart, runtime.EventEnd, runtime.EventLog)
		uaitest.Run(world, 1)
		wantLines(t, log, "2 ada log bolt "+told+" pal0 wolf")
		choice, _ := world.Choice(world.Find("ada"))
		if choice.With.Value("what") != "bolt" || choice.With.Value("helper") != world.Find("pal0") {
			t.Errorf("the choice has %v", choice.With)
		}
		world.Reload(casterGame(t, "zap", false).Graph)
		uaitest.Run(world, 1)
		wantLines(t, log, "3 ada log nil ends", "3 ada end cast aborted")
	}
}

func TestRewindingBringsBackTheValuesOfOver(t *testing.T) {
	play := playing(t, casterGame(t, "bolt", true))
	world := play.World
	play.Step()
	before, _ := world.Choice(play.Find("ada"))
	sum := world.Checksum()
	var checkpoint runtime.Checkpoint
	world.Checkpoint(&checkpoint)
	world.Remove(play.Find("pal0"))
	play.Step()
	if err := world.Rewind(&checkpoint); err != nil {
		t.Fatal(err)
	}
	if after, _ := world.Choice(world.Find("ada")); after != before || world.Checksum() != sum {
		t.Errorf("the choice is %v and was %v, or the checksum differs", after.With, before.With)
	}
}

func TestChangingAValueIsAsAChangeOfTarget(t *testing.T) {
	play := playing(t, casterGame(t, "bolt", true))
	var start []byte
	play.World.Subscribe(func(e runtime.Event) { start, _ = json.Marshal(e) }, runtime.EventStart)
	play.Step()
	log := uaitest.Listen(play.World, runtime.EventStart, runtime.EventEnd, runtime.EventLog)
	play.World.Remove(play.Find("pal0"))
	play.Step()
	wantLines(t, log, "2 ada log bolt ends", "2 ada end cast aborted", "2 ada start cast wolf",
		"2 ada log bolt "+told+" pal1 wolf")
	const with = `"with":{"what":"bolt","word":"a word that is longer than thirty-two bytes","tile":[2,0,0],` +
		`"helper":"pal1"}`
	explanation, _ := play.World.Explain(play.Find("ada"))
	chosen, _ := json.Marshal(explanation.Chosen)
	if !bytes.Contains(start, []byte(with)) || !bytes.Contains(chosen, []byte(with)) {
		t.Errorf("the start is %s, and the explanation has %s", start, chosen)
	}

	held := playing(t, casterGame(t, "bolt", false))
	held.Step()
	log = uaitest.Listen(held.World, runtime.EventEnd)
	held.World.Remove(held.Find("pal0"))
	held.Step()
	wantLines(t, log, "2 ada end cast aborted")
}

func TestARunningPointThatIsNoLongerGeneratedGoesWithNoOtherValue(t *testing.T) {
	play := playing(t, uaitest.Game(t, `
queries: {ahead: {generate: {ring: {radius: 1, count: 1}}}}
ais:
  a:
    decisions:
      - name: d
        over: [{as: n, in: [1, 2]}, {as: tile, query: ahead}]
        considerations: [{input: "tick < 3 ? 3 - n : n", range: [0, 2]}, {input: tile.x, range: [20, 0]}]
scenario: {script: [{tick: 2, set: {position: [4, 0]}}]}`, sandbox.Options{}))
	for _, want := range []string{"{n: 1, tile: [1, 0]}", "{n: 1, tile: [1, 0]}", "{n: 2, tile: [5, 0]}"} {
		play.Step()
		if choice, _ := play.World.Choice(play.FirstAgent()); choice.With.String() != want {
			t.Errorf("tick %d chose %v, want %s", play.World.Ticks(), choice.With, want)
		}
	}
}

func TestAJobIsForgottenWhenAValueChanges(t *testing.T) {
	play := playing(t, uaitest.Game(t, `
ais:
  a:
    decisions:
      - name: work
        over: [{as: n, in: [1, 2], where: "it == (tick < 5 ? 1 : 2)"}]
        considerations: [{when: tick % 2 == 1}]
        actions: [{resume: {sequence: [{log: "begins {n}"}, {wait: 1h}]}}]`, sandbox.Options{}))
	log := uaitest.Listen(play.World, runtime.EventLog)
	uaitest.Run(play.World, 7)
	wantLines(t, log, "1 agent log begins 1", "5 agent log begins 2")
}

func TestTooManyCombinationsVetoWithAWarning(t *testing.T) {
	play := playing(t, uaitest.Game(t, `
ais:
  a:
    decisions:
      - {name: huge, over: [{as: a, in: hostile()}, {as: b, in: hostile()}], targets: hostile}
      - {name: idle, weight: 0.1}
scenario: {entities: [{ai: a, team: blue}, {count: 101, team: red}]}`, sandbox.Options{}))
	play.Step()
	choice, _ := play.World.Choice(play.FirstAgent())
	if choice.Decision != "idle" || len(play.Warnings) != 1 || !strings.Contains(play.Warnings[0].Text, "1,000,000") {
		t.Errorf("it chose %q, with the warnings %v", choice.Decision, play.Warnings)
	}
}

func TestOverAllocatesNothingInASteadyTick(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	text := strings.NewReplacer("[{loop: {tree: tell}}]", "[{wait: 1h}]", `[{log: "{what} ends"}]`, "[]",
		"range: [0, 20]}", `range: [0, 20]}, {set: {spell: what}}, {input: random()}`).Replace(caster)
	play := playing(t, uaitest.Game(t, fmt.Sprintf(text, "bolt, mend", true), sandbox.Options{}))
	uaitest.Run(play.World, 50)
	if allocs := testing.AllocsPerRun(100, play.Step); allocs > 0 {
		t.Errorf("a tick allocates %v times", allocs)
	}
}

func TestAReplayOfOver(t *testing.T) {
	const text = `
host: {functions: {worth: {params: [{name: of, type: float}], returns: float, sandbox: of}}}
ais:
  a:
    inertia: {bonus: 0.5}
    decisions:
      - name: d
        retry_after: 300ms
        over: [{as: n, in: [1, 2, 3]}]
        considerations: [{input: worth(n), range: %s}]
        actions: [{sequence: [{wait: 200ms}, {condition: false}]}]`
	play := playing(t, uaitest.Game(t, fmt.Sprintf(text, "[0, 4]"), sandbox.Options{}))
	var recorded bytes.Buffer
	stop, err := play.World.Record(&recorded)
	if err != nil {
		t.Fatal(err)
	}
	uaitest.Run(play.World, 12)
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	diff := func(ends string) *replay.Report {
		r, err := replay.New(uaitest.Game(t, fmt.Sprintf(text, ends), sandbox.Options{}).Program)
		if err != nil {
			t.Fatal(err)
		}
		report, err := r.Diff(bytes.NewReader(recorded.Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	if report := diff("[0, 4]"); report.Same != 12 {
		t.Errorf("unedited: %+v", report)
	}
	if first := diff("[4, 0]").First; first == nil || first.From.With != `{"n":3}` || first.To.With != `{"n":1}` {
		t.Errorf("the first change is %+v", first)
	}
}

func TestMistakesInOver(t *testing.T) {
	var nine []string
	for i := range 9 {
		nine = append(nine, fmt.Sprintf("{as: n%d, in: [1]}", i))
	}
	for fields, want := range map[string]string{
		"over: [{in: [1]}]": `"as"`,
		"over: [{as: n}]":   "what to choose from",
		"over: [{as: n, in: [1], relation: hostile}]":              "cannot have both",
		"over: [{as: n, in: [1]}, {as: n, in: [2]}]":               "defined twice",
		"over: [{as: target, in: [1]}]":                            "cannot be a name here",
		"over: [{as: n, in: 3}]":                                   "list",
		"over: [{as: n, in: []}]":                                  "nothing to choose",
		"over: [{as: n, in: things}]":                              "cannot keep",
		"over: [{as: n, in: [m]}, {as: m, in: [1]}]":               `"m"`,
		"over: [{as: n, in: [1], where: target == self}]":          "target",
		"over: [{as: n, in: [1]}], weight: n_score":                `"n_score"`,
		"over: [{as: n, in: [1]}], cooldown: n":                    `"n"`,
		"use: limited, with: {most: n}":                            "not yet chosen",
		"over: [" + strings.Join(nine, ", ") + "]":                 "limit of 8",
		"over: [{as: n, in: [1]}], actions: [{set: {n: 2}}]":       "not a key",
		"over: [{as: t, query: spots}, {as: t_score, in: [1, 2]}]": "already the score",
	} {
		_, err := uaitest.Compile(`
keys: {things: {type: list, of: object}}
queries: {spots: {generate: {ring: {radius: 1}}}}
decisions: {limited: {params: {most: 0}, over: [{as: n, in: [1], where: it < most}]}}
ais: {a: {decisions: [{name: d, `+fields+`}]}}`, nil)
		if err == nil || !strings.Contains(strings.SplitN(err.Error(), "\n", 2)[0], want) {
			t.Errorf("%s\ngave %v, want %s", fields, err, want)
		}
	}
}
