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
		"it says so":            func(g *game) { g.must(g.post("leave", object{"page": ""}, nil)) },
		"it falls silent":       func(g *game) { g.do(func() { g.in.probe.lease = time.Millisecond }) },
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

func TestBreakpointsPauseOnTheTickOfTheStart(t *testing.T) {
	g := start(t, cats, []string{"tom", "kit"}, WithWrites())
	request := frameRequest{Agent: 1, Breaks: []breakpoint{{"decision", "eat"}, {"node", "cat/eat/sequence/chew"}}}
	g.frameWhen(request, "it is watched", func(*frameReply) bool { return true })
	g.must(g.post("key", object{"agent": 2, "key": "hunger", "text": "90"}, nil))
	if g.ticksPer(10) != 10 {
		t.Fatal("another agent's start paused it")
	}
	g.must(g.post("key", object{"agent": 1, "key": "hunger", "text": "90"}, nil))
	paused := func(f *frameReply) bool { return f.Pace.Paused }
	began := g.frameWhen(request, "eat starts", paused)
	if last := began.Logs[len(began.Logs)-1]; began.Pace.Cause != "eat" || last.Tick != began.Tick ||
		last.Name != "tom" {
		t.Errorf("paused on tick %d for %q, after %+v", began.Tick, began.Pace.Cause, last)
	}
	g.must(g.post("pace", object{"paused": false, "speed": 4}, nil))
	if f := g.frameWhen(request, "chew starts", paused); f.Pace.Cause != "chew" || f.Tick != began.Tick+5 {
		t.Errorf("paused for %q on tick %d, want 500ms after %d", f.Pace.Cause, f.Tick, began.Tick)
	}
	g.must(g.post("pace", object{"paused": false, "speed": 1}, nil))
	if g.ticksPer(5) != 5 {
		t.Error("a node that goes on running paused it again")
	}
}

func TestHistoryIsBoundedAndOnlyForTheWatchedAgent(t *testing.T) {
	const flapper = `uai: 1
ais:
  moth:
    decisions:
      - {name: up, considerations: [{when: tick % 2 == 0}], on_start: [{log: up}]}
      - {name: down, weight: 0.5}
`
	g := start(t, flapper, []string{"a", "b"}, WithWrites())
	g.frame(1)
	g.ticksPer(keptMoments + 50)
	g.must(g.post("pace", object{"paused": true}, nil))
	f := g.frame(1)
	if w := f.Watched; len(w.Moments) != keptMoments || len(w.Spans) > keptMoments || len(f.Logs) != keptLogs ||
		!slices.Equal(f.Bodies.Flapping, []int{0, 1}) {
		t.Errorf("kept %d moments, %d spans and %d logs; %v flap", len(w.Moments), len(w.Spans), len(f.Logs),
			f.Bodies.Flapping)
	}
	g.do(func() {
		other := g.in.probe.world.Agents()[1]
		if spans := g.in.probe.session.trailOf(other).spans; other.Trace() != nil || len(spans) != keptSpans {
			t.Errorf("the other agent has a trace, or %d spans", len(spans))
		}
	})
	for _, m := range f.Watched.Moments[:2] {
		request := frameRequest{Agent: 1, Moment: m.Serial}
		request.Have.Session = f.Session
		request.Have.Moment = f.Watched.Explained.Serial
		past := g.frameWhen(request, "a frame comes", func(*frameReply) bool { return true }).Watched
		if want := []string{"up", "down"}[m.Tick%2]; past.Explained.Tick != m.Tick ||
			past.Explained.Chosen.Decision != want || len(past.Moments) > 0 {
			t.Errorf("looking back on tick %d gave %+v", m.Tick, past)
		}
	}
}

func TestTreesAndChangesOfTargetAreMarkedAsFlappingForAWhile(t *testing.T) {
	for name, ai := range map[string]string{
		"a tree": `{tree: {sequence: [{wait: 0.2s, name: up}, {wait: 0.2s, name: down}]}}`,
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
