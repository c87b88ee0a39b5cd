package utility_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// compiled is for the JSON of a random project.
func compiled(t *testing.T, text string, reg *runtime.Registry) *runtime.Graph {
	t.Helper()
	project, err := loader.LoadFS(fstest.MapFS{"random.json": {Data: []byte(text)}}, "random.json")
	if err != nil {
		t.Fatalf("%v\nin %s", err, text)
	}
	graph, err := runtime.Compile(project, reg)
	if err != nil {
		t.Fatalf("%v\nin %s", err, text)
	}
	return graph
}

// addWork adds an action that takes some ticks, and then succeeds or fails.
func addWork(reg *runtime.Registry) {
	type params struct {
		Ticks int  `default:"1000000"`
		Fail  bool `default:"false"`
	}
	runtime.AddAction(reg, "work",
		runtime.Action[params, int]{Update: func(_ *runtime.Context, p params, done *int) runtime.Status {
			*done++
			switch {
			case *done < p.Ticks:
				return runtime.Running
			case p.Fail:
				return runtime.Failure
			default:
				return runtime.Success
			}
		}})
}

// story is a project whose one agent plays some ticks. Its `tick` scripts what changes.
type story struct {
	name, yaml string
	ticks      int
	// others are plain entities, at x = 1, 2, … and named so.
	others []string
	// before, if not nil, runs before each tick.
	before func(world *runtime.World, tick int)
	// want is the agent's events, without its name, separated by "; ".
	want string
}

func stage(t *testing.T, yaml string, options ...runtime.Option) (*runtime.World, runtime.Entity) {
	t.Helper()
	reg := runtime.NewRegistry()
	addWork(reg)
	world := runtime.NewWorld(uaitest.Graph(t, yaml, reg), options...)
	return world, uaitest.Spawn(t, world, "")
}

// tell plays each story with and without the evaluator's shortcuts, and compares its events of some kinds.
func tell(t *testing.T, stories []story, kinds ...runtime.EventKind) {
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			for _, option := range []runtime.Option{{}, uaitest.NoShortcuts()} {
				world, _ := stage(t, s.yaml, option)
				for i, name := range s.others {
					world.Add(runtime.Named(name), runtime.At(runtime.Vector{X: float64(i + 1)}))
				}
				log := uaitest.Listen(world, kinds...)
				for tick := 1; tick <= s.ticks; tick++ {
					if s.before != nil {
						s.before(world, tick)
					}
					world.Tick(uaitest.Step)
				}
				if got := strings.Join(log.Take(), "; "); got != s.want {
					t.Fatalf("\n got %s\nwant %s", got, s.want)
				}
			}
		})
	}
}

// decisions gives a project with one AI, which has some fields and these decisions.
func decisions(aiFields string, each ...string) string {
	return "keys: {s: 0, n: 0, aim: {type: entity}, spot: {type: vector}}\nais:\n  a: {" + aiFields +
		" decisions: [{" + strings.Join(each, "}, {") + "}]}"
}

// buckets is decisions for an AI with buckets.
func buckets(aiFields string, each ...string) string {
	return strings.Replace(decisions(aiFields, each...), " decisions: [", " buckets: [", 1)
}

func removing(name string, at int) func(*runtime.World, int) {
	return func(world *runtime.World, tick int) {
		if tick == at {
			world.Remove(world.Find(name))
		}
	}
}
