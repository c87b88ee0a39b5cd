package engine_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// In this project a noisy agent emits on tick 2.
const noises = `
keys: {loudness: 0}
decisions:
  hear: {targets: {tagged: noise}, actions: [{log: "{target.loudness} at {target.position.x}"}]}
ais:
  noisy: {tree: {guard: {when: tick == 2, do: {emit: {tag: noise%s}}}}}
  alert: {decisions: [hear]}
  sleepy: {think: {every: 1h, wake_on: [noise]}, decisions: [hear]}
  deaf: {think: {every: 1h, wake_on: [smell]}, decisions: [hear]}
  manual: {think: {auto: false, wake_on: [noise]}, decisions: [hear]}
  nested: {tree: {ai: dozing}}
  dozing: {playable: false, think: {every: 1h, wake_on: [noise]}, decisions: [hear, {name: rest, weight: 0.1}]}
  follower: {decisions: [{name: go, targets: {tagged: noise}, on_start: [{log: start}], on_end: [{log: end}]}]}
  counter: {tree: {guard: {when: tick == 3, do: {log: '{count(neutral())} {count(tagged("noise"))} {count(tagged("noise", 2))}'}}}}
`

func TestEmit(t *testing.T) {
	// ann emits at x = 10, and bob listens at x = 15.
	for _, c := range []struct{ why, fields, listener, want string }{
		{"with its data", ", lasts: 300ms, data: {loudness: 0.8}", "alert", "3 bob 0.8 at 10; 4 bob 0.8 at 10"},
		{"for at least one think", ", lasts: 0", "alert", "3 bob 0 at 10"},
		{"somewhere else", ", lasts: 0, at: [19, 0], radius: 4", "alert", "3 bob 0 at 19"},
		{"at the edge of its radius", ", lasts: 0, radius: 5", "alert", "3 bob 0 at 10"},
		{"beyond it", ", radius: 4.9", "alert", ""},
		{"wakes once", ", radius: 5", "sleepy", "3 bob 0 at 10"},
		{"wakes at any distance", "", "sleepy", "3 bob 0 at 10"},
		{"wakes a nested AI", ", lasts: 0", "nested", "2 bob 0 at 10; 3 bob 0 at 10"},
		{"does not wake for another tag", "", "deaf", ""},
		{"does not wake out of turn", "", "manual", ""},
		{"ends a decision when it goes, after a second", "", "follower", "3 bob start; 12 bob end"},
		{"is found only by its tag", "", "counter", "3 bob 1 1 0"},
		{"fails with no place", `, at: 'nearest(tagged("nothing"))'`, "alert", ""},
	} {
		crowd := newCrowd(t, fmt.Sprintf(noises, c.fields), nil)
		uaitest.Spawn(t, crowd.World, "noisy", runtime.Named("ann"), alongX(10))
		uaitest.Spawn(t, crowd.World, c.listener, runtime.Named("bob"), alongX(15))
		crowd.expect(c.why, 13, c.want)
		if len(crowd.Entities()) != 2 {
			t.Errorf("%s: the noise is still there", c.why)
		}
	}
}

func TestAnEmissionWakesJustThoseInReach(t *testing.T) {
	for _, bound := range []bool{false, true} {
		reg := runtime.NewRegistry()
		places := map[runtime.Entity]runtime.Vector{}
		position := runtime.Key[runtime.Vector]{}
		if bound {
			position = runtime.BindKey(reg, "position", func(_ runtime.View, e runtime.Entity) runtime.Vector {
				return places[e]
			},
				func(_ runtime.View, e runtime.Entity, at runtime.Vector) { places[e] = at })
		} else {
			position = runtime.AddKey[runtime.Vector](reg, "position")
		}
		loudness := runtime.AddKey[float64](reg, "loudness")
		c := newCrowd(t, fmt.Sprintf(noises, ""), reg)
		for x := range 100 {
			uaitest.Spawn(t, c.World, "sleepy", runtime.Named(fmt.Sprint("a", x)), alongX(float64(x)))
		}
		c.Add(alongX(50))
		c.expect("in silence", 1, "")
		position.Set(c, c.Find("a0"), runtime.Vector{X: 50, Y: 1})
		position.Set(c, c.Find("a50"), runtime.Vector{X: 50, Z: 1.5})
		loudness.Set(c,
			c.Emit(runtime.Emission{Tag: "noise", At: runtime.Vector{X: 50}, Radius: 1, Lasts: time.Hour}), 2)
		c.expect(fmt.Sprint("bound ", bound), 1, "2 a0 2 at 50; 2 a49 2 at 50; 2 a51 2 at 50")
		if thinks := c.Stats().Thinks; thinks != 3 {
			t.Errorf("bound %t: %d agents thought, want 3", bound, thinks)
		}
	}
}

func TestAnEmittedEntityThatWasGivenAnAIEndsWhatItRuns(t *testing.T) {
	c := newCrowd(t, "ais: {ghost: {tree: {loop: {log: boo}, on_end: [{log: bye}]}}}", nil)
	if err := c.SetAI(c.Emit(runtime.Emission{Tag: "noise"}), "ghost"); err != nil {
		t.Fatal(err)
	}
	c.expect("its life", 3, "1 noise boo; 2 noise bye")
}

// BenchmarkEmitAmongTenThousandListeners emits one noise that about thirty can hear.
func BenchmarkEmitAmongTenThousandListeners(b *testing.B) {
	world := runtime.NewWorld(uaitest.Graph(b, fmt.Sprintf(noises, ""), nil))
	for i := range 10_000 {
		uaitest.Spawn(b, world, "sleepy", runtime.At(runtime.Vector{X: float64(i % 100 * 5), Y: float64(i / 100 * 5)}))
	}
	for i := 1; b.Loop(); i++ {
		world.Remove(world.Emit(runtime.Emission{Tag: "noise", At: runtime.Vector{X: 250, Y: 250}, Radius: 15}))
		if i%10_000 == 0 {
			world.Tick(uaitest.Step)
		}
	}
}
