package engine_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestNoTimerIsATickEarly(t *testing.T) {
	// 0.01% of these 3 hours is more than a tick of a second.
	const ticks = 3 * 60 * 60
	const logs = `{log: "{time}"}`
	for name, ai := range map[string]string{
		"wait":     `tree: {sequence: [{wait: 3h}, ` + logs + `, running]}`,
		"timeout":  `tree: {selector: [{timeout: {after: 3h, do: running}}, {sequence: [` + logs + `, running]}]}`,
		"service":  `services: [{every: 3h, do: ` + logs + `}], tree: running`,
		"think":    `think: {every: 3h}, decisions: [{name: d, on_going: [` + logs + `]}]`,
		"cooldown": `decisions: [{name: d, cooldown: 3h, actions: [` + logs + `]}]`,
		"retry":    `decisions: [{name: d, retry_after: 3h, on_start: [` + logs + `], actions: [failure]}]`,
	} {
		world := runtime.NewWorld(uaitest.Graph(t, "ais: {a: {"+ai+"}}", runtime.NewRegistry()))
		uaitest.Spawn(t, world, "")
		world.Tick(time.Second)
		log := uaitest.Listen(world, runtime.EventLog)
		for range ticks {
			world.Tick(time.Second)
		}
		if got, want := log.Take(), "10801 log 10801"; len(got) != 1 || got[0] != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTheClockNeverGoesBackOrOverflows(t *testing.T) {
	const year = 8766 * time.Hour
	for name, c := range map[string]struct {
		ticks []time.Duration
		want  time.Duration
	}{
		"negative": {[]time.Duration{time.Second, -time.Minute, math.MinInt64, time.Second},
			2 * time.Second},
		"since the zero time": {[]time.Duration{time.Second, time.Since(time.Time{}), time.Second}, 2 * time.Second},
		"too many centuries":  {[]time.Duration{99 * year, 99 * year, 99 * year, year}, 199 * year},
	} {
		world := runtime.NewWorld(uaitest.Graph(t, "ais: {a: {tree: running}}", runtime.NewRegistry()))
		log := uaitest.Listen(world, runtime.EventWarning)
		for _, dt := range c.ticks {
			world.Tick(dt)
		}
		warnings := log.Take()
		if world.Time() != c.want || len(warnings) != 1 || !strings.Contains(warnings[0], "no time passes") {
			t.Errorf("%s: the time is %v, want %v; it warned %q", name, world.Time(), c.want, warnings)
		}
	}
}

func TestAGetterSeesNoTicksLengthFromOutsideATick(t *testing.T) {
	const project = "keys: {ahead: 0}\nais: {a: {tree: running}}"
	reg := runtime.NewRegistry()
	ahead := runtime.BindKey(reg, "ahead", func(v runtime.View, _ runtime.Entity) float64 {
		return v.Delta().Seconds()
	}, nil)
	world := runtime.NewWorld(uaitest.Graph(t, project, reg))
	agent := uaitest.Spawn(t, world, "")
	check := func(after string) {
		if got := ahead.Get(world, agent); got != 0 {
			t.Errorf("after %s, it sees %v seconds", after, got)
		}
	}
	world.Tick(time.Second)
	check("a tick")
	var saved runtime.Checkpoint
	world.Checkpoint(&saved)
	world.Reload(uaitest.Graph(t, project, reg))
	world.Tick(2 * time.Second)
	check("a reload")
	if err := world.Rewind(&saved); err != nil {
		t.Fatal(err)
	}
	check("a rewind to the earlier graph")
}
