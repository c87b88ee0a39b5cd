package engine_test

import (
	"math"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const fading = `
keys:
  alert: {type: float, default: 1, min: 0, max: 1, rate: -0.5}
  ammo: {type: int, max: 3, rate: 2.5}
  seen: {type: vector}
globals:
  heat: {type: float, rate: 1}
ais:
  idle: {tree: running}
  jumpy: {tree: {set: {alert: alert + 0.02}}}
  watcher:
    tree:
      sequence:
        - succeed: {guard: {when: tick == 2 or tick == 5, do: {set: {seen: self}}}}
        - log: "{min(age(seen), 99)}"
`

func TestNumbersFadeFromTheirLastWriteOrTheSpawn(t *testing.T) {
	reg := runtime.NewRegistry()
	alert := runtime.AddKey[float64](reg, "alert")
	ammo := runtime.AddKey[int](reg, "ammo")
	heat := runtime.AddGlobal[float64](reg, "heat")
	c := newCrowd(t, fading, reg)
	uaitest.Run(c.World, 10)
	ann := uaitest.Spawn(t, c.World, "idle")
	rock := c.Add()
	bob := uaitest.Spawn(t, c.World, "jumpy")
	near := func(why string, got, want float64) {
		t.Helper()
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", why, got, want)
		}
	}
	near("at its spawn", alert.Get(c, ann), 1)
	uaitest.Run(c.World, 6)
	near("0.6s later", alert.Get(c, ann), 0.7)
	near("a plain entity", alert.Get(c, rock), 0.7)
	near("written each tick", alert.Get(c, bob), 1-6*(0.05-0.02))
	near("an int", float64(ammo.Get(c, ann)), 1)
	near("a global", heat.Get(c), 1.6)
	uaitest.Run(c.World, 100)
	near("at its min", alert.Get(c, ann), 0)
	near("at its max", float64(ammo.Get(c, ann)), 3)
	alert.Set(c, ann, 7)
	near("clamped when written", alert.Get(c, ann), 1)
	uaitest.Run(c.World, 2)
	near("from that write", alert.Get(c, ann), 0.9)
}

func TestAgeIsTheTimeSinceAKeyWasWritten(t *testing.T) {
	newCrowd(t, fading, nil, "ann:watcher").expect("ages", 6,
		"1 ann 99; 2 ann 0; 3 ann 0.1; 4 ann 0.2; 5 ann 0; 6 ann 0.1")
}
