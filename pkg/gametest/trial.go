package gametest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	trialAI = "trial"
	// argumentPrefix starts the names of the globals that hold what cannot be written as a constant.
	argumentPrefix = "trial_argument_"
)

// Trial is a game with no definitions, in which one action at a time is played by itself. Its world has the keys
// that the registry uses, each at zero. A panic in the game's code fails the test.
type Trial struct {
	World *runtime.World

	driver   driver
	registry *compile.Registry
}

// NewTrial makes the game with an empty world.
func NewTrial(t testing.TB, game Game) *Trial {
	t.Helper()
	game.Registry = cmp.Or(game.Registry, runtime.NewRegistry())
	trial := &Trial{driver: driver{game, t}, registry: (*bridge.Registry)(game.Registry).Core()}
	trial.World = trial.driver.newWorld(trial.compile(trial.project(&model.Call{}, "")))
	trial.World.Subscribe(func(e runtime.Event) { reportWarning(t, e) }, runtime.EventWarning)
	return trial
}

// Spawn makes a plain entity, and gives it to the game's Spawn. The traits' AI and Prefab go only there.
func (tr *Trial) Spawn(traits Traits) runtime.Entity {
	e := tr.World.Add(runtime.Named(traits.Name), runtime.Tagged(traits.Tags...))
	tr.driver.spawn(tr.World, e, traits)
	core := (*bridge.World)(tr.World).Core()
	if id := bridge.Entity(e).ID(); core.Alive(id) {
		core.Outside().Write(core.Keys.Team, id, store.Value{Str: traits.Team})
		core.Outside().Write(core.Keys.Position, id, store.Value{Vec: geom.Vec(traits.Position)})
	}
	return e
}

// Play has an entity run an action, and plays frames until that ends. One that is still running after limit is
// aborted. The arguments are named as in definitions; one that is left out takes its default.
func (tr *Trial) Play(
	e runtime.Entity, action string, args map[string]runtime.Value, limit time.Duration,
) (outcome runtime.Outcome) {
	t := tr.driver.t
	t.Helper()
	w := tr.World
	tr.load(action, args)
	if err := w.SetAI(e, trialAI); err != nil {
		t.Fatal(err)
	}
	started := false
	defer w.Subscribe(func(event runtime.Event) {
		if event.Agent == e {
			started = true
			outcome = event.Outcome
		}
	}, runtime.EventActionStart, runtime.EventActionEnd)()
	length := cmp.Or(tr.driver.game.Frame, sandbox.DefaultTick)
	for played := time.Duration(0); outcome == 0 && (played == 0 || played < limit); played += length {
		tr.driver.step(w, length)
	}
	w.ClearAI(e)
	if !started {
		t.Fatalf("%q never started: an argument is nil, or the entity was paused or removed", action)
	}
	return outcome
}

// load has the world adopt definitions whose one AI is a call of an action.
func (tr *Trial) load(action string, args map[string]runtime.Value) {
	t := tr.driver.t
	t.Helper()
	entry := tr.registry.Actions[action]
	if entry == nil || entry.Decorator {
		t.Fatalf("the game has no action %q", action)
	}
	call := &model.Call{}
	project := tr.project(call, action)
	held := map[string]runtime.Value{}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		at := slices.IndexFunc(entry.Params, func(p compile.Param) bool { return p.Name == name })
		if at < 0 {
			t.Fatalf("%q has no parameter %q", action, name)
		}
		kind := entry.Params[at].Type
		addRows(project, kind.Table, append([]runtime.Value{args[name]}, args[name].List...)...)
		value, isConstant := constant(kind, args[name])
		if !isConstant {
			// Each type has a name of its own, so that no reload has a value to convert.
			global := fmt.Sprintf("%s%s_%s_%d", argumentPrefix, kind.Kind, kind.Of, at)
			project.Globals = append(project.Globals, declaration(global, kind))
			value = "world." + global
			held[value] = args[name]
			if kind.Kind == model.TypeString {
				value = "{" + value + "}"
			}
		}
		call.Args = append(call.Args,
			model.Field{Name: model.Name{Text: name}, Value: model.Value{Kind: model.Scalar, Text: value}})
	}
	tr.World.Reload(tr.compile(project))
	(*bridge.World)(tr.World).Core().Adopt()
	for global, value := range held {
		if err := runtime.WriteColumn(tr.World, global, nil, []runtime.Value{value}); err != nil {
			t.Fatal(err)
		}
	}
}

func (tr *Trial) compile(project *model.Project) *runtime.Graph {
	tr.driver.t.Helper()
	graph, err := runtime.Compile(project, tr.driver.game.Registry)
	if err != nil {
		tr.driver.t.Fatal(err)
	}
	return graph
}
