package runtime_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// registerKey gives the registry a key or a global in one of the ways that a game can.
func registerKey[T any](reg *runtime.Registry, name, how string) {
	get := func(runtime.View, runtime.Entity) (value T) { return value }
	switch how {
	case "plain":
		runtime.AddKey[T](reg, name)
	case "bound":
		runtime.BindKey(reg, name, get, func(runtime.View, runtime.Entity, T) {})
	case "read-only":
		runtime.AddKey[T](reg, name)
		runtime.BindKey(reg, name, get, nil)
	case "global":
		runtime.BindGlobal(reg, name, func(runtime.View) (value T) { return value }, nil)
	}
}

// verdicts gives what the game and the CLI say of a project, with the warnings about bound keys.
func verdicts(t *testing.T, reg *runtime.Registry, root, standIns string) (game, cli []string) {
	t.Helper()
	files := exported(t, reg, "uai: 1\ninclude: [host.yaml, sandbox.yaml]\n"+root, standIns)
	project, err := loader.LoadFS(files, "root.yaml")
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, root)
	}
	verdict := func(graph *runtime.Graph, err error) (lines []string) {
		var found model.Diagnostics
		if !errors.As(err, &found) {
			found = graph.Warnings()
		}
		for _, d := range found {
			if d.Severity == model.SeverityError || d.Code == "bound-key" {
				lines = append(lines, fmt.Sprint(d.File, ":", d.Line, ":", d.Column, " ", d.Severity, " ", d.Message))
			}
		}
		return lines
	}
	played, err := sandbox.Compile(project, sandbox.Options{})
	if err != nil {
		played = &sandbox.Game{}
	}
	return verdict(runtime.Compile(project, reg)), verdict(played.Graph, err)
}

func TestTheCLIGivesTheGamesAnswerOnKeys(t *testing.T) {
	goTypes := []func(*runtime.Registry, string, string){
		registerKey[float64], registerKey[int], registerKey[bool], registerKey[string], registerKey[runtime.Entity],
		registerKey[[]int],
	}
	declarations := []string{
		"keys: {k: 1}", "keys: {k: {type: int}}", "keys: {k: {default: 1, rate: -1}}", "keys: {k: {type: trigger}}",
		"keys: {k: {values: [a, b]}}", "keys: {k: {type: entity}}", "keys: {k: {type: list, of: float}}",
		"keys: {renamed: 1}", "globals: {k: 1}",
	}
	uses := []string{
		"actions: [{log: hi}]", "considerations: [{when: age(k) > 1}]", "actions: [{set: {k: k}}]",
		"considerations: [{input: 1, set: {k: k}}]", "target_key: k", "actions: [{set: {world.k: 2}}]",
	}
	accepted, refused := 0, 0
	for i, register := range goTypes {
		for _, how := range []string{"plain", "bound", "read-only", "global"} {
			reg := runtime.NewRegistry()
			register(reg, "k", how)
			for j, declaration := range declarations {
				// Half of the pairs of use and type keep it quick.
				for _, use := range uses[(i+j)%2*3:][:3] {
					root := declaration + "\n" + oneDecision(use)
					game, cli := verdicts(t, reg, root, "{}")
					missed := slices.ContainsFunc(game, func(line string) bool { return !slices.Contains(cli, line) })
					if (game == nil) != (cli == nil) || missed {
						t.Fatalf("type %d, %s:\n%s\nthe game: %q\nthe CLI: %q", i, how, root, game, cli)
					}
					if game == nil {
						accepted++
					} else {
						refused++
					}
				}
			}
		}
	}
	if accepted < 20 || refused < 200 {
		t.Errorf("only %d were accepted and %d refused", accepted, refused)
	}
}

func TestTheCLIGivesTheGamesAnswerWordForWord(t *testing.T) {
	reg := fullRegistry()
	registerKey[runtime.Vector](reg, "position", "read-only")
	registerKey[float64](reg, "health", "bound")
	registerKey[int](reg, "ammo", "plain")
	registerKey[float64](reg, "ammo", "plain")
	registerKey[bool](reg, "night", "global")
	const keys = "keys: {idle: 0, health: 9, ammo: {type: int}}\nglobals: {night: false}\n"
	const standIns = `
host:
  sandbox:
    actions: {take cover: {set: {position: [1, 1], idle: age(health), world.night: world.night}}}
    functions: {threat: "path_cost(self, of)"}
`
	base := keys + oneDecision("actions: [take cover], considerations: [{input: threat(self)}]")
	edit := func(old, edited string) string { return strings.Replace(base, old, edited, 1) }
	for root, want := range map[string]string{
		base: "",
		base + "tests: [{name: t, steps: [{set: {position: [2, 2]}}, {expect: {that: true}}]}]": "",
		edit("ammo:", "rounds:"):                            `the game uses "ammo"`,
		edit("type: int", "type: float"):                    "the game uses it as",
		edit("night: false", "night: 0"):                    "the game uses it as",
		edit("health: 9", "health: {rate: 1}"):              "cannot fade",
		edit("threat(self)", "age(position)"):               "its age is not known",
		edit("threat(self)", "age(world.night)"):            "its age is not known",
		edit("threat(self)", "1, set: {health: 1}"):         "cannot write",
		edit("take cover", "{set: {position: [0, 0]}}"):     "does not let it be set",
		edit("take cover", "{set: {world.night: true}}"):    "does not let it be set",
		edit("threat(self)", `"path_cost(self, self)"`):     "needs a navigator",
		edit("{decisions", "{data: {health: 5}, decisions"): `warning the game keeps "health" itself, so it ignores`,

		base + "prefabs: {p: {data: {health: 5}}}":                       "",
		base + "prefabs: {p: {data: {position: [1, 1]}}}":                `warning the game keeps "position" itself`,
		base + "trees: {unused: {root: {set: {position: [0, 0]}}}}":      "does not let it be set",
		base + "host: {actions: {dance: {}}}":                            `the game has no action "dance"`,
		base + "host: {functions: {luck: {returns: float, sandbox: 1}}}": `the game has no function "luck"`,
		base + "host: {curves: {bounce: {sandbox: linear}}}":             `the game has no curve "bounce"`,
		base + "host: {keys: {team: {type: string, bound: true}}}":       "not registered in the game",
	} {
		game, cli := verdicts(t, reg, root, standIns)
		if !slices.Equal(game, cli) || !strings.Contains(strings.Join(game, "\n"), want) ||
			(want == "") != (game == nil) {
			t.Errorf("%s\nthe game: %q\nthe CLI: %q\nwant: %s", root, game, cli, want)
		}
	}
}

func TestListedKeysMustAgreeWithTheRegistry(t *testing.T) {
	reg := runtime.NewRegistry()
	registerKey[float64](reg, "health", "bound")
	for listed, want := range map[string]string{
		"health: {type: int, bound: true}":      "here, but",
		"health: {type: float}":                 "and bound in the game",
		"health: {type: float, readonly: true}": "bound and read-only here",
		"ammo: {type: int}":                     `the game uses "ammo"`,
		"ammo: {type: list}":                    "a list needs `of`",
	} {
		expectMistake(t, "keys: {health: 1}\nhost: {keys: {"+listed+"}}", reg, want)
	}
	expectMistake(t, "host: {complete: true}\n---\nhost: {complete: true}", nil, "already lists all")
}
