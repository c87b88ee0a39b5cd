package gametest_test

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/gametest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// field is a game that keeps its own state: a position that only it can write, and health.
type field struct {
	bodies map[runtime.Entity]*body
	night  bool
}

type body struct {
	at, velocity runtime.Vector
	health       float64
}

func fieldOf(r runtime.Reader) *field {
	f, _ := runtime.Data[*field](r)
	return f
}

type chargeParams struct {
	At    runtime.Entity
	Speed float64 `default:"10"`
	Cry   string  `default:"ha"`
}

// fieldGame has `charge`, which runs at an entity and hurts it.
func fieldGame(hurt func(b *body, p chargeParams)) gametest.Game {
	reg := runtime.NewRegistry()
	runtime.BindKey(reg, "position",
		func(v runtime.View, e runtime.Entity) runtime.Vector { return fieldOf(v).bodies[e].at }, nil)
	runtime.BindKey(reg, "health", func(v runtime.View, e runtime.Entity) float64 {
		return fieldOf(v).bodies[e].health
	},
		func(v runtime.View, e runtime.Entity, health float64) { fieldOf(v).bodies[e].health = health })
	runtime.BindGlobal(reg, "night", func(v runtime.View) bool { return fieldOf(v).night }, nil)
	runtime.AddAction(reg, "charge", runtime.Action[chargeParams, struct{}]{
		Update: func(c *runtime.Context, p chargeParams, _ *struct{}) runtime.Status {
			bodies := fieldOf(c).bodies
			if bodies[c.Self()].at.X < bodies[p.At].at.X-0.01 {
				bodies[c.Self()].velocity.X = p.Speed
				return runtime.Running
			}
			hurt(bodies[p.At], p)
			return runtime.Success
		},
		End: func(c *runtime.Context, _ *struct{}, _ runtime.Outcome) { fieldOf(c).bodies[c.Self()].velocity.X = 0 },
	})
	return gametest.Game{
		Registry: reg, Frame: 50 * time.Millisecond,
		NewWorld: func(graph *runtime.Graph, options ...runtime.Option) (*runtime.World, error) {
			state := &field{bodies: map[runtime.Entity]*body{}}
			return runtime.NewWorld(graph, append(options, runtime.WithData(state))...), nil
		},
		Spawn: func(w *runtime.World, e runtime.Entity, traits gametest.Traits) error {
			fieldOf(w).bodies[e] = &body{at: traits.Position, health: 50}
			if slices.Contains(traits.Tags, "giant") {
				fieldOf(w).bodies[e].health = 500
			}
			if traits.Prefab == "piglet" && traits.Team == "wild" {
				return runtime.WriteColumn(w, "speed", []runtime.Entity{e}, []float64{1})
			}
			return nil
		},
		Remove: func(w *runtime.World, e runtime.Entity) error {
			w.Remove(e)
			delete(fieldOf(w).bodies, e)
			fieldOf(w).night = true
			return nil
		},
		Set: func(w *runtime.World, e runtime.Entity, key string, value runtime.Value) error {
			if key == "world.night" {
				fieldOf(w).night = value.Number != 0
			} else {
				fieldOf(w).bodies[e].at = value.Vector
			}
			return nil
		},
		Step: func(w *runtime.World, delta time.Duration) error {
			w.Tick(delta)
			for _, b := range fieldOf(w).bodies {
				b.at.X += b.velocity.X * delta.Seconds()
			}
			return nil
		},
	}
}

func wound(b *body, _ chargeParams) { b.health -= 10 }

const boar = `
keys: {health: 100, speed: 10}
globals: {night: false}
host:
  keys: {position: {type: vector, readonly: true}}
  actions:
    charge:
      params: {at: {type: entity}, speed: 10}
      sandbox: {sequence: [{wait: 500ms}, {set: {at.health: at.health - 10}}, {spawn: {name: dust}}]}
ais:
  boar:
    decisions:
      - name: charge
        targets: {relation: hostile, within: 20}
        considerations: [{when: not world.night}]
        cooldown: 1h
        actions: [{charge: {at: target, speed: speed}}]
      - {name: sleep, weight: 0.1}
variants:
  swift: {change: {keys/speed: 50}}
scenario:
  entities:
    - {name: boar, ai: boar, team: wild}
    - {name: knight, team: court, position: [5, 0], data: {health: 30}}
    - {name: troll, tags: [giant], position: knight.position}
tests:
  - name: the charge lands
    steps:
      - run: 1
      - expect: {decision: charge, target: knight}
      - expect: {that: knight.health == 20, within: 700ms}
  - name: what a test leaves out is the game's
    steps:
      - expect: {that: health == 50 and troll.health == 500 and troll.position.x == 5 and dust == nil}
  - name: frames have the game's length
    steps: [{run: 4}, {expect: {that: position.x == 2}}]
  - name: keys with no setter are set through the game
    steps:
      - {entity: knight, set: {position: [50, 0], world.night: true}}
      - expect: {that: knight.position.x == 50 and world.night}
      - set: {world.night: false}
      - expect: {never: charge, for: 1s}
  - name: the game hears of spawns and removals
    steps:
      - spawn: {name: page, position: [1, 2]}
      - expect: {that: page.health == 50 and page.position.y == 2 and not world.night}
      - remove: page
      - expect: {that: world.night and page == nil}
  - name: a variant applies
    variant: swift
    steps: [{run: 1}, {expect: {that: position.x == 2.5}}]
  - name: prefabs and named scenarios apply, over what the game gives
    scenario: sty
    steps:
      - expect: {that: health == 7 and speed == 3 and position.x == 4 and runt.health == 2 and runt.speed == 1}
prefabs:
  piglet: {ai: boar, team: wild, data: {health: 7}}
scenarios:
  sty:
    entities:
      - {name: pig, use: piglet, position: [4, 0], data: {speed: 3}}
      - {name: runt, use: piglet, data: {health: 2}}
`

