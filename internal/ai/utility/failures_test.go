package utility_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const doors = `ais: {a: {decisions: [{name: open, targets: {tagged: door}, retry_after: 1h, actions: [failure]}]}}`

func addDoors(world *runtime.World, count int) (added []runtime.Entity) {
	for range count {
		added = append(added, world.Add(runtime.Tagged("door")))
	}
	return added
}

func TestEachAgentTriesEachOfManyTargetsOnce(t *testing.T) {
	const count = 200
	world, _ := stage(t, doors)
	uaitest.Spawn(t, world, "")
	addDoors(world, count)
	tries := map[[2]runtime.Entity]int{}
	world.Subscribe(func(e runtime.Event) { tries[[2]runtime.Entity{e.Agent, e.Target.Entity}]++ }, runtime.EventStart)
	uaitest.Run(world, count+10)
	for pair, times := range tries {
		if times != 1 {
			t.Fatalf("%v was tried %d times", pair, times)
		}
	}
	if len(tries) != 2*count {
		t.Errorf("%d pairs were tried, want %d", len(tries), 2*count)
	}
}

func TestFailuresOnRemovedTargetsAreNotKept(t *testing.T) {
	world, _ := stage(t, doors)
	core := uaitest.Core(world)
	kept := func(count func(*utility.Failures, *utility.Mind) int) (n int) {
		core.As(core.Agents()[0].Entity(), frame.Size{}, func(t *utility.Thinker) { n = count(t.Failures, t.Mind) })
		return n
	}
	for range 5 {
		added := addDoors(world, 20)
		uaitest.Run(world, 20)
		for _, door := range added[1:] {
			world.Remove(door)
		}
	}
	// Snapshots and recordings hold what Of gives.
	listed := kept(func(fs *utility.Failures, m *utility.Mind) int { return len(slices.Collect(fs.Of(m))) })
	if room := kept(utility.PoolSize); listed != 5 || room > 25 {
		t.Errorf("%d failures are listed, want 5; the pool has grown to %d, want at most 25", listed, room)
	}
}

// BenchmarkManyFailures thinks about targets that have all failed. Ten times as many should cost ten times as much.
func BenchmarkManyFailures(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			world := runtime.NewWorld(uaitest.Graph(b, doors, runtime.NewRegistry()))
			uaitest.Spawn(b, world, "")
			addDoors(world, count)
			uaitest.Run(world, count)
			b.ReportAllocs()
			for b.Loop() {
				world.Tick(0)
			}
		})
	}
}
