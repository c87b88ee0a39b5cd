package sandbox

import (
	"errors"
	"fmt"
	"time"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// maxWarnings bounds what a long play remembers.
const maxWarnings = 100

// Play is a scenario being played. Its script runs inside each of the world's ticks, whoever calls Tick.
// One goroutine owns it; only Reload and Offer are safe from others.
type Play struct {
	World *runtime.World
	Core  *engine.World
	// Game and Scenario follow reloads.
	Game     *Game
	Scenario *Scenario
	// Warnings are the first that the world gave, those of spawning included.
	Warnings []runtime.Event
	// FinalTick, unless it is 0, is the last tick that is played, however fast an inspector runs the world.
	FinalTick int64

	ground   ground
	path     []runtime.Vector
	eachTick []func()
	dueSteps []int
	// warnedSteps keeps a step that repeats from repeating its warning.
	warnedSteps map[*Change]bool
	names       directory
	// recent holds the entities that expressions last found by name.
	recent [4]store.Entity
	// setting is true while the scenario or a test writes keys.
	setting bool
}

// Start spawns the project's scenario. The options are added to the sandbox's own.
func (g *Game) Start(options ...runtime.Option) (*Play, error) {
	return g.StartScenario(g.Scenario, options...)
}

// StartScenario spawns one of the game's scenarios, such as a test's. The error is model.Diagnostics.
func (g *Game) StartScenario(s *Scenario, options ...runtime.Option) (*Play, error) {
	if err := g.Playable(); err != nil {
		return nil, err
	}
	p := g.Empty(s, options...)
	if err := p.begin(); err != nil {
		return nil, err
	}
	return p, nil
}

// begin spawns the scenario into an empty world.
func (p *Play) begin() error {
	pos, err := p.populate()
	if err == nil {
		return nil
	}
	var found diag.List
	if errors.Is(err, engine.ErrStateLimit) {
		found.Errorf(diag.At(pos), "limit", tooLargeHint, "%v", err)
	} else {
		found.Errorf(diag.At(pos), "bad-scenario", "give it a value that is known at the start", "%v", err)
	}
	if mistakes := found.Finish(p.Game.Project.Files); !fromOption(mistakes[0]) {
		return mistakes
	}
	return &OptionError{found.Finish(nil)}
}

// Empty makes a scenario's world, with its map and script but no entities, for restoring a snapshot into.
func (g *Game) Empty(s *Scenario, options ...runtime.Option) *Play {
	p := &Play{Game: g, Scenario: s, ground: ground{s.Map, s.Plane}, warnedSteps: map[*Change]bool{}}
	own := []runtime.Option{runtime.WithSeed(s.Seed), runtime.WithWorkers(g.Options.Workers)}
	if s.Plane == geom.YUp {
		own = append(own, runtime.WithYUp())
	}
	p.World = p.newWorld(append(own, options...))
	p.Core = (*bridge.World)(p.World).Core()
	p.Core.AddObserver(director{p})
	p.World.Subscribe(func(e runtime.Event) {
		if len(p.Warnings) < maxWarnings {
			p.Warnings = append(p.Warnings, e)
		}
	}, runtime.EventWarning)
	return p
}

// populate gives the place of what it could not do, with the reason.
func (p *Play) populate() (model.Pos, error) {
	applyAll := func(changes []*Change) (model.Pos, error) {
		for _, change := range changes {
			if err := p.Apply(change, runtime.Entity{}); err != nil {
				return change.Pos, err
			}
		}
		return model.Pos{}, nil
	}
	if pos, err := applyAll(p.Scenario.before); err != nil {
		return pos, err
	}
	if _, err := p.spawn(p.Scenario.entities...); err != nil {
		return p.Warnings[len(p.Warnings)-1].Pos, err
	}
	return applyAll(p.Scenario.after)
}

// Step plays one tick of the scenario's length.
func (p *Play) Step() {
	if game := p.real(); game != nil {
		game.Step(p.World, p.Scenario.Tick)
	} else {
		p.World.Tick(p.Scenario.Tick)
	}
}

// EachTick has do called in every tick, after the script and before any agent runs.
func (p *Play) EachTick(do func()) { p.eachTick = append(p.eachTick, do) }

// director is how a play observes its world.
type director struct{ play *Play }

// Observe implements engine.Observer.
func (d director) Observe(phase engine.Phase) {
	switch phase {
	case engine.TickStarted:
		d.play.startTick()
	case engine.Rewound:
		clear(d.play.names)
		clear(d.play.recent[:])
	}
}

// Spawned implements engine.SpawnObserver.
func (d director) Spawned(e store.Entity) { d.play.override(e) }

// Pace implements engine.Pacer.
func (d director) Pace(dt time.Duration, tick func(time.Duration)) {
	if !d.play.finished() {
		tick(dt)
	}
}

func (p *Play) finished() bool { return p.FinalTick > 0 && p.Core.Tick >= p.FinalTick }

func (p *Play) startTick() {
	if p.Core.Program != p.Game.Program {
		p.follow()
	}
	// A graph that was not compiled for the sandbox has no script.
	if p.Core.Program == p.Game.Program {
		p.dueSteps = p.Scenario.script.due(p.Core.Tick, p.dueSteps[:0])
		for _, i := range p.dueSteps {
			step := p.Scenario.script.steps[i]
			p.applyStep(step.change, p.Core.Tick > step.first)
		}
	}
	for _, do := range p.eachTick {
		do()
	}
}

// applyStep warns once of a step that fails. A repeat may well outlast its entity, which is no mistake.
func (p *Play) applyStep(change *Change, isRepeat bool) {
	err := p.Apply(change, runtime.Entity{})
	if err == nil || p.warnedSteps[change] || isRepeat && errors.As(err, &absence{}) {
		return
	}
	p.warnedSteps[change] = true
	p.Core.Warn(change.Pos, "%v", err)
}

// Reload has the next tick adopt a game: its definitions, script, map and tick length. The entities stay.
func (p *Play) Reload(g *Game) {
	if err := g.Playable(); err != nil {
		p.World.ReloadFailed(err)
		return
	}
	p.World.Reload(g.Graph)
}

// Offer is Reload for the result of a compile. A failure is reported as an event, and the play goes on.
func (p *Play) Offer(g *Game, err error) {
	var flags *OptionError
	switch {
	case err == nil:
		p.Reload(g)
	case errors.As(err, &flags):
		p.World.ReloadFailed(flags.Mistakes)
	default:
		p.World.ReloadFailed(err)
	}
}

// follow takes up the game whose program the world has adopted.
func (p *Play) follow() {
	game := GameOf(p.Core.Program)
	if game == nil {
		return
	}
	p.Game = game
	p.Scenario = game.Scenario
	clear(p.warnedSteps)
	if p.Scenario.Plane == p.ground.plane {
		p.ground.grid = p.Scenario.Map
	} else {
		p.Core.Warn(model.Pos{File: game.Project.Files[0].Path, Line: 1},
			"a change of `up` needs a restart; until then the old map stays")
	}
}

func (p *Play) as(e store.Entity, do func(*utility.Thinker)) { p.Core.As(e, frame.Size{}, do) }

// FirstAgent gives the earliest spawned entity that has an AI, or nil.
func (p *Play) FirstAgent() runtime.Entity {
	for _, a := range p.Core.Agents() {
		if p.Core.Agent(a.Entity()) == a {
			return Entity(a.Entity())
		}
	}
	return runtime.Entity{}
}

// Agent gives the agent of a name, or with none the first. The error says which there are.
func (p *Play) Agent(name string) (runtime.Entity, error) {
	e := p.FirstAgent()
	if name != "" {
		e = p.Labelled(name)
	}
	switch {
	case p.World.AI(e) != "":
		return e, nil
	case name == "":
		return e, errors.New("there is no agent: give one of the scenario's entities an `ai`")
	case !e.IsNil():
		return runtime.Entity{}, fmt.Errorf("%q has no AI", name)
	}
	var names []string
	for _, a := range p.Core.Agents() {
		names = append(names, p.Core.Label(a.Entity()))
	}
	return e, fmt.Errorf("there is no agent named %q (%s)", name,
		diag.Suggest(name, names, "see the scenario's `entities`"))
}

// ID gives an entity as the engine knows it.
func ID(e runtime.Entity) store.Entity { return bridge.Entity(e).ID() }

// Entity undoes ID.
func Entity(id store.Entity) runtime.Entity { return runtime.Entity(bridge.NewEntity(id)) }
