package tree_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const (
	// meddlings and gatings count the things that the action `meddle` and the decorator `gate` can do.
	meddlings, gatings = 6, 4
	// maxCalls is far more calls than any random tree has nodes.
	maxCalls            = 20_000
	randomTicks, agents = 40, 4
)

// match is one random project being played, with a ledger of all that has started and not ended.
type match struct {
	*runtime.World
	keys   gameKeys
	agents []runtime.Entity
	open   map[string]int
	lines  []string
	faults []string
	calls  int
}

type gameKeys struct {
	numbers []runtime.Key[float64]
	a       runtime.Key[int]
	hit     runtime.Key[bool]
}

type job struct {
	ID    int
	Ticks int  `default:"0"`
	OK    bool `default:"true" uai:"ok"`
	How   int  `default:"0"`
	Late  bool `default:"false"`
}

type progress struct {
	job
	started bool
	done    int
}

func matchOf(c *runtime.Context) *match {
	m, _ := runtime.Data[*match](c)
	m.calls++
	if m.calls > maxCalls {
		panic("a tick does not end")
	}
	return m
}

func (m *match) count(what string, by int) {
	m.open[what] += by
	if m.open[what] < 0 {
		m.faults = append(m.faults, what+" ended more often than it started")
	}
}

func start(c *runtime.Context, p job, s *progress) {
	m := matchOf(c)
	if *s != (progress{}) {
		m.faults = append(m.faults, fmt.Sprint(p.ID, " started with used state"))
	}
	s.job = p
	s.started = true
	m.count(fmt.Sprint(c.Self(), " call ", p.ID), 1)
}

func end(c *runtime.Context, s *progress, _ runtime.Outcome) {
	m := matchOf(c)
	if !s.started {
		m.faults = append(m.faults, "an End came with no Start")
	}
	s.started = false
	m.count(fmt.Sprint(c.Self(), " call ", s.ID), -1)
}

func advance(c *runtime.Context, p job, s *progress) runtime.Status {
	if !s.started || s.ID != p.ID {
		m := matchOf(c)
		m.faults = append(m.faults, fmt.Sprint(p.ID, " was updated with another's state"))
	}
	s.done++
	switch {
	case s.done <= p.Ticks:
		return runtime.Running
	case p.OK:
		return runtime.Success
	default:
		return runtime.Failure
	}
}

// meddle now and then removes, or changes the AI of, the agent itself or its neighbor.
func meddle(c *runtime.Context, how int) {
	m := matchOf(c)
	victim := c.Self()
	at := slices.Index(m.agents, victim)
	if (int(c.Ticks())+at)%4 != 0 {
		return
	}
	if how%2 == 1 {
		victim = m.agents[(at+1)%len(m.agents)]
	}
	switch how / 2 {
	case 0:
		m.Remove(victim)
	case 1:
		_ = m.SetAI(victim, []string{"first", "second"}[c.Ticks()%2])
	default:
		m.ClearAI(victim)
	}
}

func gate(c *runtime.Context, p job, _ *progress, child runtime.Child) runtime.Status {
	if c.Ticks()%3 != 0 {
		return child.Tick()
	}
	switch p.How {
	case 0:
		return runtime.Running
	case 1:
		return runtime.Failure
	case 2:
		child.Abort()
	default:
		child.Tick()
	}
	return child.Tick()
}

func randomGame() (*runtime.Registry, gameKeys) {
	reg := runtime.NewRegistry()
	work := runtime.Action[job, progress]{Update: advance, End: end}
	work.Start = func(c *runtime.Context, p job, s *progress) runtime.Status {
		start(c, p, s)
		return advance(c, p, s)
	}
	glance, meddler := work, work
	glance.Instant = true
	meddler.Start = func(c *runtime.Context, p job, s *progress) runtime.Status {
		start(c, p, s)
		if !p.Late {
			meddle(c, p.How)
		}
		return advance(c, job{ID: p.ID, Ticks: p.ID % 2, OK: true}, s)
	}
	meddler.End = func(c *runtime.Context, s *progress, o runtime.Outcome) {
		end(c, s, o)
		if s.Late {
			meddle(c, s.How)
		}
	}
	runtime.AddAction(reg, "work", work)
	runtime.AddAction(reg, "glance", glance)
	runtime.AddAction(reg, "meddle", meddler)
	runtime.AddDecorator(reg, "gate", runtime.Decorator[job, progress]{Start: start, Tick: gate, End: end})
	for name, by := range map[string]int{"enter": 1, "leave": -1} {
		runtime.AddAction(reg, name,
			runtime.Action[job, struct{}]{
				Instant: true, Start: func(c *runtime.Context, p job, _ *struct{}) runtime.Status {
					matchOf(c).count(fmt.Sprint(c.Self(), " node ", p.ID), by)
					return runtime.Success
				},
			})
	}
	keys := gameKeys{a: runtime.AddKey[int](reg, "a"), hit: runtime.AddKey[bool](reg, "hit")}
	for _, name := range []string{"b", "c", "fade", "scratch"} {
		keys.numbers = append(keys.numbers, runtime.AddKey[float64](reg, name))
	}
	return reg, keys
}

