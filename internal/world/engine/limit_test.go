package engine_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestNothingTakesAWorldPastItsStateLimit(t *testing.T) {
	// Each wait keeps at least 8 bytes, so ten agents of `large` take over 80,000.
	const limit = 50_000
	large := "{tree: {sequence: [" + strings.Repeat("{wait: 1s}, ", 1000) + "success]}}"
	graph := func(small string) *runtime.Graph {
		text := "host: {actions: {breed: {sandbox: {spawn: {ai: large, count: 10}}}}}\n" +
			"ais: {small: " + small + ", large: " + large + ", mother: {tree: breed}}"
		return uaitest.Game(t, text, sandbox.Options{}).Graph
	}
	world := runtime.NewWorld(graph("{tree: running}"), runtime.WithStateLimit(limit))
	expectRefusal := func(what, said string) {
		t.Helper()
		if !strings.Contains(said, "limit of 50000 bytes") {
			t.Errorf("%s gives %q", what, said)
		}
	}
	firstError := func(do func(i int) error) string {
		for i := range 10 {
			if err := do(i); err != nil {
				return err.Error()
			}
		}
		return ""
	}
	for range 10 {
		uaitest.Spawn(t, world, "small")
	}
	uaitest.Spawn(t, world, "mother")
	data, err := world.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var heard []string
	world.Subscribe(func(e runtime.Event) { heard = append(heard, e.Text) }, runtime.EventWarning)
	uaitest.Run(world, 3)
	if len(heard) != 1 || len(world.Entities()) != 11 {
		t.Fatalf("a spawn node left %d entities, and the warnings %q", len(world.Entities()), heard)
	}
	expectRefusal("a spawn node", heard[0])

	grown := graph(large)
	world.Subscribe(func(e runtime.Event) { heard[0] = e.Diagnostics.Error() }, runtime.EventReload)
	heard[0] = ""
	world.Reload(grown)
	uaitest.Run(world, 1)
	expectRefusal("a reload", heard[0])
	expectRefusal("a restore", firstError(func(int) error {
		_, err := runtime.NewWorld(grown, runtime.WithStateLimit(limit)).Restore(data, runtime.RestoreOptions{})
		return err
	}))
	if _, err := runtime.NewWorld(grown).Restore(data, runtime.RestoreOptions{}); err != nil {
		t.Errorf("under the default limit a restore gives %v", err)
	}
	expectRefusal("SetAI", firstError(func(i int) error { return world.SetAI(world.Entities()[i], "large") }))
	expectRefusal("Spawn", firstError(func(int) error {
		_, err := world.Spawn("large")
		return err
	}))
	for _, e := range world.Entities() {
		world.Remove(e)
	}
	uaitest.Spawn(t, world, "large")
}

func TestTextAndListsStopGrowingAtTheStateLimit(t *testing.T) {
	const limit = 100_000
	double := `"{s}{s}."`
	for name, ai := range map[string]string{
		"append":          "{tree: {set: {l: 'append(l, s)'}}}",
		"a global":        "{tree: {set: {world.l: 'append(world.l, s)'}}}",
		"doubling a list": "{tree: {for_each: {in: l, at_once: true, as: x, do: {set: {l: 'append(l, x)'}}}}}",
		"doubling text":   "{tree: {set: {s: " + double + "}}}",
		"an item":         `{tree: {set: {"l[0]": "{l[0]}{l[0]}"}}}`,
		"a setter":        "{decisions: [{name: d, considerations: [{set: {s: " + double + "}}]}]}",
		"an event's data": `{tree: {emit: {tag: e, lasts: 1h, data: {s: "{world.long}."}}}}`,
	} {
		text := "keys: {s: {type: string}, l: {type: list, of: string, default: [x]}}\n" +
			"globals: {l: {type: list, of: string}, long: {type: string, default: " + strings.Repeat("x",
			5000) + "}}\n" +
			"ais: {a: " + ai + "}"
		world := runtime.NewWorld(uaitest.Game(t, text, sandbox.Options{}).Graph, runtime.WithStateLimit(limit))
		var heard string
		world.Subscribe(func(e runtime.Event) { heard += e.Text }, runtime.EventWarning)
		for range 10 {
			uaitest.Spawn(t, world, "a")
		}
		uaitest.Run(world, 200)
		if strings.Count(heard, "was not written") != 1 || !strings.Contains(heard, "limit of 100000 bytes") {
			t.Errorf("%s warns %q", name, heard)
		}
		data, err := world.Snapshot(runtime.SnapshotOptions{})
		if err != nil || len(data) > 2*limit {
			t.Errorf("%s leaves a snapshot of %d bytes (%v)", name, len(data), err)
		}
	}
}

func TestRoomComesBackWhenListsShrinkOrEntitiesGo(t *testing.T) {
	text := `
keys: {s: {type: string}, l: {type: list, of: int}}
ais:
  a:
    tree:
      selector:
        - sequence: [{condition: len(l) < 50}, {set: {l: "append(l, tick)", s: "{s}0123456789"}}]
        - set: {l: [], s: ""}
`
	world := runtime.NewWorld(uaitest.Game(t, text, sandbox.Options{}).Graph, runtime.WithStateLimit(8000))
	world.Subscribe(func(e runtime.Event) { t.Error(e.Text) }, runtime.EventWarning)
	for range 50 {
		e := uaitest.Spawn(t, world, "a")
		uaitest.Run(world, 200)
		world.Remove(e)
	}
}

func TestPlansHoldNoMoreThanTheWorldHasRoomFor(t *testing.T) {
	text := `
keys: {l: {type: list, of: entity}}
ais: {a: {decisions: [{name: d, considerations: [{set: {l: friendly()}}], actions: [running]}]}}
`
	world := runtime.NewWorld(uaitest.Game(t, text, sandbox.Options{}).Graph, runtime.WithStateLimit(100_000))
	for range 100 {
		if _, err := world.Spawn("a", runtime.OnTeam("red")); err != nil {
			t.Fatal(err)
		}
	}
	var kinds []runtime.EventKind
	world.Subscribe(func(e runtime.Event) { kinds = append(kinds, e.Kind) }, runtime.EventWarning, runtime.EventStart)
	uaitest.Run(world, 1)
	if len(kinds) != 101 || kinds[0] != runtime.EventWarning {
		t.Errorf("want a warning before any of 100 agents acts, and got %v", kinds)
	}
}
