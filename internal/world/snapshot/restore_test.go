package snapshot_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAHandedOverAgentKeepsItsTimersRemainingTime(t *testing.T) {
	const text = `
keys: {heat: {type: float, rate: -1}, mark: 0}
ais:
  a:
    think: {frames: 8}
    services: [{every: 900ms, do: {log: "{heat} {age(mark)} {since('once')} {running_for('busy')}"}}]
    decisions:
      - {name: once, weight: 9, cooldown: 1500ms, actions: [{set: {heat: 10, mark: 1}}]}
      - {name: doomed, weight: 8, retry_after: 2s, claim: {name: c, linger: 2s}, actions: [failure]}
      - {name: busy, actions: [{sequence: [{wait: 700ms}, {count: {to: 30}}]}]}
`
	withoutTicks := func(log *uaitest.Log) (lines []string) {
		for _, line := range log.Take() {
			_, rest, _ := strings.Cut(line, " ")
			lines = append(lines, rest)
		}
		return lines
	}
	for _, ahead := range []int{0, 1000} {
		for _, at := range []int{3, 12, 22} {
			home, homeLog := newWorld(t, text)
			away, awayLog := newWorld(t, text)
			e := uaitest.Spawn(t, home, "", runtime.Named("x"))
			uaitest.Run(home, at)
			uaitest.Run(away, ahead)
			homeLog.Take()
			restore(t, away, save(t, home, e))
			for tick := range 50 {
				home.Tick(uaitest.Step)
				away.Tick(uaitest.Step)
				if want, got := withoutTicks(homeLog), withoutTicks(awayLog); !slices.Equal(want, got) {
					t.Fatalf("saved on tick %d and restored on %d, then %d later: %q, want %q", at, ahead, tick+1,
						got, want)
				}
			}
			if away.Ticks() != int64(ahead+50) {
				t.Errorf("the clock moved to %d", away.Ticks())
			}
		}
	}
}

const hunters = `
keys: {prey: {type: entity}, pal: {type: entity}}
ais: {a: {decisions: [{name: hunt, targets: {key: prey}, claim: {name: prey}, actions: [stand]}]}}
`

func hunt(t *testing.T, world *runtime.World, hunter string, prey runtime.Entity) runtime.Entity {
	e := uaitest.Spawn(t, world, "", runtime.Named(hunter))
	key[runtime.Entity]("prey").Set(world, e, prey)
	return e
}

func TestReferencesGoByTheGamesIDs(t *testing.T) {
	home, _ := newWorld(t, hunters)
	ann := hunt(t, home, "ann", home.Add(runtime.Named("deer")))
	bob := hunt(t, home, "bob", home.Add(runtime.Named("boar")))
	key[runtime.Entity]("pal").Set(home, ann, bob)
	uaitest.Run(home, 1)

	away, log := newWorld(t, hunters)
	away.Add(runtime.Named("bob"))
	deer := away.Add(runtime.Named("deer"))
	both := restore(t, away, save(t, home, bob, ann, ann))
	if len(both) != 2 || key[runtime.Entity]("prey").Get(away, both[0]) != deer ||
		key[runtime.Entity]("pal").Get(away, both[0]) != both[1] {
		t.Fatal("ann's prey is not this world's deer, or her pal is not the bob who came with her")
	}
	uaitest.Run(away, 2)
	expectLines(t, log, "1 bob action_end stand aborted", "1 bob end hunt aborted")
}

func TestANewcomersClaimGivesWay(t *testing.T) {
	home, _ := newWorld(t, hunters)
	away, log := newWorld(t, hunters)
	newcomer := hunt(t, home, "newcomer", home.Add(runtime.Named("deer")))
	hunt(t, away, "local", away.Add(runtime.Named("deer")))
	uaitest.Run(home, 1)
	uaitest.Run(away, 1)
	log.Take()
	restore(t, away, save(t, home, newcomer))
	uaitest.Run(away, 2)
	expectLines(t, log, "2 newcomer action_end stand aborted", "2 newcomer end hunt aborted")
}

