package runtime_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const errand = `
keys: {goal: 5, busy: true}
host:
  actions:
    go: {params: {to: {type: float}}}
    wave: {instant: true}
ais:
  a:
    decisions:
      - name: errand
        considerations: [{when: busy}]
        actions: [{sequence: [wave, {go: {to: goal}}, {log: there}]}]
      - {name: idle, weight: 0.1}
`

func commandGraph(t *testing.T, yaml string) *runtime.Graph {
	reg := runtime.NewRegistry()
	for _, def := range uaitest.Project(t, yaml).Host.Actions {
		runtime.AddCommand(reg, def)
	}
	return uaitest.Graph(t, yaml, reg)
}

// expectCommands reads the commands, and gives the last one.
func expectCommands(t *testing.T, world *runtime.World, want string) (last runtime.Command) {
	t.Helper()
	var got []string
	for _, last = range world.Commands() {
		line := last.Action + " " + last.Kind.String()
		for _, arg := range last.Args {
			line += fmt.Sprint(" ", arg.Number)
		}
		got = append(got, line)
	}
	if strings.Join(got, "; ") != want {
		t.Fatalf("got the commands %q, want: %s", got, want)
	}
	return last
}

func writeNumber(t *testing.T, world *runtime.World, e runtime.Entity, key string, value float64) {
	if err := runtime.WriteColumn(world, key, []runtime.Entity{e}, []float64{value}); err != nil {
		t.Fatal(err)
	}
}

// onErrand gives a world whose one agent has just been told to go.
func onErrand(t *testing.T) (*runtime.World, runtime.Command) {
	world := runtime.NewWorld(commandGraph(t, errand), runtime.WithPanics())
	spawnNamed(t, world, "ann")
	uaitest.Run(world, 1)
	return world, expectCommands(t, world, "wave started; go started 5")
}

func TestACommandRunsUntilItIsFinished(t *testing.T) {
	world, going := onErrand(t)
	log := uaitest.Listen(world, runtime.EventLog, runtime.EventEnd)
	uaitest.Run(world, 2)
	expectCommands(t, world, "")
	writeNumber(t, world, going.Agent, "goal", 6)
	uaitest.Run(world, 2)
	if changed := expectCommands(t, world, "go changed 6"); changed.ID != going.ID {
		t.Error("its ID changed")
	}
	if world.Finish(going.Agent, going.ID+1, runtime.Success) || world.Finish(going.Agent, going.ID, runtime.Running) ||
		!world.Finish(going.Agent, going.ID, runtime.Success) || world.Finish(going.Agent, going.ID, runtime.Failure) {
		t.Error("Finish must take one result, for that ID")
	}
	uaitest.Run(world, 2)
	expectLog(t, log, "6 ann log there; 6 ann end errand success")
	again := expectCommands(t, world, "wave started; go started 6")
	if world.Finish(going.Agent, going.ID, runtime.Success) || !world.Finish(again.Agent, again.ID, runtime.Failure) {
		t.Error("a late result was taken for the next run's")
	}
	uaitest.Run(world, 1)
	expectLog(t, log, "8 ann end errand failure")
}

func TestACommandIsAbortedOnceUnlessItHasItsResult(t *testing.T) {
	world, going := onErrand(t)
	writeNumber(t, world, going.Agent, "busy", 0)
	uaitest.Run(world, 2)
	if expectCommands(t, world, "go aborted").ID != going.ID || world.Finish(going.Agent, going.ID, runtime.Success) {
		t.Error("the aborted command is another, or still takes a result")
	}

	world, going = onErrand(t)
	world.Remove(going.Agent)
	if expectCommands(t, world, "go aborted").Agent != going.Agent {
		t.Error("a removed agent's command names another")
	}

	world, going = onErrand(t)
	world.Finish(going.Agent, going.ID, runtime.Success)
	world.Remove(going.Agent)
	expectCommands(t, world, "")
}

func TestCommandsThatRunSideBySideHaveTheirOwnIDs(t *testing.T) {
	world := runtime.NewWorld(commandGraph(t, "host: {actions: {go: {}}}\nais: {a: {tree: {parallel: [go, go]}}}"))
	spawnNamed(t, world, "ann")
	uaitest.Run(world, 1)
	if both := world.Commands(); len(both) != 2 || both[0].ID == both[1].ID {
		t.Errorf("got %v", both)
	}
}

