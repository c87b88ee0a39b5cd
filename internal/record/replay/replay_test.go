package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// guards has one agent, which thinks on each tick. Its threats are 0.3 for near and 0.9 for far.
const guards = `
keys: {health: 100, fear: 0.0, seen: 0.0}
host:
  functions:
    threat: {params: [{name: of, type: entity}], returns: float, sandbox: of.health / 100}
    luck: {returns: float, sandbox: 1}
ais:
  guard:
    decisions:
      - name: attack
        targets: {relation: hostile, within: 10}
        considerations: [{when: time > 0.55}, {input: threat(target)}]
      - {name: idle, weight: 0.5, actions: [{set: {seen: 1}}]}
scenario:
  entities:
    - {name: ann, ai: guard, team: red}
    - {name: near, team: blue, position: [2, 0], data: {health: 30}}
    - {name: far, team: blue, position: [8, 0], data: {health: 90}}
    - {name: beyond, team: blue, position: [20, 0], data: {health: 95}}
`

func edit(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if !strings.Contains(text, pairs[0]) {
			t.Fatalf("there is no %q to edit", pairs[0])
		}
		text = strings.Replace(text, pairs[0], pairs[1], 1)
	}
	return text
}

func changes(report *replay.Report) string {
	var all []string
	for _, c := range report.Changes {
		all = append(all, fmt.Sprintf("%s>%s %d", c.From, c.To, c.Count))
	}
	return strings.Join(all, ", ")
}

type editCase struct {
	name    string
	edits   []string
	changes string
	missing map[string]int
}

func checkEdits(t *testing.T, text string, recorded []byte, cases []editCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			report := diff(t, uaitest.Project(t, edit(t, text, c.edits...)), recorded)
			if changes(report) != c.changes || !maps.Equal(missing(report), c.missing) {
				t.Errorf("got changes %q and missing %v, want %q and %v", changes(report), missing(report),
					c.changes, c.missing)
			}
			if report.Same+report.Changed+report.Unknown != report.Thinks {
				t.Errorf("the counts do not add up: %+v", report)
			}
		})
	}
}

func TestEditsFindTheirInputsOrSayWhatIsMissing(t *testing.T) {
	// Ann idles on ticks 1 to 5, and attacks far on 6 to 10.
	checkEdits(t, guards, recordScenario(t, guards, 10), []editCase{
		{name: "a weight", edits: []string{"weight: 0.5", "weight: 0.95"}, changes: "attack>idle 5"},
		{name: "a loosened when", edits: []string{"time > 0.55", "time > 0.25"}, changes: "idle>attack 3"},
		{name: "a smaller radius", edits: []string{"within: 10", "within: 5"}, changes: "attack>idle 5"},
		{name: "a key that nothing read", edits: []string{"{when: time > 0.55}", "{when: target.fear > 0}"},
			changes: "attack>idle 5"},
		{name: "another target", edits: []string{"threat(target)}", "threat(target), invert: true}"},
			changes: "attack>attack 5"},
		{name: "a default", edits: []string{"fear: 0.0", "fear: 1.0", "weight: 0.5", "weight: 0.5 + fear"},
			changes: "attack>idle 5"},
		{name: "a new cooldown", edits: []string{"weight: 0.5", "weight: 0.5, cooldown: 1s"}, changes: "idle> 4"},
		{name: "a new look at history", edits: []string{"time > 0.55", `'last("idle")'`}, changes: "idle>attack 4"},
		{name: "a renamed decision", edits: []string{"name: idle", "name: rest"}, changes: "idle>rest 5"},
		{name: "no stand-in", edits: []string{", sandbox: of.health / 100", ""}},
		{name: "another stand-in", edits: []string{"of.health / 100", "0"}},
		{name: "a larger radius with keys alone",
			edits:   []string{"within: 10", "within: 30", "threat(target)", "target.health / 100"},
			changes: "attack>attack 5"},
		{name: "a larger radius", edits: []string{"within: 10", "within: 30"},
			missing: map[string]int{"function threat": 5}},
		{name: "a new call", edits: []string{"weight: 0.5", "weight: luck()"},
			missing: map[string]int{"function luck": 10}},
		{name: "a new key", edits: []string{"seen: 0.0", "seen: 0.0, rage: 1", "threat(target)", "rage"},
			missing: map[string]int{"key rage": 5}},
		{name: "a new key that is not read", edits: []string{"seen: 0.0", "seen: 0.0, rage: 1"}},
		{name: "a key of another type",
			edits: []string{
				"seen: 0.0", "seen: true", "seen: 1", "seen: true", "time > 0.55", "seen and time > 0.55",
			}, missing: map[string]int{"key seen": 9}},
		{name: "a key that now fades",
			edits:   []string{"fear: 0.0", "fear: {type: float, rate: 1}", "weight: 0.5", "weight: fear"},
			missing: map[string]int{"key fear": 10}},
		{name: "a new age", edits: []string{"time > 0.55", "age(seen) < 1"}, missing: map[string]int{"age seen": 9}},
		{name: "a new claim", edits: []string{"name: attack", "name: attack\n        claim: {name: foe}"},
			missing: map[string]int{"claim foe": 5}},
		{name: "a new navigator call", edits: []string{"time > 0.55", `"line_of_sight(self, target)"`},
			missing: map[string]int{"navigator line_of_sight": 10}},
		{name: "a renamed AI", edits: []string{"guard:", "sentry:", "ai: guard", "ai: sentry"},
			missing: map[string]int{"ai guard": 10}},
	})
}

