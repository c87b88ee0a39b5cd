package inspector

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
)

// span is the start of an activity.
type span struct {
	activity int
	since    int64
	flapping bool
}

// trail is what one agent has done lately.
type trail struct {
	entity store.Entity
	spans  []span
	flaps  flap.Counter
	// flappedAt is when it last flapped, or 0.
	flappedAt int64
	restarts  flap.Restarts
}

func (t *trail) activity() int {
	if len(t.spans) == 0 {
		return noActivity
	}
	return t.spans[len(t.spans)-1].activity
}

// begin adds a span, and keeps at most so many.
func (t *trail) begin(activity int, now int64, most int) {
	if extra := len(t.spans) + 1 - most; extra > 0 {
		t.spans = t.spans[:copy(t.spans, t.spans[extra:])]
	}
	t.spans = append(t.spans, span{activity: activity, since: now})
}

// start counts the start of a choice. If the agent is flapping, it marks the two spans that led to that.
func (t *trail) start(choice flap.Choice, now int64) {
	if _, flapped := t.flaps.Start(choice, now); !flapped || !t.flaps.Flapping() {
		return
	}
	t.flappedAt = now
	for i := max(len(t.spans)-2, 0); i < len(t.spans); i++ {
		t.spans[i].flapping = true
	}
}

func (t *trail) isFlapping(now int64) bool { return t.flappedAt != 0 && now-t.flappedAt < flapShown }

// loops words the restart loops that the agent is in.
func (t *trail) loops(now int64) (texts []string) {
	for _, streak := range t.restarts.Loops() {
		if now-streak.At < flapShown {
			texts = append(texts, streak.String())
		}
	}
	return texts
}

// trail gives an entity's trail, which is empty at first.
func (s *session) trail(e store.Entity) *trail {
	for len(s.trails) <= int(e.Slot) {
		s.trails = append(s.trails, trail{})
	}
	t := &s.trails[e.Slot]
	if t.entity != e {
		*t = trail{entity: e}
	}
	return t
}

// trailOf brings an agent's trail up to date.
func (s *session) trailOf(a *engine.Agent) *trail {
	t := s.trail(a.Entity())
	now := s.world.Now
	before := t.activity()
	activity := s.activities.of(a, before)
	if len(t.spans) > 0 && activity == before {
		return t
	}
	// A plain tree has no decisions to count, so each of its activities counts as one that the next aborts.
	if len(a.AI().Brains) == 0 && activity != noActivity {
		if before != noActivity {
			t.flaps.End(s.activities.names[before], tree.Aborted, now)
		}
		t.start(flap.Choice{Name: s.activities.names[activity]}, now)
	}
	most := keptSpans
	if a.Trace() != nil {
		most = keptMoments
	}
	t.begin(activity, now, most)
	return t
}
