package stored

import (
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// lastTick is how far the game was played.
const lastTick = 60

type potencyParams struct {
	Spell string `table:"spells"`
}

func newRegistry() *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "stamina", func(runtime.View, runtime.Entity) float64 { return 0.9 }, nil)
	runtime.AddKey[int](reg, "casts")
	runtime.BindGlobal(reg, "daylight", func(runtime.View) float64 { return 1 }, nil)
	runtime.AddFunction(reg, "potency", runtime.Function[potencyParams, float64]{
		Call: func(_ runtime.View, p potencyParams) float64 { return float64(len(p.Spell)) },
	})
	runtime.AddCommand(reg, model.HostAction{Name: model.Name{Text: "haul"}, Params: []model.Key{
		{Name: model.Name{Text: "load"}, Type: model.TypeInt}, {Name: model.Name{Text: "to"}, Type: model.TypeVector},
	}})
	return reg
}

func load(t *testing.T) *model.Project {
	t.Helper()
	project, err := loader.Load(folder + "coven.yaml")
	must(t, err)
	return project
}

// game is what made the snapshot and the recording. It finishes its commands on every fifth tick.
type game struct {
	*runtime.World
	log     *uaitest.Log
	running []runtime.Command
}

func newGame(t *testing.T) *game {
	t.Helper()
	graph, err := runtime.Compile(load(t), newRegistry())
	must(t, err)
	world := runtime.NewWorld(graph, runtime.WithSeed(7))
	return &game{World: world, log: uaitest.Listen(world)}
}

func (g *game) populate(t *testing.T) {
	t.Helper()
	for i, e := range []struct{ name, prefab string }{
		{"ann", "witch"}, {"cora", "witch"}, {"bea", "pupil"}, {"dee", "pupil"}, {"well", "shrine"}, {"sam", "smith"},
		{"pat", "porter"},
	} {
		_, err := g.SpawnPrefab(e.prefab, runtime.Named(e.name), runtime.At(runtime.Vector{X: float64(i)}))
		must(t, err)
	}
}

func (g *game) playTo(tick int64) {
	for g.Ticks() < tick {
		g.Tick(uaitest.Step)
		g.running = append(g.running, g.Commands()...)
		if g.Ticks()%5 == 0 {
			for _, c := range g.running {
				g.Finish(c.Agent, c.ID, runtime.Success)
			}
			g.running = nil
		}
	}
}
