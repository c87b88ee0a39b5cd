package runtime

import (
	"context"
	"runtime/pprof"
	"sync"

	"github.com/uai-runtime/uai/internal/world/bridge"
)

// WithProfileLabels labels the samples of a CPU profile that are taken while an agent thinks or acts: "ai" is the
// name of its AI. Pass the context that holds the labels of the world's goroutine, or [context.Background] if it has
// none: each tick leaves that goroutine with the labels of ctx.
func WithProfileLabels(ctx context.Context) Option {
	// Each AI's labels are made once, so that a tick allocates nothing.
	var labeled sync.Map
	labeled.Store("", ctx)
	return option(func(s *bridge.Settings) {
		s.Profile = func(ai string) {
			labels, known := labeled.Load(ai)
			if !known {
				labels, _ = labeled.LoadOrStore(ai, pprof.WithLabels(ctx, pprof.Labels("ai", ai)))
			}
			pprof.SetGoroutineLabels(labels.(context.Context))
		}
	})
}
