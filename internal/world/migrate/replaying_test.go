package migrate_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/record/replay"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// eachDraft gives projects with every node, and ones that are full of wind-downs and contests.
func eachDraft(do func(seed uint64, text string)) {
	for seed := range max(*seeds, 6) {
		do(seed, newDraft(seed).String())
		do(seed, newStoppingDraft(seed).String())
	}
}

func TestRandomProjectsPlayTheSameAfterARewind(t *testing.T) {
	const agents, rounds, ticks = 8, 10, 4
	eachDraft(func(seed uint64, text string) {
		c := newCrowd(t, text, runtime.WithPanics())
		lines := listen(t, c.world)
		c.populate(t, agents)
		var saved runtime.Checkpoint
		for range rounds {
			c.world.Checkpoint(&saved)
			before := slices.Clone(c.agents)
			*lines = nil
			c.play(t, ticks)
			want, sum := *lines, c.world.Checksum()
			c.play(t, ticks)
			if err := c.world.Rewind(&saved); err != nil {
				t.Fatal(err)
			}
			c.agents = before
			*lines = nil
			c.play(t, ticks)
			if difference := firstDifference(want, *lines); difference != "" || c.world.Checksum() != sum {
				t.Fatalf("seed %d: tick %d differs: %s\nin:\n%s", seed, c.world.Ticks(), difference, text)
			}
		}
	})
}

func TestRandomProjectsChooseTheSameInAReplay(t *testing.T) {
	const agents, ticks = 8, 40
	thinks := 0
	eachDraft(func(seed uint64, text string) {
		c := newCrowd(t, text, runtime.WithPanics())
		c.world.Subscribe(func(runtime.Event) {}, runtime.EventWarning)
		c.populate(t, agents)
		c.play(t, 3)
		var recorded bytes.Buffer
		stop, err := c.world.Record(&recorded)
		if err != nil {
			t.Fatal(err)
		}
		c.play(t, ticks)
		if err := stop(); err != nil {
			t.Fatal(err)
		}
		replayer, err := replay.New(uaitest.Core(c.world).Program)
		if err != nil {
			t.Fatal(err)
		}
		report, err := replayer.Diff(&recorded)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if report.Same != report.Thinks {
			t.Errorf("seed %d: %d of %d thinks are the same, first not %+v\nin:\n%s", seed, report.Same, report.Thinks,
				report.First, text)
		}
		thinks += report.Thinks
	})
	if thinks == 0 {
		t.Error("nothing was recorded")
	}
}
