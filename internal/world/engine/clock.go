package engine

import (
	"time"

	"github.com/uai-runtime/uai/internal/world/frame"
)

const (
	year = 8766 * time.Hour
	// lastMoment is about as much as the clock's nanoseconds hold.
	lastMoment = 290 * year
	// longestTick refuses the time since a zero time.Time, which would use up the clock at once.
	longestTick = 100 * year
)

// advance moves the clock on. A length that it cannot take counts as 0, so that later ticks still pass time.
func (w *World) advance(dt time.Duration) {
	var mistake string
	switch {
	case dt < 0:
		mistake = "a tick's length is negative"
	case dt > longestTick:
		mistake = "a tick is longer than 100 years"
	case w.Now > int64(lastMoment-dt):
		mistake = "a tick would take the clock past 290 years"
	}
	if mistake != "" {
		w.Outside().Warn(&frame.Site{Message: mistake + ", so no time passes in it"})
		dt = 0
	}
	w.Now += int64(dt)
	w.dt = dt.Seconds()
}

// Passed is Frame.Passed for what belongs to no agent.
func (w *World) Passed(since, span int64) bool { return frame.Expired(w.Now-since, span, w.dt) }
