package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAWorldThatIsRewoundPlaysAsOneThatNeverWas(t *testing.T) {
	const frames = 60
	for seed := range uint64(5) {
		straight := newMeadow(t, seed)
		sums := []uint64{straight.Checksum()}
		var heard []string
		for range frames {
			heard = append(heard, straight.frame(0))
			sums = append(sums, straight.Checksum())
		}

		m := newMeadow(t, seed, runtime.WithWorkers(1+int(seed%3)))
		random := rand.New(rand.NewPCG(seed, 1))
		saved := make([]runtime.Checkpoint, frames+1)
		m.Checkpoint(&saved[0])
		for reached := 0; reached < frames; {
			for range random.IntN(6) {
				m.frame(1 + random.Uint64N(9))
			}
			// A reload that still waited would outlast the rewind.
			m.Tick(uaitest.Step)
			// The checkpoint may lie ahead of the world, as well as behind it.
			at := max(reached-random.IntN(5), 0)
			m.rewind(&saved[at])
			for until := min(at+random.IntN(7), frames); ; at++ {
				if m.Checksum() != sums[at] {
					t.Fatalf("seed %d: the checksum differs after %d frames", seed, at)
				}
				if at == until {
					break
				}
				if got := m.frame(0); got != heard[at] {
					t.Fatalf("seed %d: frame %d gave\n%s\nwant\n%s", seed, at, got, heard[at])
				}
				m.Checkpoint(&saved[at+1])
			}
			reached = max(reached, at)
		}
	}
}

func TestARestoredWorldHasTheSameChecksum(t *testing.T) {
	for seed := range uint64(4) {
		m, other := newMeadow(t, seed), newMeadow(t, seed)
		var before runtime.Checkpoint
		for frame := range 50 {
			m.frame(0)
			data, err := m.Snapshot(runtime.SnapshotOptions{})
			if err != nil {
				t.Fatal(err)
			}
			other.Checkpoint(&before)
			sum := other.Checksum()
			other.Reload(m.Graph())
			if _, err := other.Restore(data, runtime.RestoreOptions{}); err != nil {
				t.Fatal(err)
			}
			if other.Checksum() != m.Checksum() {
				t.Fatalf("seed %d: the checksum differs after frame %d", seed, frame)
			}
			if frame%2 == 0 {
				other.rewind(&before)
				if other.Checksum() != sum {
					t.Fatalf("seed %d: a rewind did not undo the restore of frame %d", seed, frame)
				}
			}
		}
	}
}

func TestARestoredWorldPlaysOnWithTheSameChecksums(t *testing.T) {
	for seed := range uint64(3) {
		m, other := newMeadow(t, seed), newMeadow(t, seed)
		for frame := range 80 {
			if frame%5 == 0 {
				// A snapshot holds no reload that waits.
				m.Tick(uaitest.Step)
				m.Commands()
				data, err := m.Snapshot(runtime.SnapshotOptions{})
				if err != nil {
					t.Fatal(err)
				}
				other.Reload(other.graphs[slices.Index(m.graphs, m.Graph())])
				if _, err := other.Restore(data, runtime.RestoreOptions{}); err != nil {
					t.Fatal(err)
				}
			}
			if got, want := other.frame(0), m.frame(0); got != want {
				t.Fatalf("seed %d: frame %d gave\n%s\nwant\n%s", seed, frame, got, want)
			}
			if other.Checksum() != m.Checksum() {
				t.Fatalf("seed %d: the checksum differs after frame %d", seed, frame)
			}
		}
	}
}

func write[T string | runtime.Vector | runtime.Entity](t *testing.T, m *meadow, key string, e runtime.Entity, v T) {
	if err := runtime.WriteColumn(m, key, []runtime.Entity{e}, []T{v}); err != nil {
		t.Fatal(err)
	}
}

