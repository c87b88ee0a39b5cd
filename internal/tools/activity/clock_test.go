package activity_test

import (
	"path/filepath"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func TestAClockAgreesWithATracker(t *testing.T) {
	paths, _ := filepath.Glob("../../../defs/*.yaml")
	compared := 0
	for _, path := range paths {
		game, err := sandbox.Load(path, sandbox.Options{})
		if err != nil || game.Playable() != nil {
			continue
		}
		rerun := game.NewRerun(game.Scenario)
		clock := activity.StartClock(rerun.Play)
		var tracker *activity.Tracker
		for _, ticks := range []int{30, 200} {
			if err := rerun.Begin(game.Scenario.Seed); err != nil {
				t.Fatal(err)
			}
			clock.Reset()
			tracker = activity.Follow(rerun.Play)
			for range ticks {
				rerun.Step()
			}
		}
		// Two equal plays have the shares of one.
		times := activity.Sum(activity.Sum(nil, clock.Time()), clock.Time())
		for i, ai := range tracker.Summary().AIs {
			for _, want := range ai.Shares {
				compared++
				if got := times[i].Share(want.Name); got != want.Share || len(times[i].Spent) != len(ai.Shares) {
					t.Errorf("%s: %s of %s has %v, want %v", path, want.Name, ai.Name, got, want.Share)
				}
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d shares were compared", compared)
	}
}
