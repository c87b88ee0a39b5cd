package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// playInstants gives all that comes of a tree of instant actions, which do as their parameter says.
func playInstants(t *testing.T, tree string, options ...runtime.Option) (lines []string) {
	reg := runtime.NewRegistry()
	steps := runtime.AddKey[float64](reg, "steps")
	type deed struct {
		What string
		By   float64
	}
	runtime.AddAction(reg, "act", runtime.Action[deed, int]{
		Instant: true,
		Start: func(c *runtime.Context, p deed, state *int) runtime.Status {
			*state++
			steps.Set(c, c.Self(), steps.Get(c, c.Self())+p.By)
			lines = append(lines, fmt.Sprint(c.Name(c.Self()), p, *state, steps.Get(c, c.Self())))
			switch p.What {
			case "fail":
				return runtime.Failure
			case "run":
				return runtime.Running
			case "panic":
				panic("oops")
			case "leave":
				c.World().Remove(c.Self())
			case "spawn":
				uaitest.Spawn(t, c.World(), "")
			}
			return runtime.Success
		},
	})
	text := "keys: {steps: {default: 0, max: 30}}\nais: {a: {tree: " + tree + "}}"
	world := runtime.NewWorld(uaitest.Graph(t, text, reg), options...)
	log := uaitest.Listen(world, runtime.EventWarning, runtime.EventLog)
	uaitest.Spawn(t, world, "a", runtime.Named("ann"))
	uaitest.Spawn(t, world, "a", runtime.Named("bob"))
	for range 3 {
		world.Tick(time.Second)
		lines = append(append(lines, log.Take()...), fmt.Sprint(world.Checksum(), world.Stats().Panics))
	}
	return lines
}

func randomInstants(random *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	if depth == 0 || random.IntN(3) > 0 && depth < 2 {
		what := pick("go", "go", "go", "go", "spawn", "fail", "fail", "run", "panic", "leave")
		act := fmt.Sprintf(`{act: {what: '"%s"', by: %s}}`, what, pick("1", "2", "3", "steps / 2"))
		return pick(act, act, act, act, act, "{wait: 1s}", "{set: {steps: steps + 1}}")
	}
	children := make([]string, 2+random.IntN(3))
	for i := range children {
		children[i] = randomInstants(random, depth-1)
	}
	return fmt.Sprintf("{%s: [%s], on_end: [{log: '{outcome}'}]}", pick("sequence", "selector"),
		strings.Join(children, ", "))
}

func TestInstantActionsGiveTheSameWithAndWithoutShortcuts(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		tree := randomInstants(random, 2)
		got, want := playInstants(t, tree), playInstants(t, tree, uaitest.NoShortcuts())
		if !slices.Equal(got, want) {
			t.Fatalf("%s\ngives %q\nwant %q", tree, got, want)
		}
	}
}

func TestAnActionsWritesKeepToTheKeysTypeAndLimits(t *testing.T) {
	reg := runtime.NewRegistry()
	asFloat, asInt := runtime.AddKey[float32](reg, "ammo"), runtime.AddKey[int](reg, "ammo")
	alarm := runtime.AddGlobal[float64](reg, "alarm")
	var got []float64
	runtime.AddAction(reg, "act", runtime.Action[struct{}, struct{}]{
		Instant: true,
		Start: func(c *runtime.Context, _ struct{}, _ *struct{}) runtime.Status {
			for _, n := range []float32{2.75, -1.5, 9.5, -7} {
				asFloat.Set(c, c.Self(), n)
				got = append(got, float64(asFloat.Get(c, c.Self())))
				asInt.Set(c, c.Self(), int(n)+1)
				alarm.Set(c, float64(n))
				got = append(got, float64(asInt.Get(c, c.Self())), alarm.Get(c))
			}
			return runtime.Success
		},
	})
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {ammo: {type: int, min: -3, max: 6}}
globals: {alarm: {default: 0, min: -2, max: 5}}
ais: {a: {tree: act}}
`, reg))
	uaitest.Spawn(t, world, "a")
	world.Tick(time.Second)
	if want := []float64{2, 3, 2.75, -1, 0, -1.5, 6, 6, 5, -3, -3, -2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
