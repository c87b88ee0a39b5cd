package sandbox_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	compiler "github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestWithNoEntitiesThereIsOneAgent(t *testing.T) {
	play := start(t, idler)
	if all := play.World.Entities(); len(all) != 1 || play.World.Name(all[0]) != "agent" ||
		play.World.AI(all[0]) != "idler" {
		t.Errorf("the world holds %v", all)
	}
}

func TestEntitiesNameOneAnotherAndReadGlobals(t *testing.T) {
	play := start(t, idler+`
globals: {size: 1, boss: {type: entity}}
scenario:
  globals: {size: 2, boss: z2}
  entities:
    - {name: alice, ai: idler, data: {enemy: z1, health: world.size * 10}}
    - {name: z, count: world.size, position: [index, 2 * index], data: {enemy: self}}
`, "world.size=3")
	want(t, play, "alice", "enemy", "z1")
	want(t, play, "alice", "health", "30")
	want(t, play, "z2", "position", "[2, 4]")
	want(t, play, "z2", "enemy", "z2")
	want(t, play, "world", "boss", "z2")
}

func TestTheSeedDecidesRandomData(t *testing.T) {
	luck := func(seed uint64, entity string) float64 {
		play, _ := uaitest.Game(t, idler+"scenario: {entities: [{name: z, count: 2, data: {luck: random()}}]}",
			sandbox.Options{Seed: &seed}).Start()
		_, v := read(play, entity, "luck")
		return v.Num
	}
	first := luck(1, "z0")
	again := luck(1, "z0")
	neighbor := luck(1, "z1")
	reseeded := luck(2, "z0")
	if first != again || first == neighbor || first == reseeded {
		t.Errorf("drew %v, again %v, for another entity %v, with another seed %v", first, again, neighbor, reseeded)
	}
}

func TestTheScriptRunsJustBeforeItsTick(t *testing.T) {
	play := start(t, `
keys: {health: 100}
globals: {bells: 0}
ais: {crier: {tree: {log: "{health}"}}}
scenario:
  entities: [{name: a, ai: crier}, {name: b, ai: crier}, {name: rock}]
  script:
    - {tick: 3, remove: b}
    - {tick: 2, set: {health: health - 10, world.bells: world.bells + 1}}
    - {tick: 2, entity: b, set: {health: health / 2}}
    - {tick: 3, spawn: {name: c, ai: crier, data: {health: a.health + 1}}}
    - {tick: 4, entity: b, set: {health: 1}}
`)
	var logs []string
	play.World.Subscribe(func(e runtime.Event) { logs = append(logs, e.AgentName+e.Text) }, runtime.EventLog)
	steps(play, 4)
	if wanted := []string{"a100", "b100", "a90", "b45", "a90", "c91", "a90", "c91"}; !slices.Equal(logs, wanted) {
		t.Errorf("logged %v, want %v", logs, wanted)
	}
	want(t, play, "world", "bells", "1")
	want(t, play, "rock", "health", "100")
	if len(play.Warnings) != 1 || play.Warnings[0].Tick != 4 ||
		!strings.Contains(play.Warnings[0].Text, `"b" is not in the world`) {
		t.Errorf("warned %v", play.Warnings)
	}
}

func TestTheScriptGivesTurnsAndEmits(t *testing.T) {
	play := start(t, `
keys: {heard: 0}
ais:
  listener:
    think: {auto: false}
    decisions: [{name: note, targets: {tagged: noise}, actions: [{set: {heard: heard + 1}}]}]
scenario:
  script:
    - {tick: 1, turn: agent}
    - {tick: 2, emit: {tag: noise, at: [1, 0], radius: 2}, turn: agent}
`)
	play.Step()
	want(t, play, "agent", "heard", "0")
	steps(play, 3)
	want(t, play, "agent", "heard", "1")
}

func TestOptionsChangeTheScenario(t *testing.T) {
	text := idler + "scenario: {entities: [{name: a, ai: idler}, {name: b b, ai: idler}, {name: rock}]}"
	play, err := uaitest.Game(t, text,
		sandbox.Options{
			AI: "other", Sets: []string{
				"health=40", "b b.health=health + 1", "a.position=[1, 2]", "a.enemy=rock", "team=red",
			},
		}).Start()
	if err != nil {
		t.Fatal(err)
	}
	want(t, play, "a", "health", "40")
	want(t, play, "b b", "health", "41")
	want(t, play, "rock", "health", "100")
	want(t, play, "a", "position", "[1, 2]")
	want(t, play, "a", "enemy", "rock")
	want(t, play, "a", "team", "red")
	if a, rock := play.World.AI(play.Find("a")), play.World.AI(play.Find("rock")); a != "other" || rock != "" {
		t.Errorf("the AIs are %q and %q", a, rock)
	}
}

func TestAMistakeInTheOptionsIsNotOneInTheFiles(t *testing.T) {
	for text, hint := range map[string]string{
		"helth=1": `"health"`, "agnet.health=1": `"agent"`, "health": "health=40", "health=[1": "--set",
		"health=true": "a number", "world.x=1": "globals", "name=x": "read-only",
	} {
		var mistake *sandbox.OptionError
		if _, err := compile(idler, sandbox.Options{Sets: []string{text}}); !errors.As(err, &mistake) ||
			!strings.Contains(err.Error(), hint) {
			t.Errorf("--set %s gave %v, want a hint with %s", text, err, hint)
		}
	}
}

