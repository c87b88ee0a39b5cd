package runtime_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const twoJobs = `
keys: {health: 100, mood: 1}
ais:
  first:
    default: true
    decisions: [{name: d, actions: [act, {sequence: [{log: next}, running]}], on_end: [{log: "bye {health}"}]}]
  second:
    data: {health: 50, mood: 2}
    decisions: [{name: e}]
  hidden: {playable: false, decisions: [{name: f}]}
`

// meddling gives a world whose one action, which never ends, calls do each time that it is ticked.
func meddling(t *testing.T, do func(c *runtime.Context)) *runtime.World {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "act",
		runtime.Action[none, none]{Update: func(c *runtime.Context, _ none, _ *none) runtime.Status {
			do(c)
			return runtime.Running
		}})
	return runtime.NewWorld(uaitest.Graph(t, twoJobs, reg))
}

func TestChangingAnAgentFromAnywhere(t *testing.T) {
	const ends = "2 a action_end act aborted; 2 a log bye 100; 2 a end d aborted"
	changes := map[string]struct {
		do   func(*runtime.World, runtime.Entity)
		want string
	}{
		"remove": {(*runtime.World).Remove, ends},
		"clear":  {(*runtime.World).ClearAI, ends},
		"set":    {func(w *runtime.World, e runtime.Entity) { _ = w.SetAI(e, "second") }, ends + "; 3 a start e"},
		"set, then remove": {func(w *runtime.World, e runtime.Entity) {
			_ = w.SetAI(e, "second")
			w.Remove(e)
		}, ends},
		"clear, then set": {func(w *runtime.World, e runtime.Entity) {
			w.ClearAI(e)
			_ = w.SetAI(e, "second")
		}, ends + "; 3 a start e"},
	}
	for name, change := range changes {
		for _, by := range []string{"outside", "earlier", "a", "later"} {
			t.Run(name+" by "+by, func(t *testing.T) {
				world := meddling(t, func(c *runtime.Context) {
					if c.Ticks() == 2 && c.Name(c.Self()) == by {
						change.do(c.World(), c.World().Find("a"))
					}
				})
				a := spawnNamed(t, world, "earlier", "a", "later")[1]
				world.Tick(uaitest.Step)
				log := uaitest.Listen(world)
				world.Tick(uaitest.Step)
				if by == "outside" {
					change.do(world, a)
				}
				uaitest.Run(world, 2)
				expectLog(t, log, change.want)
			})
		}
	}
}

func TestAnEntityRemovedByAnActionIsGoneAtOnceAndEndsWhenThatReturns(t *testing.T) {
	var log *uaitest.Log
	world := meddling(t, func(c *runtime.Context) {
		c.World().Remove(c.Self())
		if c.Alive(c.Self()) || !c.World().Find("a").IsNil() {
			t.Error("it is still there")
		}
		expectLog(t, log, "1 a start d; 1 a action_start act")
	})
	log = uaitest.Listen(world)
	a := spawnNamed(t, world, "a")[0]
	world.Tick(uaitest.Step)
	expectLog(t, log, "1 a action_end act aborted; 1 a log bye 100; 1 a end d aborted")
	if heir := world.Add(runtime.Named("heir")); heir == a || world.Alive(a) || world.Name(a) != "" ||
		!errors.Is(world.SetAI(a, ""), runtime.ErrGone) {
		t.Error("a removed entity reads as a later one")
	}
}

func TestATargetRemovedEarlierInTheTickIsNeverStartedOn(t *testing.T) {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "eat", runtime.Action[struct{ It runtime.Entity }, none]{
		Start: func(c *runtime.Context, p struct{ It runtime.Entity }, _ *none) runtime.Status {
			c.World().Remove(p.It)
			return runtime.Success
		},
	})
	world := runtime.NewWorld(uaitest.Graph(t,
		"ais: {a: {think: {every: 9s}, decisions: [{name: d, targets: {tagged: food}, actions: [{eat: {it: "+
			"target}}]}]}}", reg))
	spawnNamed(t, world, "a", "b")
	world.Add(runtime.Named("pie"), runtime.Tagged("food"))
	world.Add(runtime.Named("bun"), runtime.Tagged("food"))
	log := uaitest.Listen(world, runtime.EventStart)
	uaitest.Run(world, 3)
	expectLog(t, log, "1 a start d pie; 2 b start d bun")
}

func TestAPausedAgentKeepsWhatItRuns(t *testing.T) {
	var acted []string
	world := meddling(t, func(c *runtime.Context) {
		acted = append(acted, fmt.Sprint(c.Name(c.Self()), c.Ticks()))
		if c.Ticks() == 2 {
			c.World().Pause(c.World().Find("b"))
		}
	})
	b := spawnNamed(t, world, "a", "b")[1]
	world.Tick(uaitest.Step)
	log := uaitest.Listen(world)
	uaitest.Run(world, 2)
	if choice, _ := world.Choice(b); !choice.Running || world.Turn(b).Status != runtime.Failure {
		t.Errorf("while paused its choice is %+v, or it took a turn", choice)
	}
	world.Resume(b)
	world.Tick(uaitest.Step)
	expectLog(t, log, "")
	if fmt.Sprint(acted) != "[a1 b1 a2 a3 a4 b4]" {
		t.Errorf("those who acted are %v", acted)
	}
}

