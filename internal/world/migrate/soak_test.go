package migrate_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	goruntime "runtime"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

var (
	fullSoak = flag.Bool("soak", false, "apply 1,000 edits to 1,000 agents, in place of the short form")
	seeds    = flag.Uint64("seeds", 0, "how many random projects to try, in place of the usual few")
)

// crowd is a game that plays a draft. It knows its entities by their place in spawn order, so that it can go on in a
// restored world.
type crowd struct {
	*game
	world  *runtime.World
	agents []runtime.Entity
	kept   runtime.Key[float64]
	label  runtime.Key[string]
	friend runtime.Key[runtime.Entity]
	hit    runtime.Key[bool]
	global runtime.Global[float64]
}

func newCrowd(t *testing.T, text string, options ...runtime.Option) *crowd {
	c := &crowd{game: newGame()}
	c.kept, c.label = runtime.AddKey[float64](c.reg, "kept"), runtime.AddKey[string](c.reg, "label")
	c.friend, c.hit = runtime.AddKey[runtime.Entity](c.reg, "friend"), runtime.AddKey[bool](c.reg, "hit")
	c.global = runtime.AddGlobal[float64](c.reg, "kept")
	c.world = runtime.NewWorld(uaitest.Graph(t, text, c.reg), options...)
	return c
}

func parity(i int) string { return [...]string{"even", "odd"}[i%2] }

func (c *crowd) populate(t *testing.T, agents int) {
	c.agents = make([]runtime.Entity, agents)
	for i := range agents {
		c.replace(t, i)
	}
	c.global.Set(c.world, 42)
}

// replace puts a new agent in a place. Its friend is the one before it.
func (c *crowd) replace(t *testing.T, i int) {
	c.world.Remove(c.agents[i])
	e := uaitest.Spawn(t, c.world, [...]string{"one", "two"}[i%2],
		runtime.Named(fmt.Sprint("a", i)), runtime.OnTeam(parity(i/2)),
		runtime.At(runtime.Vector{X: float64(i%30) * 1.5, Y: float64(i/30) * 1.5}))
	c.agents[i] = e
	c.kept.Set(c.world, e, float64(100+i))
	c.label.Set(c.world, e, parity(i))
	if i > 0 {
		c.friend.Set(c.world, e, c.agents[i-1])
	}
}

// meddle does what a game does between ticks, as a function of the tick alone.
func (c *crowd) meddle(t *testing.T) {
	r := rand.New(rand.NewPCG(uint64(c.world.Ticks()), 2))
	i := r.IntN(len(c.agents))
	switch e := c.agents[i]; r.IntN(12) {
	case 0:
		c.replace(t, i)
	case 1, 2:
		c.hit.Set(c.world, e, true)
	case 3:
		c.world.Pause(e)
	case 4, 5:
		c.world.Resume(e)
	case 6:
		c.world.Turn(e)
	case 7:
		c.world.SetThinkInterval(e, 4*uaitest.Step)
	case 8:
		c.world.Emit(runtime.Emission{Tag: "noise", Radius: 4, Lasts: 2 * uaitest.Step})
	case 9:
		c.world.Wake(e)
	}
}

func (c *crowd) play(t *testing.T, ticks int) {
	for range ticks {
		c.world.Tick(uaitest.Step)
		c.meddle(t)
	}
}

func (c *crowd) checkKeys(t *testing.T) {
	t.Helper()
	for i, e := range c.agents {
		friend := c.friend.Get(c.world, e)
		if c.kept.Get(c.world, e) != float64(100+i) || c.label.Get(c.world, e) != parity(i) ||
			c.world.Name(e) != fmt.Sprint("a", i) ||
			!friend.IsNil() && friend != c.agents[i-1] || c.global.Get(c.world) != 42 {
			t.Fatalf("on tick %d, agent %d has lost a key's value", c.world.Ticks(), i)
		}
	}
}

func heapInUse() uint64 {
	var stats goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestSoak(t *testing.T) {
	if *fullSoak {
		soak(t, 1, 1000, 1000)
		return
	}
	for seed := range max(*seeds, 2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { soak(t, seed, 24, 60) })
	}
}

