package runtime_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const brawl = `
keys: {health: {default: 50, min: 0, max: 100}, ammo: {type: int}, mood: 0, age: 0, rage: 0, fear: 0, calm: 0}
globals: {alarm: 0}
ais:
  fighter:
    decisions:
      - name: hit
        targets: {relation: hostile, within: 6}
        considerations:
          - when: ammo > 0
          - {input: target.health, range: [120, -20], set: {mood: health / 100}}
          - {input: "distance(self, target)", range: [7, 0]}
        on_going: [{set: {ammo: ammo - 1, target.health: target.health - 3, world.alarm: world.alarm + 0.01}}]
      - name: rest
        considerations: [{input: health + world.alarm, range: [150, 0]}]
        on_going: [{set: {health: health + 2, ammo: "min(ammo + 1, 4)"}}]
  loner:
    decisions:
      - {name: sulk, considerations: [{input: health, range: [100, 0]}], on_going: [{set: {health: health + 9}}]}
      - {name: train, considerations: [{input: ammo, range: [9, 0]}], on_going: [{set: {ammo: ammo + 1}}]}
      - {name: waste, weight: 0.3, on_going: [{set: {health: health - 30, ammo: 0}}]}
  # It reads health only of others, so a getter's ways first show in the middle of its think.
  watcher:
    services:
      - do: {set: {rage: "min(rage + 0.7, 9)", fear: fear + 0.1}}
      - do: {set: {calm: calm + 0.1}}
      - do: {set: {calm: calm - 0.05, age: age + 1, health: 40, rage: rage - 0.1}}
    decisions:
      - name: tend
        targets: {relation: friendly, within: 9, where: it.health > 5}
        considerations:
          - {input: target.health, range: [120, -20]}
          - {input: target.rage + target.calm - fear, range: [-20, 20]}
        on_going: [{set: {target.health: target.health + 1, position: "position + [0, 0.1]"}}]
      - name: stare
        targets: {relation: hostile, within: 5}
        considerations: [{input: target.health, range: [0, 150]}]
        on_going: [{emit: {tag: cry, lasts: 1s}}]
      - name: listen
        considerations:
          - {input: 'sum(tagged("cry"), it.health) / 9 + nearest(hostile()).health', range: [0, 400]}
  nester:
    services: [{do: {set: {position: "position + [0.3, 0]"}}, every: 500ms}]
    tree: {sequence: [{set: {health: health - 1}}, {parallel: [{ai: loner}, {ai: fighter}, {ai: watcher}]}]}
`

type brawler struct {
	at         struct{ X, Y float32 }
	team       string
	health     float64
	ammo       int
	rage, fear float64
	calm       float32
}

// brawlers is a game whose health has a getter that a test may replace.
type brawlers struct {
	world *runtime.World
	units map[runtime.Entity]*brawler
	order []runtime.Entity
	alarm float64
}

type healthGetter func(g *brawlers, v runtime.View, e runtime.Entity) float64

func newBrawl(t *testing.T, count int, health healthGetter, options ...runtime.Option) *brawlers {
	g := &brawlers{units: map[runtime.Entity]*brawler{}}
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "health", func(v runtime.View, e runtime.Entity) float64 { return health(g, v, e) },
		func(v runtime.View, e runtime.Entity, value float64) {
			if v.Ticks()%7 == 3 && v.Name(e) == "u5" {
				panic("no writing")
			}
			g.units[e].health = value
		})
	runtime.BindField(reg, "rage", func(b *brawler) *float64 { return &b.rage })
	runtime.BindField(reg, "fear", func(b *brawler) *float64 { return &b.fear })
	runtime.BindField(reg, "calm", func(b *brawler) *float32 { return &b.calm })
	runtime.BindField(reg, "ammo", func(b *brawler) *int { return &b.ammo })
	runtime.BindField(reg, "position", func(b *brawler) *struct{ X, Y float32 } { return &b.at })
	runtime.BindField(reg, "team", func(b *brawler) *string { return &b.team })
	runtime.BindGlobal(reg, "alarm", func(runtime.View) float64 { return g.alarm },
		func(_ runtime.View, value float64) { g.alarm = value })
	g.world = runtime.NewWorld(uaitest.Graph(t, brawl, reg), options...)
	ais := []string{"fighter", "fighter", "loner", "fighter", "nester", "watcher", "watcher"}
	for i := range count {
		b := &brawler{team: fmt.Sprint("t", i%2), health: float64(i * 37 % 100), ammo: i % 4}
		b.at.X, b.at.Y = float32(i%7*2), float32(i/7*2)
		traits := []runtime.Trait{runtime.Named(fmt.Sprint("u", i)), runtime.OnTeam(b.team),
			runtime.At(runtime.Vector{X: float64(b.at.X), Y: float64(b.at.Y)})}
		if i%9 != 0 {
			traits = append(traits, runtime.Attaching(b))
		}
		e := uaitest.Spawn(t, g.world, ais[i%len(ais)], traits...)
		g.units[e] = b
		g.order = append(g.order, e)
	}
	return g
}