// Most of the world is not copied while it is known to be the same, so each change here is made alone.
func TestEachChangeIsCopiedAndUndoneAlone(t *testing.T) {
	m := newMeadow(t, 1)
	// A world that has never been larger than its checkpoint is the one that copies least.
	for range 9 {
		m.Add()
	}
	for _, e := range m.Entities()[18:] {
		m.Remove(e)
	}
	m.Tick(0)
	random := rand.New(rand.NewPCG(1, 2))
	var before, after runtime.Checkpoint
	state := func() string {
		data, err := m.Snapshot(runtime.SnapshotOptions{})
		return fmt.Sprint(string(data), err, m.Entities(), len(uaitest.Core(m.World).Agents()))
	}
	for i := range 120 {
		m.Checkpoint(&before)
		m.Checkpoint(&after)
		was := state()
		m.meddle(random)
		m.Checkpoint(&after)
		is := state()
		m.rewind(&before)
		undone := state() == was
		m.rewind(&after)
		if !undone || state() != is {
			t.Fatalf("change %d was not undone, or not brought back", i)
		}
	}
}

func TestEachChangeGivesAnotherChecksum(t *testing.T) {
	m := newMeadow(t, 1)
	uaitest.Run(m.World, 7)
	a, b := m.Entities()[0], m.Entities()[1]
	var start runtime.Checkpoint
	m.Checkpoint(&start)
	seen := map[uint64]string{m.Checksum(): "nothing"}
	for name, change := range map[string]func(){
		"text":         func() { m.mood.Set(m, a, "calm") },
		"other text":   func() { m.mood.Set(m, a, "clam") },
		"another's":    func() { m.mood.Set(m, b, "calm") },
		"a list":       func() { m.route.Set(m, a, []runtime.Vector{{X: 1}, {X: 2}}) },
		"its reverse":  func() { m.route.Set(m, a, []runtime.Vector{{X: 2}, {X: 1}}) },
		"a place":      func() { write(t, m, "position", b, runtime.Vector{Z: 1}) },
		"a facing":     func() { write(t, m, "facing", b, runtime.Vector{Z: 1}) },
		"other facing": func() { write(t, m, "facing", b, runtime.Vector{Z: -1}) },
		"a team":       func() { write(t, m, "team", b, "red") },
		"other team":   func() { write(t, m, "team", b, "blue") },
		"a row":        func() { write(t, m, "favorite", b, "bolt") },
		"other row":    func() { write(t, m, "favorite", b, "mend") },
		"a friend":     func() { write(t, m, "friend", b, a) },
		"other friend": func() { write(t, m, "friend", b, b) },
		"a name":       func() { m.Add(runtime.Named("ann")) },
		"other name":   func() { m.Add(runtime.Named("bob")) },
		"a prefab":     func() { _, _ = m.SpawnPrefab("crumb") },
		"its tags":     func() { m.Add(runtime.Tagged("food")) },
		"a trigger":    func() { m.poked.Set(m, a, true) },
		"a global":     func() { m.alarm.Set(m, true) },
		"tags":         func() { m.SetTags(a, "food") },
		"a pause":      func() { m.Pause(a) },
		"an interval":  func() { m.SetThinkInterval(a, time.Hour) },
		"no AI":        func() { m.ClearAI(a) },
		"a removal":    func() { m.Remove(a) },
		"an entity":    func() { m.Add() },
		"one that was": func() { m.Remove(m.Add()) },
		"a noise":      func() { m.Emit(runtime.Emission{Tag: "hum", Radius: 1}) },
		"a louder one": func() { m.Emit(runtime.Emission{Tag: "hum", Radius: 2}) },
		"a turn":       func() { m.Turn(a) },
		"a still tick": func() { m.Tick(0) },
	} {
		change()
		if same, known := seen[m.Checksum()]; known {
			t.Errorf("%s gives the checksum of %s", name, same)
		}
		seen[m.Checksum()] = name
		m.rewind(&start)
	}
}

