package inspector

import (
	"crypto/rand"
	"errors"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

const (
	// maxViewers bounds the open pages, since each has an agent recorded in full.
	maxViewers = 16
	// keptLogs is how many of the latest log lines are kept.
	keptLogs = 500
)

var errCrowded = errors.New("too many inspector pages are open; close one")

// session is all that is recorded while at least one page is open. The world's goroutine owns it.
type session struct {
	// id tells a page when what it has gathered is from an earlier session.
	id          string
	world       *engine.World
	program     *compile.Program
	loads       int
	viewers     map[string]*viewer
	unsubscribe func()
	pace
	activities activities
	// trails is by entity slot.
	trails []trail
	logs   []logLine
	// serial numbers moments and log lines.
	serial int64
}

// pace is how the game's ticks are let through.
type pace struct {
	Paused bool    `json:"paused"`
	Speed  float64 `json:"speed"`
	// Cause says what started, if that is why it is paused.
	Cause string `json:"cause,omitempty"`
	// steps are owed while paused, and credit is the part of a tick that a slow speed has saved up.
	steps  int
	credit float64
}

type logLine struct {
	Serial int64   `json:"serial"`
	Tick   int64   `json:"tick"`
	Time   float64 `json:"time"`
	Agent  uint64  `json:"agent"`
	Name   string  `json:"name"`
	Text   string  `json:"text"`
}

func newSession(world *engine.World) *session {
	s := &session{id: rand.Text(), world: world, viewers: map[string]*viewer{}, pace: pace{Speed: 1}}
	s.unsubscribe = world.Subscribe(s.hear, append(flap.RestartEvents(), tree.Log)...)
	return s
}

func (s *session) close() { s.unsubscribe() }

func (s *session) hear(f *frame.Frame, e tree.Event) {
	if a := s.world.AgentOf(f); a != nil && e.Kind != tree.Log {
		s.trail(e.Agent).restarts.Hear(f, &e, a.AI().Root)
	}
	switch e.Kind {
	case tree.DecisionStart:
		s.trail(e.Agent).start(flap.ChoiceOf(f, &e), f.Now)
		for _, v := range s.viewers {
			if v.entity == e.Agent && v.breaks[breakpoint{"decision", e.Name}] {
				s.halt(e.Name)
			}
		}
	case tree.DecisionEnd:
		s.trail(e.Agent).flaps.End(e.Name, e.Outcome, f.Now)
	case tree.Log:
		s.serial++
		line := logLine{s.serial, f.Tick, f.Seconds(), f.Serials[e.Agent.Slot], f.Label(e.Agent), e.Text}
		s.logs = appendBounded(s.logs, line, keptLogs)
	}
}

func (s *session) halt(cause string) {
	s.Paused = true
	s.Cause = cause
	s.steps = 0
}

// appendBounded keeps the latest items. It never writes to one that a slice taken earlier can see, so
// other goroutines may read such slices.
func appendBounded[T any](items []T, item T, most int) []T {
	return append(items[max(len(items)+1-most, 0):], item)
}

// play runs as many real ticks as the pace allows for one of the game's.
func (s *session) play(dt time.Duration, tick func(time.Duration)) {
	if s.Paused {
		// A save must still show while nothing moves.
		s.world.Adopt()
		for s.steps > 0 {
			s.steps--
			tick(dt)
		}
		return
	}
	for s.credit += s.Speed; s.credit >= 1 && !s.Paused; s.credit-- {
		tick(dt)
	}
	if s.Paused {
		s.credit = 0
	}
}

// observe records what a tick or a turn did.
func (s *session) observe() {
	s.followProgram()
	for _, a := range s.world.Agents() {
		s.trailOf(a)
	}
	for _, v := range s.viewers {
		s.record(v)
	}
}

func (s *session) followProgram() {
	if s.program != s.world.Program {
		s.program = s.world.Program
		s.activities.follow(s.program)
	}
}

// visit gives a page's viewer, and renews its lease.
func (s *session) visit(page string) (*viewer, error) {
	v := s.viewers[page]
	if v == nil {
		if len(s.viewers) >= maxViewers {
			return nil, errCrowded
		}
		v = &viewer{}
		s.viewers[page] = v
	}
	v.seen = time.Now()
	return v, nil
}

func (s *session) leave(page string) {
	if v := s.viewers[page]; v != nil {
		v.watch(s.world, store.Entity{})
		delete(s.viewers, page)
	}
}

// expire forgets the pages that have been silent for so long.
func (s *session) expire(lease time.Duration) {
	for page, v := range s.viewers {
		if time.Since(v.seen) >= lease {
			s.leave(page)
		}
	}
}

// find gives the living entity that has a serial, or nil.
func (s *session) find(serial uint64) store.Entity {
	for slot, gen := range s.world.Gens {
		if gen%2 == 1 && s.world.Serials[slot] == serial {
			return s.world.At(int32(slot))
		}
	}
	return store.Entity{}
}
