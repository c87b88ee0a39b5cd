package utility_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

var projects = flag.Uint64("projects", 0, "how many random projects each property test plays")

func seeds(usual uint64) uint64 {
	if *projects > 0 {
		return *projects
	}
	if testing.Short() || raceDetector {
		return usual / 8
	}
	return usual
}

// game is what random projects may use.
type game struct {
	reg     *runtime.Registry
	numbers map[string]runtime.Key[float64]
	aim     runtime.Key[runtime.Entity]
	alarm   runtime.Global[bool]
}

func newGame() *game {
	reg := runtime.NewRegistry()
	g := &game{
		reg, map[string]runtime.Key[float64]{}, runtime.AddKey[runtime.Entity](reg, "aim"),
		runtime.AddGlobal[bool](reg, "alarm"),
	}
	for _, name := range []string{"a", "b", "c", "s", "t"} {
		g.numbers[name] = runtime.AddKey[float64](reg, name)
	}
	addWork(reg)
	type none = struct{}
	runtime.AddFunction(reg, "half", runtime.Function[struct{ Of float64 }, float64]{
		Cost: runtime.CostHigh, Call: func(_ runtime.View, p struct{ Of float64 }) float64 { return p.Of / 2 },
	})
	runtime.AddFunction(reg, "scored", runtime.Function[none, float64]{Call: func(v runtime.View, _ none) float64 {
		scored, _ := v.Scoring()
		return float64(len(scored.Decision)) + g.numbers["s"].Get(v, v.Self())/4 + g.numbers["a"].Get(v,
			scored.Target.Entity)/4
	}})
	runtime.AddSet(reg, "rivals",
		runtime.Set[none, runtime.Entity]{Append: func(
			v runtime.View, _ none, members []runtime.Entity,
		) []runtime.Entity {
			all, _ := runtime.Data[*[]runtime.Entity](v)
			return append(members, (*all)[:4]...)
		}})
	runtime.AddCurve(reg, "zigzag", runtime.Curve[none]{Make: func(none) (func(float64) float64, error) {
		return func(x float64) float64 { return math.Mod(x*97, 1) }, nil
	}})
	runtime.AddScorer(reg, "doubled",
		runtime.Scorer[none]{Combine: func(_ runtime.View, _ none, scores []float64) float64 { return 2 * scores[0] }})
	runtime.AddSelector(reg, "worst",
		runtime.Selector[none]{Pick: func(_ runtime.View, _ none, r runtime.PickRequest) int {
			return len(r.Options) - 1
		}})
	return g
}

func (g *generator) entity(i, side int) *referenceEntity {
	return &referenceEntity{
		name: fmt.Sprint("e", i), team: pick(g, "red", "red", "blue", "blue", "green", ""), x: float64(g.IntN(side)),
		y:      float64(g.IntN(side)),
		marked: g.oneIn(2), agent: i%4 != 3, due: true,
		keys: map[string]float64{"s": 1, "t": 2}, ended: map[string]int{}, failed: map[[2]string]int{},
	}
}

func (e *referenceEntity) spawnIn(t *testing.T, world *runtime.World, ai string) runtime.Entity {
	traits := []runtime.Trait{runtime.Named(e.name), runtime.OnTeam(e.team), runtime.At(runtime.Vector{X: e.x, Y: e.y})}
	if e.marked {
		traits = append(traits, runtime.Tagged("marked"))
	}
	if !e.agent {
		return world.Add(traits...)
	}
	return uaitest.Spawn(t, world, ai, traits...)
}

// amount is often whole, so that there are ties and inputs at the very ends of ranges.
func (g *generator) amount() float64 { return pick(g, float64(g.IntN(9)), g.Float64()*10-1) }

