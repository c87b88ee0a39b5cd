package utility_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// The projects here have a few agents among many things of a few kinds, so that censuses are taken and have parts.

func (g *generator) promise(depth int) string {
	if depth == 0 {
		return pick(g, "target.a", "target.a", "target.b", "target.c", "target.fading", "target.bound", "target.aim.a",
			"a", "b", "half(a)", "2", "distance(self, target)", "(target.aim == nil ? 3 : 1)")
	}
	x, y := g.promise(depth-1), g.promise(g.IntN(depth))
	return fmt.Sprintf(pick(g, "(%s + %s) / 2", "(%s * %s / 4)", "abs(4 + %s - %s)", "(%s / (1 + %s))", "min(%s, %s)",
		"max(%s, %s)", "clamp(%s, 1, 1 + %s)", "lerp(%s, %s, 0.25)", "bend(%s / 8) * %s", "(%s ** 2 / 8 - %s / 2)",
		"(%s > 4 ? %s : b)", "(not (%s < 3) or b > 6 ? 7 : %s)"), x, y)
}

func (g *generator) furnishedProject() string {
	g.paths = []string{"d0"}
	var decisions []fields
	for i := range 3 {
		var listed []fields
		for range 1 + g.IntN(3) {
			c := fields{}
			g.scored(&considerationDef{}, c)
			c["input"] = g.promise(g.IntN(3))
			if g.oneIn(5) {
				c["when"] = g.promise(1) + pick(g, " > 2", " < 6 and a > 1", " != 3", " <= b or target.c > 7")
			}
			c["latch"] = g.oneIn(5)
			listed = append(listed, c)
		}
		d := fields{"name": fmt.Sprint("d", i), "considerations": listed, "targets": pick(g,
			fields{"tagged": "thing"}, fields{"tagged": "thing"}, fields{"tagged": "thing", "within": 9},
			fields{"tagged": "thing", "where": "it.c > b / 2"}, fields{"relation": "neutral"})}
		d["actions"] = []fields{{"work": fields{"ticks": 1 + g.IntN(4)}}}
		d["on_going"] = []fields{{"set": fields{"target.a": "target.a - 0.5", "target.aim": "self"}}}
		if g.oneIn(2) {
			d["claim"] = fields{"name": "seat"}
		}
		g.scorer("", d)
		decisions = append(decisions, d)
	}
	text, err := json.Marshal(fields{
		"uai": 1, "globals": fields{"alarm": true}, "curves": fields{"bend": fields{"type": "normal"}},
		"keys": fields{
			"a": 0, "b": 0, "c": 0, "s": 1, "t": 2, "aim": fields{"type": "entity"}, "bound": 0,
			"fading": fields{"type": "float", "default": 8, "min": 0, "rate": -2},
		},
		"ais": fields{"agent": fields{"decisions": decisions, "inertia": fields{"bonus": 0.25}, "scorer": "product"}},
	})
	if err != nil {
		panic(err)
	}
	return string(text)
}

func playAmongThings(
	t *testing.T, game *game, graph *runtime.Graph, seed uint64, options ...runtime.Option,
) (lines []string) {
	world := runtime.NewWorld(graph, append(options, runtime.WithData(new([]runtime.Entity)))...)
	g := newGenerator(seed, true)
	world.Subscribe(func(e runtime.Event) { lines = append(lines, fmt.Sprint(uaitest.Line(e), " ", e.Utility)) },
		runtime.EventStart, runtime.EventEnd)
	somewhere := func() runtime.Trait {
		return runtime.At(runtime.Vector{X: float64(g.IntN(30)), Y: float64(g.IntN(30))})
	}
	kinds := [][]float64{{g.amount(), 0, 8}, {0, g.amount(), 1}, {8, 8, g.amount()}, {1, 2, 3}}
	var all []runtime.Entity
	for i := range 180 {
		values := []float64{g.amount(), g.amount(), g.amount()}
		name := runtime.Named(fmt.Sprint("e", i))
		if i%9 == 0 {
			all = append(all, uaitest.Spawn(t, world, "agent", name, somewhere(), runtime.OnTeam("red")))
		} else {
			all = append(all, world.Add(name, somewhere(), runtime.Tagged("thing")))
			values = pick(g, append(kinds, values)...)
		}
		for k, key := range []string{"a", "b", "c"} {
			game.numbers[key].Set(world, all[i], values[k])
		}
	}
	for range 6 {
		for range 20 {
			game.numbers[pick(g, "a", "b", "c")].Set(world, pick(g, all...), g.amount())
		}
		world.Remove(pick(g, all...))
		world.Tick(uaitest.Step)
	}
	return lines
}

