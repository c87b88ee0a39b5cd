package inspector

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestTheSandboxsScriptKeepsToItsTicksThroughPausesAndTuning(t *testing.T) {
	g := &game{T: t, path: filepath.Join(t.TempDir(), "ai.yaml")}
	g.write(cats + `scenario:
  map: {rows: "..."}
  script:
    - {tick: 3, entity: agent, set: {hunger: hunger - 10}}
    - {tick: 6, entity: agent, set: {hunger: hunger + 10}}
`)
	play := startFile(t, g.path, sandbox.Options{})
	in := New(play.World)
	log := uaitest.Listen(play.World, runtime.EventStart)
	var seen *capture
	calls := func(count int, p pace) {
		in.probe.post(true, func(s *session) {
			seen, _ = s.capture(&frameRequest{})
			s.pace = p
		})
		uaitest.Run(play.World, count)
	}
	in.probe.waits = unhurried
	calls(2, pace{Speed: 1})
	calls(10, pace{Paused: true})
	view := in.tuner.Follow(seen.loaded, seen.loads)
	_, err := in.tuner.Set(view.Base, map[int]float64{view.Shapes[0].Params[0]: 1.5})
	g.must(err)
	calls(1, pace{Speed: 8})
	// 1.5 × 0.3 loses to the nap's 0.5, and 1.5 × 0.4 wins.
	if got, want := log.Take(), []string{"1 agent start nap", "6 agent start eat"}; !slices.Equal(got, want) ||
		play.World.Ticks() != 10 || seen.grid == nil {
		t.Errorf("after %d ticks on the grid %v, got %q, want %q", play.World.Ticks(), seen.grid, got, want)
	}
}
