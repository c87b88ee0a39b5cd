package migrate_test

import (
	"errors"
	"fmt"
	goruntime "runtime"
	"strings"
	"sync"
	"testing"
	"weak"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const sleepers = `
ais:
  a:
    decisions:
      - {name: sleep, weight: 2, targets: {tagged: bed}, claim: {name: bed, linger: 300ms}, interruptible: false, actions: [{wait: 500ms}], cooldown: 9s}
      - {name: stand}
`

func TestEditsAndClaims(t *testing.T) {
	for _, c := range []struct {
		name  string
		edits []string
		want  string
	}{
		// The first sleeps from tick 1 to tick 6, and the edit comes before tick 3.
		{"it is held, and lingers", []string{"weight: 2", "weight: 3"}, "9 second start sleep bed"},
		{"it is removed", []string{"claim: {name: bed, linger: 300ms}, ", ""}, "3 second start sleep bed"},
		{"it is renamed", []string{"name: bed", "name: cot"}, "3 second start sleep bed"},
		{"its max is raised", []string{"name: bed", "name: bed, max: 2"}, "3 second start sleep bed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newStage(t, sleepers)
			s.world.Add(runtime.Named("bed"), runtime.Tagged("bed"))
			s.spawn(runtime.Named("first"))
			s.spawn(runtime.Named("second"))
			s.skip(2)
			restored := s.restart(c.edits...)
			s.edit(c.edits...)
			for _, s := range []*stage{s, restored} {
				uaitest.Run(s.world, 8)
				if !strings.Contains(strings.Join(s.lines, "\n"), c.want) {
					t.Errorf("no %q in %q", c.want, s.lines)
				}
			}
		})
	}
}

func TestAClaimGoesWithItsDecision(t *testing.T) {
	s := newStage(t, edited(t, sleepers, ", linger: 300ms", "", "weight: 2", "weight: 2, enabled: true"))
	s.world.Add(runtime.Tagged("bed"))
	s.spawn()
	s.skip(2)
	restored := s.restart("true", "false")
	s.edit("true", "false")
	for _, s := range []*stage{s, restored} {
		s.skip(1)
		if len(uaitest.Core(s.world).AllClaims()) != 0 {
			t.Errorf("claims are left: %v", uaitest.Core(s.world).AllClaims())
		}
	}
}

func TestEndsRunAgainstTheOldGraph(t *testing.T) {
	s := newStage(t, `
keys: {old: 4, kept: 0}
ais: {a: {decisions: [{name: d, targets: {tagged: x}, actions: [work], on_end: [{set: {kept: old + 1}}, {log: "{target}"}]}]}}`)
	s.spawn(runtime.Named("me"))
	s.world.Add(runtime.Named("it"), runtime.Tagged("x"))
	s.skip(1)
	old := s.world.Graph()
	s.onEnd = func(c *runtime.Context, _ *workState, _ runtime.Outcome) { s.note(c.World().Graph() == old) }
	s.edit(s.text, "keys: {kept: 0}\nais: {a: {tree: running}}")
	s.expect(1, "true", "2 me log it", "2 me end d aborted")
	s.expectKey("me", "kept", "5")
}

func TestEndsMayChangeTheWorldDuringAReload(t *testing.T) {
	s := newStage(t, "ais: {a: {decisions: [{name: d, actions: [work]}]}, going: {tree: work}}")
	first := s.spawn()
	second := s.spawn()
	third := s.spawn()
	s.skip(1)
	starts, ends := 3, 0
	var orphan runtime.Entity
	s.onStart = func(*runtime.Context, *workState) { starts++ }
	s.onEnd = func(c *runtime.Context, _ *workState, _ runtime.Outcome) {
		ends++
		if c.Self() == second {
			c.World().Turn(first)
			c.World().Remove(second)
			c.World().Remove(third)
			orphan = uaitest.Spawn(t, c.World(), "going")
		}
	}
	s.edit("name: d, actions: [work]", "name: e", ", going: {tree: work}", "")
	s.skip(2)
	if starts != 4 || ends != 4 || !s.world.Alive(orphan) || s.world.AI(orphan) != "" {
		t.Errorf("%d starts and %d ends, want 4 of each; the orphan runs %q", starts, ends, s.world.AI(orphan))
	}
}

func TestRefusalsAreEventsAndChangeNothing(t *testing.T) {
	const text = "keys: {health: 1}\nais: {a: {tree: work}, b: {tree: running}}"
	for name, c := range map[string]struct{ from, to, code string }{
		"an AI in use is removed":    {"a: {tree: work}, ", "", "ai-in-use"},
		"an AI in use is unplayable": {"tree: work", "tree: work, playable: false", "ai-in-use"},
		"the game's key is removed":  {"health: 1", "other: 1", "missing-key"},
		"the game's key is retyped":  {"health: 1", "health: text", "missing-key"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, text)
			runtime.AddKey[float64](s.reg, "health")
			s.edit()
			s.spawn()
			s.skip(1)
			old := s.world.Graph()
			// Another registry lets the edit compile, so that it is the world that must object.
			s.world.Reload(uaitest.Graph(t, edited(t, text, c.from, c.to), newGame().reg))
			s.expect(2, "2 refused "+c.code)
			if s.world.Graph() != old {
				t.Error("the graph changed")
			}
			s.edit(", b: {tree: running}", "")
			s.expect(1)
			if s.world.Graph() == old {
				t.Error("the next good graph was not adopted")
			}
		})
	}
}

