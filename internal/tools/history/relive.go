package history

import (
	"cmp"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Relive completes what Explain gave, where the world is the sandbox's. It plays the last few ticks again in another
// world with the agent watched, and so finds the thinks that were spared, and why each loser lost.
func (v *View) Relive(agent uint64, m *Moment, e *explain.Explanation) {
	doing, _ := v.doing(agent, m)
	thoughtAt := doing.ThoughtAt
	if thoughtAt == 0 && len(m.Program.Project.Queries) == 0 {
		return
	}
	seen := v.playAgain(agent, m.Serial, thoughtAt)
	if seen != nil && seen.ThoughtAt == 0 && e.ThoughtAt > 0 {
		// Its think came before those ticks.
		at, found := slices.BinarySearchFunc(v.Moments, thoughtAt, func(m Moment, tick int64) int {
			return cmp.Compare(m.Tick, tick)
		})
		if found {
			if earlier := v.playAgain(agent, v.Moments[at].Serial, thoughtAt); earlier != nil {
				earlier.Note = olderThink(thoughtAt)
				complete(e, earlier)
			}
		}
	}
	if seen != nil {
		complete(e, seen)
	}
}

// playAgain gives what is seen of an agent from the tick of its last think to a moment, or nil if that cannot be
// played.
func (v *View) playAgain(serial uint64, until, thoughtAt int64) *explain.Explanation {
	route, err := v.Route(until)
	if err != nil {
		return nil
	}
	game := sandbox.GameOf(route[0].Program)
	if game == nil {
		return nil
	}
	play := game.Empty(game.Scenario)
	w := play.Core
	if _, err := play.World.Restore(route[0].Before.snapshot, runtime.RestoreOptions{}); err != nil {
		return nil
	}
	var agent *engine.Agent
	watchFor := func(tick int64) {
		if tick >= thoughtAt && agent == nil {
			agent = watch(w, serial)
		}
	}
	// The script may spawn it, or give it a turn.
	play.EachTick(func() { watchFor(w.Tick) })
	losers := whynot.Log{}
	whatif.EachThink(w, func(think whatif.Think) {
		if think.Agent == agent {
			losers.Add(think)
		}
	})
	for _, m := range route {
		watchFor(m.Tick)
		w.Step(time.Duration(m.Now - w.Now))
	}
	if agent == nil || w.Agent(agent.Entity()) != agent {
		return nil
	}
	seen := w.Recall(agent)
	losers.Fill(&seen)
	return &seen
}

// watch gives the agent of a serial, or nil.
func watch(w *engine.World, serial uint64) *engine.Agent {
	for _, a := range w.Agents() {
		if w.Serials[a.Entity().Slot] == serial {
			w.Watch(a.Entity())
			return a
		}
	}
	return nil
}

// complete takes the thinks and queries of another explanation that are no older.
func complete(e, seen *explain.Explanation) {
	if seen.ThoughtAt >= max(e.ThoughtAt, 1) {
		e.Think, e.WhyNot = seen.Think, seen.WhyNot
	}
	nested := map[string]*explain.Node{}
	Walk(seen.Tree, func(n *explain.Node) { nested[n.Path] = n })
	Walk(e.Tree, func(n *explain.Node) {
		if other := nested[n.Path]; other != nil && other.Think != nil && n.Think != nil &&
			other.Think.ThoughtAt >= n.Think.ThoughtAt {
			n.Think, n.WhyNot = other.Think, other.WhyNot
		}
	})
	for _, q := range seen.Queries {
		at, known := slices.BinarySearchFunc(e.Queries, q.Name, func(q explain.Query, name string) int {
			return cmp.Compare(q.Name, name)
		})
		if !known {
			e.Queries = slices.Insert(e.Queries, at, q)
		} else if q.Tick >= e.Queries[at].Tick {
			e.Queries[at] = q
		}
	}
}
