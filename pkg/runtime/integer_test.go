package runtime_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// steamID is odd and above 2^53, so no float64 holds it.
const steamID = 76561198000000001

func setsOrRefuses[T int64 | uint64](t *testing.T, taken map[T]bool) {
	reg := runtime.NewRegistry()
	id := runtime.AddKey[T](reg, "id")
	ids := runtime.AddKey[[]T](reg, "ids")
	global := runtime.AddGlobal[T](reg, "id")
	const project = "keys: {id: {type: int}, ids: {type: list, of: int}}\nglobals: {id: {type: int}}\n" +
		"ais: {a: {tree: running}}"
	for value, want := range taken {
		world := runtime.NewWorld(uaitest.Graph(t, project, reg))
		e := world.Add()
		said := []bool{id.Set(world, e, value), global.Set(world, value), ids.Set(world, e, []T{1, value})}
		got := append([]T{id.Get(world, e), global.Get(world)}, ids.Get(world, e)...)
		held := []T{0, 0}
		if want {
			held = []T{value, value, 1, value}
		}
		if slices.Contains(said, !want) || !slices.Equal(got, held) {
			t.Errorf("%d: Set said %v, and then Get gave %v; want %v and %v", value, said, got, want, held)
		}
	}
}

func TestSetKeepsAnIntegerExactlyOrRefusesIt(t *testing.T) {
	setsOrRefuses(t, map[uint64]bool{
		1 << 53: true, 1<<53 + 1: false, 1 << 63: true, steamID: false, math.MaxUint64: true, math.MaxUint64 - 1: false,
	})
	setsOrRefuses(t, map[int64]bool{
		-1 << 53: true, -1<<53 - 1: false, -steamID: false, math.MaxInt64: true, math.MaxInt64 - 1: false,
		math.MinInt64: true, math.MinInt64 + 1: false,
	})
}

func TestAnIntegerThatWouldBeRoundedIsNilWithAWarning(t *testing.T) {
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "id", func(runtime.View, runtime.Entity) uint64 { return steamID }, nil)
	runtime.AddFunction(reg, "owner", runtime.Function[struct{}, int64]{
		Call: func(runtime.View, struct{}) int64 { return steamID },
	})
	const project = `keys: {id: {type: int}}
ais: {a: {tree: {sequence: [{log: "{id}"}, {log: "{owner()}"}]}}}`
	world := runtime.NewWorld(uaitest.Graph(t, project, reg))
	uaitest.Spawn(t, world, "")
	log := uaitest.Listen(world, runtime.EventLog, runtime.EventWarning)
	uaitest.Run(world, 2)
	got := strings.Join(log.Take(), "\n")
	for want, times := range map[string]int{"log nil": 4, `getter for "id" gave`: 1, `"owner" gave`: 1} {
		if strings.Count(got, want) != times {
			t.Errorf("want %q %d times in\n%s", want, times, got)
		}
	}
}

func TestAWrittenIntegerThatIsRoundedGetsAWarning(t *testing.T) {
	reg := runtime.NewRegistry()
	type params struct{ ID int64 }
	runtime.AddAction(reg, "greet", runtime.Action[params, struct{}]{
		Update: func(*runtime.Context, params, *struct{}) runtime.Status { return runtime.Success },
	})
	for project, want := range map[string]bool{
		"ais: {a: {tree: {greet: {id: 76561198000000001}}}}":             true,
		"ais: {a: {tree: {greet: {id: -9007199254740993}}}}":             true,
		"ais: {a: {tree: {greet: {id: tick + 0x20000000000001}}}}":       true,
		"keys: {id: 76561198000000001}\nais: {a: {tree: {log: '{id}'}}}": true,
		"ais: {a: {tree: {greet: {id: 9007199254740992}}}}":              false,
		"ais: {a: {tree: {greet: {id: 9223372036854775807}}}}":           false,
	} {
		warnings := uaitest.Graph(t, project, reg).Warnings()
		if got := slices.ContainsFunc(warnings, func(d model.Diagnostic) bool {
			return d.Code == "rounded"
		}); got != want {
			t.Errorf("%s: want a warning: %v; got %v", project, want, warnings)
		}
	}
}
