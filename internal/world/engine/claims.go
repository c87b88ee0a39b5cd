package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

// hasContests reports whether any claim prefers or steals.
func (w *World) hasContests() bool {
	return slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return ai.Holdings.TakesBids })
}

// shareClaims shares out the claims that this tick's thinks chose, before anyone acts.
func (w *World) shareClaims(agents []*Agent) {
	w.appraiseAll(agents)
	worker := w.push()
	defer w.pop()
	for _, a := range agents {
		if a.thought && !a.idle && a.ai.Holdings.TakesBids {
			worker.bind(a)
			worker.t.Bid(&w.bids, &a.plan)
		}
	}
	w.bids.Settle(w.claims, w.Now)
}

func (w *World) appraiseAll(agents []*Agent) {
	for _, a := range agents {
		if a.ai.Holdings.Steals {
			w.Appraise(a.entity)
		}
	}
}

// Appraise implements utility.Rivals. An agent that is paused, or in the middle of its act, is firm.
func (w *World) Appraise(holder store.Entity) {
	a := w.Agent(holder)
	if a == nil || !a.thinks {
		return
	}
	firm := a.idle || w.actorOf(holder) != nil
	worker := w.push()
	defer w.pop()
	worker.bind(a)
	worker.t.Defend(a.ai.Brain, &a.plan, firm)
}

// Evict implements utility.Rivals.
func (w *World) Evict(holder, thief store.Entity, claim string) {
	a := w.Agent(holder)
	if a == nil || !a.thinks || w.actorOf(holder) != nil {
		return
	}
	worker := w.push()
	defer w.pop()
	worker.bind(a)
	worker.t.Yield(a.ai.Brain, thief, claim)
	a.notBefore = worker.t.NotBefore(a.ai.Brain)
}

// dropStaleClaims releases the claims that no running node makes any longer.
func (w *World) dropStaleClaims() {
	for _, c := range w.claims.All() {
		if !c.Lingers && w.claiming(&c) == nil {
			w.claims.Release(c.Holder, c.Name, w.Now, 0)
		}
	}
}

// claiming gives the claim by which a running node holds one in the table, or nil.
func (w *World) claiming(c *claims.Claim) (found *utility.Claim) {
	if a := w.Agent(c.Agent); a != nil {
		a.RunningNodes(func(n *tree.Node) {
			if found == nil {
				found = a.ai.Holdings.Making(n, a.cells, c)
			}
		})
	}
	return found
}
