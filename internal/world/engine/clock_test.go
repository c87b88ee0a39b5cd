package engine_test

import (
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
