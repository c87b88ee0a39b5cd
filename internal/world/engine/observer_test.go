package engine_test

import (
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// diary notes all that it is told.
type diary struct{ lines []string }

func (d *diary) Observe(phase engine.Phase) {
	d.lines = append(d.lines, []string{"start", "thinks", "end", "turn"}[phase])
}

func (d *diary) Thought(_ *utility.Thinker, _ *utility.Brain, plan *utility.Plan, _ bool) {
	d.lines = append(d.lines, "chose "+plan.Decision.Path)
}

func (d *diary) Ended(_ *utility.Thinker, decision *utility.Decision) {
	d.lines = append(d.lines, "ended "+decision.Path)
}

func TestEachObserverSeesAllUntilItIsRemoved(t *testing.T) {
	const project = "ais: {a: {decisions: [{name: blink, actions: [success]}]}}"
	world := runtime.NewWorld(uaitest.Graph(t, project, runtime.NewRegistry()))
	agent := uaitest.Spawn(t, world, "")
	core := uaitest.Core(world)
	first, second := &diary{}, &diary{}
	core.AddObserver(first)
	core.AddObserver(second)
	core.AddObserver(second)
	uaitest.Run(world, 1)
	if !core.RemoveObserver(first) || core.RemoveObserver(first) {
		t.Error("an observer must be removed once")
	}
	world.Turn(agent)
	const tick = "start, chose blink, thinks, ended blink, end"
	for d, want := range map[*diary]string{first: tick, second: tick + ", chose blink, ended blink, turn"} {
		if got := strings.Join(d.lines, ", "); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestAnObserverThatSawAReloadIsFreedOnceRemoved(t *testing.T) {
	const project = "ais: {a: {decisions: [{name: blink, actions: [success]}]}}"
	reg := runtime.NewRegistry()
	world := runtime.NewWorld(uaitest.Graph(t, project, reg), runtime.WithWorkers(2))
	uaitest.Spawn(t, world, "")
	observer := &diary{}
	remains := weak.Make(observer)
	uaitest.Core(world).AddObserver(observer)
	world.Reload(uaitest.Graph(t, project, reg))
	uaitest.Run(world, 1)
	if !slices.Contains(observer.lines, "chose blink") {
		t.Errorf("after the reload it saw only %q", observer.lines)
	}
	uaitest.Core(world).RemoveObserver(observer)
	goruntime.GC()
	if remains.Value() != nil {
		t.Error("the world keeps it alive")
	}
	goruntime.KeepAlive(world)
}
