package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

// agentCopies is a world's agents and what each held. Moving memory is what a checkpoint costs, so each
// agent has only the parts that its AI can change.
type agentCopies struct {
	// agents starts with the living ones, and values goes with it.
	agents []*Agent
	living int
	values []agentCopy
	// cells, thinkers and details hold those of each agent in turn that has any.
	cells    []uint64
	thinkers []thinkerCopy
	details  []utility.Detail
	bySlot   []*Agent
	agentsOf map[string]int
}

type agentCopy struct {
	agentFlags
	ai    *compile.AI
	cells []uint64
	mind  utility.Mind
}

// matches reports whether an agent is still so. One that is need not be written, which saves half the memory traffic.
func (v *agentCopy) matches(a *Agent) bool {
	return a.agentFlags == v.agentFlags && a.ai == v.ai && a.mind == v.mind && &a.cells[0] == &v.cells[0]
}

type thinkerCopy struct {
	notBefore int64
	plan      utility.Plan
}

// isStateless reports whether an AI is a tree that always finishes at once, so that its cells never change.
func isStateless(ai *compile.AI) bool {
	return ai.Tree != nil && ai.Tree.Instant() && len(ai.Root.Services) == 0
}

func (c *agentCopies) takeRoster(w *World) {
	store.Copy(&c.agents, w.agents)
	c.living = len(w.agents)
	store.Copy(&c.bySlot, w.bySlot)
}

func (c *agentCopies) take(w *World) {
	c.agents = c.agents[:c.living]
	// One that has lost its AI still has a trigger to hand on.
	for _, a := range w.firedAgents {
		if w.Agent(a.entity) != a {
			c.agents = append(c.agents, a)
		}
	}
	c.values = slices.Grow(c.values[:0], len(c.agents))[:len(c.agents)]
	c.cells = c.cells[:0]
	c.thinkers = c.thinkers[:0]
	c.details = c.details[:0]
	var stateless *compile.AI
	for i, a := range c.agents {
		if v := &c.values[i]; !v.matches(a) {
			*v = agentCopy{a.agentFlags, a.ai, a.cells, a.mind}
		}
		if a.ai == stateless || isStateless(a.ai) {
			stateless = a.ai
		} else {
			c.takeState(a)
		}
	}
	store.CopyMap(&c.agentsOf, w.agentsOf)
}

func (c *agentCopies) takeState(a *Agent) {
	c.cells = append(c.cells, a.cells...)
	if !a.thinks {
		return
	}
	c.thinkers = append(c.thinkers, thinkerCopy{a.notBefore, a.plan})
	if a.plan.Detail != nil {
		// The one that lay here before has room to use again.
		c.details = slices.Grow(c.details, 1)[:len(c.details)+1]
		c.details[len(c.details)-1].CopyFrom(a.plan.Detail)
	}
}

func (c *agentCopies) putBackRoster(w *World) {
	for slot, a := range w.bySlot {
		var then *Agent
		if slot < len(c.bySlot) {
			then = c.bySlot[slot]
		}
		if a != then {
			w.bySlot[slot] = then
			if a != nil {
				a.idle = true
			}
		}
	}
	store.Copy(&w.agents, c.agents[:c.living])
	w.untidy = false
}

func (c *agentCopies) putBack(w *World) {
	unread := *c
	var stateless *compile.AI
	for i, a := range c.agents {
		if v := &c.values[i]; !v.matches(a) {
			v.putBack(a)
		}
		if a.ai == stateless || isStateless(a.ai) {
			stateless = a.ai
		} else {
			unread.giveState(a)
		}
		if a.watch != nil {
			a.watch.reset()
		}
	}
	store.CopyMap(&w.agentsOf, c.agentsOf)
}

func (v *agentCopy) putBack(a *Agent) {
	if a.ai != v.ai {
		a.ai, a.controller = v.ai, controllerOf(v.ai)
		a.plan = utility.Plan{}
	}
	a.agentFlags = v.agentFlags
	a.cells, a.mind = v.cells, v.mind
}

// giveState undoes takeState for the first agent that is left, and cuts its parts off.
func (c *agentCopies) giveState(a *Agent) {
	c.cells = c.cells[copy(a.cells, c.cells):]
	if !a.thinks {
		return
	}
	a.notBefore, a.plan = c.thinkers[0].notBefore, c.thinkers[0].plan
	c.thinkers = c.thinkers[1:]
	if a.plan.Detail != nil {
		a.plan.Detail.CopyFrom(&c.details[0])
		c.details = c.details[1:]
	}
}
