package inspector

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/gridnav"
)

// capture is what one frame needs of the world. It is copied on the world's goroutine, and shares
// nothing that changes, so that the slow work of encoding can be done on another.
type capture struct {
	session  string
	tick     int64
	time     float64
	pace     pace
	loaded   *compile.Program
	loads    int
	troubles engine.Troubles
	plane    geom.Plane
	grid     *gridnav.Grid

	activities []string
	bodies     []body
	logs       []logLine

	// These are about the entity that the page watches.
	gone    bool
	moments []*moment
	spans   []span
	keys    []keyValue
}

// body is an entity on the map.
type body struct {
	serial         uint64
	name, ai, team string
	at, target     geom.Vec
	activity       int
	flapping       bool
	loops          []string
}

func (s *session) capture(request *frameRequest) (*capture, error) {
	v, err := s.visit(request.Page)
	if err != nil {
		return nil, err
	}
	w := s.world
	s.followProgram()
	v.breaks = map[breakpoint]bool{}
	if v.serial != request.Agent {
		v.serial = request.Agent
		v.watch(w, s.find(request.Agent))
	}
	for _, b := range request.Breaks {
		v.breaks[b] = true
	}
	if v.program != w.Program {
		s.record(v)
	}
	c := &capture{
		session: s.id, tick: w.Tick, time: w.Seconds(), pace: s.pace, loaded: w.Program.Loaded(), loads: s.loads,
		troubles: w.Troubles, plane: w.Plane, grid: gridOf(w.Navigator), bodies: s.bodies(), logs: s.logs,
		gone: v.serial != 0 && !w.Alive(v.entity), moments: slices.Clone(v.moments), keys: readKeys(w, v.entity),
	}
	c.activities = s.activities.names
	if slot := int(v.entity.Slot); slot < len(s.trails) && s.trails[slot].entity == v.entity {
		c.spans = slices.Clone(s.trails[slot].spans)
	}
	return c, nil
}

func (s *session) bodies() []body {
	w := s.world
	f := s.world.Outside()
	bodies := make([]body, 0, w.Count())
	for slot, gen := range w.Gens {
		if gen%2 == 0 {
			continue
		}
		e := w.At(int32(slot))
		b := body{
			serial: w.Serials[slot], name: w.Name(e.Slot), team: f.Read(w.Keys.Team, e).Str,
			at: f.Position(e), target: geom.Nil(), activity: plainEntity,
		}
		if a := w.Agent(e); a != nil {
			t := s.trailOf(a)
			b.ai = a.AI().Name
			b.activity = t.activity()
			b.flapping = t.isFlapping(w.Now)
			b.loops = t.loops(w.Now)
			d := chosen(a)
			target := a.Plan().Target()
			if d != nil && !d.Targets.IsSelf() && (d.Targets.ArePoints() || w.Alive(target.Ent)) {
				b.target = f.Where(&target)
			}
		}
		bodies = append(bodies, b)
	}
	return bodies
}
