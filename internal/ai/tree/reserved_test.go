package tree_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/completion"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// hideable are a node of each common shape, and a field, that these tests treat as later than the first release.
var hideable = []string{"running", "wait", "invert", "timeout", "random_selector", "on_end"}

func mainTree(node string) string { return "ais: {main: {tree: " + node + "}}\n" }

func gameWith(name string) *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, name, scripted("own"))
	return reg
}

func TestTheGamesActionHidesALaterBuiltIn(t *testing.T) {
	tree.Unreserve(t, hideable...)
	for _, name := range hideable {
		declaration := "host: {actions: {" + name + ": {params: {gives: {type: string, default: r}}}}}\n"
		for node, want := range map[string]string{
			"%s":                              "own+ | own",
			"{%s: }":                          "own+ | own",
			"{name: x, %s: {gives: s}}":       "own+ | own+",
			"{sequence: [{log: hi}, '%s']}":   "hi own+ | own",
			"{succeed: {%s: {gives: 'rf'}}}":  "own+ | own",
			"{guard: {when: true, do: '%s'}}": "own+ | own",
		} {
			for _, host := range []string{"", declaration} {
				project := host + mainTree(fmt.Sprintf(node, name))
				if _, err := uaitest.Load(project); err != nil {
					t.Fatalf("%v\nin %s", err, project)
				}
				if got := newStageOf(t, gameWith(name), project).play(2); got != want {
					t.Errorf("%s got %s\nwant %s", project, got, want)
				}
			}
		}
	}
}

func TestHidingHoldsWhereverANodeMayStand(t *testing.T) {
	tree.Unreserve(t, hideable...)
	const node = "{timeout: {gives: s}}"
	for _, project := range []string{
		"trees: {t: " + node + "}\n" + mainTree("{tree: t}"),
		"trees: {t: {params: {p: 1}, root: " + node + "}}\n" + mainTree("{tree: t}"),
		"decisions: {d: {actions: [" + node + "]}}\nais: {main: {decisions: [d]}}",
		"ais: {main: {services: [{do: " + node + "}], tree: running}}",
		mainTree("{success: , on_end: [" + node + "]}"),
		mainTree("{utility_selector: {children: [{utility: 1, do: " + node + "}]}}"),
	} {
		uaitest.Project(t, project)
		if got := newStageOf(t, gameWith("timeout"), project).play(1); got != "own+" {
			t.Errorf("%s\ngot %s", project, got)
		}
	}
}

func TestTheGamesDecoratorAndBuiltInsMix(t *testing.T) {
	tree.Unreserve(t, hideable...)
	type params struct{ Wait string }
	reg := runtime.NewRegistry()
	runtime.AddDecorator(reg, "invert", runtime.Decorator[params, noState]{
		Start: func(c *runtime.Context, p params, _ *noState) { tell(c, p.Wait) },
		Tick: func(_ *runtime.Context, _ params, _ *noState, child runtime.Child) runtime.Status {
			return child.Tick()
		},
	})
	project := mainTree(`{invert: {wait: own, do: {random_selector: [{wait: 0s, on_end: [{log: ended}]}]}}}`)
	uaitest.Project(t, project)
	s := newStageOf(t, reg, project)
	if got, want := s.play(1), "own ended"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	explanation, _ := s.Explain(s.agent)
	if root := explanation.Tree; !root.Hides || root.Children[0].Hides {
		t.Errorf("only the root is the game's: %+v", root)
	}
}

func TestOneLoadedProjectServesGamesWithAndWithoutTheName(t *testing.T) {
	tree.Unreserve(t, hideable...)
	project := uaitest.Project(t, mainTree("{sequence: [{wait: {gives: s}}]}"))
	// What a game changes after loading must stay.
	project.AIs[0].Name.Text = "renamed"
	project.AIs = append(project.AIs, uaitest.Project(t, mainTree("success")).AIs...)
	for range 2 {
		graph, err := runtime.Compile(project, gameWith("wait"))
		if err != nil {
			t.Fatal(err)
		}
		uaitest.Spawn(t, runtime.NewWorld(graph), "renamed")
		uaitest.Spawn(t, runtime.NewWorld(graph), "main")
		if _, err := runtime.Compile(project, nil); err == nil {
			t.Error("a game with no `wait` accepts its arguments")
		}
	}
}

func TestManyUsesOfTheGamesNodeAreNotManyMistakes(t *testing.T) {
	tree.Unreserve(t, hideable...)
	project := uaitest.Project(t, mainTree("{sequence: ["+strings.Repeat("{timeout: {gives: s}}, ", 3000)+"]}"))
	if _, err := runtime.Compile(project, gameWith("timeout")); err != nil {
		t.Error(err)
	}
	if _, err := runtime.Compile(project, nil); err == nil {
		t.Error("a game with no `timeout` accepts its arguments")
	}
}

func TestMistakesUnderALaterBuiltInReadAsUnderAnyOther(t *testing.T) {
	for _, node := range []string{
		"wait", "{wait: [1]}", "{wait: {a: 1}}", "{wait: -1s}", "{running: 3}", "{running: {a: 1}}", "{invert: }",
		"{invert: {wiat: 1s}}", "{timeout: {aftr: 1s, do: nope}}", "{timeout: {do: success}}", "{timeuot: 1s}",
		"{timeout: {after: 1s, do: {invert: {timeout: 5}}}}", "{random_selector: {a: b}}", "{log: a, on_end: 5}",
		"{log: a, on_end: {wait: 1s}}", "{on_end: [success]}", "{wait: 1s, log: a}", "{wait: 1s, on_edn: [success]}",
	} {
		t.Run(node, func(t *testing.T) {
			mistakes := func() string {
				_, err := uaitest.Compile(mainTree(node), nil)
				var found model.Diagnostics
				errors.As(err, &found)
				return fmt.Sprintf("%#v", found)
			}
			want := mistakes()
			tree.Unreserve(t, hideable...)
			if got := mistakes(); got != want || !strings.Contains(want, "Message") {
				t.Errorf(" got %s\nwant %s", got, want)
			}
		})
	}
}

func TestLoadingRefusesWhatNoGameCouldMean(t *testing.T) {
	tree.Unreserve(t, hideable...)
	for _, text := range []string{
		mainTree("{wait: [1]}"),
		mainTree("{sequence: [{wait: 1s}, {wait: {gives: s}}]}"),
		mainTree("{log: a, on_end: {gives: s}}"),
		mainTree("{wait: 1s}") + "host: {actions: {wait: {}}}",
	} {
		if _, err := uaitest.Load(text); err == nil {
			t.Errorf("no error for %s", text)
		}
	}
}

func TestADeclaredNameHidesInTheSandboxAndForEditors(t *testing.T) {
	tree.Unreserve(t, hideable...)
	text := "host: {actions: {timeout: {params: {secs: 1}, sandbox: success}}}\n" + mainTree("{timeout: {secs: 2}}")
	game := uaitest.Game(t, text, sandbox.Options{})
	if game.Program.AI("main").Tree.Call == nil {
		t.Error("the sandbox runs the built-in node")
	}
	written, err := completion.Schema(game.Project)
	if err != nil || strings.Contains(string(written), "the settings of timeout") {
		t.Errorf("the project's schema still has the built-in node, or %v", err)
	}
}

func TestTheFirstReleasesNodesStayReserved(t *testing.T) {
	for _, name := range tree.ReservedNames() {
		if _, err := uaitest.Compile(mainTree("success"), gameWith(name)); err == nil || tree.TypeNamed(name) == nil {
			t.Errorf("%s is not a reserved built-in node", name)
		}
	}
}
