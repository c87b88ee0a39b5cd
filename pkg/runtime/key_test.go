package runtime_test

import (
	"image/color"
	"reflect"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// roundTrip checks a declaration's default and a written value, as a key and as a global.
func roundTrip[T any](t *testing.T, declaration string, usual, written T) {
	t.Helper()
	reg := runtime.NewRegistry()
	key := runtime.AddKey[T](reg, "k")
	global := runtime.AddGlobal[T](reg, "k")
	world := runtime.NewWorld(uaitest.Graph(t, "keys: {k: "+declaration+"}\nglobals: {k: "+declaration+"}", reg))
	e, other := world.Add(), world.Add()
	before := global.Get(world)
	if !key.Set(world, e, written) || !global.Set(world, written) {
		t.Errorf("%s: %v was refused", declaration, written)
	}
	if got, want := []T{before, key.Get(world, other), key.Get(world, e), global.Get(world)}, []T{
		usual, usual, written, written,
	}; !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", declaration, got, want)
	}
}

func TestKeysOfEveryType(t *testing.T) {
	type stance string
	type flat struct{ X, Y float32 }
	type path struct{ steps int }
	roundTrip(t, "1.5", 1.5, -2.25)
	roundTrip[float32](t, "1.5", 1.5, 3)
	roundTrip(t, "{type: int, default: 30}", 30, -7)
	roundTrip[uint8](t, "{type: int, default: 300}", 255, 7)
	roundTrip(t, "true", true, false)
	roundTrip(t, `"hi"`, "hi", "")
	roundTrip[stance](t, "{type: enum, values: [stand, crouch]}", "stand", "crouch")
	roundTrip(t, "{type: duration, default: 250ms}", 250*time.Millisecond, -time.Hour-time.Nanosecond)
	roundTrip(t, `{type: color, default: "#ff8000"}`, color.NRGBA{R: 255, G: 128, A: 255}, color.NRGBA{B: 1, A: 2})
	roundTrip(t, "{type: vector, default: [1, 2]}", runtime.Vector{X: 1, Y: 2}, runtime.Vector{Z: 3})
	roundTrip(t, "{type: vector, default: [1, 2, 3]}", flat{1, 2}, flat{-1, 0.5})
	roundTrip(t, "{type: list, of: int, default: [1, 2]}", []int{1, 2}, []int{3})
	roundTrip(t, "{type: object}", nil, &path{3})
}

func TestWhatAKeyRefusesOrNarrows(t *testing.T) {
	reg := runtime.NewRegistry()
	stance := runtime.AddKey[string](reg, "stance")
	alert := runtime.AddKey[float64](reg, "alert")
	enemy := runtime.AddKey[runtime.Entity](reg, "enemy")
	spot := runtime.AddKey[runtime.Vector](reg, "spot")
	world := runtime.NewWorld(uaitest.Graph(t, `keys:
  stance: {type: enum, values: [stand, crouch]}
  alert: {type: float, min: 0, max: 1, readonly: true}
  enemy: {type: entity}
  spot: {type: vector}`, reg))
	e, gone := world.Add(), world.Add()
	enemy.Set(world, e, gone)
	if enemy.Get(world, e) != gone {
		t.Error("the entity was not kept")
	}
	world.Remove(gone)
	if got, ok := enemy.Lookup(world, e); ok || !got.IsNil() {
		t.Errorf("a removed entity reads as %v", got)
	}
	if got, ok := spot.Lookup(world, e); ok || !got.IsNil() {
		t.Errorf("an unset vector reads as %v", got)
	}
	if stance.Set(world, e, "fly") || stance.Get(world, e) != "stand" || alert.Set(world, gone, 1) ||
		stance.Get(world, gone) != "" {
		t.Error("a value outside the enum was written, or a removed entity has keys")
	}
	if !alert.Set(world, e, 7) || alert.Get(world, e) != 1 {
		t.Errorf("a readonly key with a max of 1 is %v", alert.Get(world, e))
	}
}

func TestAHandleIsGoodInEveryWorldAndAcrossReloads(t *testing.T) {
	reg := runtime.NewRegistry()
	health := runtime.AddKey[float64](reg, "health")
	one := uaitest.Graph(t, "keys: {health: 1}", reg)
	other := uaitest.Graph(t, "keys: {armor: 5, health: 2}", reg)
	a, b := runtime.NewWorld(one), runtime.NewWorld(other)
	inA, inB := a.Add(), b.Add()
	health.Set(a, inA, 40)
	a.Reload(other)
	a.Tick(uaitest.Step)
	if a.Graph() != other || health.Get(a, inA) != 40 || health.Get(b, inB) != 2 {
		t.Errorf("the values are %v and %v", health.Get(a, inA), health.Get(b, inB))
	}
}

type pawn struct {
	health float64
	at     runtime.Vector
	team   string
}