func TestRecordingGoesOnAcrossReloads(t *testing.T) {
	// The new key shifts the others' cells, and the new weight keeps her idle.
	reloaded := edit(t, guards, "keys: {", "keys: {anger: 0.95, ", "weight: 0.5", "weight: anger")
	play := start(t, uaitest.Project(t, guards), 1)
	recorded := record(t, play.World, func() {
		uaitest.Run(play.World, 7)
		play.Reload(compileGame(t, uaitest.Project(t, reloaded), 1))
		uaitest.Run(play.World, 4)
	})
	checkEdits(t, guards, recorded, []editCase{{name: "as before", changes: "idle>attack 4"}})
	checkEdits(t, reloaded, recorded, []editCase{{name: "as after", missing: map[string]int{"key anger": 7}}})
}

func TestRecordingMayBeginLate(t *testing.T) {
	for seed := range uint64(4) {
		text, _ := project(seed, 0)
		definitions := uaitest.Project(t, text)
		listed := newRealGame(t, definitions, seed, 1)
		game := newRealGame(t, definitions, seed, 1)
		listed.play(t, 15)
		chosen := listThinks(listed.World)
		listed.play(t, 10)
		game.play(t, 15)
		wantSame(t, diff(t, definitions, record(t, game.World, func() { game.play(t, 10) })), len(*chosen))
	}
	world := start(t, uaitest.Project(t, guards), 1).World
	uaitest.Run(world, 7)
	checkEdits(t, guards, record(t, world, func() { uaitest.Run(world, 5) }), []editCase{
		{name: "history", edits: []string{"time > 0.55", `'since("idle") > 0'`},
			missing: map[string]int{"history idle": 5}},
		{name: "a cooldown", edits: []string{"weight: 0.5", "weight: 0.5, cooldown: 300ms"},
			missing: map[string]int{"history idle": 2}},
	})
}

func TestRecordingGoesOnAcrossARestore(t *testing.T) {
	text, _ := project(2, 0)
	definitions := uaitest.Project(t, text+scenarioText)
	play := func(world *runtime.World) {
		uaitest.Run(world, 5)
		saved, err := world.Snapshot(runtime.SnapshotOptions{})
		uaitest.Run(world, 7)
		if err == nil {
			_, err = world.Restore(saved, runtime.RestoreOptions{})
		}
		uaitest.Run(world, 7)
		if err != nil {
			t.Fatal(err)
		}
	}
	listed, world := start(t, definitions, 1).World, start(t, definitions, 1).World
	chosen := listThinks(listed)
	play(listed)
	wantSame(t, diff(t, definitions, record(t, world, func() { play(world) })), len(*chosen))
}

