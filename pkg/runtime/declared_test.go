package runtime_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const scripted = `
keys: {health: 50, mood: {values: [calm, cross]}, stops: {type: list, of: vector}, alert: false, foe: {type: entity}}
prefabs: {plain: {}}
globals: {hour: {type: int, default: 6}}
host:
  actions:
    say:
      description: Speaks.
      params:
        about: {type: entity}
        at: {type: vector, default: [1, 2]}
        loud: {type: bool, default: true}
        pause: {type: duration, default: 1500ms}
        tone: {values: [soft, hard]}
        words: {type: list, of: string, default: [well, then]}
  functions:
    worth: {params: [{name: scale, type: float}, {name: of, type: entity}], returns: int}
    route: {returns: {type: list, of: vector}}
  sets:
    others: {of: entity}
ais:
  a:
    decisions:
      - name: d
        targets: {set: others}
        considerations: [{input: "worth(2.5, target)", range: [0, 20]}]
        actions: [{set: {stops: route()}}, {say: {about: target, tone: hard}}]
`

func scriptedRegistry(t *testing.T, heard *[]string) *runtime.Registry {
	host := uaitest.Project(t, scripted).Host
	reg := runtime.NewRegistry()
	runtime.AddDeclaredAction(reg, host.Actions[0], runtime.Action[[]runtime.Value, none]{
		Start: func(c *runtime.Context, args []runtime.Value, _ *none) runtime.Status {
			*heard = append(*heard, fmt.Sprintln(c.Name(args[0].Entity), args[1].Vector, args[2].Number, args[3].Number,
				args[4].Text, len(args[5].List), args[5].List[1].Text))
			return runtime.Running
		},
	})
	runtime.AddDeclaredFunction(reg, host.Functions[0], func(runtime.View, []runtime.Value) runtime.Value {
		return runtime.Value{List: []runtime.Value{{Vector: runtime.Vector{X: 7}}}}
	})
	runtime.AddDeclaredFunction(reg, host.Functions[1], func(v runtime.View, args []runtime.Value) runtime.Value {
		return runtime.Value{Number: args[0].Number * v.Position(args[1].Entity).X}
	})
	runtime.AddDeclaredSet(reg, host.Sets[0],
		func(v runtime.View, _ []runtime.Value, members []runtime.Entity) []runtime.Entity {
			others, _ := runtime.Data[*[]runtime.Entity](v)
			return append(members, *others...)
		})
	return reg
}

func TestDeclaredCodeGetsItsArgumentsByIndex(t *testing.T) {
	var heard []string
	var others []runtime.Entity
	world := runtime.NewWorld(uaitest.Graph(t, scripted, scriptedRegistry(t, &heard)), runtime.WithData(&others),
		runtime.WithPanics())
	agent := uaitest.Spawn(t, world, "")
	others = append(others, world.Add(runtime.Named("near"), runtime.At(runtime.Vector{X: 1})),
		world.Add(runtime.Named("far"), runtime.At(runtime.Vector{X: 3})))
	uaitest.Run(world, 2)
	if want := []string{"far {1 2 0} 1 1.5 hard 2 then\n"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
	if choice, _ := world.Choice(agent); math.Abs(choice.Utility-7.0/20) > 1e-12 {
		t.Errorf("the utility is %v, want 2.5 × 3 cut to the int 7, over 20", choice.Utility)
	}
	stops := make([]runtime.Value, 1)
	if err := runtime.ReadColumn(world, "stops", []runtime.Entity{agent}, stops); err != nil ||
		len(stops[0].List) != 1 || stops[0].List[0].Vector.X != 7 {
		t.Errorf("stops is %v, %v", stops, err)
	}
	if allocs := testing.AllocsPerRun(20, func() { world.Tick(uaitest.Step) }); allocs > 0 {
		t.Errorf("a tick allocates %v times", allocs)
	}
}

func TestDeclaredCodeRefusesOtherParametersAndWritesItsOwn(t *testing.T) {
	reg := scriptedRegistry(t, nil)
	expectMistake(t, strings.Replace(scripted, "loud:", "louder:", 1), reg, `has no parameter "louder"`)
	var host strings.Builder
	if err := reg.WriteHost(&host); err != nil {
		t.Fatal(err)
	}
	uaitest.Graph(t, host.String(), reg)

	runtime.AddDeclaredSet(reg, uaitest.Project(t, "host: {sets: {spots: {of: vector}}}").Host.Sets[0],
		func(_ runtime.View, _ []runtime.Value, members []runtime.Entity) []runtime.Entity { return members })
	expectMistake(t, scripted, reg, "is declared with `of: vector`")
}

func TestAnyNumberIsSafeAsAnEntity(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, oneDecision("weight: 1"), nil))
	kept, removed := world.Add(), world.Add()
	world.Remove(removed)
	if runtime.EntityFromUint64(kept.Uint64()) != kept || (runtime.Entity{}).Uint64() != 0 {
		t.Error("an entity did not come back as itself, or nil is not 0")
	}
	for _, slot := range []uint64{0, 1, 2, 3, math.MaxInt32, math.MaxUint32} {
		for gen := range uint64(5) {
			e := runtime.EntityFromUint64(slot<<32 | gen)
			if world.Alive(e) != (e == kept) || world.AI(e) != "" || world.Name(e) != "" {
				t.Errorf("%#x reads as alive: %v", slot<<32|gen, world.Alive(e))
			}
		}
	}
}