func TestAnActionsStateIsAssignedAndSummed(t *testing.T) {
	type chase struct {
		steps int
		prey  runtime.Entity
	}
	var state *chase
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "chase", runtime.Action[struct{}, chase]{
		Update: func(_ *runtime.Context, _ struct{}, s *chase) runtime.Status {
			state = s
			s.steps++
			return runtime.Running
		},
	})
	world := runtime.NewWorld(uaitest.Graph(t, "ais: {a: {tree: chase}}", reg))
	uaitest.Spawn(t, world, "a")
	uaitest.Run(world, 2)
	var saved runtime.Checkpoint
	world.Checkpoint(&saved)
	var sums []uint64
	for _, steps := range []int{5, 5, 6} {
		// Each prey has another handle, and is the same entity.
		*state = chase{steps, world.Add()}
		sums = append(sums, world.Checksum())
		if err := world.Rewind(&saved); err != nil || *state != (chase{steps: 2}) {
			t.Fatalf("Rewind gave %v, and left %v", err, *state)
		}
	}
	if sums[0] != sums[1] || sums[1] == sums[2] {
		t.Errorf("the checksums are %x; only the last should differ", sums)
	}
}

// trail is an action's state that says itself what counts.
type trail struct {
	visited *int
	sound   int
}

func (s *trail) Checksum() uint64 { return uint64(*s.visited) }

func TestAStatesOwnChecksumIsUsed(t *testing.T) {
	var state *trail
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "roam", runtime.Action[struct{}, trail]{
		Update: func(_ *runtime.Context, _ struct{}, s *trail) runtime.Status {
			state = s
			s.visited = new(0)
			return runtime.Running
		},
	})
	world := runtime.NewWorld(uaitest.Graph(t, "ais: {a: {tree: roam}}", reg))
	uaitest.Spawn(t, world, "a")
	world.Tick(uaitest.Step)
	before := world.Checksum()
	state.sound = 7
	if world.Checksum() != before {
		t.Error("a field that the method leaves out counts")
	}
	*state.visited = 1
	if world.Checksum() == before {
		t.Error("what the method takes in does not count")
	}
	if allocs := testing.AllocsPerRun(5, func() { world.Checksum() }); allocs != 0 {
		t.Errorf("it allocates %v times", allocs)
	}
}

func TestHandlesAcrossARewind(t *testing.T) {
	m := newMeadow(t, 1)
	removed, stays := m.Add(runtime.Attaching("old")), m.Add(runtime.Attaching("before"))
	var saved, later runtime.Checkpoint
	m.Checkpoint(&saved)
	want := m.Entities()
	var dropped []runtime.Entity
	for range 3 {
		m.Remove(removed)
		m.Attach(stays, "after")
		made := []runtime.Entity{m.Add(runtime.Attaching("new")), m.Add(runtime.Attaching("new"))}
		if slices.ContainsFunc(dropped, m.Alive) {
			t.Fatal("a dropped handle stands for a later entity")
		}
		dropped = append(dropped, made...)
		m.Checkpoint(&later)
		m.rewind(&saved)
		if !slices.Equal(m.Entities(), want) || slices.ContainsFunc(dropped, m.Alive) {
			t.Fatal("the entities are not those of the checkpoint")
		}
	}
	for e, want := range map[runtime.Entity]string{removed: "old", stays: "after", m.Add(): ""} {
		if got, _ := runtime.Attached[string](m, e); got != want {
			t.Errorf("%q is attached, want %q", got, want)
		}
	}
	m.rewind(&later)
	if !m.Alive(dropped[len(dropped)-1]) || m.Alive(removed) {
		t.Error("a later checkpoint did not bring back its own entities")
	}
}

func TestAReloadThatWaitsOutlastsARewind(t *testing.T) {
	m := newMeadow(t, 1)
	var saved runtime.Checkpoint
	m.Checkpoint(&saved)
	m.Reload(m.graphs[1])
	m.rewind(&saved)
	m.Tick(uaitest.Step)
	adopted := m.Graph()
	m.rewind(&saved)
	m.Tick(uaitest.Step)
	if adopted != m.graphs[1] || m.Graph() != m.graphs[0] {
		t.Error("want the reload adopted after the first rewind, and undone by the second")
	}
}

