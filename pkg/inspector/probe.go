package inspector

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
)

// errNoTick is the error for a job that the world did not come round to.
var errNoTick = errors.New("the game is not ticking")

// longestFrame is the most time between ticks in which a game is taken to have been running.
const longestFrame = 2 * time.Second

// probe carries work from the server's goroutines to the world's, which does it between ticks. It
// observes the world only while there is work or an open page. The world's goroutine never waits for a
// page: it holds the mutex only to take the jobs.
type probe struct {
	world *engine.World
	waits waits

	mutex sync.Mutex
	jobs  []*job
	// tuned is the latest program from the tuner, until it is adopted.
	tuned *compile.Program

	// These belong to the world's goroutine. loads counts the loaded programs seen, of which loaded is the last.
	session *session
	loaded  *compile.Program
	loads   int
	// departed holds the last pages to have closed, whose frames may still be on their way.
	departed []string
	// ended is when the game last let it work.
	ended time.Time
}

// job is some work for the world's goroutine. Changes are done before a tick, and the rest after it.
type job struct {
	changes bool
	do      func(*session)
	done    chan struct{}
}

// waits is how long the game and its pages wait for each other.
type waits struct {
	// frame and change are how long each waits for a tick.
	frame, change time.Duration
	// lease is how long a page may be silent before it counts as closed, and reload how long one that has closed
	// keeps its hold on the world, in case it is only being reloaded.
	lease, reload time.Duration
}

func newProbe(world *engine.World) *probe {
	return &probe{world: world, waits: waits{
		frame: 2 * time.Second, change: 10 * time.Second, lease: 15 * time.Second, reload: 5 * time.Second,
	}}
}

func (p *probe) post(changes bool, do func(*session)) *job {
	j := &job{changes, do, make(chan struct{})}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.jobs = append(p.jobs, j)
	p.world.AddObserver(p)
	return j
}

// ask posts a job and waits for it. If it gives an error, the job is never done.
func (p *probe) ask(ctx context.Context, patience time.Duration, changes bool, do func(*session)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	j := p.post(changes, do)
	select {
	case <-j.done:
		return nil
	case <-ctx.Done():
	}
	if len(p.take(func(other *job) bool { return other == j })) > 0 {
		return errNoTick
	}
	<-j.done
	return nil
}

func (p *probe) take(wanted func(*job) bool) (taken []*job) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.jobs = slices.DeleteFunc(p.jobs, func(j *job) bool {
		if wanted(j) {
			taken = append(taken, j)
		}
		return wanted(j)
	})
	return taken
}

// offer leaves a tuned program for the world, in place of any that still waits.
func (p *probe) offer(tuned *compile.Program) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.tuned = tuned
	p.world.AddObserver(p)
}

// Pace implements engine.Pacer.
func (p *probe) Pace(dt time.Duration, tick func(time.Duration)) {
	if s := p.begin(); len(s.viewers) > 0 {
		s.play(dt, tick)
	} else {
		tick(dt)
	}
	p.end()
}

// Observe implements engine.Observer.
func (p *probe) Observe(phase engine.Phase) {
	if p.session != nil {
		p.session.follow(phase)
	}
	// Pace does this around a tick.
	if phase == engine.TurnEnded {
		p.begin()
		p.end()
	}
}

func (p *probe) begin() *session {
	if p.session == nil {
		p.session = newSession(p.world)
	}
	p.mutex.Lock()
	tuned := p.tuned
	p.tuned = nil
	p.mutex.Unlock()
	if tuned != nil {
		p.world.Retune(tuned)
	}
	p.run(true)
	return p.session
}

// number gives the count of loads, of which this one is the latest.
func (p *probe) number(loaded *compile.Program) int {
	if loaded != p.loaded {
		p.loaded = loaded
		p.loads++
	}
	return p.loads
}

func (p *probe) end() {
	s := p.session
	s.loads = p.number(p.world.Program.Loaded())
	p.run(false)
	if away := time.Since(p.ended); away > longestFrame {
		s.excuse(away)
	}
	p.ended = time.Now()
	s.expire(&p.waits)
	if len(s.viewers) > 0 {
		return
	}
	s.close()
	p.session = nil
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.jobs) == 0 && p.tuned == nil {
		p.world.RemoveObserver(p)
	}
}

func (p *probe) run(changes bool) {
	jobs := p.take(func(j *job) bool { return j.changes == changes })
	// Even a panic that the game lets through must leave nobody waiting.
	defer func() {
		for _, j := range jobs {
			close(j.done)
		}
	}()
	for _, j := range jobs {
		p.session.edited = p.session.edited || changes
		j.do(p.session)
	}
}