func TestAGraphListsItsKeys(t *testing.T) {
	graph := uaitest.Graph(t, scripted, scriptedRegistry(t, nil))
	var got []string
	for _, key := range append(graph.Keys(), graph.Globals()...) {
		got = append(got, key.Name.Text+":"+string(key.Type))
	}
	const want = "name:string team:string position:vector facing:vector " +
		"alert:bool foe:entity health:float mood:enum stops:list hour:int"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func columnWorld(t *testing.T) (*runtime.World, []runtime.Entity) {
	reg := scriptedRegistry(t, nil)
	runtime.BindKey(reg, "facing", func(runtime.View, runtime.Entity) runtime.Vector {
		return runtime.Vector{Y: 1}
	}, nil)
	world := runtime.NewWorld(uaitest.Graph(t, scripted, reg))
	all := []runtime.Entity{world.Add(), world.Add(), world.Add()}
	world.Remove(all[1])
	return world, all
}

func writeThenRead[T float64 | string | runtime.Vector | runtime.Entity](
	t *testing.T, world *runtime.World, key string, of []runtime.Entity, values []T, want string,
) {
	t.Helper()
	got := make([]T, len(values))
	allocs := testing.AllocsPerRun(20, func() {
		if runtime.WriteColumn(world, key, of, values) != nil || runtime.ReadColumn(world, key, of, got) != nil {
			t.Fatalf("%s was refused", key)
		}
	})
	if fmt.Sprint(got) != want || allocs > 0 {
		t.Errorf("%s is %v after %v allocations, want %s", key, got, allocs, want)
	}
}

func TestColumnsAreWrittenAndRead(t *testing.T) {
	world, all := columnWorld(t)
	writeThenRead(t, world, "health", all, []float64{1.5, 2, 3}, "[1.5 NaN 3]")
	writeThenRead(t, world, "alert", all, []float64{-4, 1, 0}, "[1 NaN 0]")
	writeThenRead(t, world, "mood", all, []string{"cross", "calm", "calm"}, "[cross  calm]")
	writeThenRead(t, world, "position", all, []runtime.Vector{{X: 1}, {}, {Z: 2}}, "[{1 0 0} {NaN NaN NaN} {0 0 2}]")
	writeThenRead(t, world, "foe", all, []runtime.Entity{all[2], all[0], all[1]},
		fmt.Sprint([]runtime.Entity{all[2], {}, {}}))
	writeThenRead(t, world, "world.hour", nil, []float64{7.9}, "[7]")
}

func TestAWrongColumnWritesNothing(t *testing.T) {
	world, all := columnWorld(t)
	for want, err := range map[string]error{
		`no key named "helth"`:    runtime.WriteColumn(world, "helth", all, make([]float64, 3)),
		"cannot hold":             runtime.WriteColumn(world, "mood", all, make([]float64, 3)),
		"2 values for 3 entities": runtime.ReadColumn(world, "health", all, make([]float64, 2)),
		"is a global":             runtime.WriteColumn(world, "world.hour", all, make([]float64, 3)),
		"no setter":               runtime.WriteColumn(world, "facing", all, make([]runtime.Vector, 3)),
		"value 2":                 runtime.WriteColumn(world, "mood", all, []string{"cross", "cross", "glad"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with: %s", err, want)
		}
	}
	mood := make([]string, 1)
	if err := runtime.ReadColumn(world, "mood", all[:1], mood); err != nil || mood[0] != "calm" {
		t.Errorf("the mood is %q, %v", mood, err)
	}
}