func TestRandomProjectsChooseAsTheFormulasSay(t *testing.T) {
	const length = 30
	game := newGame()
	played := 0
	starts := 0
	for seed := range seeds(160) {
		g := newGenerator(seed, false)
		ai, text := g.project()
		world := runtime.NewWorld(compiled(t, text, game.reg))
		reference := &referenceWorld{ai: ai}
		var got []happening
		world.Subscribe(func(e runtime.Event) {
			got = append(got, happening{uaitest.Line(e), e.Utility})
		}, runtime.EventStart, runtime.EventEnd, runtime.EventWarning)
		entities := map[*referenceEntity]runtime.Entity{}
		for i := range 8 {
			e := g.entity(i, 8)
			reference.entities = append(reference.entities, e)
			entities[e] = e.spawnIn(t, world, "agent")
		}
		for tick := range length {
			reference.alarm = !g.oneIn(5)
			reference.events = nil
			got = nil
			game.alarm.Set(world, reference.alarm)
			for _, e := range reference.entities {
				for _, key := range []string{"a", "b", "c"} {
					if tick == 0 || g.oneIn(6) {
						e.keys[key] = g.amount()
						game.numbers[key].Set(world, entities[e], e.keys[key])
					}
				}
				if !e.agent && g.oneIn(40) {
					e.gone = true
					world.Remove(entities[e])
				}
			}
			reference.step()
			if reference.unsure {
				break
			}
			world.Tick(uaitest.Step)
			if !slices.EqualFunc(got, reference.events, func(a, b happening) bool {
				return a.line == b.line && nearly(a.utility, b.utility)
			}) {
				t.Fatalf("seed %d:\n got %v\nwant %v\nin %s", seed, got, reference.events, text)
			}
			for e, entity := range entities {
				if e.aim != nil && e.aim.gone {
					e.aim = nil
				}
				s := game.numbers["s"].Get(world, entity)
				u := game.numbers["t"].Get(world, entity)
				if !e.gone &&
					(!nearly(s, e.keys["s"]) || !nearly(u, e.keys["t"]) ||
						game.aim.Get(world, entity) != entities[e.aim]) {
					t.Fatalf("seed %d, tick %d: %s has s = %v and t = %v, or the wrong aim; want %v\nin %s", seed,
						tick+1, e.name, s, u, e.keys, text)
				}
			}
			played++
			starts = starts + len(got)/2
		}
	}
	if all := int(seeds(160)) * length; played < all/2 || starts < played/2 {
		t.Errorf("only %d of %d ticks could be compared, with %d starts", played, all, starts)
	}
	t.Logf("%d ticks compared, with about %d starts", played, starts)
}

// playWild plays a seed's crowd, and gives every event with its exact utility.
func playWild(
	t *testing.T, game *game, graph *runtime.Graph, seed uint64, watched bool, options ...runtime.Option,
) (lines []string) {
	var entities []runtime.Entity
	world := runtime.NewWorld(graph, append(options, runtime.WithSeed(seed), runtime.WithData(&entities))...)
	g := newGenerator(seed, true)
	world.Subscribe(func(e runtime.Event) { lines = append(lines, fmt.Sprint(uaitest.Line(e), " ", e.Utility)) },
		runtime.EventStart, runtime.EventEnd, runtime.EventWarning)
	spawn := func() {
		e := g.entity(len(entities), 24).spawnIn(t, world, pick(g, "agent", "agent", "agent", "agent", "other"))
		for _, key := range []string{"a", "b", "c"} {
			game.numbers[key].Set(world, e, g.amount())
		}
		entities = append(entities, e)
		if watched && len(entities)%16 == 1 {
			world.Watch(e)
		}
	}
	for range 100 {
		spawn()
	}
	for range 12 {
		for range 30 {
			game.numbers[pick(g, "a", "b", "c")].Set(world, pick(g, entities...), g.amount())
		}
		world.Remove(pick(g, entities...))
		spawn()
		world.Tick(uaitest.Step)
	}
	return lines
}

func TestShortcutsAndWorkersChangeNoEvent(t *testing.T) {
	game := newGame()
	events := 0
	for seed := range seeds(40) {
		_, text := newGenerator(seed, true).project()
		graph := compiled(t, text, game.reg)
		want := playWild(t, game, graph, seed, false, uaitest.NoShortcuts())
		for name, got := range map[string][]string{
			"one worker":             playWild(t, game, graph, seed, false),
			"three workers, watched": playWild(t, game, graph, seed, true, runtime.WithWorkers(3)),
		} {
			for i := range max(len(got), len(want)) {
				if i >= min(len(got), len(want)) || got[i] != want[i] {
					t.Fatalf("seed %d, %s: event %d differs:\n got %q\nwant %q\nin %s", seed, name, i,
						got[i:min(i+3, len(got))], want[i:min(i+3, len(want))], text)
				}
			}
		}
		events += len(want)
	}
	if events < 100*int(seeds(40)) {
		t.Errorf("only %d events were compared", events)
	}
	t.Logf("%d events compared", events)
}
