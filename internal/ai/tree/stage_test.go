package tree_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// stage is one agent whose actions follow a script and tell what happens to them: "a+" for Start,
// "a" for Update and "a!" for an aborted End. Its log lines are told too.
type stage struct {
	*runtime.World
	agent runtime.Entity
	calls map[string]int
	told  []string
}

// script gives an action's result on each call, over all its runs: s, f or r. The last repeats.
type script struct {
	Gives string `default:"r"`
}

type noState struct{}

func tell(c *runtime.Context, word string) *stage {
	s, _ := runtime.Data[*stage](c)
	s.told = append(s.told, word)
	return s
}

func scripted(name string) runtime.Action[script, noState] {
	step := func(mark string) func(*runtime.Context, script, *noState) runtime.Status {
		return func(c *runtime.Context, p script, _ *noState) runtime.Status {
			s := tell(c, name+mark)
			letter := p.Gives[min(s.calls[name], len(p.Gives)-1)]
			s.calls[name]++
			return map[byte]runtime.Status{'s': runtime.Success, 'f': runtime.Failure, 'r': runtime.Running}[letter]
		}
	}
	return runtime.Action[script, noState]{
		Instant: name == "peek", Start: step("+"), Update: step(""),
		End: func(c *runtime.Context, _ *noState, o runtime.Outcome) {
			if o == runtime.Aborted {
				tell(c, name+"!")
			}
		},
	}
}

// stageGame has the scripted actions a to f, the instant one `peek`, the action `quit` that removes the
// agent, and the decorator `alternate`, which skips its child on even ticks and turns failure into success.
func stageGame() *runtime.Registry {
	reg := runtime.NewRegistry()
	for _, name := range strings.Fields("a b c d e f peek") {
		runtime.AddAction(reg, name, scripted(name))
	}
	runtime.AddAction(reg, "quit",
		runtime.Action[noState, noState]{Start: func(c *runtime.Context, _ noState, _ *noState) runtime.Status {
			c.World().Remove(c.Self())
			return runtime.Success
		}})
	runtime.AddDecorator(reg, "alternate", runtime.Decorator[noState, noState]{
		Start: func(c *runtime.Context, _ noState, _ *noState) { tell(c, "(") },
		End:   func(c *runtime.Context, _ *noState, o runtime.Outcome) { tell(c, ")"+o.String()) },
		Tick: func(c *runtime.Context, _ noState, _ *noState, child runtime.Child) runtime.Status {
			if c.Ticks()%2 == 0 || child.Tick() == runtime.Running {
				return runtime.Running
			}
			return runtime.Success
		},
	})
	return reg
}

const stageKeys = `
keys:
  n: 0
  m: 0
  scratch: 0
  pal: {type: entity}
  spot: {type: vector}
  route: {type: list, of: int, default: [4, 5, 6]}
globals:
  total: 0
`

// newStage spawns the AI "main".
func newStage(t *testing.T, project string, options ...runtime.Option) *stage {
	t.Helper()
	return newStageOf(t, stageGame(), project, options...)
}

func newStageOf(t *testing.T, reg *runtime.Registry, project string, options ...runtime.Option) *stage {
	t.Helper()
	s := &stage{calls: map[string]int{}}
	s.World = runtime.NewWorld(uaitest.Graph(t, project, reg),
		append(options, runtime.WithData(s), runtime.WithPanics())...)
	s.Subscribe(func(e runtime.Event) { s.told = append(s.told, e.Text) }, runtime.EventLog)
	s.Subscribe(func(runtime.Event) { s.told = append(s.told, "warning") }, runtime.EventWarning)
	s.agent = uaitest.Spawn(t, s.World, "main", runtime.Named("ann"))
	return s
}

// play gives what is told on each of some ticks, with " | " between them and "-" for nothing.
func (s *stage) play(ticks int) string {
	var lines []string
	for range ticks {
		s.Tick(uaitest.Step)
		if len(s.told) == 0 {
			s.told = []string{"-"}
		}
		lines = append(lines, strings.Join(s.told, " "))
		s.told = nil
	}
	return strings.Join(lines, " | ")
}

// scene is a node, and what its ticks tell. The node's success is told as "OK" and its failure as "NO".
type scene struct{ name, node, want string }

// playScenes checks scenes, with and without the evaluator's shortcuts. extra holds more AIs, then more sections.
func playScenes(t *testing.T, extra string, scenes []scene) {
	for _, sc := range scenes {
		t.Run(sc.name, func(t *testing.T) {
			project := stageKeys + "ais:\n  main: {tree: {selector: [{sequence: [" + sc.node +
				", {log: OK}]}, {log: 'NO'}]}}\n" + extra
			for _, options := range [][]runtime.Option{nil, {uaitest.NoShortcuts()}} {
				if got := newStage(t, project, options...).play(strings.Count(sc.want, "|") + 1); got != sc.want {
					t.Fatalf("%s\n got %s\nwant %s", sc.node, got, sc.want)
				}
			}
		})
	}
}