func TestAReloadKeepsTheWorldAndTakesTheNewScript(t *testing.T) {
	play := start(t, idler+"scenario: {script: [{tick: 1, set: {health: 50}}, {tick: 2, set: {health: 0}}]}")
	play.Step()
	log := uaitest.Listen(play.World, runtime.EventReload)
	edited := strings.Replace(idler, "keys: {", "keys: {ammo: 7, ",
		1) + "scenario: {tick: 1s, script: [{tick: 2, set: {health: health + ammo}}, {tick: 3, set: {ammo: 1}}]}"
	play.Offer(compile(edited, sandbox.Options{}))
	play.Step()
	want(t, play, "agent", "health", "57")
	play.Offer(compile(idler+"scenario: {script: [{tick: 3, remove: nobody}]}", sandbox.Options{}))
	play.Step()
	want(t, play, "agent", "ammo", "1")
	if got := log.Take(); len(got) != 2 || play.World.Time().String() != "1.2s" {
		t.Errorf("after %v the reloads were %v", play.World.Time(), got)
	}
}

func TestAToolCanRecompileWithTheProgramsOwnOptions(t *testing.T) {
	play := start(t, idler+"scenario: {script: [{tick: 1, set: {health: 1}}]}", "luck=2")
	first := play.Game
	edited, _ := uaitest.Load(idler + "scenario: {script: [{tick: 1, set: {health: 5 * luck}}]}")
	program, err := compiler.Compile(edited, first.Program.Registry, first.Program.Options)
	if err != nil {
		t.Fatal(err)
	}
	play.World.Reload((*runtime.Graph)(program.Graph()))
	play.Step()
	want(t, play, "agent", "health", "10")
	again, _ := first.Start()
	again.Step()
	want(t, again, "agent", "health", "1")
}

func TestAFunctionWithNoStandInValidatesButDoesNotPlay(t *testing.T) {
	game := uaitest.Game(t, "host: {functions: {danger: {returns: bool}}}\nais: {a: {tree: {condition: danger()}}}",
		sandbox.Options{})
	if _, err := game.Start(); err == nil || !strings.Contains(err.Error(), "sandbox") {
		t.Errorf("starting gave %v", err)
	}
}

func TestEachMistakeGetsOneDiagnosticAtItsPlace(t *testing.T) {
	const alice = "scenario:\n  entities: [{name: alice, ai: idler}, {name: z, count: 3}]\n"
	const test = "tests:\n  - name: t\n    steps:\n"
	for text, wanted := range map[string]string{
		alice +
			"  script: [{tick: 1, remove: alise}]": `6:30 unknown-entity did you mean "alice"?`,
		alice +
			"  script: [{tick: 1, turn: z3}]": `6:28 unknown-entity`,
		alice +
			"  script: [{tick: 1, remove: z01}]": `6:30 unknown-entity`,
		alice +
			"  script: [{tick: 1, remove: z}]": `6:30 unknown-entity with ` + "`count`",
		alice +
			"  script: [{tick: 1, set: {enemy: alise}}]": `6:35 unknown-entity did you mean "alice"?`,
		alice +
			"  globals: {alarm: true}": `6:13 unknown-key`,
		alice +
			"  tick: 0s": `6:9 out-of-range`,
		"scenario:\n  entities:\n  - {count: 600000}\n  - {count: 600000}":  `7:5 limit`,
		"scenario:\n  entities:\n  - {count: 1000001}\n  - {count: 600000}": `6:13 limit`,
		"scenario:\n  map:\n    rows: |\n      ....\n      ...\n":           `8:10 bad-map make every row`,
		"scenario:\n  map:\n    rows: |\n      ....\n      ..#.\n":          `8:9 bad-map add it`,
		"scenario:\n  map: {legend: {wall: W}, rows: ..}":                   `5:18 bad-map write the character first`,
		"navigation_filters: {dry: {costs: {watr: 4}}}\n" +
			"scenario: {map: {legend: {w: water}, rows: .w}}": `4:36 unknown-area did you mean "water"?`,
		test +
			"    - expect: {decision: idle}": `7:26 unknown-decision`,
		test +
			"    - expect: {running: patrol}": `7:25 unknown-node`,
		test +
			"    - expect: {target: 5}": `7:24 wrong-type`,
		test +
			"    - expect: {agent: bob, that: true}": `7:23 unknown-entity`,
		test +
			"    - expect: {that: true, within: 1.5}": `7:36 wrong-type`,
		test +
			"    - expect: {that: true, for: 0}": `7:33 out-of-range`,
		test + "    - expect: {that: true, within: 1000000s}":                 `7:36 limit`,
		test + "    - {run: 600000}\n    - expect: {that: true, for: 600000}": `8:33 limit`,
	} {
		_, err := compile(idler+text, sandbox.Options{})
		if got := mistakes(err); len(got) != 1 || !strings.HasPrefix(got[0], wanted) {
			t.Errorf("%s\ngave %q, want %q", text, got, wanted)
		}
	}
}

func TestTheLoadersMistakesAndTheScenariosComeTogether(t *testing.T) {
	_, err := compile(idler+"scenario: {sede: 1, script: [{tick: 1, remove: bob}]}", sandbox.Options{})
	if got := mistakes(err); len(got) != 2 {
		t.Errorf("got %q", got)
	}
}

func TestWhatAStandInSpawnsCanBeNamed(t *testing.T) {
	play := start(t, `
keys: {health: 1}
host: {actions: {lay: {sandbox: {spawn: {name: egg}}}}}
ais: {hen: {tree: {sequence: [lay, running]}}}
scenario: {script: [{tick: 2, entity: egg, set: {health: 5}}]}
`)
	steps(play, 2)
	want(t, play, "egg", "health", "5")
}
