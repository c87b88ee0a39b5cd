// Minimal is the least that a game needs to embed uai.
package main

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

func main() {
	reg := runtime.NewRegistry()
	health := runtime.AddKey[float64](reg, "health")
	runtime.AddAction(reg, "shoot", runtime.Action[ShootParams, ShootState]{
		Update: func(c *runtime.Context, p ShootParams, s *ShootState) runtime.Status {
			health.Set(c, p.At, health.Get(c, p.At)-10)
			s.fired++
			if s.fired < p.Burst {
				return runtime.Running
			}
			return runtime.Success
		},
	})

	project, err := loader.Load("ai/soldier.yaml")
	if err != nil {
		log.Fatal(err)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		log.Fatal(err)
	}
	world := runtime.NewWorld(graph)
	soldier, err := world.Spawn("soldier", runtime.OnTeam("red"))
	if err != nil {
		log.Fatal(err)
	}
	dummy := world.Add(runtime.OnTeam("blue"), runtime.At(runtime.Vector{X: 20}))
	health.Set(world, dummy, 30)

	for range 4 {
		world.Tick(time.Second / 60)
		choice, _ := world.Choice(soldier)
		fmt.Println(choice.Decision, health.Get(world, dummy))
	}
}
