package runtime_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func fullRegistry() *runtime.Registry {
	type threatParams struct {
		Of    runtime.Entity
		Scale float64 `default:"2"`
	}
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "act", runtime.Action[everyParam, none]{Description: "Does: \"it\" all.\n# Really."})
	runtime.AddAction(reg, "take cover", runtime.Action[none, none]{Instant: true})
	runtime.AddDecorator(reg, "slowly", runtime.Decorator[pace, none]{})
	runtime.AddFunction(reg, "threat",
		runtime.Function[threatParams, float64]{
			Cost: runtime.CostHigh, Call: func(runtime.View, threatParams) float64 { return 1 },
		})
	runtime.AddFunction(reg, "stops",
		runtime.Function[none, []runtime.Vector]{Call: func(runtime.View, none) []runtime.Vector { return nil }})
	runtime.AddSet(reg, "players",
		runtime.Set[pace, runtime.Entity]{Append: func(_ runtime.View, _ pace, m []runtime.Entity) []runtime.Entity {
			return m
		}})
	runtime.AddCurve(reg, "ease", runtime.Curve[pace]{Make: func(pace) (func(float64) float64, error) {
		return func(x float64) float64 { return x }, nil
	}})
	runtime.AddScorer(reg, "lead",
		runtime.Scorer[none]{Combine: func(_ runtime.View, _ none, s []float64) float64 { return s[0] }})
	runtime.AddSelector(reg, "first",
		runtime.Selector[none]{Pick: func(runtime.View, none, runtime.PickRequest) int { return 0 }})
	return reg
}

const usesEverything = `
uai: 1
include: [host.yaml, sandbox.yaml]
ais:
  a:
    scorer: lead
    decision_selector: first
    decisions:
      - name: d
        targets: {set: players}
        considerations: [{input: threat(target), curve: ease}, {input: 0.5}, {when: len(stops()) >= 0}]
        actions: [{slowly: {do: act}}, take cover]
`

// exported gives a project that includes a registry's host file, and a designer's file of stand-ins.
func exported(t *testing.T, reg *runtime.Registry, root, standIns string) fstest.MapFS {
	var host strings.Builder
	if err := reg.WriteHost(&host); err != nil {
		t.Fatal(err)
	}
	return fstest.MapFS{
		"root.yaml": {Data: []byte(root)}, "host.yaml": {Data: []byte(host.String())},
		"sandbox.yaml": {Data: []byte(standIns)},
	}
}

func TestTheHostFileAgreesWithItsRegistryAndPlaysWithoutIt(t *testing.T) {
	reg := fullRegistry()
	project, err := loader.LoadFS(exported(t, reg, usesEverything, `
host:
  sandbox:
    actions: {act: {log: "{speed} {quiet} {max_hp} {say} {code} {stance} {aim_at.y} {counts[1]} {door == nil}"}}
    functions: {threat: of.position.x * scale, stops: [[0, 0]]}
    sets: {players: neutral()}
    curves: {ease: polynomial}
    scorers: {lead: product}
`), "root.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if graph, err := runtime.Compile(project, reg); err != nil || len(graph.Warnings()) > 0 {
		t.Fatalf("in the game: %v", err)
	}
	if got := project.Host.Actions[0].Description; got != "Does: \"it\" all.\n# Really." {
		t.Errorf("the description is %q", got)
	}
	program, err := compile.Compile(project, &compile.Registry{}, compile.Options{StandIns: true})
	if err != nil || len(program.Unplayable) > 0 {
		t.Fatalf("without the game: %v", err)
	}
	world := runtime.NewWorld((*runtime.Graph)(program.Graph()))
	e := uaitest.Spawn(t, world, "")
	log := uaitest.Listen(world, runtime.EventLog)
	world.Add(runtime.At(runtime.Vector{X: 0.25}))
	world.Tick(uaitest.Step)
	expectLog(t, log, "1 log 1.5 true 3 no 040 crouch 2 2 true")
	if choice, _ := world.Choice(e); choice.Utility != 0.5*0.5*0.5 {
		t.Errorf("the utility is %v, want (0.25 × 2)² × 0.5", choice.Utility)
	}
}

func TestStandInsKeptApart(t *testing.T) {
	for standIns, want := range map[string]string{
		"host: {sandbox: {functions: {thret: 1}}}": `sandbox.yaml:1:30: error: ` +
			`this stands in for the function "thret"`,
		"host: {sandbox: {functions: {threat: of.helth}}}": "sandbox.yaml:1:41: error",
		"host: {sandbox: {action: {act: success}}}":        `did you mean "actions"`,

		"host: {sandbox: {actions: {act: success}}}\n---\nhost: {sandbox: {actions: {act: failure}}}": "defined twice",
	} {
		project, err := loader.LoadFS(exported(t, fullRegistry(), usesEverything, standIns), "root.yaml")
		if project != nil {
			_, err = compile.Compile(project, &compile.Registry{}, compile.Options{StandIns: true})
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "error:") != 1 {
			t.Errorf("got %v\nwant only: %s", err, want)
		}
	}
}

func TestAnEmptyRegistrysHostFileLoads(t *testing.T) {
	if _, err := loader.LoadFS(exported(t, runtime.NewRegistry(), "uai: 1\ninclude: [host.yaml]", ""),
		"root.yaml"); err != nil {
		t.Error(err)
	}
}

func TestAHostSectionMustAgreeWithTheRegistry(t *testing.T) {
	const of = "{name: of, type: entity}"
	for host, want := range map[string]string{
		"actions: {akt: {}}":                                         `the game has no action "akt"`,
		"actions: {act: {params: {sped: 1}}}":                        `has no parameter "sped"`,
		"actions: {act: {params: {speed: true}}}":                    "has the type bool here, but float in the game",
		"actions: {act: {params: {speed: 2}}}":                       "the default 1.5",
		"actions: {take cover: {}}":                                  "is instant",
		"actions: {slowly: {}}":                                      "is a decorator",
		"functions: {threat: {returns: float}}":                      `also needs the parameter "of"`,
		"functions: {threat: {returns: bool, params: [" + of + "]}}": `the game's "threat" gives`,
		"sets: {players: {of: vector}}":                              `the game's "players" gives`,
		"curves: {bounce: {}}":                                       `the game has no curve "bounce"`,
		"scorers: {led: {}}":                                         `the game has no scorer "led"`,
		"selectors: {last: {}}":                                      `the game has no selector "last"`,
	} {
		expectMistake(t, "host: {"+host+"}", fullRegistry(), want)
	}
	uaitest.Graph(t,
		"host: {functions: {threat: {returns: float, params: ["+of+"]}}}\n"+oneDecision("actions: [act]"),
		fullRegistry())
}
