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
	wake, thought, busy, idle, paused, triggered, queued, thinks bool

	ai    *compile.AI
	cells []uint64
	mind  utility.Mind
}

type thinkerCopy struct {
	notBefore int64
	plan      utility.Plan
}

// isStateless reports whether an AI is a tree that always finishes at once, so that its cells never change.
func isStateless(ai *compile.AI) bool {
	return ai.Tree != nil && ai.Tree.Instant() && len(ai.Root.Services) == 0
}

func (c *agentCopies) take(w *World) {
	store.Copy(&c.agents, w.agents)
	c.living = len(w.agents)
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
	for i, a := range c.agents {
		v := &c.values[i]
		v.wake, v.thought = a.wake, a.thought
		v.busy, v.idle = a.busy, a.idle
		v.paused, v.triggered = a.paused, a.triggered
		v.queued, v.thinks = a.queued, a.thinks
		v.ai, v.cells = a.ai, a.cells
		v.mind = a.mind
		if !isStateless(a.ai) {
			c.takeState(a)
		}
	}
	store.Copy(&c.bySlot, w.bySlot)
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

func (c *agentCopies) putBack(w *World) {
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
	unread := *c
	for i, a := range c.agents {
		v := &c.values[i]
		if a.ai != v.ai {
			a.ai, a.controller = v.ai, controllerOf(v.ai)
			a.plan = utility.Plan{}
		}
		a.wake, a.thought = v.wake, v.thought
		a.busy, a.idle = v.busy, v.idle
		a.paused, a.triggered = v.paused, v.triggered
		a.queued, a.thinks = v.queued, v.thinks
		a.cells, a.mind = v.cells, v.mind
		if !isStateless(a.ai) {
			unread.giveState(a)
		}
		if a.watch != nil {
			a.watch.reset()
		}
	}
	store.Copy(&w.agents, c.agents[:c.living])
	w.untidy = false
	store.CopyMap(&w.agentsOf, c.agentsOf)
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
