package snapshot_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAnEntityOfTheSavedWorldIsGoneInEveryRestoredOne(t *testing.T) {
	world, _ := newWorld(t, hunters)
	world.Add(runtime.Named("first"))
	var earlier []runtime.Entity
	for range 3 {
		data := save(t, world)
		world.Add()
		earlier = append(earlier, world.Entities()...)
		world, _ = newWorld(t, hunters)
		restore(t, world, data)
		later := world.Add()
		if slices.ContainsFunc(earlier, world.Alive) {
			t.Fatal("an entity of another world is alive")
		}
		world.Remove(later)
	}
}

func TestAPanicIsReportedAgainAfterARestore(t *testing.T) {
	reg := runtime.NewRegistry()
	start := func(*runtime.Context, struct{}, *struct{}) runtime.Status { panic("oops") }
	runtime.AddAction(reg, "crash", runtime.Action[struct{}, struct{}]{Start: start})
	graph := uaitest.Graph(t, "ais: {a: {tree: crash}}", reg)
	world := runtime.NewWorld(graph)
	uaitest.Spawn(t, world, "a")
	for range 2 {
		log := uaitest.Listen(world, runtime.EventWarning)
		uaitest.Run(world, 3)
		if warnings := log.Take(); len(warnings) != 1 {
			t.Fatalf("the warnings are %q", warnings)
		}
		data := save(t, world)
		world = runtime.NewWorld(graph)
		restore(t, world, data)
	}
}

func TestAPanicInRestoredLosesNothing(t *testing.T) {
	text := string(uaitest.ReadFile(t, "testdata/v1/camp.yaml"))
	for _, file := range []string{"world", "agent"} {
		world, _ := camp(t, text)
		// What an action keeps with no marshaler is lost in any snapshot.
		restore(t, world, save(t, world))
		entities := world.Entities()
		world.Attach(entities[0], "hers")
		before := save(t, world)
		data := uaitest.ReadFile(t, "testdata/v1/"+file+".snapshot")
		_, err := world.Restore(data, runtime.RestoreOptions{Restored: func(string, runtime.Entity) { panic("oops") }})
		if err == nil || !strings.Contains(err.Error(), "oops") {
			t.Fatalf("%s: the error is %v", file, err)
		}
		attached, _ := runtime.Attached[string](world, entities[0])
		if !slices.Equal(world.Entities(), entities) || attached != "hers" {
			t.Errorf("%s: the entities or their attached values have changed", file)
		}
		if after := save(t, world); !bytes.Equal(after, before) {
			t.Errorf("%s: the world was\n%s\nand is\n%s", file, before, after)
		}
		goOn(world)
	}
}

func TestARestoreFollowsAWaitingReload(t *testing.T) {
	saved, _ := newWorld(t, "ais: {renamed: {tree: {log: hello}}}")
	uaitest.Spawn(t, saved, "", runtime.Named("x"))
	world, _ := newWorld(t, "ais: {a: {tree: running}}")
	uaitest.Spawn(t, world, "")
	old := world.Graph()
	world.Reload(saved.Graph())
	failing := runtime.RestoreOptions{Restored: func(string, runtime.Entity) { panic("oops") }}
	if _, err := world.Restore(save(t, saved), failing); err == nil || world.Graph() != old {
		t.Fatalf("a failed restore gives %v, or has changed the graph", err)
	}
	restore(t, world, save(t, saved))
	if world.Graph() != saved.Graph() || world.AI(world.Find("x")) != "renamed" {
		t.Error("it restored under the old graph")
	}
}

func TestEqualStateGivesEqualBytes(t *testing.T) {
	text := string(uaitest.ReadFile(t, "testdata/v1/camp.yaml"))
	steady, _ := camp(t, text)
	world, _ := newWorld(t, text)
	for tick := range 60 {
		if tick%7 == 0 {
			restore(t, world, save(t, steady))
		}
		if got, want := save(t, world), save(t, steady); !bytes.Equal(got, want) {
			t.Fatalf("after %d ticks:\n%s\nwant\n%s", tick, got, want)
		}
		uaitest.Run(steady, 1)
		uaitest.Run(world, 1)
	}
}