func TestBoundKeysAreTheGamesToRewind(t *testing.T) {
	const text = `
ais: {a: {tree: {sequence: [{set: {position: position + facing}}, {log: "{count(hostile(3))}"}]}}}
`
	places := map[string]runtime.Vector{"still": {X: 6}}
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "position",
		func(v runtime.View, e runtime.Entity) runtime.Vector { return places[v.Name(e)] },
		func(v runtime.View, e runtime.Entity, to runtime.Vector) { places[v.Name(e)] = to })
	world := runtime.NewWorld(uaitest.Graph(t, text, reg))
	uaitest.Spawn(t, world, "a", runtime.Named("walker"), runtime.OnTeam("red"))
	world.Add(runtime.Named("still"), runtime.OnTeam("blue"))
	events := uaitest.Listen(world)
	uaitest.Run(world, 2)
	var saved runtime.Checkpoint
	world.Checkpoint(&saved)
	sum := world.Checksum()
	events.Take()
	uaitest.Run(world, 10)
	want := events.Take()
	if err := world.Rewind(&saved); err != nil || places["walker"].X != 12 || world.Checksum() != sum {
		t.Fatalf("Rewind gave %v, and left the walker at %v", err, places["walker"])
	}
	places["walker"] = runtime.Vector{X: 2}
	uaitest.Run(world, 10)
	if got := events.Take(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	data, err := world.Snapshot(runtime.SnapshotOptions{})
	sum = world.Checksum()
	if err == nil {
		_, err = world.Restore(data, runtime.RestoreOptions{})
	}
	if err != nil || world.Checksum() != sum {
		t.Errorf("a restore changed the checksum; error: %v", err)
	}
}

func TestCommandsAreRewound(t *testing.T) {
	const text = `
host: {actions: {go_to: {params: [{name: spot, type: int}]}}}
ais: {a: {tree: {go_to: {spot: tick}}}}
`
	reg := runtime.NewRegistry()
	runtime.AddCommand(reg, uaitest.Project(t, text).Host.Actions[0])
	world := runtime.NewWorld(uaitest.Graph(t, text, reg))
	agent := uaitest.Spawn(t, world, "a")
	world.Tick(uaitest.Step)
	var saved runtime.Checkpoint
	world.Checkpoint(&saved)
	for range 3 {
		got := world.Commands()
		if len(got) != 1 || got[0].Kind != runtime.CommandStarted || got[0].Args[0].Number != 1 {
			t.Fatalf("got %+v, want only the start on tick 1", got)
		}
		world.Tick(uaitest.Step)
		if !world.Finish(agent, got[0].ID, runtime.Success) {
			t.Fatal("the command does not wait for its result")
		}
		if err := world.Rewind(&saved); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRewindRefuses(t *testing.T) {
	m := newMeadow(t, 1)
	var good, foreign, midTick runtime.Checkpoint
	m.Checkpoint(&good)
	newMeadow(t, 1).Checkpoint(&foreign)
	var inside error
	cancel := m.Subscribe(func(runtime.Event) {
		m.Checkpoint(&midTick)
		inside = m.Rewind(&good)
	})
	m.Tick(uaitest.Step)
	cancel()
	sum := m.Checksum()
	for _, c := range []struct {
		err  error
		want string
	}{
		{m.Rewind(nil), "empty"}, {m.Rewind(&runtime.Checkpoint{}), "empty"}, {m.Rewind(&foreign), "another world"},
		{m.Rewind(&midTick), "between ticks"}, {inside, "between ticks"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want an error that says %q", c.err, c.want)
		}
	}
	if m.Checksum() != sum {
		t.Error("a refusal changed the world")
	}
}