func soak(t *testing.T, seed uint64, agents, edits int) {
	d := newDraft(seed)
	first := d.String()
	goroutines := goruntime.NumGoroutine()
	c := newCrowd(t, first, runtime.WithWorkers(2))
	running := map[*workState]runtime.Entity{}
	addresses := map[*workState]bool{}
	var starts, busiest, adopted, refused, offeredBroken int
	c.onStart = func(ctx *runtime.Context, s *workState) {
		if _, twice := running[s]; twice {
			t.Errorf("on tick %d a state was started twice", ctx.Ticks())
		}
		addresses[s] = true
		starts = starts + 1
		busiest = max(busiest, len(running)+1)
		running[s] = ctx.Self()
	}
	c.onEnd = func(ctx *runtime.Context, s *workState, _ runtime.Outcome) {
		if running[s] != ctx.Self() {
			t.Errorf("on tick %d an End matched no Start of its agent", ctx.Ticks())
		}
		delete(running, s)
	}
	var decisions int
	c.world.Subscribe(func(e runtime.Event) {
		switch {
		case e.Kind == runtime.EventStart:
			decisions++
		case e.Kind == runtime.EventEnd:
			decisions--
		case e.Kind == runtime.EventWarning && e.Stack != "":
			t.Errorf("%s\n%s", e.Text, e.Stack)
		case e.OK:
			adopted++
		case e.Kind == runtime.EventReload:
			refused++
		}
	}, runtime.EventStart, runtime.EventEnd, runtime.EventWarning, runtime.EventReload)
	c.populate(t, agents)
	// Each save is compiled and offered by another goroutine, while the world ticks.
	save := func(text string) {
		offered := make(chan struct{})
		go func() {
			defer close(offered)
			if graph, err := uaitest.Compile(text, c.reg); err != nil {
				c.world.ReloadFailed(err)
			} else {
				c.world.Reload(graph)
			}
		}()
		c.play(t, 1)
		<-offered
		c.play(t, 1)
	}
	// Memory is compared on the same graph, once a third of the edits have warmed the pools, and at the end.
	var warm uint64
	for i := range edits {
		if i == edits/3 {
			save(first)
			warm = heapInUse()
		}
		if d.rand.IntN(5) == 0 {
			offeredBroken++
			save(d.broken())
		} else {
			for range 1 + d.rand.IntN(4) {
				d.edit()
			}
			save(d.String())
		}
		c.checkKeys(t)
		if refused != offeredBroken {
			t.Fatalf("%d saves were refused, want %d. The draft is:\n%s", refused, offeredBroken, d)
		}
	}
	save(first)
	last := heapInUse()
	for _, e := range c.agents {
		c.world.Remove(e)
	}
	t.Logf("%d adopted, %d refused, %d starts; heap %d KiB warm, %d KiB at the end", adopted, refused, starts,
		warm>>10, last>>10)
	if len(running) != 0 || decisions != 0 || starts == 0 || adopted != edits+2-refused {
		t.Errorf("%d of %d actions and %d decisions never ended; %d saves were adopted", len(running), starts,
			decisions, adopted)
	}
	// A pool grows by a chunk, and only when all of its states are in use.
	if len(addresses) > 2*(busiest+64) {
		t.Errorf("%d states were made for at most %d at a time", len(addresses), busiest)
	}
	if last > warm+warm/4+256<<10 {
		t.Errorf("the heap grew from %d to %d bytes", warm, last)
	}
	for tries := 0; goruntime.NumGoroutine() > goroutines; tries++ {
		goruntime.Gosched()
		if tries > 1e7 {
			t.Fatalf("goroutines grew from %d to %d", goroutines, goruntime.NumGoroutine())
		}
	}
}

// adoptAgents finds the crowd's agents in a world that has been restored.
func (c *crowd) adoptAgents(count int) {
	c.agents = slices.Grow(c.agents[:0], count)
	for i := range count {
		c.agents = append(c.agents, c.world.Find(fmt.Sprint("a", i)))
	}
}
