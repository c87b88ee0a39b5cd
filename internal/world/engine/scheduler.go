package engine

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/uai-runtime/uai/internal/base/clock"
	"github.com/uai-runtime/uai/internal/compile"
)

const (
	// maxBatch is how many agents a worker takes at a time: enough to hide the cost of taking them
	// and of reading the clock.
	maxBatch = 64
	// While frames are too slow the budget shrinks by shrink a tick, down to leastShare of itself. Then it regrows.
	shrink, regrow, leastShare = 0.75, 1.1, 0.01
)

// Stats is what the last tick took, and some totals.
type Stats struct {
	Thinks, PutOff int
	// LongestWait is the game time for which a due agent has been, or was, put off.
	LongestWait  time.Duration
	Time, Budget time.Duration
	Acting       time.Duration

	Panics                 int64
	Reloads, FailedReloads int64
}

// scheduler shares a tick's thinks among workers, within a budget.
type scheduler struct {
	helpers []*worker
	clock   func() time.Time
	// budget is 0 for none. share is the part of it that the frame rate allows.
	budget, longestFrame time.Duration
	share                float64
	lastFrame, deadline  time.Time
	stats                Stats
	panics               atomic.Int64
	rounds               uint64

	// due starts with those who were put off, in order. next is the first that no worker has taken.
	due  []waiting
	next atomic.Int64
	done sync.WaitGroup
	// reservedRoom is the bytes that this tick's plans will add to keys.
	reservedRoom atomic.Int64
}

type waiting struct {
	agent *Agent
	since int64
}

func (s *scheduler) configure(w *World, config Config) {
	s.clock = config.Clock
	s.share = 1
	if s.clock == nil {
		s.clock = clock.Now
	}
	if config.MinFrameRate > 0 {
		s.longestFrame = time.Duration(float64(time.Second) / config.MinFrameRate)
	}
	s.budget = config.Budget
	for range config.Workers - 1 {
		worker := w.newWorker()
		worker.share = func() {
			defer s.done.Done()
			worker.thinkBatches()
		}
		s.helpers = append(s.helpers, worker)
	}
}

// SetBudget replaces the time budget. 0 is none.
func (w *World) SetBudget(budget time.Duration) { w.budget = budget }

// Stats gives what the last tick took, and the totals.
func (w *World) Stats() Stats {
	stats := w.stats
	stats.Panics = w.panics.Load()
	stats.Reloads, stats.FailedReloads = w.Troubles.reloads, w.Troubles.failedReloads
	return stats
}

// CountPanic counts one that was recovered from the game's code.
func (w *World) CountPanic() { w.panics.Add(1) }

// allowance gives this tick's budget, or 0 for none.
func (s *scheduler) allowance(now time.Time) time.Duration {
	if s.longestFrame == 0 {
		return max(s.budget, 0)
	}
	if !s.lastFrame.IsZero() && now.Sub(s.lastFrame) > s.longestFrame {
		s.share = max(s.share*shrink, leastShare)
	} else {
		s.share = min(s.share*regrow, 1)
	}
	s.lastFrame = now
	full := s.budget
	if full <= 0 {
		full = s.longestFrame
	}
	return max(time.Duration(float64(full)*s.share), 1)
}

func (a *Agent) mayBeDue(now int64) bool {
	return (a.wake || now >= a.notBefore) && !a.idle && a.thinks
}

// think lets each agent that is due choose, and gives the time at which they were done.
func (w *World) think(worker *worker, agents []*Agent) (done time.Time) {
	start := w.clock()
	w.lastThinks = w.stats.Thinks
	w.stats = Stats{Budget: w.allowance(start)}
	worker.thinks = 0
	w.deadline = start.Add(w.stats.Budget)
	w.thinkDue(worker, agents)
	w.stats.Thinks += worker.thinks
	done = w.clock()
	w.stats.Time = done.Sub(start)
	worker.release()
	return done
}

func (w *World) thinkDue(worker *worker, agents []*Agent) {
	w.beginCopies(&worker.t.Frame, agents)
	defer w.endCopies()
	w.rounds++
	w.Round = w.rounds
	defer func() { w.Round = 0 }()
	if len(w.helpers) > 0 || w.stats.Budget > 0 || len(w.due) > 0 {
		w.queue(worker, agents)
		w.thinkQueued(worker)
	} else if slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return controllerOf(ai).thinks() }) {
		for _, a := range agents {
			if a.mayBeDue(w.Now) {
				worker.consider(a)
			}
		}
	}
}

// queue adds the newly due behind those who were put off. Under a budget it takes only those who
// will really think, so that the one think that a tick always allows is not wasted.
func (w *World) queue(worker *worker, agents []*Agent) {
	ready := func(a *Agent) bool {
		if !a.mayBeDue(w.Now) || w.stats.Budget == 0 {
			return a.mayBeDue(w.Now)
		}
		worker.bind(a)
		a.mind.Woken = a.wake
		ready := worker.t.Due(a.ai.Brain) && worker.t.Interruptible(a.ai.Brain)
		worker.agent = nil
		a.mind.Woken = false
		return ready
	}
	kept := w.due[:0]
	for _, entry := range w.due {
		entry.agent.queued = ready(entry.agent)
		if entry.agent.queued {
			kept = append(kept, entry)
		}
	}
	w.due = kept
	for _, a := range agents {
		if !a.queued && ready(a) {
			w.due = append(w.due, waiting{a, w.Now})
		}
	}
}

func (w *World) thinkQueued(worker *worker) {
	w.next.Store(0)
	helpers := w.helpers[:min(len(w.helpers), max(len(w.due)-1, 0))]
	w.done.Add(len(helpers))
	for _, helper := range helpers {
		helper.prepare()
		go helper.share()
	}
	worker.thinkBatches()
	w.done.Wait()
	for _, helper := range helpers {
		w.stats.Thinks += helper.thinks
		helper.thinks = 0
		worker.t.Warnings = append(worker.t.Warnings, helper.t.Warnings...)
		helper.t.Warnings = helper.t.Warnings[:0]
	}
	if len(w.due) > 0 {
		w.stats.LongestWait = time.Duration(w.Now - w.due[0].since)
	}
	taken := min(int(w.next.Load()), len(w.due))
	for i := 0; i < len(w.due) && (taken < len(w.due) || w.due[i].agent.queued); i++ {
		w.due[i].agent.queued = i >= taken
	}
	w.due = w.due[:copy(w.due, w.due[taken:])]
	w.stats.PutOff = len(w.due)
}

// thinkBatches takes agents from the queue until it is empty or the budget is spent.
func (wk *worker) thinkBatches() {
	w := wk.world
	size := int64(maxBatch)
	timed := w.stats.Budget > 0
	var last time.Time
	if timed {
		size = 1
		last = w.deadline.Add(-w.stats.Budget)
	}
	for {
		end := w.next.Add(size)
		if end-size >= int64(len(w.due)) {
			return
		}
		for _, entry := range w.due[end-size : min(end, int64(len(w.due)))] {
			wk.consider(entry.agent)
		}
		if !timed {
			continue
		}
		now := w.clock()
		left := w.deadline.Sub(now)
		each := max(now.Sub(last)/time.Duration(size), 1)
		if left <= 0 {
			return
		}
		// Taking half of what seems to fit keeps the overrun near one think, at a few reads of the clock.
		size = min(max(int64(left/each/2), 1), 2*size, maxBatch)
		last = now
	}
}
