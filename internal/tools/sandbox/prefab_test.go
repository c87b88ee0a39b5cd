package sandbox_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const furniture = `
keys: {rest: 1, price: 2, comfort: 3, note: 0}
ais:
  maid:
    data: {rest: 10, price: 20}
    decisions: [{name: idle, considerations: [{set: {note: 9}}], actions: [{log: done}]}]
  cook: {data: {price: 40}, decisions: [{name: idle}]}
prefabs:
  bed: {tags: usable, team: house, data: {rest: 80, comfort: 5}}
  royal_bed: {use: bed, tags: [royal, usable], data: {rest: 100}}
  robot: {use: royal_bed, ai: maid, data: {note: 7}}
scenario:
  entities:
    - {name: plain, use: royal_bed}
    - {name: own, use: royal_bed, team: guests, tags: [worn], data: {comfort: 6}}
    - {name: robot, use: robot}
    - {name: chef, use: robot, ai: cook}
`

// traitsOf gives an entity's AI, team, rest, price, comfort, note and tags.
func traitsOf(world *runtime.World, name string) string {
	core := uaitest.Core(world)
	f := core.Outside()
	e := world.Find(name)
	words := []string{world.AI(e)}
	for _, key := range []string{"team", "rest", "price", "comfort", "note"} {
		k := core.Keys.Entity.Find(key)
		words = append(words, f.Show(k.Type, f.Read(k, sandbox.ID(e))))
	}
	for _, tag := range []string{"usable", "royal", "worn"} {
		if core.HasTag(sandbox.ID(e).Slot, tag) {
			words = append(words, tag)
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func wantTraits(t *testing.T, world *runtime.World, want map[string]string) {
	t.Helper()
	for name, traits := range want {
		if got := traitsOf(world, name); got != traits {
			t.Errorf("%s is %q, want %q", name, got, traits)
		}
	}
}

func started(t *testing.T, text string, options sandbox.Options) *sandbox.Play {
	t.Helper()
	play, err := uaitest.Game(t, text, options).Start()
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func TestPrefabsLieBetweenTheAIAndTheEntity(t *testing.T) {
	play := started(t, furniture, sandbox.Options{})
	// The maid's setter is undone when her decision ends, to the prefab's value.
	play.Step()
	wantTraits(t, play.World, map[string]string{
		"plain": "house 100 2 5 0 usable royal",
		"own":   "guests 100 2 6 0 usable royal worn",
		"robot": "maid house 100 20 5 7 usable royal",
		"chef":  "cook house 100 40 5 7 usable royal",
	})
	play.World.ClearAI(play.Find("chef"))
	wantTraits(t, play.World, map[string]string{"chef": "house 100 2 5 7 usable royal"})
}

func TestUnwrittenKeysFollowAnEditedPrefab(t *testing.T) {
	edited := uaitest.Game(t, strings.Replace(furniture,
		"team: house, data: {rest: 80, comfort: 5}", "team: inn, data: {rest: 81, comfort: 8, price: 2}", 1),
		sandbox.Options{})
	want := map[string]string{
		"plain": "inn 100 2 8 0 usable royal",
		"own":   "guests 100 2 6 0 usable royal worn",
		"robot": "maid inn 100 2 8 7 usable royal",
	}
	play := started(t, furniture, sandbox.Options{})
	saved, err := play.World.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	restored := runtime.NewWorld(play.Game.Graph)
	direct := runtime.NewWorld(edited.Graph)
	for _, world := range []*runtime.World{restored, direct} {
		if _, err := world.Restore(saved, runtime.RestoreOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	for _, world := range []*runtime.World{play.World, restored, direct} {
		world.Reload(edited.Graph)
		uaitest.Run(world, 1)
		wantTraits(t, world, want)
	}
}

func TestAGameSpawnsPrefabsByName(t *testing.T) {
	graph := uaitest.Graph(t, furniture, nil)
	if got := graph.Prefabs(); !slices.Equal(got, []string{"bed", "robot", "royal_bed"}) {
		t.Errorf("the prefabs are %q", got)
	}
	world := runtime.NewWorld(graph)
	_, err := world.SpawnPrefab("robot", runtime.Named("r"), runtime.Tagged("worn"), runtime.OnTeam("red"))
	if err != nil {
		t.Fatal(err)
	}
	wantTraits(t, world, map[string]string{"r": "maid red 100 20 5 7 usable royal worn"})
	if _, err := world.SpawnPrefab("sofa"); err == nil || !strings.Contains(err.Error(), "royal_bed") {
		t.Errorf("an unknown prefab gave %v", err)
	}
}

func TestAReplaySeesAnEditedPrefab(t *testing.T) {
	const text = `
keys: {rest: 0}
prefabs: {bed: {data: {rest: %d}}}
ais: {a: {decisions: [{name: lie, targets: {where: it.rest > 50}}, {name: stand, weight: 0.5}]}}
scenario: {entities: [{ai: a}, {use: bed}]}`
	play := started(t, fmt.Sprintf(text, 80), sandbox.Options{})
	var recorded bytes.Buffer
	stop, err := play.World.Record(&recorded)
	if err != nil {
		t.Fatal(err)
	}
	play.Step()
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	for rest, changed := range map[int]int{80: 0, 20: 1} {
		r, err := replay.New(uaitest.Game(t, fmt.Sprintf(text, rest), sandbox.Options{}).Program)
		if err != nil {
			t.Fatal(err)
		}
		report, err := r.Diff(bytes.NewReader(recorded.Bytes()))
		if err != nil || report.Changed != changed || report.Unknown != 0 {
			t.Errorf("with rest %d: %+v, %v", rest, report, err)
		}
	}
}

const dormitory = `
keys: {n: 0, luck: 0}
ais: {a: {think: {auto: false}, decisions: [{name: say, actions: [{log: "{n} {luck}"}]}]}}
scenarios:
  first: {entities: [{name: ada, ai: a, data: {luck: random()}}]}
  dormitory:
    entities: [{name: ada, ai: a, data: {luck: random()}}]
    script: [{tick: 2, every: 3, turn: ada}, {tick: 5, set: {n: 1}}]
  crowded:
    use: dormitory
    add: {.entities: [{name: bob, ai: a}], .script: [{tick: 8, turn: bob}]}
  quiet: {use: crowded, script: [{tick: 1, turn: bob}]}
  alias: quiet
`

func logsOf(t *testing.T, text string, options sandbox.Options) []string {
	t.Helper()
	play := started(t, text, options)
	log := uaitest.Listen(play.World, runtime.EventLog)
	uaitest.Run(play.World, 9)
	return log.Take()
}

func TestNamedScenarios(t *testing.T) {
	inPlace := logsOf(t, dormitory+"scenario: {entities: [{name: ada, ai: a, data: {luck: random()}}], "+
		"script: [{tick: 1, turn: ada}]}", sandbox.Options{})
	luck := strings.TrimPrefix(inPlace[0], "1 ada log 0 ")
	// On tick 5 the repeating step comes first, as it is written first.
	ada := []string{"2 ada log 0 " + luck, "5 ada log 0 " + luck, "8 ada log 1 " + luck}
	for name, want := range map[string][]string{
		"dormitory": ada,
		"crowded":   append(slices.Clone(ada), "8 bob log 1 0"),
		"quiet":     {"1 bob log 0 0"},
		"alias":     {"1 bob log 0 0"},
	} {
		byFlag := logsOf(t, dormitory+"scenario: first", sandbox.Options{Scenario: name})
		byName := logsOf(t, dormitory+"scenario: "+name, sandbox.Options{})
		if !slices.Equal(byFlag, want) || !slices.Equal(byName, want) {
			t.Errorf("%s gave %q by flag and %q by name, want %q", name, byFlag, byName, want)
		}
	}
	_, err := sandbox.Compile(uaitest.Project(t, dormitory), sandbox.Options{Scenario: "dormitry"})
	if err == nil || !strings.Contains(err.Error(), `did you mean "dormitory"?`) {
		t.Errorf("an unknown scenario gave %v", err)
	}
}

func TestPatternsInValues(t *testing.T) {
	game := uaitest.Game(t, `
keys:
  job: {type: tree, values: [use_tap, "*_b*d", use_*]}
  spots: {type: list, of: query, values: ["*"]}
trees: {use_bed: &w {wait: 1s}, use_tap: *w, use_: *w, make_bread: *w, make_bar: *w, reuse_it: *w}
queries: {near: {generate: {ring: {radius: 1}}}}`, sandbox.Options{})
	for key, want := range map[string][]string{"job": {"use_tap", "make_bread", "use_bed", "use_"}, "spots": {"near"}} {
		if got := game.Program.Keys.Entity.Find(key).Type.Values; !slices.Equal(got, want) {
			t.Errorf("%s may be %q, want %q", key, got, want)
		}
	}
}

func TestOnlyTheFirstOfAStepsRepeatsWarnsOfAMissingEntity(t *testing.T) {
	for first, want := range map[string]int{"1": 0, "3": 1} {
		play := started(t, `
ais: {a: {tree: running}}
scenario:
  entities: [{name: ada, ai: a}]
  script: [{tick: 2, remove: ada}, {tick: `+first+`, every: 2, turn: ada}]`, sandbox.Options{})
		log := uaitest.Listen(play.World, runtime.EventWarning)
		uaitest.Run(play.World, 9)
		if got := log.Take(); len(got) != want {
			t.Errorf("from tick %s it warned %q, want %d warnings", first, got, want)
		}
	}
}

func TestMistakesInPrefabsAndScenarios(t *testing.T) {
	for text, want := range map[string]string{
		"prefabs: {bed: {}}\nscenario: {entities: [{use: bad}]}":   `did you mean "bed"?`,
		"prefabs: {a: {use: b}, b: {use: a}}":                      "uses itself",
		"prefabs: {a: {use: nothing}}":                             `no prefab "nothing"`,
		"prefabs: {a: {ai: nobody}}":                               `unknown AI "nobody"`,
		"keys: {n: 0}\nprefabs: {a: {data: {n: random()}}}":        "must be a fixed value",
		"prefabs: {a: {data: {name: x}}}":                          "cannot name its entities",
		"scenario: nowhere":                                        `no scenario "nowhere"`,
		"scenarios: {a: a}":                                        "uses itself",
		"scenarios: {a: {script: [{tick: 1, turn: ghost}]}}":       `unknown entity "ghost"`,
		"scenario: {add: {.entities: [{}]}}":                       "nothing is used here",
		"scenario: {script: [{tick: 1, every: 0, remove: agent}]}": "every",
		"keys: {job: {type: tree, values: [use_*]}}":               `no tree matches "use_*"`,
		"scenarios: {a: {entities: [{name: x}]}}\n" +
			"scenario: {use: a, add: {.entities: [{name: x}]}}": "defined twice",
	} {
		project, err := uaitest.Load(text)
		_, err = sandbox.FromLoad(project, err, sandbox.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngave %v, want %s", text, err, want)
		}
	}
}
