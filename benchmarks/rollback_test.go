package benchmarks

import (
	"os"
	"path/filepath"
	goruntime "runtime"
	"testing"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func open(tb testing.TB, path string) *sandbox.Game {
	tb.Helper()
	project, err := loader.Load(path)
	game, err := sandbox.FromLoad(project, err, sandbox.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return game
}

func rewind(tb testing.TB, play *sandbox.Play, to *runtime.Checkpoint) {
	if err := play.World.Rewind(to); err != nil {
		tb.Fatal(err)
	}
}

// eachSmallGame runs a test on the example projects, and on the workloads with few agents.
func eachSmallGame(t *testing.T, test func(*testing.T, *sandbox.Game)) {
	files, err := os.ReadDir("../defs")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if !file.IsDir() {
			t.Run(file.Name(), func(t *testing.T) { test(t, open(t, filepath.Join("../defs", file.Name()))) })
		}
	}
	for _, workload := range workloads() {
		t.Run(workload, func(t *testing.T) { test(t, sized(t, workload, 100)) })
	}
}

func TestRewindingAndRestoringGiveTheSameChecksums(t *testing.T) {
	eachSmallGame(t, func(t *testing.T, game *sandbox.Game) {
		straight, rewound := start(t, game), start(t, game)
		restored := game.Empty(game.Scenario)
		var saved runtime.Checkpoint
		for tick := range 150 {
			rewound.World.Checkpoint(&saved)
			for range tick % 4 {
				rewound.Step()
			}
			rewind(t, rewound, &saved)
			rewound.Step()
			straight.Step()
			if rewound.World.Checksum() != straight.World.Checksum() {
				t.Fatalf("the rewound world differs on tick %d", tick)
			}
			if tick%10 != 0 {
				continue
			}
			data, err := straight.World.Snapshot(runtime.SnapshotOptions{})
			if err == nil {
				_, err = restored.World.Restore(data, runtime.RestoreOptions{})
			}
			if err != nil || restored.World.Checksum() != straight.World.Checksum() {
				t.Fatalf("the restored world differs on tick %d; error: %v", tick, err)
			}
		}
	})
}

func TestRollingBackAllocatesNothing(t *testing.T) {
	eachSmallGame(t, func(t *testing.T, game *sandbox.Game) {
		play := start(t, game)
		var early, late runtime.Checkpoint
		for tick := range 60 {
			play.Step()
			if tick == 20 {
				play.World.Checkpoint(&early)
			}
		}
		roll := func() {
			play.World.Checkpoint(&late)
			rewind(t, play, &early)
			play.World.Checksum()
			rewind(t, play, &late)
		}
		roll()
		if allocs := testing.AllocsPerRun(20, roll); allocs != 0 {
			t.Errorf("it allocates %v times", allocs)
		}
	})
}

// BenchmarkRollback reports the cost of each call in ticks. Every frame goes back by one tick and plays two.
func BenchmarkRollback(b *testing.B) {
	paths := []string{"../defs/level.yaml"}
	for _, workload := range workloads() {
		paths = append(paths, "workloads/"+workload+".yaml")
	}
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			goruntime.LockOSThread()
			defer goruntime.UnlockOSThread()
			play := start(b, open(b, path))
			countStarts(play)
			var saved runtime.Checkpoint
			times := map[string][]float64{}
			timed := func(name string, do func()) {
				began := busyTime()
				do()
				times[name] = append(times[name], float64(busyTime()-began))
			}
			for b.Loop() {
				timed("checkpoint", func() { play.World.Checkpoint(&saved) })
				play.Step()
				timed("rewind", func() { rewind(b, play, &saved) })
				timed("tick", play.Step)
				timed("checksum", func() { play.World.Checksum() })
			}
			tick := median(times["tick"])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(tick, "tick-ns")
			for _, name := range []string{"checkpoint", "rewind", "checksum"} {
				b.ReportMetric(median(times[name])/tick, name+"-ticks")
			}
		})
	}
}
