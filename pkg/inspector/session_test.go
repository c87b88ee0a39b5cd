package inspector

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAClosedPageLeavesTheGameAsItWas(t *testing.T) {
	for name, closePage := range map[string]func(*game){
		"it says so": func(g *game) {
			g.must(g.post("leave", object{"page": ""}, nil))
			g.outwaitReloads()
		},
		"it falls silent":       func(g *game) { g.do(func() { g.in.probe.waits.lease = 0 }) },
		"the inspector is shut": func(g *game) { g.must(g.in.Close()) },
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t, cats, []string{"tom", "kit"}, WithWrites())
			g.frame(1)
			g.must(g.post("pace", object{"paused": true, "speed": 4}, nil))
			if ticks := g.ticksPer(3); ticks != 0 {
				t.Fatalf("played %d ticks while paused", ticks)
			}
			closePage(g)
			g.until("the game goes on", func() bool { return g.ticksPer(3) == 3 })
			g.do(func() {
				if g.in.probe.session != nil || g.in.probe.world.Agents()[0].Trace() != nil {
					t.Error("it is still recording")
				}
				// The hook would make a session, with its id.
				if allocs := leastAllocations(func() { g.world.Tick(uaitest.Step) }); allocs > 0 {
					t.Errorf("a tick makes %v allocations", allocs)
				}
			})
		})
	}
}

// outwaitReloads lets the time pass for which a closed page is waited for.
func (g *game) outwaitReloads() {
	g.do(func() {
		if s := g.in.probe.session; s != nil {
			s.dismiss(func(v *viewer) bool { return v.closed })
		}
	})
}

func TestAReloadedPageFindsThePauseAndTheHistory(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	g.frame(1)
	g.ticksPer(5)
	g.must(g.post("pace", object{"paused": true}, nil))
	before := g.frame(1)
	g.must(g.post("leave", object{"page": ""}, nil))
	if ticks := g.ticksPer(3); ticks != 0 {
		t.Errorf("played %d ticks while the page was reloaded", ticks)
	}
	after := g.ask(frameRequest{Page: "reloaded", Agent: 1})
	if !after.Pace.Paused || after.Session != before.Session ||
		len(after.Watched.Moments) != len(before.Watched.Moments) {
		t.Errorf("after the reload: %+v, with %d moments", after.Pace, len(after.Watched.Moments))
	}
}

func TestAGameThatWasSuspendedKeepsItsPages(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	g.frame(1)
	g.must(g.post("pace", object{"paused": true}, nil))
	g.do(func() {
		p := g.in.probe
		p.ended = p.ended.Add(-time.Hour)
		p.session.viewers[""].seen = p.ended
	})
	if ticks := g.ticksPer(3); ticks != 0 {
		t.Errorf("it lost its pause, and played %d ticks", ticks)
	}
}

// leastAllocations discounts those of other goroutines.
func leastAllocations(work func()) float64 {
	least := testing.AllocsPerRun(10, work)
	for range 20 {
		least = min(least, testing.AllocsPerRun(10, work))
	}
	return least
}

func TestPauseStepAndSpeed(t *testing.T) {
	g := start(t, cats, []string{"tom"}, WithWrites())
	g.must(g.post("pace", object{"paused": true}, nil))
	if ticks := g.ticksPer(2); ticks != 2 {
		t.Errorf("with no page open, a pause held the game to %d ticks", ticks)
	}
	g.frame(1)
	for speed, want := range map[float64]int64{0.25: 2, 1: 8, 4: 32} {
		g.must(g.post("pace", object{"speed": speed}, nil))
		if g.ticksPer(8) != want {
			t.Errorf("at speed %v, 8 calls did not play %d ticks", speed, want)
		}
	}
	g.refuses(g.post("pace", object{"speed": 1e9}, nil), "at most 16")
	g.must(g.post("pace", object{"paused": true}, nil))
	before := g.frame(1).Tick
	g.must(g.post("pace", object{"step": true}, nil))
	if f := g.frame(1); f.Tick != before+1 || !f.Pace.Paused || f.Watched.Explained.Tick != f.Tick {
		t.Errorf("a step went from tick %d to %d, with %+v", before, f.Tick, f.Pace)
	}
}

