package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/parallel"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	uai "github.com/uai-runtime/uai/pkg/runtime"
)

// Options say how a plan is played. The zero Options play its own seeds on all cores.
type Options struct {
	Seeds   Seeds
	Workers int
	// Shares asks for each decision's share of time.
	Shares bool
	// Progress, if not nil, hears how many runs are done, on one goroutine at a time.
	Progress func(done int)
}

// run is how one seed of one row went.
type run struct {
	ticks    int
	timedOut bool
	values   []float64
	time     []activity.Time
	warnings []uai.Event
	err      error
}

// Play plays every row on every seed. If ctx ends first, the result has the runs up to the first that was not
// finished, so that short runs are not favored. The error is that of a scenario that cannot be spawned.
func (p *Plan) Play(ctx context.Context, options Options) (*Result, error) {
	seeds := cmp.Or(options.Seeds, p.Seeds)
	g := &gatherer{Result: newResult(p, seeds), waiting: map[int]*run{}, progress: options.Progress}
	g.stop.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { g.stop.Store(true) })()
	rows := len(p.Rows)
	stages := make([]sync.Pool, rows)
	parallel.While(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), rows*seeds.Count, func(job int) bool {
		s, ok := stages[job%rows].Get().(*stage)
		if !ok {
			s = newStage(p.Rows[job%rows], options.Shares)
		}
		played := s.play(seeds.First+uint64(job/rows), &g.stop)
		if s.Core.Spawned <= mostKept {
			stages[job%rows].Put(s)
		}
		if played != nil {
			g.add(job, played)
		}
		return played != nil
	})
	if g.err != nil {
		return nil, g.err
	}
	g.Interrupted = g.done < rows*seeds.Count
	g.summarize()
	return g.Result, nil
}

// gatherer adds runs to a result in the order of their jobs, whichever ends first.
type gatherer struct {
	*Result
	progress func(done int)
	stop     atomic.Bool

	lock    sync.Mutex
	waiting map[int]*run
	done    int
	err     error
}

func (g *gatherer) add(job int, played *run) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.waiting[job] = played
	for g.err == nil && g.waiting[g.done] != nil {
		next := g.waiting[g.done]
		delete(g.waiting, g.done)
		if next.err != nil {
			g.err = next.err
			g.stop.Store(true)
			return
		}
		g.Rows[g.done%len(g.Rows)].add(next)
		g.done++
	}
	if g.progress != nil {
		g.progress(g.done + len(g.waiting))
	}
}

// untimed spares each tick its readings of the clock, which are for statistics that no experiment shows.
var untimed = uai.WithClock(func() time.Time { return launched })

// launched has a monotonic reading, which makes differences cheap.
var launched = time.Now()

// mostKept is the most entities that a world may have had and be used again, since every row keeps one.
const mostKept = 1000

// stage is a world in which one row's runs are played, one after another.
type stage struct {
	*sandbox.Rerun
	row *vary.Row
	// clock is nil unless shares are wanted.
	clock *activity.Clock
}

func newStage(row *vary.Row, wantsShares bool) *stage {
	s := &stage{Rerun: row.Game.NewRerun(row.Experiment.Scenario, untimed), row: row}
	if wantsShares {
		s.clock = activity.StartClock(s.Play)
	}
	return s
}

// play gives nil if it is stopped.
func (s *stage) play(seed uint64, stop *atomic.Bool) *run {
	e := s.row.Experiment
	if err := s.Begin(seed); err != nil {
		return &run{err: reachedOn(err, s.row, seed)}
	}
	if s.clock != nil {
		s.clock.Reset()
	}
	played := &run{values: make([]float64, len(e.Measures))}
	ended := false
	check := func(t *utility.Thinker) { ended = e.Until.Bool(&t.Frame) }
	for ; played.ticks < e.Ticks && !ended; played.ticks++ {
		if stop.Load() {
			return nil
		}
		s.Step()
		if e.Until != nil {
			s.Core.As(store.Entity{}, frame.Size{}, check)
		}
	}
	played.timedOut = e.Until != nil && !ended
	s.Core.As(store.Entity{}, frame.Size{}, func(t *utility.Thinker) {
		for i := range e.Measures {
			played.values[i] = valueOf(&e.Measures[i], &t.Frame)
		}
	})
	played.warnings = s.Warnings
	if s.clock != nil {
		played.time = s.clock.Time()
	}
	return played
}

// valueOf gives NaN for a number that is nil or infinite, since it has no place in a mean.
func valueOf(m *sandbox.Measure, f *frame.Frame) float64 {
	if m.IsCondition() {
		return store.Bool(m.Value.Bool(f))
	}
	if v := m.Value.Num(f); !math.IsInf(v, 0) {
		return v
	}
	return math.NaN()
}

// reachedOn has the mistakes of a run name its seed and its row.
func reachedOn(err error, row *vary.Row, seed uint64) error {
	var mistakes model.Diagnostics
	if !errors.As(err, &mistakes) {
		return err
	}
	through := fmt.Sprintf("the seed %d", seed)
	if label := row.Label(); label != "" {
		through += ", with " + label
	}
	return model.Diagnostics{diag.Reached(mistakes[0], through)}
}
