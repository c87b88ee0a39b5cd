// Package protocol plays a world for a game in another language: bytes in, bytes out, as docs/protocol.md describes.
// The C library, the WebAssembly module and `uai serve` only carry those bytes.
//
// It imports runtime and the loader's internals, and neither a file watcher nor net/http: see [Tools].
package protocol

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// longestGame is 146 years. A snapshot with a later clock cannot be restored.
const longestGame = time.Duration(snapshot.MaxCount)

// Ask puts a question to the game, and gives its answer, which need be good only until the next question.
type Ask func(question []byte) (answer []byte)

// Session is one world, and what a game has said about it. It takes one request at a time.
type Session struct {
	ask   Ask
	tools Tools
	// busy is only ever tried, so that a second thread or a callback gets an error, and never waits.
	busy sync.Mutex
	// ended is why no more requests are taken.
	ended *failure
	reply wire.Writer
	game
}

// game is what a Load makes.
type game struct {
	world       *runtime.World
	source      source
	host        *host
	keys        keyTypes
	column      column
	changes     changes
	checkpoints map[int64]*runtime.Checkpoint
	// closers stop the tools.
	closers []func()
}

// failure is an error that has a code of its own.
type failure struct {
	code    wire.Code
	message string
}

func (f *failure) Error() string { return f.message }

// packet gives it as a whole reply.
func (f *failure) packet() []byte {
	var w wire.Writer
	w.Error(f.code, 0, f.message)
	return w.Packet
}

var (
	errBusy   = &failure{wire.Busy, "the world is in use, by another thread or by the call that led to this callback"}
	errClosed = &failure{wire.Closed, "the world is closed, or never was open"}
)

// NewSession makes a session that waits for a Load. ask may be nil if the game has no callbacks.
func NewSession(ask Ask, tools Tools) *Session { return &Session{ask: ask, tools: tools} }

// Exchange does what a request says, and gives the reply, which is good until the next request. It never panics,
// and keeps no part of the request.
func (s *Session) Exchange(request []byte) (reply []byte) {
	if !s.busy.TryLock() {
		return errBusy.packet()
	}
	defer s.busy.Unlock()
	if s.ended != nil {
		return s.ended.packet()
	}
	defer func() {
		if cause := recover(); cause != nil {
			s.ended = &failure{wire.Broken, fmt.Sprintf("uai has a bug: %v\n%s", cause, debug.Stack())}
			reply = s.ended.packet()
		}
	}()
	s.reply.Reset()
	for index := 0; len(request) > 0; index++ {
		kind, fields, rest, err := wire.Next(request)
		if err == nil {
			err = s.handle(kind, &fields)
		}
		if err != nil {
			s.writeError(index, err)
		}
		request = rest
	}
	return s.reply.Packet
}

// Close stops the session's tools and lets go of its world. It reports false, and does nothing, during a request.
func (s *Session) Close() bool {
	if !s.busy.TryLock() {
		return false
	}
	defer s.busy.Unlock()
	s.ended = errClosed
	s.unload()
	return true
}

func (s *Session) unload() {
	for _, stop := range s.closers {
		stop()
	}
	s.game = game{}
}

func (s *Session) handle(kind wire.Kind, r *wire.Reader) error {
	switch {
	case kind < wire.Load || kind > wire.Call:
		return fmt.Errorf("%w: no request has the kind %d", wire.ErrMalformed, kind)
	case kind == wire.Load:
		return s.load(r)
	case s.world == nil:
		return errors.New("nothing is loaded")
	case kind == wire.Write:
		return s.write(r)
	case kind == wire.Read:
		return s.read(r)
	case kind == wire.Finish:
		return s.finish(r)
	case kind == wire.Tick:
		return s.tick(r)
	}
	return s.call(r)
}

func (s *Session) finish(r *wire.Reader) error {
	agent := runtime.EntityFromUint64(r.U64())
	id := r.U64()
	result := runtime.Failure
	if r.Bool() {
		result = runtime.Success
	}
	if err := r.Done(); err != nil {
		return err
	}
	s.world.Finish(agent, id, result)
	return nil
}

func (s *Session) tick(r *wire.Reader) error {
	seconds := r.F64()
	if err := r.Done(); err != nil {
		return err
	}
	delta, ok := duration(seconds)
	if !ok || delta >= longestGame-s.world.Time() {
		return fmt.Errorf("a tick cannot last %v seconds", seconds)
	}
	s.play(func() { s.world.Tick(delta) })
	return nil
}

// play lets the AI run, and reports what it did.
func (s *Session) play(run func()) {
	s.noteBefore()
	run()
	s.writeChanges()
	s.writeCommands()
}

// duration rounds to a nanosecond, and reports false for what is negative, not a number, or too long to hold.
func duration(seconds float64) (time.Duration, bool) {
	nanos := math.Round(seconds * 1e9)
	return time.Duration(nanos), nanos >= 0 && nanos < math.MaxInt64
}

func (s *Session) writeError(index int, err error) {
	code := wire.Refused
	if mistakes, ok := errors.AsType[model.Diagnostics](err); ok {
		code = wire.Invalid
		s.writeDiagnostics(mistakes)
	} else if errors.Is(err, wire.ErrMalformed) {
		code = wire.Malformed
	}
	s.reply.Error(code, index, strings.TrimPrefix(err.Error(), "uai: "))
}