// play mixes ticks and turns, with changes that uai is not told of, and gives all that came of it.
func (g *brawlers) play() []string {
	log := uaitest.Listen(g.world, runtime.EventStart, runtime.EventEnd, runtime.EventWarning)
	random := rand.New(rand.NewPCG(1, 2))
	var sums []string
	for tick := range 40 {
		// In the end so few think that nothing is copied for all.
		for i := 0; tick == 30 && i < len(g.order); i++ {
			if i != 6 {
				g.world.Pause(g.order[i])
			}
		}
		g.world.Tick(100 * time.Millisecond)
		for range 3 {
			e := g.order[random.IntN(len(g.order))]
			g.units[e].health = random.Float64()*200 - 50
			g.units[e].at.X += random.Float32() - 0.5
			if random.IntN(4) == 0 {
				// So many teams that some are remembered in the same place.
				g.units[e].team = strings.TrimSuffix(fmt.Sprint("t", random.IntN(14)), "t13")
			}
			g.world.Turn(e)
		}
		sums = append(sums, fmt.Sprint(g.world.Checksum(), g.alarm))
	}
	for _, e := range g.order {
		sums = append(sums, fmt.Sprint(*g.units[e]))
	}
	// Shortcuts skip calls, so who meets a panic first may differ.
	lines := slices.DeleteFunc(log.Take(), func(line string) bool { return strings.Contains(line, "panicked") })
	return slices.Concat(lines, sums)
}

func TestBoundKeysGiveTheSameWithAndWithoutShortcuts(t *testing.T) {
	getters := map[string]healthGetter{
		"plain": func(g *brawlers, _ runtime.View, e runtime.Entity) float64 { return g.units[e].health },
		"by who asks": func(g *brawlers, v runtime.View, e runtime.Entity) float64 {
			return g.units[e].health + float64(len(v.Name(v.Self())))*20
		},
		"by the candidate": func(g *brawlers, v runtime.View, e runtime.Entity) float64 {
			scored, _ := v.Scoring()
			return g.units[e].health + float64(len(scored.Decision))*5
		},
		"sometimes nil": func(g *brawlers, v runtime.View, e runtime.Entity) float64 {
			if v.Name(e) == "u3" || v.Name(e) == "u7" {
				return math.NaN()
			}
			return g.units[e].health
		},
		"sometimes panics": func(g *brawlers, v runtime.View, e runtime.Entity) float64 {
			if v.Ticks()%10 == 5 && (v.Name(e) == "u3" || v.Name(e) == "u7") {
				panic("no health")
			}
			return g.units[e].health
		},
	}
	for _, name := range slices.Sorted(maps.Keys(getters)) {
		want := newBrawl(t, 42, getters[name], uaitest.NoShortcuts()).play()
		for _, workers := range []int{1, 3} {
			got := newBrawl(t, 42, getters[name], runtime.WithWorkers(workers)).play()
			for i := range want {
				if i >= len(got) || got[i] != want[i] {
					t.Fatalf("%s, %d workers: line %d is %q, want %q", name, workers, i, got[min(i, len(got)-1)],
						want[i])
				}
			}
		}
	}
}

func TestAFewThinksDoNotReadEveryEntitysBoundKeys(t *testing.T) {
	read := map[runtime.Entity]bool{}
	g := newBrawl(t, 2000, func(g *brawlers, _ runtime.View, e runtime.Entity) float64 {
		read[e] = true
		return g.units[e].health
	})
	for _, e := range g.order[3:] {
		g.world.Pause(e)
	}
	g.world.Tick(time.Second)
	g.world.Turn(g.order[1])
	if len(read) == 0 || len(read) > 50 {
		t.Errorf("three agents, with under 50 neighbors, read %d entities", len(read))
	}
}

func TestManyThinksShareTheirReadsOfBoundKeys(t *testing.T) {
	calls := 0
	g := newBrawl(t, 500, func(g *brawlers, _ runtime.View, e runtime.Entity) float64 {
		calls++
		return g.units[e].health
	})
	for _, e := range g.order {
		if err := g.world.SetAI(e, "fighter"); err != nil {
			t.Fatal(err)
		}
	}
	g.world.Tick(time.Second)
	// One copy, and one read while acting.
	if calls > 2*len(g.order) {
		t.Errorf("%d agents made %d calls", len(g.order), calls)
	}
}

func TestATurnReadsEachNeighborsBoundKeyOnce(t *testing.T) {
	calls := map[runtime.Entity]int{}
	g := newBrawl(t, 42, func(g *brawlers, _ runtime.View, e runtime.Entity) float64 {
		calls[e]++
		return g.units[e].health
	})
	g.world.Turn(g.order[19])
	// The target's is read again by the decision's own write.
	total := 0
	for _, count := range calls {
		total += count
	}
	if len(calls) < 10 || total > len(calls)+1 {
		t.Errorf("%d entities were read %d times", len(calls), total)
	}
}

func TestATurnReadsEachBoundPositionOnceAndSeesWhatMoved(t *testing.T) {
	const things = 300
	at := map[runtime.Entity]runtime.Vector{}
	calls := 0
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "position", func(_ runtime.View, e runtime.Entity) runtime.Vector {
		calls++
		return at[e]
	}, nil)
	world := runtime.NewWorld(uaitest.Graph(t, `
ais:
  agent:
    decisions:
      - name: take
        targets: {tagged: thing}
        considerations: [{input: "distance(self, target)", range: [1000, 0]}]
`, reg))
	var last runtime.Entity
	for i := range things {
		last = world.Add(runtime.Named(fmt.Sprint("thing", i)), runtime.Tagged("thing"))
		at[last] = runtime.Vector{X: float64(10 + i)}
	}
	agent := uaitest.Spawn(t, world, "agent")
	world.Turn(agent)
	at[last] = runtime.Vector{X: 1}
	calls = 0
	log := uaitest.Listen(world, runtime.EventStart)
	world.Turn(agent)
	// Acting reads a few again.
	if got := log.Take(); len(got) != 1 || !strings.Contains(got[0], "thing299") || calls > things+5 {
		t.Errorf("got %q after %d calls, want the one of %d things that came nearest", got, calls, things)
	}
}
