package runtime_test

import (
	"bytes"
	"errors"
	"expvar"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func doing(name string, do func(*runtime.Context)) *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, name, runtime.Action[none, none]{
		Update: func(c *runtime.Context, _ none, _ *none) runtime.Status {
			do(c)
			return runtime.Running
		},
	})
	return reg
}

func TestEventsNameTheAIAlsoWhileItEnds(t *testing.T) {
	const yaml = "ais: {cat: {decisions: [{name: d, actions: [work]}]}, dog: {tree: work}}"
	world := runtime.NewWorld(uaitest.Graph(t, yaml, doing("work", func(*runtime.Context) {})))
	var got []string
	world.Subscribe(func(e runtime.Event) { got = append(got, e.AI+" "+e.Kind.String()) })
	pet := uaitest.Spawn(t, world, "cat")
	uaitest.Run(world, 1)
	if err := world.SetAI(pet, "dog"); err != nil {
		t.Fatal(err)
	}
	uaitest.Run(world, 1)
	world.Remove(pet)
	want := []string{"cat start", "cat action_start", "cat action_end", "cat end", "dog action_start", "dog action_end"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestStatsCountActingPanicsAndReloads(t *testing.T) {
	now := time.Unix(1, 0)
	reg := doing("work", func(*runtime.Context) {
		now = now.Add(3 * time.Millisecond)
		panic("broken")
	})
	graph := uaitest.Graph(t, "ais: {a: {services: [{every: 0s, do: work}], tree: work}}", reg)
	world := runtime.NewWorld(graph, runtime.WithClock(func() time.Time { return now }))
	log := uaitest.Listen(world, runtime.EventWarning, runtime.EventReload)
	spawnNamed(t, world, "ann", "bob")
	world.Reload(graph)
	uaitest.Run(world, 1)
	world.ReloadFailed(errors.New("unreadable"))
	uaitest.Run(world, 2)
	want := runtime.Stats{Acting: 2 * 2 * 3 * time.Millisecond, Panics: 3 * 2 * 2, Reloads: 1, FailedReloads: 1}
	if got := world.Stats(); got != want {
		t.Errorf("got %+v\nwant %+v\nafter %q", got, want, log.Take())
	}
}

// ownLabels gives the labels that any goroutine has.
func ownLabels(t *testing.T) (labels []string) {
	var text bytes.Buffer
	if err := pprof.Lookup("goroutine").WriteTo(&text, 1); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(text.String()) {
		if found, ok := strings.CutPrefix(strings.TrimSpace(line), "# labels: "); ok {
			labels = append(labels, found)
		}
	}
	return labels
}

func TestProfilesCarryTheAIsName(t *testing.T) {
	var got []string
	looking := true
	reg := doing("work", func(*runtime.Context) {
		if looking {
			got = append(got, ownLabels(t)...)
		}
	})
	ctx := pprof.WithLabels(t.Context(), pprof.Labels("zone", "east"))
	defer pprof.SetGoroutineLabels(t.Context())
	world := runtime.NewWorld(uaitest.Graph(t, "ais: {cat: {tree: work}, dog: {tree: work}}", reg),
		runtime.WithProfileLabels(ctx))
	uaitest.Spawn(t, world, "cat")
	uaitest.Spawn(t, world, "dog")
	uaitest.Run(world, 1)
	want := []string{`{"ai":"cat", "zone":"east"}`, `{"ai":"dog", "zone":"east"}`, `{"zone":"east"}`}
	got = append(got, ownLabels(t)...)
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
	looking = false
	if allocs := testing.AllocsPerRun(10, func() { world.Tick(uaitest.Step) }); allocs > 0 {
		t.Errorf("a tick allocates %v times", allocs)
	}
}

// narrows is a navigator that lets only one agent through.
type narrows struct{ small runtime.Entity }

func (n *narrows) Project(r runtime.ProjectRequest) (runtime.Vector, bool) {
	return r.Point, r.Agent == n.small
}

func (n *narrows) LineOfSight(r runtime.SightRequest) bool { return r.Agent == n.small }

func (n *narrows) PathCosts(r runtime.PathRequest) {
	for i := range r.Costs {
		r.Costs[i] = 100
		if r.Agent == n.small {
			r.Costs[i] = 1
		}
	}
}

func TestANavigatorKnowsWhoAsks(t *testing.T) {
	reg := runtime.NewRegistry()
	ground := &narrows{}
	runtime.UseNavigator(reg, ground)
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {goal: [5, 0], spot: {type: vector}}
queries: {near: {generate: {pathing_grid: {around: goal, half_size: 1, spacing: 1, project: {up: 1, down: 1}}}}}
ais:
  a:
    tree:
      sequence:
        - set: {spot: {query: near}}
        - log: "{path_cost(self, goal)} {line_of_sight(self, goal)} {spot != nil}"
`, reg))
	ground.small = spawnNamed(t, world, "ogre", "mouse")[1]
	log := uaitest.Listen(world, runtime.EventLog)
	uaitest.Run(world, 1)
	expectLog(t, log, "1 ogre log 100 false false; 1 mouse log 1 true true")
}

func ExampleWorld_Stats() {
	graph, err := uaitest.Compile("ais: {guard: {decisions: [{name: watch}]}}", nil)
	if err != nil {
		panic(err)
	}
	world := runtime.NewWorld(graph, runtime.WithClock(func() time.Time { return time.Unix(0, 0) }))
	if _, err := world.Spawn("guard"); err != nil {
		panic(err)
	}

	// Only the world's goroutine may call Stats, and expvar reads from another.
	var latest atomic.Pointer[runtime.Stats]
	expvar.Publish("uai", expvar.Func(func() any { return latest.Load() }))
	for range 3 {
		world.Tick(time.Second / 60)
		latest.Store(new(world.Stats()))
	}
	fmt.Println(expvar.Get("uai"))
	// Output:
	// {"Thinks":1,"PutOff":0,"LongestWait":0,"Time":0,"Budget":0,"Acting":0,"Panics":0,"Reloads":0,"FailedReloads":0}
}
