package expr_test

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// addTrial adds the built-in function `trial()` and the built-in name `trial`, which both give 100.
func addTrial(t *testing.T) {
	t.Helper()
	expr.AddBuiltin(t, "trial", func(c *expr.Call) *expr.Expr {
		return c.Make(model.TypeFloat).WithNum(func(*frame.Frame) float64 { return 100 })
	}, expr.Number(100))
}

// logged plays an agent of the AI `a` for a tick, and gives what it logs.
func logged(t *testing.T, world *runtime.World) (text string) {
	t.Helper()
	world.Subscribe(func(e runtime.Event) { text += e.Text }, runtime.EventLog)
	uaitest.Spawn(t, world, "a")
	uaitest.Run(world, 1)
	return text
}

func TestAProjectsNamesHideLaterBuiltIns(t *testing.T) {
	addTrial(t)
	for _, c := range []struct{ why, declared, tree, want string }{
		{"nothing", "", `{log: "{trial()} {trial}"}`, "100 100"},
		{"a key", "keys: {trial: 1}", `{log: "{trial} {self.trial} {trial()}"}`, "1 1 100"},
		{"a global", "globals: {trial: 2}", `{log: "{world.trial}"}`, "2"},
		{"a function", "host: {functions: {trial: {returns: float, sandbox: 3}}}", `{log: "{trial()}"}`, "3"},
		{"a set", "host: {sets: {trial: {of: vector, sandbox: position}}}", `{log: "{count(trial())}"}`, "1"},
		{"a curve", "curves: {trial: {slope: 0.5}}", `{log: "{trial(1)}"}`, "0.5"},
		{"a parameter", `trees: {t: {params: {trial: 4}, root: {log: "{trial}"}}}`,
			"{tree: {name: t, with: {trial: 5}}}", "5"},
		{"an as name", "keys: {all: {type: list, of: int, default: [6]}}",
			`{for_each: {in: all, as: trial, do: {log: "{trial}"}}}`, "6"},
		{"an enum's value", "keys: {mood: {type: enum, values: [trial, calm]}}", `{log: "{mood == trial}"}`, "true"},
	} {
		t.Run(c.why, func(t *testing.T) {
			s := newStage(t, c.declared+"\nais: {a: {tree: "+c.tree+"}}\n")
			if got := logged(t, s.public); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAGamesFunctionHidesOnlyLaterBuiltIns(t *testing.T) {
	addTrial(t)
	compile := func(name string) (*runtime.Graph, error) {
		reg := runtime.NewRegistry()
		runtime.AddFunction(reg, name, runtime.Function[struct{}, float64]{
			Call: func(runtime.View, struct{}) float64 { return 7 },
		})
		return uaitest.Compile(`ais: {a: {tree: {log: "{trial()}"}}}`, reg)
	}
	graph, err := compile("trial")
	if err != nil {
		t.Fatal(err)
	}
	if got := logged(t, runtime.NewWorld(graph)); got != "7" {
		t.Errorf("got %q, want 7", got)
	}
	for _, name := range expr.ReservedFunctions() {
		if _, err := compile(name); err == nil || !slices.Contains(expr.BuiltinFunctions(), name) {
			t.Errorf("%s is not a built-in function that a game is refused", name)
		}
	}
}