func TestAFailedSaveAfterAGoodOneLosesNeither(t *testing.T) {
	s := newStage(t, tree("{log: old}"))
	s.spawn()
	s.edit("old", "new")
	s.world.ReloadFailed(errors.New("no such file"))
	s.expect(1, "1 refused unreadable", "1 log new")
}

func TestOnlyAChangeOfMeaningMakesAgentsDue(t *testing.T) {
	s := newStage(t, "keys: {n: 0}\nais: {a: {think: {every: 9s}, decisions: [{name: d, weight: 1 + n}]}}")
	s.spawn()
	s.skip(1)
	for _, c := range []struct {
		from, to string
		thinks   int
	}{
		{"keys", "# A comment.\n\nkeys", 0},
		{"1 + n", `"1+n"`, 0},
		{"{n: 0}", "\n  n: 0.0", 0},
		{"name: d", "description: idles, name: d", 0},
		{"keys", "scenario: {seed: 4}\nkeys", 0},
		{"1+n", "2+n", 1},
	} {
		s.edit(c.from, c.to)
		s.skip(1)
		if s.world.Stats().Thinks != c.thinks {
			t.Errorf("after %q, %d thinks, want %d", c.to, s.world.Stats().Thinks, c.thinks)
		}
	}
}

func TestAWarningIsGivenAgainOnlyAfterAChangeOfMeaning(t *testing.T) {
	s := newStage(t, "keys: {n: 0}\nais: {a: {decisions: [{name: d, considerations: [{input: n / n}]}]}}")
	s.spawn()
	warnings := func(s *stage) int {
		defer s.skip(0)
		uaitest.Run(s.world, 2)
		return len(s.lines)
	}
	first := warnings(s)
	restored := warnings(s.restart())
	s.edit("keys", "\n\nkeys")
	moved := warnings(s)
	s.edit("name: d", "name: e")
	if changed := warnings(s); first != 1 || restored != 0 || moved != 0 || changed != 1 {
		t.Errorf("%d, %d, %d and %d warnings, want 1, 0, 0 and 1", first, restored, moved, changed)
	}
}

func TestTheLastChoiceSurvivesAndKeepsNoOldGraph(t *testing.T) {
	s := newStage(t, "ais: {a: {decisions: [{name: d, weight: 2, actions: [work]}]}}")
	paused := s.spawn()
	s.spawn()
	s.skip(1)
	s.world.Pause(paused)
	program := uaitest.Core(s.world).Program
	project := weak.Make(program.Project)
	decision := weak.Make(program.Default.Brain.Buckets[0].Decisions[0])
	s.edit("2", "3")
	s.expect(2)
	goruntime.GC()
	if project.Value() != nil || decision.Value() != nil {
		t.Error("the old graph is still held")
	}
	if choice, _ := s.world.Choice(paused); choice.Decision != "d" || choice.Utility != 2 || !choice.Running {
		t.Errorf("the choice is %+v", choice)
	}
}

func TestOneGraphServesManyWorldsReloadedFromOtherGoroutines(t *testing.T) {
	reg := newGame().reg
	var graphs []*runtime.Graph
	for i := range 4 {
		graphs = append(graphs, uaitest.Graph(t, fmt.Sprintf(
			"keys: {k%d: 0, n: 0}\nais: {a: {services: [{do: {set: {n: n + 1}}}], decisions: [{name: d%d, actions: "+
				"[work]}]}}", i, i/2), reg))
	}
	var playing sync.WaitGroup
	for range 4 {
		world := runtime.NewWorld(graphs[0], runtime.WithWorkers(2))
		stop := make(chan struct{})
		for range 3 {
			uaitest.Spawn(t, world, "", runtime.Named("x"))
		}
		world.Subscribe(func(runtime.Event) {})
		offered := make(chan struct{})
		go func() {
			defer close(offered)
			for i := 0; ; i++ {
				select {
				case stop <- struct{}{}:
					return
				default:
					world.Reload(graphs[i%len(graphs)])
					world.ReloadFailed(errors.New("broken"))
					goruntime.Gosched()
				}
			}
		}()
		playing.Go(func() {
			for range 200 {
				world.Tick(uaitest.Step)
				goruntime.Gosched()
			}
			<-stop
			<-offered
			world.Reload(graphs[3])
			world.Tick(uaitest.Step)
			if n := show(world, uaitest.Core(world).Named("x"), "n"); n != "201" || world.Graph() != graphs[3] {
				t.Errorf("n is %s after 201 ticks, or the last graph was not adopted", n)
			}
		})
	}
	playing.Wait()
}