func TestRegionsChangeNoChoice(t *testing.T) {
	game := newGameWithABoundKey()
	events := 0
	for seed := range seeds(48) {
		text := newGenerator(seed, true).furnishedProject()
		graph := compiled(t, text, game.reg)
		want := playAmongThings(t, game, graph, seed, uaitest.NoShortcuts())
		got := playAmongThings(t, game, graph, seed, runtime.WithWorkers(1+int(seed%3/2)))
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("seed %d:\n got %q\nwant %q\nin %s", seed, got, want, text)
		}
		events += len(want)
	}
	if events < 30*int(seeds(48)) {
		t.Errorf("only %d events were compared", events)
	}
}

func TestTargetsThatCannotWinAreNotFound(t *testing.T) {
	const agents, things = 50, 200
	for name, c := range map[string]struct {
		input string
		most  int
	}{
		// Two agents look at them all before there is a census. The rest look at the one in ten that feeds.
		"by their keys":     {"target.food * hunger + target.rest * fatigue", 2*things + (agents-2)*things/10},
		"by their distance": {"8 * hunger - distance(self, target) ** 2", agents * 4},
	} {
		t.Run(name, func(t *testing.T) {
			reg := runtime.NewRegistry()
			food, rest := runtime.AddKey[float64](reg, "food"), runtime.AddKey[float64](reg, "rest")
			found := 0
			runtime.AddFunction(reg, "found", runtime.Function[struct{ It runtime.Entity }, bool]{
				Call: func(runtime.View, struct{ It runtime.Entity }) bool { found++; return true },
			})
			world := runtime.NewWorld(uaitest.Graph(t, `
keys: {food: 0, rest: 0, hunger: 1, fatigue: 0}
ais:
  agent:
    decisions:
      - name: use
        targets: {tagged: thing, where: found(it)}
        considerations: [{input: "`+c.input+`", range: [0, 8]}]
`, reg))
			for i := range things {
				e := world.Add(runtime.Tagged("thing"), runtime.At(runtime.Vector{X: float64(i)}))
				if i%10 == 0 {
					food.Set(world, e, 5)
				} else {
					rest.Set(world, e, 5)
				}
			}
			for range agents {
				uaitest.Spawn(t, world, "agent")
			}
			log := uaitest.Listen(world, runtime.EventStart)
			uaitest.Run(world, 1)
			if starts := len(log.Take()); starts != agents || found > c.most {
				t.Errorf("%d agents chose, and found %d things; want %d and at most %d", starts, found, agents, c.most)
			}
		})
	}
}

// The weights multiply to NaN, which bounds nothing, and the modifier replaces them.
func TestAModifierCountsBesideAnInfiniteWeightTimesZero(t *testing.T) {
	const agents, things = 10, 200
	reg := runtime.NewRegistry()
	food := runtime.AddKey[float64](reg, "food")
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {food: 0, calm: 0}
ais:
  agent:
    buckets:
      - name: urgent
        weight: 1 / calm
        decisions:
          - name: eat
            weight: 0
            targets: {tagged: thing}
            considerations: [{input: target.food, range: [0, 8]}, {modifier: 2, when: calm == 0}]
`, reg))
	for i := range things {
		food.Set(world, world.Add(runtime.Tagged("thing")), float64(i%8))
	}
	for range agents {
		uaitest.Spawn(t, world, "agent")
	}
	log := uaitest.Listen(world, runtime.EventStart)
	uaitest.Run(world, 1)
	if starts := len(log.Take()); starts != agents {
		t.Errorf("%d of %d agents chose", starts, agents)
	}
}
