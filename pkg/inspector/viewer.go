package inspector

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// maxViewers bounds the open pages, since each has an agent explained in full.
const maxViewers = 16

var errCrowded = errors.New("too many inspector pages are open; close one")

// viewer is one open page.
type viewer struct {
	seen   time.Time
	closed bool
	breaks
	// at is the serial of the past moment that it shows, or 0. looked is what was last read for that.
	at     int64
	looked atomic.Pointer[look]

	// serial is that of the entity that it watches, which may be gone.
	serial  uint64
	entity  store.Entity
	agent   *engine.Agent
	unwatch func()
	// present is the agent after the moment whose serial is after, under program. It may be nil.
	present *moment
	after   int64
	program *compile.Program
}

// moment is one agent after one tick. It never changes.
type moment struct {
	serial      int64
	time        float64
	explanation explain.Explanation
}

// watch starts afresh with an entity, which may be nil.
func (v *viewer) watch(world *engine.World, e store.Entity) {
	if v.unwatch != nil {
		v.unwatch()
	}
	v.entity = e
	v.agent = world.Agent(e)
	v.unwatch = world.Watch(e)
	v.present = nil
}

// explainPresent gives a page's agent as it is, or nil if there is none.
func (s *session) explainPresent(v *viewer, serial uint64) *moment {
	w := s.world
	if v.serial != serial || !w.Alive(v.entity) || w.Agent(v.entity) != v.agent {
		v.serial = serial
		v.watch(w, s.find(serial))
	}
	last := s.past.Last()
	if v.agent == nil || v.present != nil && v.after == last.Serial && v.program == w.Program {
		return v.present
	}
	v.after, v.program = last.Serial, w.Program
	v.present = &moment{serial: last.Serial, time: w.Seconds(), explanation: w.Explain(v.agent)}
	s.addLosers(v.agent, &v.present.explanation)
	if last.Program != w.Program {
		// It has been tuned or rewound since, so this is not what that moment holds.
		s.serial++
		v.present.serial = s.serial
	}
	return v.present
}

// visit gives a page's viewer, and renews its lease. A page that is new takes the place of those that have closed.
func (s *session) visit(page string) (*viewer, error) {
	v := s.viewers[page]
	if v == nil {
		s.dismiss(func(other *viewer) bool { return other.closed })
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
		v.closed = true
		v.seen = time.Now()
	}
}

// expire forgets the pages that have been silent for too long, or have closed and not come back.
func (s *session) expire(w *waits) {
	s.dismiss(func(v *viewer) bool {
		return time.Since(v.seen) >= w.lease || v.closed && time.Since(v.seen) >= w.reload
	})
}

// excuse counts no page as silent for a time in which the game was not there to hear it.
func (s *session) excuse(away time.Duration) {
	for _, v := range s.viewers {
		if !v.closed {
			v.seen = v.seen.Add(min(away, time.Since(v.seen)))
		}
	}
}

func (s *session) dismiss(goes func(*viewer) bool) {
	for page, v := range s.viewers {
		if goes(v) {
			v.watch(s.world, store.Entity{})
			delete(s.viewers, page)
		}
	}
}