func TestDesignersTestsRunOnTheGamesCode(t *testing.T) {
	gametest.Run(t, fieldGame(wound), uaitest.Project(t, boar))
}

func TestAGameWithNoStateOfItsOwnSaysNothing(t *testing.T) {
	gametest.Run(t, gametest.Game{}, uaitest.Project(t, `
ais: {a: {tree: {log: "{path_cost(self, self)}", enabled: false}}, b: {default: true, tree: {log: hi}}}
tests: [{name: t, steps: [{expect: {log: hi, within: 1}}]}]
`))
}

func TestAnActionByItself(t *testing.T) {
	trial := gametest.NewTrial(t, fieldGame(wound))
	boar := trial.Spawn(gametest.Traits{})
	knight := trial.Spawn(gametest.Traits{Position: runtime.Vector{X: 5}})
	outcome := trial.Play(boar, "charge", map[string]runtime.Value{"at": {Entity: knight}}, time.Second)
	if outcome != runtime.Succeeded || fieldOf(trial.World).bodies[knight].health != 40 {
		t.Errorf("it ended with %v", outcome)
	}
	if ticks := trial.World.Ticks(); ticks != 11 {
		t.Errorf("it took %d ticks, want 10 of half a unit each, and one to strike", ticks)
	}
}

func TestATrialPassesArgumentsAndAbortsAtItsLimit(t *testing.T) {
	var cries []string
	trial := gametest.NewTrial(t, fieldGame(func(_ *body, p chargeParams) { cries = append(cries, p.Cry) }))
	boar := trial.Spawn(gametest.Traits{})
	far := trial.Spawn(gametest.Traits{Position: runtime.Vector{X: 5}})
	outcome := trial.Play(boar, "charge", map[string]runtime.Value{"at": {Entity: far}, "speed": {Number: 2.5}},
		time.Second)
	if b := fieldOf(trial.World).bodies[boar]; outcome != runtime.Aborted || b.at.X != 2.5 || b.velocity.X != 0 {
		t.Errorf("it ended with %v, as %+v", outcome, b)
	}
	want := []string{"health", "{health}", "", "nil"}
	for _, cry := range want {
		trial.Play(boar, "charge", map[string]runtime.Value{"at": {Entity: boar}, "cry": {Text: cry}}, 0)
	}
	if !slices.Equal(cries, want) {
		t.Errorf("it cried %q, want %q", cries, want)
	}
}

func TestATrialTakesRowsAndLists(t *testing.T) {
	type params struct {
		Weapon string `table:"weapons"`
		Stance string `enum:"high,low"`
		Stops  []runtime.Vector
		For    time.Duration
		Loud   bool
	}
	var got params
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "drill", runtime.Action[params, struct{}]{
		Start: func(_ *runtime.Context, p params, _ *struct{}) runtime.Status {
			got = p
			return runtime.Failure
		},
	})
	trial := gametest.NewTrial(t, gametest.Game{Registry: reg})
	outcome := trial.Play(trial.Spawn(gametest.Traits{}), "drill", map[string]runtime.Value{
		"weapon": {Text: "pike"}, "stance": {Text: "low"}, "for": {Number: 1.5}, "loud": {Number: 1},
		"stops": {List: []runtime.Value{{Vector: runtime.Vector{Y: 2}}}},
	}, time.Second)
	if want := "{pike low [{0 2 0}] 1.5s true}"; outcome != runtime.Failed || fmt.Sprint(got) != want {
		t.Errorf("it ended with %v and got %v, want %s", outcome, got, want)
	}
}

// A failure can be seen only from outside, so each of these runs in a process of its own.
func TestWhatIsBrokenFails(t *testing.T) {
	cases := map[string]struct {
		spoil func(game *gametest.Game, yaml *string)
		want  []string
	}{
		"action": {func(g *gametest.Game, _ *string) { *g = fieldGame(func(*body, chargeParams) {}) }, []string{
			"FAIL: TestWhatIsBrokenFails/the_charge_lands", "test.yaml:31:", "`knight.health == 20` is false", "sleep",
		}},
		"panic": {func(g *gametest.Game, _ *string) {
			*g = fieldGame(nil)
		}, []string{`"charge" panicked`, "goroutine"}},
		"set": {func(g *gametest.Game, _ *string) { g.Set = nil }, []string{"the Game needs a Set"}},
		"step": {func(g *gametest.Game, _ *string) {
			g.Step = func(*runtime.World, time.Duration) error { return fmt.Errorf("out of order") }
		}, []string{"Game.Step: out of order"}},
		"definitions": {func(_ *gametest.Game, yaml *string) {
			*yaml = strings.Replace(*yaml, "actions: [", "actions: [{set: {position: [0, 0]}}, ", 1)
		}, []string{"does not let it be set"}},
	}
	if name := os.Getenv("GAMETEST_BROKEN"); name != "" {
		game := fieldGame(wound)
		yaml := boar
		cases[name].spoil(&game, &yaml)
		gametest.Run(t, game, uaitest.Project(t, yaml))
		return
	}
	for name, c := range cases {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestWhatIsBrokenFails$")
		child.Env = append(os.Environ(), "GAMETEST_BROKEN="+name)
		out, err := child.CombinedOutput()
		for _, want := range c.want {
			if err == nil || !strings.Contains(string(out), want) {
				t.Errorf("a broken %s gave %v, and no %q in:\n%s", name, err, want, out)
			}
		}
	}
}
