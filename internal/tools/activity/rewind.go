package activity

import (
	"slices"

	"github.com/uai-runtime/uai/internal/tools/flap"
	"github.com/uai-runtime/uai/internal/world/engine"
)

// rewinds keeps a tracker right when its world goes back. What was undone was still played, and stays counted.
type rewinds struct {
	tracker *Tracker
	// played is the last tick that was.
	played int64
}

// Observe implements engine.Observer.
func (r *rewinds) Observe(phase engine.Phase) {
	t := r.tracker
	w := t.play.Core
	if phase == engine.TickEnded {
		r.played = w.Tick
	}
	if phase != engine.Rewound {
		return
	}
	for _, a := range t.agents {
		for _, stint := range slices.Concat(a.Active, a.actions) {
			stint.tally.ticks += r.played - stint.tick + 1
		}
		*a = Agent{Name: a.Name}
	}
	for _, agent := range w.Agents() {
		if d := agent.Running(); d != nil && t.kind(agent.AI().Name).tallies[d.Path] != nil {
			tally := t.kind(agent.AI().Name).tallies[d.Path]
			stint := Stint{Choice: flap.Choice{Name: d.Path}, tally: tally, tick: w.Tick + 1}
			t.Agent(agent.Entity()).Active = []Stint{stint}
		}
	}
	r.played = w.Tick
}
