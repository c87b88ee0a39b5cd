package sandbox_test

import (
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/world/engine"
)

// fastForward plays eight ticks for each one.
type fastForward struct{}

func (fastForward) Observe(engine.Phase) {}

func (fastForward) Pace(dt time.Duration, tick func(time.Duration)) {
	for range 8 {
		tick(dt)
	}
}

func TestNoPacerGetsPastTheFinalTick(t *testing.T) {
	play := start(t, idler)
	play.FinalTick = 11
	play.Core.AddObserver(fastForward{})
	for _, want := range []int64{8, 11, 11} {
		play.Step()
		if got := play.World.Ticks(); got != want {
			t.Errorf("it played to tick %d, want %d", got, want)
		}
	}
}