func TestAFailureLastsAsEditedUntilTheAIChanges(t *testing.T) {
	const text = `
ais:
  main:
    decisions: [{name: try, retry_after: 200ms, actions: [failure]}, {name: idle, weight: 0.5}]
`
	// It tries on ticks 1, 3 and 5, and the change of AI lets it try on 6 and 8.
	play := start(t, uaitest.Project(t, text), 1)
	recorded := record(t, play.World, func() {
		uaitest.Run(play.World, 5)
		if err := play.World.SetAI(play.FirstAgent(), "main"); err != nil {
			t.Fatal(err)
		}
		uaitest.Run(play.World, 3)
	})
	checkEdits(t, text, recorded, []editCase{
		{name: "another edit", edits: []string{"0.5", "0.4"}},
		{name: "longer", edits: []string{"200ms", "300ms"}, changes: "try>idle 3"},
		{name: "shorter", edits: []string{"200ms", "100ms"}, changes: "idle>try 3"},
	})
}

const ownCode = `
keys: {health: 100, bag: {type: object}, mood: 0.6}
host:
  functions:
    weigh: {params: [{name: what, type: object}, {name: by, type: float}], returns: float}
  curves: {bump: {sandbox: linear}}
  scorers: {least: {sandbox: max}}
  selectors: {second: {sandbox: highest}}
ais:
  guard:
    scorer: least
    decision_selector: second
    decisions:
      - {name: a, considerations: [{input: "weigh(bag, 2)"}, {input: mood}]}
      - {name: b, targets: {relation: neutral, within: 3}, weight: target.health / 200}
      - {name: c, weight: 0.1}
`

// recordOwnCode plays four ticks of a game that has its own curve, scorer, selector, objects and search.
func recordOwnCode(t *testing.T, text string, weigh func(bag []float64) float64) []byte {
	type sack struct{ loads []float64 }
	type params struct {
		By   float64
		What sack
	}
	reg := runtime.NewRegistry()
	bag := runtime.AddKey[sack](reg, "bag")
	runtime.BindKey(reg, "health", func(runtime.View, runtime.Entity) float64 { return 100 }, nil)
	runtime.AddFunction(reg, "weigh", runtime.Function[params, float64]{Call: func(_ runtime.View, p params) float64 {
		return weigh(p.What.loads) * p.By
	}})
	runtime.AddCurve(reg, "bump", runtime.Curve[struct{}]{Make: func(struct{}) (func(float64) float64, error) {
		return func(x float64) float64 { return 1 - x }, nil
	}})
	runtime.AddScorer(reg, "least",
		runtime.Scorer[struct{}]{Combine: func(_ runtime.View, _ struct{}, s []float64) float64 {
			return min(s[0], s[1])
		}})
	runtime.AddSelector(reg, "second",
		runtime.Selector[struct{}]{Pick: func(runtime.View, struct{}, runtime.PickRequest) int { return 1 }})
	var world *runtime.World
	world = runtime.NewWorld(uaitest.Graph(t, text, reg), runtime.WithPanics(),
		runtime.WithNeighbors(func(runtime.View, runtime.Vector, float64, []runtime.Entity) []runtime.Entity {
			return world.Entities()
		}))
	ann := uaitest.Spawn(t, world, "guard")
	world.Add(runtime.At(runtime.Vector{X: 1}))
	return record(t, world, func() {
		for _, load := range []float64{0.1, 0.4, 0.4, 0.01} {
			bag.Set(world, ann, sack{[]float64{load}})
			world.Tick(uaitest.Step)
		}
	})
}

func first(loads []float64) float64 { return loads[0] }

func TestTheGamesOwnCodeIsNeverGuessed(t *testing.T) {
	checkEdits(t, ownCode, recordOwnCode(t, ownCode, first), []editCase{
		{name: "unchanged"},
		{name: "a narrower search", edits: []string{"within: 3", "within: 2"}},
		{name: "a wider search", edits: []string{"within: 3", "within: 4", "second\n", "highest\n"},
			missing: map[string]int{"option WithNeighbors": 4}},
		{name: "a built-in selector", edits: []string{"second\n", "highest\n"}, changes: "b>a 2, a>b 1, c>b 1"},
		{name: "other utilities", edits: []string{"weight: 0.1", "weight: 0.2"},
			missing: map[string]int{"selector second": 4}},
		{name: "other scores", edits: []string{"input: mood", "input: mood / 2", "second\n", "highest\n"},
			missing: map[string]int{"scorer least": 4}},
		{name: "a curve", edits: []string{"input: mood", "input: mood, curve: bump", "second\n", "highest\n"},
			missing: map[string]int{"curve bump": 4}},
		{name: "a curve on a constant",
			edits: []string{
				"weight: 0.1", "weight: hill(0.9)", "ais:", "curves: {hill: bump}\nais:", "second\n", "highest\n",
			}, missing: map[string]int{"curve bump": 4}},
	})
}

