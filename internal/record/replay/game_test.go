package replay_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// unit is what the real game keeps of an entity. secret is in no key.
type unit struct {
	at             runtime.Vector
	team           string
	health, secret float64
}

// realGame plays a random project with Go code in place of every stand-in. Its seed picks which keys
// it keeps itself, and which of the world's rules it replaces.
type realGame struct {
	*runtime.World
	rng    *rand.Rand
	wind   float64
	alarm  runtime.Global[bool]
	hit    runtime.Key[bool]
	agents []runtime.Entity
}

func unitOf(v runtime.View, e runtime.Entity) *unit {
	u, _ := runtime.Attached[*unit](v, e)
	return u
}

func newRealGame(t testing.TB, project *model.Project, seed uint64, workers int) *realGame {
	t.Helper()
	g := &realGame{rng: rand.New(rand.NewPCG(seed, 1)), wind: 0.3}
	reg := g.registry(t)
	options := []runtime.Option{runtime.WithWorkers(workers), runtime.WithSeed(seed)}
	if g.rng.IntN(2) == 0 {
		runtime.BindField(reg, "position", func(u *unit) *runtime.Vector { return &u.at })
	}
	if g.rng.IntN(2) == 0 {
		runtime.BindField(reg, "team", func(u *unit) *string { return &u.team })
	}
	if g.rng.IntN(3) == 0 {
		options = append(options, runtime.WithRelation(func(v runtime.View, a, b runtime.Entity) runtime.Relation {
			if u := unitOf(v, b); u != nil && u.secret > unitOf(v, a).secret {
				return runtime.Hostile
			}
			return runtime.Friendly
		}))
	}
	if g.rng.IntN(3) == 0 {
		options = append(options,
			runtime.WithNeighbors(
				func(v runtime.View, _ runtime.Vector, _ float64, found []runtime.Entity) []runtime.Entity {
					// It hides some, which no index of positions would.
					for _, e := range g.agents {
						if v.Alive(e) && unitOf(v, e).secret > 0.2 {
							found = append(found, e)
						}
					}
					return found
				}))
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		t.Fatal(err)
	}
	g.World = runtime.NewWorld(graph, options...)
	g.Subscribe(func(runtime.Event) {}, runtime.EventWarning)
	for _, ai := range []string{"main", "main", "planner", "main", "main"} {
		g.spawn(t, ai)
	}
	for i := range 2 {
		at := runtime.Vector{X: float64(1 + 5*i), Y: 2}
		g.Add(runtime.Tagged("bed"), runtime.Attaching(&unit{at: at, health: 50}), runtime.At(at))
	}
	return g
}

func (g *realGame) registry(t testing.TB) *runtime.Registry {
	reg := runtime.NewRegistry()
	g.alarm = runtime.AddGlobal[bool](reg, "alarm")
	g.hit = runtime.AddKey[bool](reg, "hit")
	gap := runtime.AddKey[float64](reg, "gap")
	runtime.BindField(reg, "health", func(u *unit) *float64 { return &u.health })
	runtime.BindGlobal(reg, "wind", func(runtime.View) float64 { return g.wind }, nil)
	runtime.AddFunction(reg, "threat", runtime.Function[struct{ Of runtime.Entity }, float64]{
		// It panics for an emitted entity, which has no unit.
		Call: func(v runtime.View, p struct{ Of runtime.Entity }) float64 { return unitOf(v, p.Of).secret },
	})
	runtime.AddFunction(reg, "reach",
		runtime.Function[struct{}, float64]{Call: func(v runtime.View, _ struct{}) float64 {
			scored, _ := v.Scoring()
			return 1 / (1 + gap.Get(v, v.Self()) + float64(strings.Count(scored.Decision, "1")))
		}})
	runtime.AddSet(reg, "wounded",
		runtime.Set[struct{}, runtime.Entity]{Append: func(
			v runtime.View, _ struct{}, members []runtime.Entity,
		) []runtime.Entity {
			for _, e := range g.agents {
				if v.Alive(e) && unitOf(v, e).health < 60 {
					members = append(members, e)
				}
			}
			return members
		}})
	grid, err := gridnav.Parse(strings.Fields(indentedMap), map[rune]string{'#': "wall", '~': "water"})
	if err != nil {
		t.Fatal(err)
	}
	runtime.UseNavigator(reg, grid)
	return reg
}

func (g *realGame) spawn(t testing.TB, ai string) {
	u := &unit{
		at: runtime.Vector{X: 7 * g.rng.Float64(), Y: g.rng.Float64()}, team: []string{"red", "blue"}[len(g.agents)%2],
		health: 100 * g.rng.Float64(), secret: g.rng.Float64(),
	}
	name := fmt.Sprint("unit", len(g.agents))
	g.agents = append(g.agents,
		uaitest.Spawn(t, g.World, ai, runtime.Named(name), runtime.Attaching(u), runtime.At(u.at),
			runtime.OnTeam(u.team)))
}

// play does to the world, between ticks, what a game might.
func (g *realGame) play(t testing.TB, ticks int) {
	for range ticks {
		e := g.agents[g.rng.IntN(len(g.agents))]
		if u, alive := runtime.Attached[*unit](g.World, e); alive {
			u.at.X = math.Mod(u.at.X+1.3, 7)
			u.secret = g.rng.Float64()
		}
		switch g.rng.IntN(16) {
		case 0:
			g.Remove(e)
			g.spawn(t, "main")
		case 1:
			_ = g.SetAI(e, []string{"main", "planner", "inner"}[g.rng.IntN(3)])
		case 2:
			g.Turn(e)
		case 3, 4:
			g.alarm.Set(g.World, !g.alarm.Get(g.World))
		case 5:
			g.hit.Set(g.World, e, true)
		case 6:
			g.wind = g.rng.Float64()
		}
		g.Tick(uaitest.Step)
	}
}
