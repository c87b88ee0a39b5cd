package benchmarks

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// unit is what a game keeps of an entity.
type unit struct {
	numbers  [8]float64
	position runtime.Vector
}

// keeper gives uai one key, whose value a game would keep in a field of its unit.
type keeper[T any] func(reg *runtime.Registry, name string, field func(*unit) *T) runtime.Key[T]

// keeperOf gives the way of keeping keys that a function of the API is named for.
func keeperOf[T any](way string) keeper[T] {
	return map[string]keeper[T]{
		"AddKey": func(reg *runtime.Registry, name string, _ func(*unit) *T) runtime.Key[T] {
			return runtime.AddKey[T](reg, name)
		},
		"BindField": runtime.BindField[unit, T],
		"BindKey": func(reg *runtime.Registry, name string, field func(*unit) *T) runtime.Key[T] {
			return runtime.BindKey(reg, name, func(v runtime.View, e runtime.Entity) T {
				u, _ := runtime.Attached[*unit](v, e)
				return *field(u)
			}, func(v runtime.View, e runtime.Entity, value T) {
				u, _ := runtime.Attached[*unit](v, e)
				*field(u) = value
			})
		},
	}[way]
}

// inGame compiles a project against a game's registry. Each entity gets a unit.
func inGame(tb testing.TB, text string, reg *runtime.Registry) *sandbox.Game {
	return uaitest.Game(tb, text, sandbox.Options{Real: &sandbox.Real{
		Registry: (*bridge.Registry)(reg).Core(),
		NewWorld: runtime.NewWorld,
		Spawn:    func(w *runtime.World, e runtime.Entity) { w.Attach(e, &unit{}) },
		Remove:   func(*runtime.World, runtime.Entity) {},
		Set:      func(*runtime.World, runtime.Entity, string) {},
		Step:     func(w *runtime.World, dt time.Duration) { w.Tick(dt) },
	}})
}

// ownState names, for each case, the workload and the keys that the game keeps.
var ownState = map[string][]string{
	"needs":                  {"needs", "hunger", "thirst", "fatigue", "boredom", "solitude", "dirt", "fear", "debt"},
	"skirmish":               {"skirmish", "health", "ammo", "threat"},
	"skirmish_with_position": {"skirmish", "health", "ammo", "threat", "position"},
}

func keptBy(tb testing.TB, way, name string, edits ...string) *sandbox.Game {
	reg := runtime.NewRegistry()
	for i, key := range ownState[name][1:] {
		if key == "position" {
			keeperOf[runtime.Vector](way)(reg, key, func(u *unit) *runtime.Vector { return &u.position })
		} else {
			keeperOf[float64](way)(reg, key, func(u *unit) *float64 { return &u.numbers[i] })
		}
	}
	text := string(uaitest.ReadFile(tb, "workloads/"+ownState[name][0]+".yaml"))
	return inGame(tb, strings.NewReplacer(edits...).Replace(text), reg)
}

// BenchmarkBoundKeys plays workloads whose keys the game keeps, against the same with uai's own keys.
func BenchmarkBoundKeys(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(ownState)) {
		for _, way := range []string{"BindField", "BindKey"} {
			b.Run(name+"/"+way, func(b *testing.B) {
				race(b, "bound", playing(b, keptBy(b, way, name)), "own", playing(b, keptBy(b, "AddKey", name)))
			})
		}
	}
}

// inTurns plays rounds in which each agent takes a turn.
func inTurns(b *testing.B, game *sandbox.Game) contender {
	return func() (int, func()) {
		play := start(b, game)
		agents := play.Core.Agents()
		return len(agents), func() {
			for _, a := range agents {
				play.Core.Turn(a.Entity())
			}
		}
	}
}

// BenchmarkBoundTurns is BenchmarkBoundKeys in turns, of which each reads every entity's bound position.
func BenchmarkBoundTurns(b *testing.B) {
	fewer := []string{"count: 10000", "count: 1000", "count: 2048", "count: 50", "% 64", "% 7", "/ 64", "/ 7"}
	for _, name := range slices.Sorted(maps.Keys(ownState)) {
		for _, way := range []string{"BindField", "BindKey"} {
			b.Run(name+"/"+way, func(b *testing.B) {
				race(b, "bound", inTurns(b, keptBy(b, way, name, fewer...)), "own",
					inTurns(b, keptBy(b, "AddKey", name, fewer...)))
			})
		}
	}
}

func TestBoundKeysGiveTheSameCountsAndAllocateNothing(t *testing.T) {
	for name := range ownState {
		var want map[string]int
		for _, way := range []string{"AddKey", "BindField", "BindKey"} {
			play := start(t, keptBy(t, way, name, "count: 10000", "count: 200", "count: 2048", "count: 128"))
			got := countStarts(play)
			for range ticks / 2 {
				play.Step()
			}
			if allocs := testing.AllocsPerRun(ticks/2, play.Step); allocs != 0 {
				t.Errorf("%s with %s: a tick allocates %v times", name, way, allocs)
			}
			if want == nil {
				want = got
			}
			if len(got) < 2 || !maps.Equal(got, want) {
				t.Errorf("%s with %s: got %v, want %v", name, way, got, want)
			}
		}
	}
}

// counting gives a game in which each agent's tree is so many of one node, which adds 1 to a key.
func counting(tb testing.TB, node string, nodes int) *sandbox.Game {
	reg := runtime.NewRegistry()
	count := runtime.AddKey[float64](reg, "steps")
	runtime.AddAction(reg, "step", runtime.Action[struct{}, struct{}]{
		Instant: true,
		Start: func(c *runtime.Context, _ struct{}, _ *struct{}) runtime.Status {
			count.Set(c, c.Self(), count.Get(c, c.Self())+1)
			return runtime.Success
		},
	})
	type by struct{ By float64 }
	runtime.AddAction(reg, "add", runtime.Action[by, struct{}]{
		Instant: true,
		Start: func(c *runtime.Context, p by, _ *struct{}) runtime.Status {
			count.Set(c, c.Self(), count.Get(c, c.Self())+p.By)
			return runtime.Success
		},
	})
	return inGame(tb, "keys: {steps: 0}\nscenario: {entities: [{ai: a, count: 10000}]}\n"+
		"ais: {a: {tree: {sequence: ["+strings.Repeat(node+", ", nodes)+"]}}}\n", reg)
}

// BenchmarkInstantAction plays a Go action that writes a key, against a `set` node that does the same.
func BenchmarkInstantAction(b *testing.B) {
	const set = "{set: {steps: steps + 1}}"
	for _, c := range []struct {
		name, node string
		nodes      int
	}{{"one", "step", 1}, {"eight", "step", 8}, {"eight_with_a_parameter", "{add: {by: 1}}", 8}} {
		b.Run(c.name, func(b *testing.B) {
			race(b, "action", playing(b, counting(b, c.node, c.nodes)), "set", playing(b, counting(b, set, c.nodes)))
		})
	}
}
