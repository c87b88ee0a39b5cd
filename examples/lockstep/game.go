package main

import (
	"embed"
	"time"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

//go:embed wolves.yaml
var files embed.FS

const frameLength = time.Second / 30

// input is what one player does on one frame.
type input struct {
	east, north  float64
	shout, taunt bool
}

// game is one copy of the match. All its state is in the world. A game with state of its own would save and
// rewind that beside each checkpoint.
type game struct {
	world    *runtime.World
	position runtime.Key[runtime.Vector]
	players  [2]runtime.Entity
}

type runParams struct{ To runtime.Vector }

// runState is copied by assignment at each checkpoint.
type runState struct{ speed float64 }

func newGame() (*game, error) {
	reg := runtime.NewRegistry()
	g := &game{position: runtime.AddKey[runtime.Vector](reg, "position")}
	runtime.AddAction(reg, "run", runtime.Action[runParams, runState]{Update: g.run})
	project, err := loader.LoadFS(files, "wolves.yaml")
	if err != nil {
		return nil, err
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		return nil, err
	}
	g.world = runtime.NewWorld(graph, runtime.WithSeed(7))
	for i := range g.players {
		g.players[i] = g.world.Add(runtime.Tagged("player"), runtime.At(runtime.Vector{X: float64(20 * i)}))
	}
	for i := range 8 {
		if _, err := g.world.Spawn("wolf", runtime.At(runtime.Vector{X: float64(3 * i), Y: 15})); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *game) run(c *runtime.Context, p runParams, s *runState) runtime.Status {
	s.speed = min(s.speed+0.02, 0.6)
	at := g.position.Get(c, c.Self())
	at.X += min(max(p.To.X-at.X, -s.speed), s.speed)
	at.Y += min(max(p.To.Y-at.Y, -s.speed), s.speed)
	g.position.Set(c, c.Self(), at)
	if max(p.To.X-at.X, at.X-p.To.X, p.To.Y-at.Y, at.Y-p.To.Y) < 0.5 {
		return runtime.Success
	}
	return runtime.Running
}

// step plays one frame.
func (g *game) step(inputs [2]input) error {
	for i, in := range inputs {
		at := g.position.Get(g.world, g.players[i])
		// The conversions keep a processor from fusing each product with its sum, which rounds differently.
		at.X += float64(in.east * 0.3)
		at.Y += float64(in.north * 0.3)
		g.position.Set(g.world, g.players[i], at)
		if in.shout {
			g.world.Emit(runtime.Emission{Tag: "shout", At: at, Radius: 8, Lasts: time.Second / 4})
		}
		if in.taunt {
			if _, err := g.world.Spawn("wolf", runtime.At(runtime.Vector{X: at.X, Y: at.Y + 10})); err != nil {
				return err
			}
		}
	}
	g.world.Tick(frameLength)
	return nil
}
