package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/explain"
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
	// explain fills in an agent's think, if the trace has one, and gives the node to show, which may be nil.
	explain(w *World, a *Agent, trace *tree.Trace, out *explain.Think) (n *tree.Node, running bool)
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

func (c treeController) explain(_ *World, a *Agent, _ *tree.Trace, _ *explain.Think) (*tree.Node, bool) {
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

func (c utilityController) explain(w *World, a *Agent, trace *tree.Trace, out *explain.Think) (*tree.Node, bool) {
	if trace != nil && trace.Visits[c.brain.Node] != nil {
		visit := trace.Visits[c.brain.Node]
		*out = *visit.Think
		if visit.Repeated > out.ThoughtAt {
			out.Note = fmt.Sprintf("it last thought on tick %d, and chose the same as in this think of tick %d%s",
				visit.Repeated, out.ThoughtAt, strings.TrimSuffix("; "+out.Note, "; "))
		} else if out.ThoughtAt != w.Tick {
			out.Note = fmt.Sprintf("it did not think on this tick: %s. This is its think of tick %d%s",
				w.whyNoThink(a), out.ThoughtAt, strings.TrimSuffix("; "+out.Note, "; "))
		}
	}
	if d := c.running(a); d != nil {
		return d.Node, true
	}
	if d := a.plan.Decision; d != nil && trace != nil && trace.Visits[d.Node] != nil {
		return d.Node, false
	}
	return nil, false
}
