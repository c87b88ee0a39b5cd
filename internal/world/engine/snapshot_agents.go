package engine

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// agent gives an agent what it was running, had chosen and had failed at. It reports which of the saved
// states went on. If its AI is gone, none do, and a may be nil.
func (r *restorer) agent(a *Agent, saved *snapshot.Agent) (carried []bool) {
	if a == nil {
		return nil
	}
	w := r.world
	w.SetInterval(a.entity, saved.Interval)
	w.Pause(a.entity, saved.Paused)
	plan := r.savedAIs[saved.AI].plan
	if plan == nil {
		return nil
	}
	carried = make([]bool, len(saved.States))
	clear(a.cells)
	plan.Carry(&migrate.Carrier{
		From: saved.Cells, To: a.cells,
		Reset: func(name string) { w.resetKey(a.entity, name) },
		Translate: func(role tree.Role, cell uint64, owner *tree.Node) uint64 {
			switch role {
			case tree.Time:
				return tree.Stamp(tree.Unstamp(cell) + r.later)
			case tree.Tick:
				return tree.Stamp(tree.Unstamp(cell) + r.ticksLater)
			case tree.Entity:
				return r.entities[cell].Bits()
			default:
				state := r.actionState(owner, saved.States[cell-1])
				carried[cell-1] = state != 0
				return state
			}
		},
	})
	a.fit(a.ai)
	a.wake = saved.Due || r.state.Meaning != w.Program.Meaning
	if c := saved.Choice; c != nil && a.ai.Brain != nil {
		if d := r.decisions[c.Decision]; d != nil && slices.Contains(a.ai.Brain.Buckets, d.Bucket) {
			a.plan.Decision = d
			a.plan.Utility = float64(c.Utility)
			a.plan.Entity = r.entities[c.Entity]
		}
		if a.plan.Detail != nil {
			a.plan.Detail.At = c.Point.Vec()
			for _, b := range c.With {
				a.plan.Detail.With = append(a.plan.Detail.With,
					frame.Binding{Name: b.Name, Kind: b.Type, Value: r.value(nil, store.Of(b.Type), &b.Value)})
			}
		}
	}
	for _, failure := range saved.Failures {
		target := frame.Item{Ent: r.entities[failure.Entity], At: failure.Point.Vec()}
		w.failures.Add(&a.mind, utility.Failure{
			Decision: failure.Decision, Target: target, At: failure.At + r.later, Span: failure.Span,
			With: failure.With,
		})
	}
	return carried
}

// actionState gives a running action its state, or 0 to have it start again.
func (r *restorer) actionState(n *tree.Node, blob snapshot.Blob) uint64 {
	err := errUnsaved
	if !blob.Unsaved {
		state := n.Action.NewState(r.run)
		err = r.world.rescued(func() error { return n.Action.Load(r.run, state, blob.Data) })
		if err == nil {
			return state
		}
		n.Action.Free(r.run, state)
	}
	r.warn(n.Pos, fmt.Sprintf("the action %q starts again", n.Type), err)
	return 0
}

func (r *restorer) warn(pos model.Pos, what string, why error) {
	if !r.warned[what] {
		r.warned[what] = true
		text := fmt.Sprintf("%s, since its state was not restored: %v", what, why)
		r.warnings = append(r.warnings, tree.Event{Kind: tree.Warning, Pos: pos, Text: text})
	}
}

// claims puts back those that linger, and those that a running node still makes.
func (r *restorer) claims() {
	w := r.world
	for _, saved := range r.state.Claims {
		t := store.Of(saved.Type)
		c := claims.Claim{
			Thing:   claims.ThingOf(saved.Name, t.Class(), r.value(nil, t, &saved.On), float64(saved.Radius)),
			Holder:  claims.Holder{Agent: r.entities[saved.Agent], Decision: saved.Decision},
			Lingers: saved.Lingers, Span: saved.Span,
		}
		if c.Lingers {
			c.Ended = saved.Ended + r.later
			w.claims.Add(c)
			continue
		}
		made := w.claiming(&c)
		if made == nil || int(saved.Agent) > len(r.state.Entities) {
			continue
		}
		// An agent that joins a world gives way to those who are there. Its next think may claim anew.
		most, _ := made.Max.Constant()
		if r.state.World == nil && !w.claims.HasRoom(&c.Thing, c.Agent, max(most, 1)) {
			w.Wake(c.Agent)
		} else {
			w.claims.Add(c)
		}
	}
	w.appraiseAll(w.agents)
}
