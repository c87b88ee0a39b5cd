package runtime_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func ExampleAddCommand() {
	project, err := loader.LoadFS(fstest.MapFS{"ai.yaml": {Data: []byte(`
uai: 1
keys: {hunger: 0}
host:
  actions:
    eat: {params: {bites: {type: int}}}
ais:
  cow: {tree: {sequence: [{condition: hunger > 0}, {eat: {bites: hunger}}]}}
`)}}, "ai.yaml")
	if err != nil {
		log.Fatal(err)
	}
	reg := runtime.NewRegistry()
	for _, action := range project.Host.Actions {
		runtime.AddCommand(reg, action)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		log.Fatal(err)
	}
	world := runtime.NewWorld(graph)
	cow, err := world.Spawn("cow", runtime.Named("daisy"))
	if err != nil {
		log.Fatal(err)
	}
	herd := []runtime.Entity{cow}

	for _, hunger := range [][]float64{{3}, {2}, {1}, {0}} {
		if err := runtime.WriteColumn(world, "hunger", herd, hunger); err != nil {
			log.Fatal(err)
		}
		world.Tick(time.Second)
		for _, c := range world.Commands() {
			fmt.Println(world.Name(c.Agent), c.Action, c.Kind, c.Args[0].Number)
			if c.Args[0].Number == 1 {
				world.Finish(c.Agent, c.ID, runtime.Success)
			}
		}
	}
	// Output:
	// daisy eat started 3
	// daisy eat changed 2
	// daisy eat changed 1
}