func TestAnAgentSpawnedByAnActionStartsOnTheNextTick(t *testing.T) {
	world := meddling(t, func(c *runtime.Context) {
		if c.Ticks() == 1 {
			uaitest.Spawn(t, c.World(), "second", runtime.Named("child"))
		}
	})
	spawnNamed(t, world, "a")
	log := uaitest.Listen(world, runtime.EventStart)
	uaitest.Run(world, 2)
	expectLog(t, log, "1 a start d; 2 child start e")
}

func TestANewAIBringsItsDefaultsForUnwrittenKeys(t *testing.T) {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "act", runtime.Action[none, none]{})
	health := runtime.AddKey[float64](reg, "health")
	mood := runtime.AddKey[float64](reg, "mood")
	world := runtime.NewWorld(uaitest.Graph(t, twoJobs, reg))
	e := world.Add()
	health.Set(world, e, 100)
	if err := world.SetAI(e, "second"); err != nil || world.AI(e) != "second" || health.Get(world, e) != 100 ||
		mood.Get(world, e) != 2 {
		t.Errorf("got %v, %q, health %v and mood %v", err, world.AI(e), health.Get(world, e), mood.Get(world, e))
	}
	for _, name := range []string{"hidden", "nobody"} {
		if _, err := world.Spawn(name); err == nil || world.SetAI(e, name) == nil || len(world.Entities()) != 1 {
			t.Errorf("%q could be played", name)
		}
	}
}

func TestWithNoDefaultTheFirstPlayableAIByNameIsSpawned(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t,
		"ais: {c: {tree: running}, a: {playable: false, tree: running}, b: {tree: running}}", nil))
	if got := world.AI(uaitest.Spawn(t, world, "")); got != "b" {
		t.Errorf("it runs %q", got)
	}
}

// Every callback changes the world at random. Whatever they do, starts and ends must pair up.
func TestStartsAndEndsPairUpUnderAnyMeddling(t *testing.T) {
	const yaml = `
keys: {s: 0, n: 0}
ais:
  a:
    services: [{do: act}]
    decisions:
      - {name: hunt, targets: {nearest: 3}, claim: {name: prey}, considerations: [{set: {s: random()}}, {input: s}], actions: [act, {set: {n: n + 1}}, act], on_start: [act], on_end: [act]}
      - {name: rest, weight: 0.7, actions: [{wrap: {do: act}}], on_going: [act]}
  b: {tree: {sequence: [act, {ai: a}]}}
`
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		open := map[string]int{}
		world := (*runtime.World)(nil)
		budget := 0
		states := map[*int]runtime.Entity{}
		meddle := func() {
			all := world.Entities()
			budget--
			if budget < 0 || len(all) == 0 {
				return
			}
			switch e := all[random.IntN(len(all))]; random.IntN(24) {
			case 0:
				world.Remove(e)
			case 1, 2:
				if len(all) < 8 {
					uaitest.Spawn(t, world, "a")
				}
			case 3:
				_ = world.SetAI(e, []string{"a", "b"}[random.IntN(2)])
			case 4:
				world.ClearAI(e)
			case 5:
				world.Pause(e)
			case 6, 7:
				world.Resume(e)
			case 8:
				world.Turn(e)
			case 9:
				world.Explain(e)
			}
		}
		reg := runtime.NewRegistry()
		step := func(c *runtime.Context, _ none, s *int) runtime.Status {
			meddle()
			if states[s] != c.Self() {
				t.Errorf("seed %d: an action ran on another agent's state, or after its End", seed)
			}
			return []runtime.Status{
				runtime.Running, runtime.Running, runtime.Running, runtime.Success, runtime.Failure,
			}[random.IntN(5)]
		}
		runtime.AddAction(reg, "act", runtime.Action[none, int]{
			Start: func(c *runtime.Context, p none, s *int) runtime.Status {
				*s++
				if *s != 1 {
					t.Errorf("seed %d: an action started on a used state", seed)
				}
				states[s] = c.Self()
				return step(c, p, s)
			},
			Update: step,
			End: func(c *runtime.Context, s *int, _ runtime.Outcome) {
				step(c, none{}, s)
				delete(states, s)
			},
		})
		runtime.AddDecorator(reg, "wrap",
			runtime.Decorator[none, none]{Tick: func(
				_ *runtime.Context, _ none, _ *none, child runtime.Child,
			) runtime.Status {
				meddle()
				defer meddle()
				return child.Tick()
			}})
		world = runtime.NewWorld(uaitest.Graph(t, yaml, reg), runtime.WithSeed(seed), runtime.WithPanics())
		world.Subscribe(func(e runtime.Event) {
			key := fmt.Sprint(e.Agent, e.Decision, e.Action)
			open[key] += map[runtime.EventKind]int{
				runtime.EventStart: 1, runtime.EventActionStart: 1, runtime.EventEnd: -1, runtime.EventActionEnd: -1,
			}[e.Kind]
			if e.Kind == runtime.EventWarning || open[key] < 0 || e.Decision != "" && open[key] > 1 {
				t.Fatalf("seed %d: unexpected %s", seed, uaitest.Line(e))
			}
			meddle()
		})
		spawnNamed(t, world, "p", "q", "r", "s", "t")
		for range 25 {
			budget = 40
			meddle()
			world.Tick(uaitest.Step)
		}
		budget = 0
		for _, e := range world.Entities() {
			world.Remove(e)
		}
		for key, count := range open {
			if count != 0 || len(states) > 0 || len(uaitest.Core(world).AllClaims()) > 0 {
				t.Fatalf("seed %d: %s has %d starts left open, with %d states and the claims %v", seed, key, count,
					len(states), uaitest.Core(world).AllClaims())
			}
		}
	}
}
