package inspector

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/gridnav"
)

// capture is what one frame needs of the world. It is copied on the world's goroutine, and shares
// nothing that changes, so that the slow work of reading the past and encoding can be done on another.
type capture struct {
	session         string
	viewer          *viewer
	present         instant
	pace            pace
	sandbox         bool
	program, loaded *compile.Program
	loads           int
	troubles        engine.Troubles
	plane           geom.Plane
	grid            *gridnav.Grid
	activities      []string
	logs            []logLine

	// past holds every entity's, and minds the explanations. They differ only in a playback.
	past, minds *history.View
	playback    *history.Playback

	scene
}

// instant is when a moment was.
type instant struct {
	Serial int64   `json:"serial"`
	Tick   int64   `json:"tick"`
	Time   float64 `json:"time"`
}

func instantOf(m *history.Moment) instant { return instant{m.Serial, m.Tick, m.Seconds()} }

// scene is all of a frame that depends on the moment shown. It is replaced whole, so that no two ticks are mixed.
type scene struct {
	shown  instant
	bodies []history.Body
	claims []heldClaim
	// inForce is the program of that moment. It is nil for the present.
	inForce *compile.Program
	// These are about the entity that the page watches. agent is nil if there is nothing to explain.
	gone  bool
	keys  []keyValue
	agent *moment
}

// captureWorld takes what is the same for every page.
func (s *session) captureWorld() *capture {
	w := s.world
	s.followProgram()
	c := &capture{
		session: s.id, present: instant{s.recorded, w.Tick, w.Seconds()}, pace: s.pace, sandbox: s.canGoBack(),
		program: w.Program, loaded: w.Program.Loaded(), loads: s.loads, troubles: w.Troubles, plane: w.Plane,
		grid: gridOf(w.Navigator), activities: s.activities.names, logs: s.logs, playback: s.playback,
	}
	if s.past != nil {
		c.past = s.past.View()
		c.minds = c.past
	}
	return c
}

func (s *session) capture(request *frameRequest) (*capture, error) {
	v, err := s.visit(request.Page)
	if err != nil {
		return nil, err
	}
	w := s.world
	if s.past == nil && s.playback == nil {
		s.past = history.NewRecorder(w, history.Limit)
		s.record()
		// The next tick needs a checkpoint, or none could be played again until the regular one.
		s.edited = true
	}
	c := s.captureWorld()
	c.viewer = v
	if s.playback != nil {
		return c, nil
	}
	s.setBreaks(v, request)
	v.at = request.At
	c.agent = s.explainPresent(v, request.Agent)
	c.shown, c.bodies = c.present, s.appendBodies(nil)
	c.claims = readClaims(w)
	c.gone = request.Agent != 0 && !w.Alive(v.entity)
	c.keys = readKeys(w, v.entity)
	// The agents may have just begun something that has no number yet.
	c.activities = s.activities.names
	return c, nil
}

func (s *session) appendBodies(bodies []history.Body) []history.Body {
	w := s.world
	f := w.Outside()
	for slot, gen := range w.Gens {
		if gen%2 == 0 {
			continue
		}
		e := w.At(int32(slot))
		b := history.Body{
			Serial: w.Serials[slot], Name: w.Name(e.Slot), Team: s.past.Read(w.Keys.Team, e).Str,
			At: s.past.Read(w.Keys.Position, e).Vec, Target: geom.Nil(), Activity: history.PlainEntity,
		}
		if a := w.Agent(e); a != nil {
			t := s.trailOf(a)
			b.AI = a.AI().Name
			b.Activity = t.activity
			b.Flapping, b.FlappedAt = t.isFlapping(w.Now), t.flappedAt
			b.Loops = t.loops(w.Now)
			d := chosen(a)
			target := a.Plan().Target()
			if d != nil && !d.Targets.IsSelf() && d.Targets.ArePoints() {
				b.Target = f.Where(&target)
			} else if d != nil && !d.Targets.IsSelf() && w.Alive(target.Ent) {
				b.Target = s.past.Read(w.Keys.Position, target.Ent).Vec
			}
		}
		bodies = append(bodies, b)
	}
	return bodies
}
