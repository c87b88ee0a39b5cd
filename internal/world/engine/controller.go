package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
)

// controller is what drives an agent from the top: a utility AI or a tree. All that differs between the two is here.
type controller interface {
	// thinks reports whether its agents choose in a tick's first half. Only those have a Brain to think with.
	thinks() bool
	// fit sets an agent's flags and plan by what its cells are running.
	fit(a *Agent)
	// running gives the decision that an agent runs at the top, or nil.
	running(a *Agent) *utility.Decision
	// decisions gives all that running could.
	decisions() []*utility.Decision
	// act ticks what an agent runs. It gives the status of its decision or tree, or 0.
	// Triggers stay set until an act has seen them.
	act(t *utility.Thinker, a *Agent) (status tree.Status, sawTriggers bool)
	// shown gives the node that explains an agent, which may be nil, as may the trace.
	shown(a *Agent, trace *tree.Trace) (n *tree.Node, running bool)
}

func controllerOf(ai *compile.AI) controller {
	if ai.Brain != nil {
		return utilityController{ai.Brain}
	}
	return treeController{ai.Tree}
}

type treeController struct{ root *tree.Node }

func (treeController) thinks() bool { return false }

func (treeController) fit(a *Agent) { a.busy = true }

func (treeController) running(*Agent) *utility.Decision { return nil }

func (treeController) decisions() []*utility.Decision { return nil }

func (c treeController) act(t *utility.Thinker, a *Agent) (tree.Status, bool) {
	a.mind.Woken = a.wake
	a.wake = false
	if a.triggered {
		t.Keys.Entity.SeeTriggers(t.Row)
	}
	return t.Tick(c.root), true
}

func (c treeController) shown(a *Agent, _ *tree.Trace) (*tree.Node, bool) {
	return c.root, tree.IsRunning(a.cells, c.root.Cell)
}

type utilityController struct{ brain *utility.Brain }

func (utilityController) thinks() bool { return true }

func (c utilityController) fit(a *Agent) {
	if cell := c.brain.Node.Cell; !tree.IsRunning(a.cells, cell) {
		tree.SetCursor(a.cells, cell, -1)
	}
	a.plan.Fit(c.brain)
	a.busy = c.running(a) != nil || a.ai.WindDowns != nil
}

func (c utilityController) running(a *Agent) *utility.Decision { return c.brain.Running(a.cells) }

func (c utilityController) decisions() []*utility.Decision {
	return slices.Collect(c.brain.Decisions())
}

func (c utilityController) act(t *utility.Thinker, a *Agent) (tree.Status, bool) {
	thought := a.thought
	var plan *utility.Plan
	if thought {
		plan = &a.plan
	}
	status := t.Act(c.brain, plan)
	a.thought = false
	a.busy = status == tree.Running || a.ai.WindDowns != nil
	a.notBefore = t.NotBefore(c.brain)
	return status, thought
}

func (c utilityController) shown(a *Agent, trace *tree.Trace) (*tree.Node, bool) {
	if d := c.running(a); d != nil {
		return d.Node, true
	}
	if d := a.plan.Decision; d != nil && trace != nil && trace.Visits[d.Node] != nil {
		return d.Node, false
	}
	return nil, false
}
