package sandbox

import (
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Rerun is a play that can begin again on another seed, which costs much less than making a world.
type Rerun struct {
	*Play
	empty engine.Checkpoint
}

// NewRerun makes a scenario's world, which is empty until Begin. The game must be Playable, and not a real one.
func (g *Game) NewRerun(s *Scenario, options ...runtime.Option) *Rerun {
	r := &Rerun{Play: g.Empty(s, options...)}
	r.Core.Checkpoint(&r.empty)
	return r
}

// Begin undoes all that was played, and then does what StartScenario would with that seed.
func (r *Rerun) Begin(seed uint64) error {
	if err := r.Core.Rewind(&r.empty); err != nil {
		return err
	}
	r.Core.Seed = seed
	r.Warnings = nil
	clear(r.warnedSteps)
	return r.begin()
}