func newMatch(t *testing.T, graph *runtime.Graph, keys gameKeys, options ...runtime.Option) *match {
	m := &match{keys: keys, open: map[string]int{}}
	m.World = runtime.NewWorld(graph, append(options, runtime.WithData(m), runtime.WithPanics())...)
	m.Subscribe(func(e runtime.Event) {
		// Random trees lose writes, of which a world warns once, whichever agent is first.
		if e.Kind == runtime.EventWarning && strings.Contains(e.Text, "so it wrote nothing") {
			return
		}
		m.lines = append(m.lines, uaitest.Line(e))
		switch what := fmt.Sprint(e.Agent, " decision ", e.Decision); e.Kind {
		case runtime.EventStart:
			m.count(what, 1)
		case runtime.EventEnd:
			m.count(what, -1)
		case runtime.EventWarning:
			m.faults = append(m.faults, e.Text)
		}
	})
	for i := range agents {
		m.agents = append(m.agents, uaitest.Spawn(t, m.World, "first", runtime.Named(fmt.Sprint("agent", i))))
		m.Add(runtime.Named(fmt.Sprint("post", i)), runtime.Tagged("post"))
	}
	return m
}

// tick plays one tick, and notes each agent's keys beside its events.
func (m *match) tick() {
	m.calls = 0
	m.Tick(uaitest.Step)
	for _, e := range m.agents {
		line := fmt.Sprint(m.Ticks(), " ", m.Name(e), " holds ", m.keys.a.Get(m, e), m.keys.hit.Get(m, e))
		for _, key := range m.keys.numbers {
			line += fmt.Sprint(" ", key.Get(m, e))
		}
		m.lines = append(m.lines, line)
	}
}

// disturb does to an agent what a game might between ticks.
func (m *match) disturb(t *testing.T, random *rand.Rand, i int) {
	switch e := m.agents[i]; random.IntN(40) {
	case 0:
		m.Remove(e)
	case 1:
		_ = m.SetAI(e, "first")
	case 2:
		_ = m.SetAI(e, "second")
	case 3:
		m.Pause(e)
	case 4, 5, 6, 7:
		m.Resume(e)
	case 8:
		m.Turn(e)
	case 9, 10:
		m.keys.hit.Set(m, e, true)
	case 11, 12, 13:
		m.keys.a.Set(m, e, random.IntN(5))
	case 14, 15, 16, 17:
		if !m.Alive(e) {
			m.agents[i] = uaitest.Spawn(t, m.World, "first", runtime.Named(fmt.Sprint("agent", i)))
		}
	}
}

func (m *match) play(t *testing.T, seed uint64) *match {
	random := rand.New(rand.NewPCG(seed, 2))
	for tick := range randomTicks {
		m.tick()
		for i := range m.agents {
			m.disturb(t, random, i)
		}
		if tick%10 == 9 {
			m.Remove(m.Find(fmt.Sprint("post", tick/10)))
		}
	}
	return m
}

// forRandomProjects runs a check on many projects, and shows the first for which it gives a complaint.
func forRandomProjects(
	t *testing.T, count uint64, social bool, check func(seed uint64, graph *runtime.Graph, keys gameKeys) string,
) {
	if testing.Short() {
		count /= 5
	}
	reg, keys := randomGame()
	for seed := range count {
		text := randomProject(seed, social)
		if complaint := check(seed, uaitest.Graph(t, text, reg), keys); complaint != "" {
			t.Fatalf("seed %d: %s\nin:%s", seed, complaint, text)
		}
	}
}

func difference(got, want []string) string {
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			return fmt.Sprintf("after %q\n got %q\nwant %q", want[max(i-5, 0):i], got[i:min(i+3, len(got))],
				want[i:min(i+3, len(want))])
		}
	}
	return ""
}

func TestEveryStartGetsExactlyOneEnd(t *testing.T) {
	forRandomProjects(t, 150, true, func(seed uint64, graph *runtime.Graph, keys gameKeys) string {
		m := newMatch(t, graph, keys).play(t, seed)
		for _, e := range m.agents {
			m.Remove(e)
		}
		maps.DeleteFunc(m.open, func(_ string, count int) bool { return count == 0 })
		if left := uaitest.Core(m.World).AllClaims(); len(left) > 0 {
			m.faults = append(m.faults, fmt.Sprint("claims remain: ", left))
		}
		if len(m.open) > 0 {
			m.faults = append(m.faults, fmt.Sprint("never ended: ", m.open))
		}
		return strings.Join(m.faults, "\n")
	})
}

func TestShortcutsAgreeWithThePlainEvaluator(t *testing.T) {
	forRandomProjects(t, 100, true, func(seed uint64, graph *runtime.Graph, keys gameKeys) string {
		return difference(newMatch(t, graph, keys).play(t, seed).lines,
			newMatch(t, graph, keys, uaitest.NoShortcuts()).play(t, seed).lines)
	})
}

func TestWatchingAnAgentChangesNothing(t *testing.T) {
	forRandomProjects(t, 30, true, func(seed uint64, graph *runtime.Graph, keys gameKeys) string {
		watched := newMatch(t, graph, keys)
		for _, e := range watched.agents {
			watched.Watch(e)
		}
		watched.play(t, seed)
		for _, e := range watched.agents {
			watched.Explain(e)
		}
		return difference(watched.lines, newMatch(t, graph, keys).play(t, seed).lines)
	})
}

func TestAgentsOnOneTreeNeverAffectEachOther(t *testing.T) {
	const subject = 2
	forRandomProjects(t, 60, false, func(seed uint64, graph *runtime.Graph, keys gameKeys) string {
		crowded, alone := newMatch(t, graph, keys), newMatch(t, graph, keys)
		random := rand.New(rand.NewPCG(seed, 3))
		for range randomTicks {
			for i := range agents {
				if i != subject {
					crowded.disturb(t, random, i)
					alone.Remove(alone.agents[i])
				}
			}
			crowded.tick()
			alone.tick()
		}
		own := func(m *match) []string {
			return slices.DeleteFunc(m.lines, func(line string) bool {
				return strings.Fields(line)[1] != fmt.Sprint("agent", subject)
			})
		}
		return difference(own(crowded), own(alone))
	})
}
