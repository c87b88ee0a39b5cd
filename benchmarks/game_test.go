package benchmarks

import (
	"fmt"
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
			get, set := accessorsOf(field)
			return runtime.BindKey(reg, name, get, set)
		},
	}[way]
}

// accessorsOf gives a getter and a setter that each find the unit anew, which is more work than an ECS's columns need.
// Inlining it would compile them differently for each caller.
//
//go:noinline
func accessorsOf[T any](field func(*unit) *T) (
	get func(runtime.View, runtime.Entity) T, set func(runtime.View, runtime.Entity, T),
) {
	get = func(v runtime.View, e runtime.Entity) T {
		u, _ := runtime.Attached[*unit](v, e)
		return *field(u)
	}
	set = func(v runtime.View, e runtime.Entity, value T) {
		u, _ := runtime.Attached[*unit](v, e)
		*field(u) = value
	}
	return get, set
}

func numberOf(i int) func(*unit) *float64 { return func(u *unit) *float64 { return &u.numbers[i] } }

// inGame compiles a project against a game's registry. Each entity gets a *U.
func inGame[U any](tb testing.TB, text string, reg *runtime.Registry) *sandbox.Game {
	return uaitest.Game(tb, text, sandbox.Options{Real: &sandbox.Real{
		Registry: (*bridge.Registry)(reg).Core(),
		NewWorld: runtime.NewWorld,
		Spawn:    func(w *runtime.World, e runtime.Entity) { w.Attach(e, new(U)) },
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
			keeperOf[float64](way)(reg, key, numberOf(i))
		}
	}
	text := string(uaitest.ReadFile(tb, "workloads/"+ownState[name][0]+".yaml"))
	return inGame[unit](tb, strings.NewReplacer(edits...).Replace(text), reg)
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

// fewer edits the workloads to sizes for turns.
var fewer = []string{"count: 10000", "count: 1000", "count: 2048", "count: 50", "% 64", "% 7", "/ 64", "/ 7"}

// BenchmarkBoundTurns is BenchmarkBoundKeys in turns, of which each reads every entity's bound position.
func BenchmarkBoundTurns(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(ownState)) {
		for _, way := range []string{"BindField", "BindKey"} {
			b.Run(name+"/"+way, func(b *testing.B) {
				race(b, "bound", inTurns(b, keptBy(b, way, name, fewer...)), "own",
					inTurns(b, keptBy(b, "AddKey", name, fewer...)))
			})
		}
	}
}

// soldier is a unit in types of a game's own.
type soldier struct {
	health   float32
	ammo     int
	threat   danger
	position struct{ X, Y float32 }
	team     string
}

type danger float32

func soldiers(tb testing.TB, bound bool, edits ...string) *sandbox.Game {
	reg := runtime.NewRegistry()
	if bound {
		runtime.BindField(reg, "health", func(s *soldier) *float32 { return &s.health })
		runtime.BindField(reg, "ammo", func(s *soldier) *int { return &s.ammo })
		runtime.BindField(reg, "threat", func(s *soldier) *danger { return &s.threat })
		runtime.BindField(reg, "position", func(s *soldier) *struct{ X, Y float32 } { return &s.position })
		runtime.BindField(reg, "team", func(s *soldier) *string { return &s.team })
	}
	text := string(uaitest.ReadFile(tb, "workloads/skirmish.yaml"))
	text = strings.Replace(text, "ammo: 30", "ammo: {type: int, default: 30}", 1)
	return inGame[soldier](tb, strings.NewReplacer(edits...).Replace(text), reg)
}

// BenchmarkBoundTypes plays `skirmish` with every key, `position` and `team` bound to a soldier's fields.
func BenchmarkBoundTypes(b *testing.B) {
	b.Run("ticks", func(b *testing.B) {
		race(b, "bound", playing(b, soldiers(b, true)), "own", playing(b, soldiers(b, false)))
	})
	b.Run("turns", func(b *testing.B) {
		race(b, "bound", inTurns(b, soldiers(b, true, fewer...)), "own", inTurns(b, soldiers(b, false, fewer...)))
	})
}

// BenchmarkBoundFloor times only the game's own functions, called as often as a tick of `needs` calls them for an
// agent: each of 8 keys is read and written by the service and read by the think, and the decision changes one more.
func BenchmarkBoundFloor(b *testing.B) {
	for _, way := range []string{"BindField", "BindKey"} {
		b.Run(way, func(b *testing.B) {
			race(b, "calls", onlyCalls(b, way), "own", playing(b, keptBy(b, "AddKey", "needs")))
		})
	}
	b.Run("position", func(b *testing.B) {
		race(b, "calls", onlyPositions(b), "own", inTurns(b, keptBy(b, "AddKey", "skirmish_with_position", fewer...)))
	})
}

// viewed starts a world of idle agents, each with a unit.
func viewed(b *testing.B, agents int) (runtime.View, []runtime.Entity) {
	// Only the game's code is given a View, so a getter hands one out.
	reg := runtime.NewRegistry()
	probe := runtime.BindGlobal(reg, "view", func(v runtime.View) runtime.View { return v }, nil)
	play := start(b, inGame[unit](b, "globals: {view: {type: object}}\nais: {a: {tree: {wait: 1s}}}\n"+
		fmt.Sprintf("scenario: {entities: [{ai: a, count: %d}]}", agents), reg))
	var all []runtime.Entity
	for _, a := range play.Core.Agents() {
		all = append(all, sandbox.Entity(a.Entity()))
	}
	return probe.Get(play.World), all
}

// onlyPositions calls the getter of `position` for each of 100 entities on each of their turns.
func onlyPositions(b *testing.B) contender {
	get, _ := accessorsOf(func(u *unit) *runtime.Vector { return &u.position })
	return func() (int, func()) {
		view, all := viewed(b, 100)
		return len(all), func() {
			for range all {
				for _, e := range all {
					get(view, e)
				}
			}
		}
	}
}

func onlyCalls(b *testing.B, way string) contender {
	var fields []func(*unit) *float64
	var getters []func(runtime.View, runtime.Entity) float64
	var setters []func(runtime.View, runtime.Entity, float64)
	for i := range 8 {
		fields = append(fields, numberOf(i))
		get, set := accessorsOf(fields[i])
		getters, setters = append(getters, get), append(setters, set)
	}
	read, changed := []int{0, 1, 2, 3, 4, 5, 6, 7}, []int{0, 1, 2, 3, 4, 5, 6, 7, 0}
	return func() (int, func()) {
		view, all := viewed(b, 10_000)
		var copies [8]float64
		return len(all), func() {
			for _, e := range all {
				if way == "BindKey" {
					for _, i := range changed {
						setters[i](view, e, getters[i](view, e)+1)
					}
					for _, i := range read {
						copies[i] = getters[i](view, e)
					}
					continue
				}
				u, _ := runtime.Attached[*unit](view, e)
				for _, i := range changed {
					*fields[i](u) = *fields[i](u) + 1
				}
				for _, i := range read {
					copies[i] = *fields[i](u)
				}
			}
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

// counting gives a game in which each agent's tree is so many of one node, which adds to a key.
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
	whole := runtime.AddKey[int](reg, "hops")
	runtime.AddAction(reg, "hop", runtime.Action[struct{}, struct{}]{
		Instant: true,
		Start: func(c *runtime.Context, _ struct{}, _ *struct{}) runtime.Status {
			whole.Set(c, c.Self(), whole.Get(c, c.Self())+1)
			return runtime.Success
		},
	})
	return inGame[unit](tb,
		"keys: {steps: 0, stride: 1, hops: {type: int}}\nscenario: {entities: [{ai: a, count: 10000}]}\n"+
			"ais: {a: {tree: {sequence: ["+strings.Repeat(node+", ", nodes)+"]}}}\n", reg)
}

// BenchmarkInstantAction plays a Go action that writes a key, against a `set` node that does the same.
func BenchmarkInstantAction(b *testing.B) {
	const set = "{set: {steps: steps + 1}}"
	for _, c := range []struct {
		name, node, set string
		nodes           int
	}{
		{"one", "step", set, 1},
		{"eight", "step", set, 8},
		{"eight_with_a_parameter", "{add: {by: 1}}", set, 8},
		{"eight_with_a_key_as_parameter", "{add: {by: stride}}", "{set: {steps: steps + stride}}", 8},
		{"eight_on_an_int", "hop", "{set: {hops: hops + 1}}", 8},
	} {
		b.Run(c.name, func(b *testing.B) {
			action, set := counting(b, c.node, c.nodes), counting(b, c.set, c.nodes)
			race(b, "action", playing(b, action), "set", playing(b, set))
		})
	}
}
