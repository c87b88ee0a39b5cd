package lint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func warns(graph *runtime.Graph, code string) bool {
	return slices.ContainsFunc(graph.Warnings(), func(d model.Diagnostic) bool { return d.Code == code })
}

// instantStep never takes time, and may set a key.
func (g generator) instantStep() string {
	set := "{set: {" + g.pick("flag: false", "flag: true", "flag: not flag", "a: 0", "a: 1", "n: n + 1", "n: 2",
		"other: nil", "other: self", "a: "+quoted(g.number(1))) + "}}"
	return g.pick(set, set, set, "{succeed: {guard: {when: "+quoted(g.condition(0))+", do: "+set+"}}}",
		"{selector: [{condition: "+quoted(g.condition(0))+"}, "+set+"]}", "{log: hi, on_end: ["+set+"]}")
}

func TestWhatUndoesItselfNeverFinishes(t *testing.T) {
	reported := uint64(0)
	for seed := range 4 * projects() {
		a := newArena(seed)
		steps := a.list(5, func() string { return a.pick(a.instantStep(), a.instantStep(), "{wait: 100ms}") })
		text := "ais: {x: {tree: {" + a.pick("guard", "until") + ": {when: " + quoted(a.condition(a.IntN(2))) +
			", do: {sequence: [{sequence: " + steps + "}, {wait: 100ms}, {log: done}]}}}}}" + randomKeys
		graph := uaitest.Graph(t, text, a.reg)
		if !warns(graph, lint.UndoesItself) {
			continue
		}
		reported++
		for range 10 {
			world := quietWorld(graph)
			world.Subscribe(func(e runtime.Event) {
				if e.Text == "done" {
					t.Fatalf("seed %d: it finished, though %v\n%s", seed, graph.Warnings(), text)
				}
			}, runtime.EventLog)
			agent := uaitest.Spawn(t, world, "x")
			for _, key := range a.numbers {
				key.Set(world, agent, a.value())
			}
			a.flag.Set(world, agent, a.IntN(2) == 0)
			a.other.Set(world, agent, []runtime.Entity{agent, {}}[a.IntN(2)])
			uaitest.Run(world, 10)
		}
	}
	if reported < projects()/10 {
		t.Errorf("only %d were reported", reported)
	}
}

func TestALateCleanupUndoesTheSetupAndTakeOverCuresIt(t *testing.T) {
	// takeOver gives `free` after the tick on which the first branch takes over, and whether it was warned of.
	takeOver := func(seed uint64, steps string) (float64, bool) {
		a := newArena(seed)
		graph := uaitest.Graph(t, "host: {actions: {hold: {sandbox: running}}}\nais: {x: {tree: {priority_selector: ["+
			"{guard: {when: flag, do: {sequence: "+steps+"}}}, {wait: 9s, on_end: [{set: {free: -1}}]}]}}}"+randomKeys,
			holding(a.reg))
		world := quietWorld(graph)
		agent := uaitest.Spawn(t, world, "x")
		uaitest.Run(world, 1)
		a.flag.Set(world, agent, true)
		uaitest.Run(world, 1)
		return a.numbers[3].Get(world, agent), warns(graph, lint.LateCleanup)
	}
	reported := uint64(0)
	for seed := range projects() {
		g := newArena(seed).generator
		leaf := func() string {
			return g.pick("{set: {free: 5}}", "{set: {free: 5}}", "{set: {spare: 1}}", "{log: hi}", "hold",
				"{wait: 1s}", "take_over")
		}
		steps := g.list(4, func() string {
			return g.pick(leaf(), leaf(), "{"+g.pick("sequence", "parallel")+": "+g.list(3, leaf)+"}")
		})
		free, warned := takeOver(seed, steps)
		if !warned {
			continue
		}
		reported++
		cured, warnedStill := takeOver(seed, strings.Replace(steps, "[", "[take_over, ", 1))
		if free != -1 || cured != 5 || warnedStill {
			t.Fatalf("%s gives %v, and after take_over %v, warned of: %t", steps, free, cured, warnedStill)
		}
	}
	if reported < projects()/10 {
		t.Errorf("only %d were reported", reported)
	}
}

// holding adds an action that never ends.
func holding(reg *runtime.Registry) *runtime.Registry {
	type none = struct{}
	runtime.AddAction(reg, "hold", runtime.Action[none, none]{
		Update: func(*runtime.Context, none, *none) runtime.Status { return runtime.Running },
	})
	return reg
}