func TestTreesAndChangesOfTargetAreMarkedAsFlappingForAWhile(t *testing.T) {
	for name, ai := range map[string]string{
		"a tree": `{tree: {priority_selector: [
      {name: up, guard: {when: tick % 4 < 2, do: running}}, {name: down, running: }]}}`,
		"targets": `{decisions: [{name: follow, targets: neutral,
      considerations: [{when: '(target.name == "a" or target.name == "b") == (tick % 2 == 0)'}]}]}`,
	} {
		g := start(t, "uai: 1\nais:\n  moth: "+ai, []string{"a", "b", "c", "d"})
		g.frame(1)
		g.ticksPer(60)
		g.do(func() {
			w := g.in.probe.world
			history := g.in.probe.session.trailOf(w.Agents()[0])
			if !history.isFlapping(w.Now) || history.isFlapping(w.Now+flapShown) {
				t.Errorf("%s: want it marked, and later not; got %+v", name, history.flaps)
			}
		})
	}
}

func TestAnOpenPageChangesNoEvent(t *testing.T) {
	const wanderers = `
ais:
  cat:
    decision_selector: {top: 2}
    decisions:
      - {name: visit, targets: neutral, considerations: [{input: random()}], actions: [{wait: 200ms}]}
      - {name: nap, considerations: [{input: random()}], actions: [{wait: 300ms}]}
`
	play := func(watched bool) []string {
		world := runtime.NewWorld(uaitest.Graph(t, wanderers, nil))
		log := uaitest.Listen(world)
		p := New(world).probe
		for i := range 4 {
			uaitest.Spawn(t, world, "", runtime.Named(fmt.Sprint(i)))
		}
		for tick := range 60 {
			if watched {
				p.post(false, func(s *session) { _, _ = s.capture(&frameRequest{Agent: uint64(1 + tick/20)}) })
			}
			world.Tick(uaitest.Step)
		}
		return log.Take()
	}
	if plain, watched := play(false), play(true); len(plain) < 100 || !slices.Equal(plain, watched) {
		t.Errorf("unwatched:\n%s\nwatched:\n%s", strings.Join(plain, "\n"), strings.Join(watched, "\n"))
	}
}

func TestAGameThatDoesNotTickIsNotChangedLater(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, cats, nil))
	tom := uaitest.Spawn(t, world, "")
	p := New(world).probe
	done := 0
	if err := p.ask(context.Background(), time.Millisecond, true, func(*session) {
		done++
	}); !errors.Is(err, errNoTick) {
		t.Errorf("got %v", err)
	}
	// A game that gives only turns is seen after each.
	p.post(false, func(*session) { done += 10 })
	world.Turn(tom)
	if done != 10 {
		t.Errorf("the jobs counted %d", done)
	}
}

func TestOpenPagesAreLimited(t *testing.T) {
	g := start(t, cats, nil)
	for i := range maxViewers {
		g.frameWhen(frameRequest{Page: fmt.Sprint(i)}, "a frame comes", func(*frameReply) bool { return true })
	}
	g.refuses(g.post("frame", frameRequest{Page: "one more"}, nil), "too many")
}

func TestRestartLoopsAreNamedForAWhile(t *testing.T) {
	for want, ai := range map[string]string{
		"the branch moth/priority_sequence/fly keeps being restarted": `{tree: {priority_sequence: [
      {wait: 0.05s}, {name: fly, wait: 9s}]}}`,
		"the decision rest keeps ending at once": `{decisions: [
      {name: rest, actions: [{until: {when: time >= 0, do: running}}]}]}`,
	} {
		g := start(t, "uai: 1\nais:\n  moth: "+ai, []string{"a"})
		g.frame(1)
		g.ticksPer(60)
		if got := g.frame(1).Bodies.Restarting[0]; !slices.Equal(got, []string{want}) {
			t.Errorf("got %q, want %q", got, want)
		}
		g.do(func() {
			w := g.in.probe.world
			if later := g.in.probe.session.trailOf(w.Agents()[0]).loops(w.Now + flapShown); later != nil {
				t.Errorf("later it still has %q", later)
			}
		})
	}
}
