package runtime_test

import (
	"embed"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// worldOf makes a world from some definitions, with one agent in it.
func worldOf(reg *runtime.Registry, yaml string, with ...runtime.Trait) (*runtime.World, runtime.Entity) {
	project, err := loader.LoadFS(fstest.MapFS{"ai.yaml": {Data: []byte(yaml)}}, "ai.yaml")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		log.Fatal(err)
	}
	world := runtime.NewWorld(graph)
	agent, err := world.Spawn("", with...)
	if err != nil {
		log.Fatal(err)
	}
	return world, agent
}

//go:embed testdata/*.yaml
var definitions embed.FS

// A shipped build carries its definitions inside it.
func Example_embedded() {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "shoot", runtime.Action[ShootParams, ShootState]{})

	project, err := loader.LoadFS(definitions, "testdata/soldier.yaml")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(graph.AIs())
	// Output: [soldier]
}

func ExampleAddFunction() {
	bounties := map[string]float64{"thief": 20, "bandit": 80}

	type BountyParams struct{ On runtime.Entity }
	reg := runtime.NewRegistry()
	runtime.AddFunction(reg, "bounty", runtime.Function[BountyParams, float64]{
		Cost: runtime.CostHigh,
		Call: func(v runtime.View, p BountyParams) float64 { return bounties[v.Name(p.On)] },
	})

	world, hunter := worldOf(reg, `
uai: 1
ais:
  hunter:
    decisions:
      - name: chase
        targets: neutral
        considerations: [{input: bounty(target), range: [0, 100]}]
`)
	world.Add(runtime.Named("thief"))
	world.Add(runtime.Named("bandit"))
	world.Tick(time.Second)
	choice, _ := world.Choice(hunter)
	fmt.Println(choice.Decision, world.Name(choice.Target.Entity), choice.Utility)
	// Output: chase bandit 0.8
}

func ExampleBindField() {
	type Vec struct{ X, Y float32 }
	type Unit struct {
		At     Vec
		Health int
	}
	reg := runtime.NewRegistry()
	runtime.BindField(reg, "position", func(u *Unit) *Vec { return &u.At })
	runtime.BindField(reg, "health", func(u *Unit) *int { return &u.Health })

	unit := &Unit{At: Vec{3, 4}, Health: 40}
	world, _ := worldOf(reg, `
uai: 1
keys: {health: {type: int}}
ais:
  troll:
    decisions:
      - name: mend
        actions: [{set: {health: "health + distance(self, vec(0, 0))"}}]
`, runtime.Attaching(unit))
	world.Tick(time.Second)
	fmt.Println(unit.Health)
	// Output: 45
}

// An ECS keeps each component in a column, and attaches only a row's number.
func ExampleBindKey() {
	hunger := []float64{0.25, 0.75}

	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "hunger", func(v runtime.View, e runtime.Entity) float64 {
		if row, ok := runtime.Attached[int](v, e); ok {
			return hunger[row]
		}
		return 0
	}, nil)

	world, villager := worldOf(reg, `
uai: 1
keys: {hunger: {type: float, readonly: true}}
ais:
  villager:
    decisions: [{name: eat, considerations: [{input: hunger}]}]
`, runtime.Attaching(1))
	world.Tick(time.Second)
	choice, _ := world.Choice(villager)
	fmt.Println(choice.Decision, choice.Utility)
	// Output: eat 0.75
}

const greeter = `
uai: 1
keys: {energy: 0.25}
ais:
  greeter:
    decisions:
      - {name: wave, considerations: [{input: energy}], actions: [{log: Hi}]}
      - {name: dance, considerations: [{when: energy > 0.5}]}
`

func ExampleWorld_Subscribe() {
	world, _ := worldOf(nil, greeter, runtime.Named("ann"))
	cancel := world.Subscribe(func(e runtime.Event) {
		line, _ := json.Marshal(e)
		fmt.Println(string(line))
	}, runtime.EventStart, runtime.EventLog, runtime.EventEnd)
	defer cancel()
	world.Tick(time.Second)
	// Output:
	// {"tick":1,"event":"start","agent":"ann","decision":"wave","target":"ann","utility":0.25}
	// {"tick":1,"event":"log","agent":"ann","text":"Hi"}
	// {"tick":1,"event":"end","agent":"ann","decision":"wave","outcome":"success"}
}

func ExampleWorld_Explain() {
	world, agent := worldOf(nil, greeter)
	stop := world.Watch(agent)
	defer stop()
	world.Tick(time.Second)
	why, _ := world.Explain(agent)
	for _, candidate := range why.Buckets[0].Candidates {
		fmt.Printf("%s %v %q\n", candidate.Decision, candidate.Utility, candidate.Reason)
	}
	// Output:
	// wave 0.25 ""
	// dance 0 "`energy > 0.5` is false (energy = 0.25)"
}

func ExampleWorld_Turn() {
	world, rook := worldOf(nil, `
uai: 1
keys: {moves: 2}
ais:
  rook:
    think: {auto: false}
    decisions:
      - {name: advance, considerations: [{when: moves > 0}], actions: [{set: {moves: moves - 1}}]}
`)
	for turn := world.Turn(rook); turn.Status == runtime.Success; turn = world.Turn(rook) {
		fmt.Println(turn.Choice.Decision)
	}
	// Output:
	// advance
	// advance
}

func ExampleRegistry_WriteHost() {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "shoot", runtime.Action[ShootParams, ShootState]{Description: "Fires a burst."})
	if err := reg.WriteHost(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # What the game supplies, as the game wrote it out. Do not edit it:
	// # stand-ins go in a file of your own, under `host: sandbox:`.
	// host:
	//   complete: true
	//   navigator: false
	//   actions:
	//     shoot:
	//       description: "Fires a burst."
	//       params:
	//         at: {type: entity}
	//         burst: {type: int, default: 3}
}
