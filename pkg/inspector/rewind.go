package inspector

import (
	"context"
	"errors"
	"slices"
	"time"
)

// forgetUndone drops what was recorded after the time that the world has been rewound to.
func (s *session) forgetUndone() {
	w := s.world
	s.past.Rewound()
	clear(s.losers.logs)
	// A frame on its way to a page may still read the old slice.
	s.logs = slices.DeleteFunc(slices.Clone(s.logs), func(line logLine) bool { return line.Tick > w.Tick })
	for i := range s.trails {
		if t := &s.trails[i]; t.heardAt > w.Now {
			*t = trail{entity: t.entity, activity: t.activity}
		}
	}
	for _, v := range s.viewers {
		v.present = nil
	}
}

// canGoBack is true in the sandbox. A game has state of its own, which a checkpoint lacks.
func (s *session) canGoBack() bool { return s.past != nil && s.world.Program.Options.StandIns }

func (s *session) withCheckpoints(tick func(time.Duration)) func(time.Duration) {
	if !s.canGoBack() {
		return tick
	}
	return func(dt time.Duration) {
		s.past.Checkpoint(s.edited)
		s.edited = false
		tick(dt)
	}
}

// playOn has the world go back to a moment before it next ticks.
func (in *Inspector) playOn(ctx context.Context, request *struct{ At int64 }) (struct{}, error) {
	refusal := errors.New("only the sandbox can play on from the past, since a game has state of its own")
	err := in.probe.ask(ctx, in.probe.waits.change, true, func(s *session) {
		if s.canGoBack() {
			s.route, refusal = s.past.View().Route(request.At)
		}
	})
	if err != nil {
		return struct{}{}, err
	}
	return struct{}{}, refusal
}

func (s *session) goBack(tick func(time.Duration)) {
	s.Agent, s.Cause = "", ""
	s.steps = 0
	// The checkpoint is the world's own, and this is between ticks, so nothing can go wrong.
	_ = s.past.GoBack(s.route, tick)
	s.route = nil
}
