package inspector

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// trail is what one agent is doing, and how steadily.
type trail struct {
	entity   store.Entity
	activity int
	// heardAt is when it last started or ended anything, and flappedAt when it last flapped, or 0.
	heardAt, flappedAt int64
	flaps              flap.Counter
	restarts           flap.Restarts
}

func (t *trail) hear(f *frame.Frame, e *tree.Event, a *engine.Agent) {
	t.heardAt = f.Now
	t.restarts.Hear(f, e, a.AI().Root)
	if _, flapped := t.flaps.Hear(f, e, len(a.AI().Brains) > 0); flapped && t.flaps.Flapping() {
		t.flappedAt = f.Now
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
		*t = trail{entity: e, activity: noActivity}
	}
	return t
}

// trailOf brings an agent's trail up to date.
func (s *session) trailOf(a *engine.Agent) *trail {
	t := s.trail(a.Entity())
	t.activity = s.activities.of(a, t.activity)
	return t
}