func TestBoundKeysAreTheGamesOwnState(t *testing.T) {
	reg := runtime.NewRegistry()
	alarm := false
	health := runtime.BindField(reg, "health", func(p *pawn) *float64 { return &p.health })
	runtime.BindField(reg, "position", func(p *pawn) *runtime.Vector { return &p.at })
	runtime.BindField(reg, "team", func(p *pawn) *string { return &p.team })
	runtime.BindGlobal(reg, "alarm", func(runtime.View) bool { return alarm }, func(_ runtime.View, on bool) {
		alarm = on
	})
	world := runtime.NewWorld(uaitest.Graph(t,
		"keys: {health: 100}\nglobals: {alarm: false}\n"+oneDecision(`targets: {relation: hostile, within: 5},
  considerations: [{when: health > 0}], actions: [{set: {target.health: target.health - 1, world.alarm: true, position: "position + vec(0, 0.5)"}}]`), reg))
	guard := &pawn{health: 1}
	thief := &pawn{health: 10, at: runtime.Vector{X: 50}, team: "blue"}
	uaitest.Spawn(t, world, "", runtime.Attaching(guard), runtime.OnTeam("red"), runtime.At(runtime.Vector{X: 20}))
	world.Add(runtime.Attaching(thief))
	for _, step := range []struct {
		name   string
		change func()
		want   float64
	}{
		{"far away", func() {}, 10},
		{"moved near", func() { thief.at.X = 22 }, 9},
		{"changed sides", func() { thief.team = "red" }, 9},
		{"the guard did too", func() { guard.team = "blue" }, 8},
		{"the guard is down", func() { guard.health = 0 }, 8},
	} {
		step.change()
		world.Tick(uaitest.Step)
		if thief.health != step.want {
			t.Errorf("%s: the thief has %v, want %v", step.name, thief.health, step.want)
		}
	}
	if !alarm || guard.at != (runtime.Vector{X: 20, Y: 1}) {
		t.Errorf("the alarm is %v, and the guard at %v", alarm, guard.at)
	}
	guard.health = 1
	crate := world.Add(runtime.OnTeam("green"), runtime.At(runtime.Vector{X: 20}))
	thief.at.X = 99
	world.Tick(uaitest.Step)
	if health.Get(world, crate) != 99 {
		t.Errorf("an entity with nothing attached has %v, want its default less 1", health.Get(world, crate))
	}
}

func TestKeysThatDoNotFitTheGame(t *testing.T) {
	reg := runtime.NewRegistry()
	ammo := runtime.BindKey(reg, "ammo", func(runtime.View, runtime.Entity) int { return 3 }, nil)
	const declared = "keys: {ammo: {type: int}}\n"
	expectMistake(t, "keys: {amo: 1}", reg, `the game uses "ammo"`)
	expectMistake(t, "keys: {ammo: 1}", reg, "test.yaml:1:8: error: \"ammo\" has the type float here")
	expectMistake(t, declared+oneDecision("actions: [{set: {ammo: 0}}]"), reg, "does not let it be set")
	expectMistake(t, declared+oneDecision("considerations: [{set: {ammo: 0}}]"), reg, "does not let it be set")
	world := runtime.NewWorld(uaitest.Graph(t, declared, reg))
	if e := world.Add(); ammo.Set(world, e, 9) || ammo.Get(world, e) != 3 {
		t.Error("a key with no setter was set")
	}
}

func TestTheGameReplacesRelationsAndTheNeighborSearch(t *testing.T) {
	graph := uaitest.Graph(t,
		oneDecision(`actions: [{log: "{count(hostile(5))} {count(friendly())} {count(tagged('big', 5))}"}]`), nil)
	var known []runtime.Entity
	for want, option := range map[string]runtime.Option{
		"1 log 2 1 1": {},
		"1 log 1 3 1": runtime.WithRelation(func(v runtime.View, _, b runtime.Entity) runtime.Relation {
			return map[bool]runtime.Relation{true: runtime.Hostile, false: runtime.Friendly}[v.HasTag(b, "big")]
		}),
		"1 log 1 1 0": runtime.WithNeighbors(
			func(_ runtime.View, _ runtime.Vector, _ float64, found []runtime.Entity) []runtime.Entity {
				return append(found, known...)
			}),
	} {
		world := runtime.NewWorld(graph, option)
		world.Add(runtime.OnTeam("blue"), runtime.Tagged("big"))
		known = []runtime.Entity{
			uaitest.Spawn(t, world, "", runtime.OnTeam("red")), world.Add(runtime.OnTeam("red")),
			world.Add(runtime.OnTeam("blue")), world.Add(runtime.OnTeam("blue"), runtime.At(runtime.Vector{X: 6})),
		}
		log := uaitest.Listen(world, runtime.EventLog)
		world.Tick(uaitest.Step)
		expectLog(t, log, want)
	}
}
