package runtime_test

import (
	"fmt"
	"log"
	"time"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type ShootParams struct {
	At    runtime.Entity
	Burst int `default:"3"`
}

type ShootState struct{ fired int }

// A whole integration. The soldier's one decision that matters has `actions: [{shoot: {at: target}}]`.
func Example() {
	reg := runtime.NewRegistry()
	health := runtime.AddKey[float64](reg, "health")
	runtime.AddAction(reg, "shoot", runtime.Action[ShootParams, ShootState]{
		Start: func(c *runtime.Context, p ShootParams, _ *ShootState) runtime.Status {
			fmt.Println("aiming at the", c.Name(p.At))
			return runtime.Running
		},
		Update: func(c *runtime.Context, p ShootParams, s *ShootState) runtime.Status {
			health.Set(c, p.At, health.Get(c, p.At)-10)
			s.fired++
			if s.fired < p.Burst {
				return runtime.Running
			}
			return runtime.Success
		},
		End: func(_ *runtime.Context, s *ShootState, o runtime.Outcome) { fmt.Println(o, "after", s.fired, "shots") },
	})

	project, err := loader.Load("testdata/soldier.yaml")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		log.Fatal(err)
	}
	world := runtime.NewWorld(graph, runtime.WithSeed(1))
	if _, err := world.Spawn("soldier", runtime.OnTeam("red")); err != nil {
		log.Fatal(err)
	}
	dummy := world.Add(runtime.Named("dummy"), runtime.OnTeam("blue"), runtime.At(runtime.Vector{X: 20}))
	health.Set(world, dummy, 40)

	for range 60 {
		world.Tick(time.Second / 60)
	}
	// Output:
	// aiming at the dummy
	// success after 3 shots
	// aiming at the dummy
	// aborted after 1 shots
}
