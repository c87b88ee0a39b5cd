package engine

import (
	"time"

	"github.com/uai-runtime/uai/internal/compile"
)

// Hook lets a tool see a world between ticks, on the world's own goroutine.
type Hook struct {
	// Around runs in place of a tick. It may call tick any number of times.
	Around func(dt time.Duration, tick func(dt time.Duration))
	// AfterTurn, which may be nil, runs after a turn that is not inside a tick.
	AfterTurn func()
}

// SetHook replaces the hook, which may be nil.
func (w *World) SetHook(hook *Hook) { w.hook.Store(hook) }

// Retune adopts a tuned program at once, between ticks. It does nothing if the world has been given other
// definitions than those that were tuned, so that tuning never undoes a save.
func (w *World) Retune(p *compile.Program) {
	w.Adopt()
	if p.Loaded() == w.Program.Loaded() {
		w.tidy()
		w.adopt(p)
	}
}
