package utility_test

import (
	"slices"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// thinks plays some ticks, and gives those on which anyone thought.
func thinks(world *runtime.World, count int, dt time.Duration) (at []int64) {
	for range count {
		world.Tick(dt)
		if world.Stats().Thinks > 0 {
			at = append(at, world.Ticks())
		}
	}
	return at
}

func TestWhenAnAgentThinks(t *testing.T) {
	for name, c := range map[string]struct {
		think, actions string
		want           []int64
	}{
		"every tick":                     {"", "running", []int64{1, 2, 3, 4, 5, 6, 7, 8, 9}},
		"every":                          {"every: 250ms", "running", []int64{1, 4, 7}},
		"every, as an expression":        {`every: "tick < 5 ? 1 : 0.2"`, "running", []int64{1, 5, 7, 9}},
		"frames":                         {"frames: 4", "running", []int64{1, 5, 9}},
		"both, with the time longer":     {"every: 400ms, frames: 2", "running", []int64{1, 5, 9}},
		"both, with the frames longer":   {"every: 100ms, frames: 3", "running", []int64{1, 4, 7}},
		"never by itself":                {"auto: false", "running", nil},
		"after a failure":                {"every: 600ms", "failure", []int64{1, 2, 8}},
		"after a decision that ran on":   {"every: 9s", "{work: {ticks: 3}}", []int64{1, 4, 7}},
		"not after one that took a tick": {"every: 400ms", "success", []int64{1, 5, 9}},
	} {
		world, _ := stage(t, decisions("think: {"+c.think+"},", "name: d, actions: ["+c.actions+"]"))
		if got := thinks(world, 9, uaitest.Step); !slices.Equal(got, c.want) {
			t.Errorf("%s: it thought on ticks %v, want %v", name, got, c.want)
		}
	}
}

func TestSixtySixtiethsMakeASecond(t *testing.T) {
	const sixtieth = time.Second / 60
	world, _ := stage(t, decisions("think: {every: 1s},", "name: d"))
	if got := thinks(world, 200, sixtieth); !slices.Equal(got, []int64{1, 61, 121, 181}) {
		t.Errorf("it thought on ticks %v", got)
	}
	const late = "name: late, weight: 1.5, considerations: [{when: tick > 1}]"
	for _, yaml := range []string{
		decisions("", "name: late, cooldown: 1s, actions: [success]"),
		decisions("", "name: late, actions: [failure]"),
		decisions("switch_cooldown: 1s,", "name: d", late),
		decisions("inertia: {bonus: 1, for: 1s},", "name: d", late),
	} {
		world, _ := stage(t, yaml)
		world.Tick(sixtieth)
		log := uaitest.Listen(world, runtime.EventStart)
		thinks(world, 70, sixtieth)
		if got := log.Take(); !slices.Equal(got, []string{"61 start late"}) {
			t.Errorf("got %q in\n%s", got, yaml)
		}
	}
}

func TestTheGameSlowsAndWakesOneAgent(t *testing.T) {
	world, e := stage(t, decisions("think: {every: 200ms},", "name: d"))
	expect := func(count int, want ...int64) {
		t.Helper()
		if got := thinks(world, count, uaitest.Step); !slices.Equal(got, want) {
			t.Errorf("it thought on ticks %v, want %v", got, want)
		}
	}
	world.SetThinkInterval(e, 500*time.Millisecond)
	expect(7, 1, 6)
	world.Wake(e)
	expect(3, 8)
	world.SetThinkInterval(e, 0)
	expect(4, 11, 13)
	world.SetThinkInterval(e, time.Millisecond)
	expect(4, 15, 17)
}

func TestStaggerSpreadsThinksEvenly(t *testing.T) {
	const agents, span = 1000, 10
	for _, think := range []string{"every: 1s", "frames: 10", "every: 1s, frames: 4"} {
		world, _ := stage(t, decisions("think: {stagger: true, "+think+"},", "name: d"))
		for range agents - 1 {
			uaitest.Spawn(t, world, "")
		}
		world.Tick(uaitest.Step)
		if world.Stats().Thinks != agents {
			t.Errorf("%s: only %d thought on their first tick", think, world.Stats().Thinks)
		}
		for tick := range 3 * span {
			world.Tick(uaitest.Step)
			if world.Stats().Thinks < agents/span-5 || world.Stats().Thinks > agents/span+5 {
				t.Fatalf("%s: %d thought on tick %d, want about %d", think, world.Stats().Thinks, tick+2, agents/span)
			}
		}
	}
}
