package tree_test

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestAnUninterruptibleWindDownHoldsNoTrigger(t *testing.T) {
	reg := runtime.NewRegistry()
	hit := runtime.AddKey[bool](reg, "hit")
	world := runtime.NewWorld(uaitest.Graph(t, `
keys: {hit: {type: trigger}}
ais:
  a:
    decisions:
      - {name: swing, considerations: [{when: tick == 1}], wind_down: {uninterruptible: {wait: 1s}}}
      - {name: flinch, considerations: [{when: hit}], actions: [{log: ouch}]}`, reg))
	agent := uaitest.Spawn(t, world, "a", runtime.Named("ann"))
	log := uaitest.Listen(world, runtime.EventLog)
	uaitest.Run(world, 3)
	hit.Set(world, agent, true)
	uaitest.Run(world, 5)
	if got, want := log.Take(), []string{"4 ann log ouch"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
