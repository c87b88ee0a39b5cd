package inspector

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// BenchmarkTick times the game's own goroutine with 1,000 agents, and with a page that takes a frame on every tick.
func BenchmarkTick(b *testing.B) {
	for _, name := range []string{"no inspector", "no page", "open page"} {
		b.Run(strings.ReplaceAll(name, " ", "_"), func(b *testing.B) {
			world := runtime.NewWorld(uaitest.Graph(b, cats, nil))
			for range 1000 {
				uaitest.Spawn(b, world, "")
			}
			var in *Inspector
			if name != "no inspector" {
				in = New(world)
			}
			b.ReportAllocs()
			for b.Loop() {
				if name == "open page" {
					in.probe.post(false, func(s *session) { _, _ = s.capture(&frameRequest{Agent: 1}) })
				}
				world.Tick(uaitest.Step)
			}
		})
	}
}
