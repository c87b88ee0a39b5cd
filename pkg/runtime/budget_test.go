package runtime_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// office is a world on a fake clock, in which each think takes a millisecond.
type office struct {
	*runtime.World
	now, reads, acts atomic.Int64
	// thoughtAt has the ticks on which each agent thought.
	thoughtAt map[runtime.Entity]*[]int64
}

func newOffice(t *testing.T, agents int, think string, options ...runtime.Option) *office {
	o := &office{thoughtAt: map[runtime.Entity]*[]int64{}}
	reg := runtime.NewRegistry()
	runtime.AddFunction(reg, "ponder", runtime.Function[none, bool]{Call: func(v runtime.View, _ none) bool {
		o.now.Add(int64(time.Millisecond))
		*o.thoughtAt[v.Self()] = append(*o.thoughtAt[v.Self()], v.Ticks())
		return true
	}})
	runtime.AddAction(reg, "act",
		runtime.Action[none, none]{Update: func(*runtime.Context, none, *none) runtime.Status {
			o.acts.Add(1)
			return runtime.Running
		}})
	graph := uaitest.Graph(t,
		"ais: {a: {think: {"+think+"}, decisions: [{name: d, considerations: [{when: ponder()}], actions: [act]}]}}",
		reg)
	o.World = runtime.NewWorld(graph, append(options, runtime.WithClock(func() time.Time {
		o.reads.Add(1)
		return time.Unix(1, o.now.Load())
	}))...)
	for range agents {
		o.thoughtAt[uaitest.Spawn(t, o.World, "")] = new([]int64)
	}
	return o
}

func TestTheBudgetHoldsAndStarvesNobody(t *testing.T) {
	const agents, fit, rounds = 95, 10, 10
	o := newOffice(t, agents, "", runtime.WithBudget(fit*time.Millisecond))
	for tick := 1; tick <= 4*rounds; tick++ {
		o.acts.Store(0)
		o.Tick(uaitest.Step)
		want := runtime.Stats{
			Thinks: fit, PutOff: agents - fit, Time: fit * time.Millisecond, Budget: fit * time.Millisecond,
		}
		got := o.Stats()
		want.LongestWait = got.LongestWait
		if got != want || got.LongestWait > (rounds-1)*uaitest.Step ||
			tick <= rounds && got.LongestWait != time.Duration(tick-1)*uaitest.Step {
			t.Fatalf("tick %d: got %+v, want %+v", tick, got, want)
		}
		if int(o.acts.Load()) != min(tick*fit, agents) {
			t.Fatalf("tick %d: %d running actions were ticked", tick, o.acts.Load())
		}
	}
	expectFairTurns(t, o, rounds)
}

func expectFairTurns(t *testing.T, o *office, longest int64) {
	t.Helper()
	for _, ticks := range o.thoughtAt {
		last := int64(0)
		for _, tick := range append(*ticks, o.Ticks()) {
			if tick-last > longest {
				t.Fatalf("an agent thought only on ticks %v of %d", *ticks, o.Ticks())
			}
			last = tick
		}
	}
}

func TestWorkersShareABudget(t *testing.T) {
	o := newOffice(t, 100, "", runtime.WithBudget(10*time.Millisecond), runtime.WithWorkers(3))
	for range 40 {
		o.Tick(uaitest.Step)
		if o.Stats().Thinks < 10 || o.Stats().Thinks > 20 || o.Stats().Thinks+o.Stats().PutOff != 100 {
			t.Fatalf("got %+v", o.Stats())
		}
	}
	expectFairTurns(t, o, 10)
}

func TestAtLeastOneThinksAndIsOneWhoIsDue(t *testing.T) {
	o := newOffice(t, 3, "frames: 5", runtime.WithBudget(time.Nanosecond))
	for tick, want := range []int{1, 1, 1, 0, 0, 1, 1, 1} {
		o.Tick(uaitest.Step)
		if o.Stats().Thinks != want {
			t.Errorf("tick %d: %d thought, want %d", tick+1, o.Stats().Thinks, want)
		}
	}
}

func TestThoseWhoWaitMayLeaveOrBeLetThrough(t *testing.T) {
	o := newOffice(t, 6, "every: 9s", runtime.WithBudget(time.Millisecond))
	o.Tick(uaitest.Step)
	all := o.Entities()
	o.Remove(all[1])
	o.Pause(all[2])
	o.ClearAI(all[3])
	o.SetBudget(0)
	o.Tick(uaitest.Step)
	if got := o.Stats(); got != (runtime.Stats{Thinks: 2, LongestWait: uaitest.Step, Time: 2 * time.Millisecond}) {
		t.Errorf("got %+v", got)
	}
	o.Resume(all[2])
	o.Tick(uaitest.Step)
	if o.Stats().Thinks != 1 {
		t.Errorf("after resuming one, got %+v", o.Stats())
	}
}

func TestTheClockIsReadOnceABatch(t *testing.T) {
	o := newOffice(t, 2000, "", runtime.WithBudget(time.Second))
	o.Tick(uaitest.Step)
	if o.Stats().Thinks != 1000 || o.reads.Load() > 50 {
		t.Errorf("got %+v with %d reads of the clock", o.Stats(), o.reads.Load())
	}
}

func TestSlowFramesShrinkTheBudgetAndFastOnesRestoreIt(t *testing.T) {
	const full = 20 * time.Millisecond
	o := newOffice(t, 100, "", runtime.WithBudget(full), runtime.WithMinFrameRate(30))
	frames := func(count int, rest time.Duration, holds func(before, after time.Duration) bool) {
		t.Helper()
		for range count {
			before := o.Stats().Budget
			o.now.Add(int64(rest))
			o.Tick(uaitest.Step)
			if !holds(before, o.Stats().Budget) || o.Stats().Thinks == 0 {
				t.Fatalf("with %v of other work, a budget of %v became %+v", rest, before, o.Stats())
			}
		}
	}
	frames(3, 5*time.Millisecond, func(_, after time.Duration) bool { return after == full })
	frames(10, 40*time.Millisecond, func(before, after time.Duration) bool { return after < before })
	frames(50, 40*time.Millisecond, func(_, after time.Duration) bool { return after > 0 && after < full/10 })
	frames(60, 5*time.Millisecond, func(before, after time.Duration) bool { return after > before || after == full })
	if o.Stats().Budget != full {
		t.Errorf("the budget recovered only to %v", o.Stats().Budget)
	}
}