func TestACommandInAWindDownTakesItsResult(t *testing.T) {
	yaml := strings.Replace(errand, "considerations:", "wind_down: {go: {to: 0}}\n        considerations:", 1)
	world := runtime.NewWorld(commandGraph(t, yaml))
	ann := spawnNamed(t, world, "ann")[0]
	uaitest.Run(world, 1)
	writeNumber(t, world, ann, "busy", 0)
	uaitest.Run(world, 1)
	back := expectCommands(t, world, "wave started; go started 5; go aborted; go started 0")
	ann = restore(t, world, save(t, world), runtime.RestoreOptions{})[0]
	if got := world.Commands(); got[len(got)-1].Kind != runtime.CommandRestored ||
		!world.Finish(ann, back.ID, runtime.Success) {
		t.Errorf("after a restore it is %v, or takes no result", got)
	}
}

func TestACommandOutlastsAReload(t *testing.T) {
	world, going := onErrand(t)
	world.Reload(commandGraph(t, strings.Replace(errand, "[wave,", "[{log: off}, wave,", 1)))
	uaitest.Run(world, 1)
	expectCommands(t, world, "")
	if !world.Finish(going.Agent, going.ID, runtime.Success) {
		t.Error("it took no result")
	}

	world, _ = onErrand(t)
	world.Reload(commandGraph(t, strings.Replace(errand, "{go: {to: goal}}", "{wait: 1h}", 1)))
	uaitest.Run(world, 1)
	if got := world.Commands(); len(got) == 0 || got[0].Kind != runtime.CommandAborted {
		t.Errorf("a command that was edited away gave %v", got)
	}
}

func TestACommandOutlastsASnapshot(t *testing.T) {
	world, going := onErrand(t)
	data := save(t, world)
	restored := restore(t, world, data, runtime.RestoreOptions{})
	resumed := expectCommands(t, world, "go aborted; go restored 5")
	uaitest.Run(world, 1)
	expectCommands(t, world, "")
	if resumed.ID != going.ID || resumed.Agent != restored[0] || !world.Finish(restored[0], going.ID, runtime.Success) {
		t.Errorf("%v came back as %v", going, resumed)
	}

	// The result is saved too.
	loaded := runtime.NewWorld(world.Graph())
	log := uaitest.Listen(loaded, runtime.EventLog)
	restore(t, loaded, save(t, world), runtime.RestoreOptions{})
	uaitest.Run(loaded, 1)
	expectCommands(t, loaded, "")
	expectLog(t, log, "3 ann log there")

	patched := runtime.NewWorld(commandGraph(t, strings.Replace(errand, "name: errand", "name: chore", 1)))
	restore(t, patched, data, runtime.RestoreOptions{})
	if expectCommands(t, patched, "go aborted").ID != going.ID {
		t.Error("another command was dropped")
	}
}

func TestARestoredCommandsArgumentsAreKeptUpToDate(t *testing.T) {
	world, going := onErrand(t)
	writeNumber(t, world, going.Agent, "goal", 6)
	loaded := runtime.NewWorld(world.Graph())
	ann := restore(t, loaded, save(t, world), runtime.RestoreOptions{})[0]
	expectCommands(t, loaded, "go restored 6")
	if loaded.Checksum() != world.Checksum() {
		t.Error("the restored world has another checksum")
	}
	writeNumber(t, loaded, ann, "goal", 5)
	uaitest.Run(loaded, 1)
	expectCommands(t, loaded, "go changed 5")
}

func TestACommandOutlastsARewind(t *testing.T) {
	world, going := onErrand(t)
	writeNumber(t, world, going.Agent, "goal", 6)
	uaitest.Run(world, 1)
	var checkpoint runtime.Checkpoint
	world.Checkpoint(&checkpoint)
	var ids []uint64
	for range 2 {
		expectCommands(t, world, "go changed 6")
		if !world.Finish(going.Agent, going.ID, runtime.Success) {
			t.Fatal("it took no result")
		}
		uaitest.Run(world, 2)
		ids = append(ids, expectCommands(t, world, "wave started; go started 6").ID)
		world.Remove(going.Agent)
		if err := world.Rewind(&checkpoint); err != nil {
			t.Fatal(err)
		}
	}
	if ids[0] != ids[1] {
		t.Errorf("the same frames gave the IDs %v", ids)
	}
}

func TestCommandsAllocateNothing(t *testing.T) {
	world := runtime.NewWorld(commandGraph(t, errand))
	spawnNamed(t, world, "ann", "bob", "cy")
	finished := 0
	frame := func() {
		world.Tick(uaitest.Step)
		for _, c := range world.Commands() {
			if world.Finish(c.Agent, c.ID, runtime.Success) {
				finished++
			}
		}
	}
	for range 8 {
		frame()
	}
	if allocs := testing.AllocsPerRun(20, func() { frame(); frame(); frame() }); allocs > 0 || finished < 90 {
		t.Errorf("three frames allocate %v times, and %d commands were finished", allocs, finished)
	}
}