func TestAGameThatAnswersDifferentlyTwiceIsNotAChange(t *testing.T) {
	text := edit(t, ownCode, "second\n", "highest\n")
	calls := 0
	report := diff(t, uaitest.Project(t, text), recordOwnCode(t, text, func([]float64) float64 {
		calls++
		return float64(calls % 2)
	}))
	if report.Changed != 0 || missing(report)["unsteady guard"] != 4 {
		t.Errorf("got %d changes, and missing %v", report.Changed, missing(report))
	}
}

func TestAPanicBehindAVetoStaysInTheRecording(t *testing.T) {
	text := edit(t, ownCode, "second\n", "highest\n", "{name: a, considerations: [",
		"{name: a, considerations: [{when: mood > 1}, ")
	// The world lets panics through, so the test would end here if this one got out.
	recorded := recordOwnCode(t, text, func([]float64) float64 { panic("only when the mood is right") })
	checkEdits(t, text, recorded, []editCase{{name: "the veto lifted", edits: []string{"mood > 1", "mood > 0"}}})
}

type failingWriter struct{ room int }

var errFull = errors.New("the disk is full")

func (w *failingWriter) Write(data []byte) (int, error) {
	w.room -= len(data)
	if w.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestRecordReportsWhatGoesWrong(t *testing.T) {
	world := start(t, uaitest.Project(t, guards), 1).World
	if _, err := world.Record(&failingWriter{}); !errors.Is(err, errFull) {
		t.Errorf("with no room at all, got %v", err)
	}
	stop, err := world.Record(&failingWriter{room: 100})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := world.Record(io.Discard); err == nil {
		t.Error("a second recording began")
	}
	uaitest.Run(world, 10)
	if err := stop(); !errors.Is(err, errFull) {
		t.Errorf("stop gave %v", err)
	}
	var out bytes.Buffer
	next, err := world.Record(&out)
	if err != nil || !errors.Is(stop(), errFull) {
		t.Fatalf("after a failed recording, got %v", err)
	}
	// A game may stop from inside a tick.
	world.Subscribe(func(runtime.Event) { _ = next() }, runtime.EventStart)
	world.Remove(world.Find("far"))
	uaitest.Run(world, 3)
	wantSame(t, diff(t, uaitest.Project(t, guards), out.Bytes()), 1)
}

func BenchmarkRecording(b *testing.B) {
	const text = `
keys: {hunger: {type: float, rate: 0.1}, energy: 1.0}
ais:
  villager:
    decisions:
      - {name: eat, considerations: [{input: hunger}], actions: [{set: {hunger: 0}}]}
      - {name: work, weight: 0.5, considerations: [{input: energy}], actions: [{set: {energy: random()}}]}
  nested: {tree: {ai: villager}}
scenario: {entities: [{name: v, count: 1000, ai: %s}]}
`
	for _, ai := range []string{"villager", "nested"} {
		for _, on := range []bool{false, true} {
			b.Run(fmt.Sprint(ai, "/recording=", on), func(b *testing.B) {
				world := start(b, uaitest.Project(b, fmt.Sprintf(text, ai)), 1).World
				out := &failingWriter{room: 1 << 30}
				if on {
					if _, err := world.Record(out); err != nil {
						b.Fatal(err)
					}
				}
				for b.Loop() {
					world.Tick(uaitest.Step)
				}
				thinks := float64(b.N) * 1000
				b.ReportMetric(float64(b.Elapsed())/thinks, "ns/think")
				b.ReportMetric(float64(1<<30-out.room)/thinks, "bytes/think")
			})
		}
	}
}