func TestWhatHasNoMarshalerStartsAgainOrIsUnset(t *testing.T) {
	const text = "keys: {note: {type: object}}\nais: {a: {tree: {parallel: [fidget, stand, {count: {to: 3}}]}}}"
	before, _ := newWorld(t, text)
	for range 2 {
		key[*note]("note").Set(before, uaitest.Spawn(t, before, ""), &note{"hi"})
	}
	uaitest.Run(before, 2)
	data, err := before.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	world, log := newWorld(t, text)
	if _, set := key[*note]("note").Lookup(world, restore(t, world, data)[0]); set {
		t.Error("the note is set")
	}
	uaitest.Run(world, 2)
	expectLines(t, log,
		`2 warning the key "note" is unset, since its state was not restored: it was saved with no marshaler`,
		`2 warning the action "fidget" starts again, since its state was not restored: it was saved with no marshaler`,
		"3 action_start fidget", "3 action_start fidget", "4 action_end count success", "4 action_end count success")
}

func TestTheGamesMarshalersMayFail(t *testing.T) {
	const text = "keys: {note: {type: object}}\nais: {a: {tree: {count: {from: -1, to: 9}}}}"
	world, log := newWorld(t, text)
	key[*note]("note").Set(world, uaitest.Spawn(t, world, ""), &note{})
	world.Add()
	expectError := func(want string, options runtime.SnapshotOptions) {
		t.Helper()
		if data, err := world.Snapshot(options); err == nil || data != nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
	uaitest.Run(world, 1)
	expectError(`the action "count": it is negative`, runtime.SnapshotOptions{})
	uaitest.Run(world, 1)
	expectError(`the key "note": it panicked: oops`,
		runtime.SnapshotOptions{MarshalObject: func(string, any) ([]byte, error) { panic("oops") }})
	expectError(`another has the id "same"`, runtime.SnapshotOptions{ID: func(runtime.Entity) string { return "same" }})
	if _, err := world.SnapshotEntities([]runtime.Entity{{}}, runtime.SnapshotOptions{}); !errors.Is(err,
		runtime.ErrGone) {
		t.Errorf("saving nil gives %v", err)
	}

	data := save(t, world)
	log.Take()
	if _, err := world.Restore(data,
		runtime.RestoreOptions{UnmarshalObject: func(string, []byte) (any, error) { panic("oops") }}); err != nil {
		t.Fatal(err)
	}
	expectLines(t, log, "2 action_end count aborted",
		`2 warning the key "note" is unset, since its state was not restored: it panicked: oops`)
}

func TestAWholeWorldReplacesWhatWasThere(t *testing.T) {
	world, log := newWorld(t,
		"globals: {byes: 0}\nais: {a: {tree: {stand: {}, on_end: [{set: {world.byes: 1}}, {emit: {tag: cry}}]}}}")
	old := uaitest.Spawn(t, world, "", runtime.Named("kept"))
	uaitest.Run(world, 1)
	data := save(t, world)
	uaitest.Spawn(t, world, "", runtime.Named("later"))
	uaitest.Run(world, 4)
	log.Take()
	restore(t, world, data)
	expectLines(t, log, "5 kept action_end stand aborted", "5 later action_end stand aborted")
	if world.Alive(old) || world.Ticks() != 1 || !bytes.Equal(save(t, world), data) {
		t.Errorf("the world is not as it was saved:\n%s\n%s", save(t, world), data)
	}
}

func TestBoundKeysAreNotReadBeforeTheGameHasAttached(t *testing.T) {
	reg := newRegistry()
	runtime.BindKey(reg, "position", func(v runtime.View, e runtime.Entity) runtime.Vector {
		at, _ := runtime.Attached[*runtime.Vector](v, e)
		return *at
	}, nil)
	graph := uaitest.Graph(t, "ais: {a: {decisions: [{name: d, targets: {within: 2}, actions: [fidget]}]}}", reg)
	places := map[string]*runtime.Vector{"#1": {X: 50}, "#2": {X: 51}}
	before := runtime.NewWorld(graph)
	uaitest.Spawn(t, before, "", runtime.Attaching(places["#1"]))
	before.Add(runtime.Attaching(places["#2"]))
	uaitest.Run(before, 1)

	world := runtime.NewWorld(graph, runtime.WithPanics())
	log := uaitest.Listen(world, runtime.EventEnd)
	world.Subscribe(func(runtime.Event) {
		key[runtime.Vector]("position").Get(world, world.Entities()[1])
	}, runtime.EventWarning)
	if _, err := world.Restore(save(t, before), runtime.RestoreOptions{Restored: func(id string, e runtime.Entity) {
		world.Attach(e, places[id])
	}}); err != nil {
		t.Fatal(err)
	}
	uaitest.Run(world, 1)
	places["#2"].X = 60
	uaitest.Run(world, 1)
	expectLines(t, log, "3 end d aborted")
}

func TestValuesComeBackExactly(t *testing.T) {
	const text = "keys: {n: 1, s: x, l: {type: list, of: float, default: [1]}, v: {type: vector, default: [1, 1]}}"
	numbers := []float64{
		0, math.Copysign(0, -1), 0.1 + 0.2, math.Inf(1), math.Inf(-1), math.MaxFloat64, math.SmallestNonzeroFloat64,
	}
	texts := []string{"", "\xff\xfe", "<\u2028\x00>", `,"state":}`}
	before, _ := newWorld(t, text)
	for i, n := range numbers {
		e := before.Add(runtime.Named(texts[i%4]), runtime.Tagged(texts[i%4]))
		key[float64]("n").Set(before, e, n)
		key[string]("s").Set(before, e, texts[i%4])
		key[[]float64]("l").Set(before, e, numbers[:i])
		key[runtime.Vector]("v").Set(before, e, runtime.NilVector())
	}
	data, err := before.Snapshot(runtime.SnapshotOptions{})
	if err != nil {
		t.Fatal(err)
	}
	world, _ := newWorld(t, text)
	for i, e := range restore(t, world, data) {
		list, listed := key[[]float64]("l").Lookup(world, e)
		if math.Float64bits(key[float64]("n").Get(world, e)) != math.Float64bits(numbers[i]) ||
			key[string]("s").Get(world, e) != texts[i%4] ||
			world.Name(e) != texts[i%4] || !listed || !slices.Equal(list, numbers[:i]) ||
			!key[runtime.Vector]("v").Get(world, e).IsNil() {
			t.Errorf("entity %d has changed", i)
		}
	}
}

func TestATriggerOfTheWorldOrOfAPlainEntityLastsOneTick(t *testing.T) {
	const text = `
keys: {hit: {type: trigger}}
globals: {bell: {type: trigger}}
ais: {a: {think: {every: 9s}, services: [{do: {log: "{world.bell} {count(neutral(), it.hit)}"}}], decisions: [{name: d, considerations: [{when: world.bell}]}]}}`
	before, _ := newWorld(t, text)
	uaitest.Spawn(t, before, "")
	before.Tick(time.Second)
	key[bool]("hit").Set(before, before.Add(), true)
	runtime.AddGlobal[bool](runtime.NewRegistry(), "bell").Set(before, true)
	world, log := newWorld(t, text)
	restore(t, world, save(t, before))
	uaitest.Run(world, 2)
	expectLines(t, log, "2 log true 1", "2 start d", "3 log false 0")
}

func TestRefusalsLeaveTheWorldAlone(t *testing.T) {
	other, _ := newWorld(t, "ais: {gone: {tree: running}}")
	uaitest.Spawn(t, other, "")
	world, _ := newWorld(t, "ais: {a: {tree: {log: hi}}}")
	uaitest.Spawn(t, world, "")
	data := save(t, world)
	heard := false
	if _, err := world.Restore(save(t, other), runtime.RestoreOptions{}); err == nil ||
		!strings.Contains(err.Error(), `"gone"`) || !bytes.Equal(save(t, world), data) {
		t.Errorf("restoring a missing AI gives %v", err)
	}
	world.Subscribe(func(runtime.Event) {
		_, saving := world.Snapshot(runtime.SnapshotOptions{})
		if _, restoring := world.Restore(data, runtime.RestoreOptions{}); saving == nil || restoring == nil {
			t.Error("a snapshot worked inside a tick")
		}
		heard = true
	})
	uaitest.Run(world, 1)
	if !heard {
		t.Error("the subscriber never ran")
	}
}
