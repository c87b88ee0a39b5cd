package inspector

import (
	"cmp"
	"crypto/rand"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// keptLogs is how many of the latest log lines are at hand, and shownLogs how many a page shows.
const keptLogs, shownLogs = 500, 200

// logLines holds each agent's, and under the owner 0 everyone's.
var logLines = history.NewSeries[logLine]()

var heldClaims = history.NewSeries[[]heldClaim]()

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
	losers     losers
	// trails is by entity slot.
	trails []trail
	logs   []logLine
	// serial numbers moments and log lines. recorded is that of the latest moment.
	serial, recorded int64

	// past is nil until a page looks, and stays so if the world only stands for a playback.
	past     *history.Recorder
	playback *history.Playback
	room     []history.Body
	// edited is true if a page may have changed the world since the last tick.
	edited bool
	// route is not nil from when a page asks to play on from a moment until the world is there.
	route []history.Moment
}

// pace is how the game's ticks are let through.
type pace struct {
	Paused bool    `json:"paused"`
	Speed  float64 `json:"speed"`
	// Cause says what started, if that is why it is paused, and Agent who started it.
	Cause string `json:"cause,omitempty"`
	Agent string `json:"agent,omitempty"`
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
	s.playback, _ = world.Data.(*history.Playback)
	s.unsubscribe = world.Subscribe(s.hear, append(flap.RestartEvents(), tree.Log)...)
	s.followLosers()
	return s
}

func (s *session) close() {
	s.unsubscribe()
	s.losers.stop()
	if s.past != nil {
		s.past.Close()
	}
}

func (s *session) hear(f *frame.Frame, e tree.Event) {
	if s.past == nil {
		return
	}
	if e.Kind == tree.Log {
		s.serial++
		line := logLine{s.serial, f.Tick, f.Seconds(), f.Serials[e.Agent.Slot], f.Label(e.Agent), e.Text}
		s.logs = appendBounded(s.logs, line, keptLogs)
		logLines.Put(s.past.Tape, line.Agent, &line)
		return
	}
	if a := s.world.AgentOf(f); a != nil {
		s.trail(e.Agent).hear(f, &e, a)
	}
	if e.Kind == tree.DecisionStart {
		s.checkDecisionBreaks(e.Agent, e.Name)
	}
}

// appendBounded keeps the latest items. It never writes to one that a slice taken earlier can see, so
// other goroutines may read such slices.
func appendBounded[T any](items []T, item T, most int) []T {
	return append(items[max(len(items)+1-most, 0):], item)
}

// play runs as many real ticks as the pace allows for one of the game's.
func (s *session) play(dt time.Duration, tick func(time.Duration)) {
	if s.playback != nil {
		s.world.Adopt()
		return
	}
	tick = s.withCheckpoints(tick)
	if s.route != nil {
		s.goBack(tick)
		return
	}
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

// follow keeps the past of a world that a page has looked at.
func (s *session) follow(phase engine.Phase) {
	if s.past == nil {
		return
	}
	switch phase {
	case engine.TickEnded:
		s.record()
	case engine.TurnEnded:
		s.record()
		s.past.Prepare()
	case engine.Rewound:
		s.forgetUndone()
	}
}

// record makes a moment of what a tick or a turn did.
func (s *session) record() {
	s.followProgram()
	for _, line := range s.logs[max(len(s.logs)-shownLogs, 0):] {
		if line.Serial > s.recorded {
			logLines.Put(s.past.Tape, 0, &line)
		}
	}
	heldClaims.Put(s.past.Tape, 0, new(readClaims(s.world)))
	s.serial++
	s.recorded = s.serial
	s.room = s.appendBodies(s.room[:0])
	s.past.Record(s.serial, s.room)
	// What a page is looking at must not go from under it.
	pinned := s.serial
	for _, v := range s.viewers {
		s.checkNodeBreaks(v)
		pinned = min(pinned, cmp.Or(v.at, pinned))
	}
	s.past.Forget(pinned)
}

func (s *session) followProgram() {
	if s.program != s.world.Program {
		s.program = s.world.Program
		s.activities.follow(s.program)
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
