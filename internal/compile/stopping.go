package compile

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
)

// windDown is one that waits to be built, with what held at its place.
type windDown struct {
	def    *model.Node
	at     place
	inside []string
}

// ending builds what runs when a node, a state or a decision ends. at is the place of its children.
func (c *compiler) ending(n *tree.Node, onEnd []model.Node, wind *model.Node, at place) {
	if len(onEnd) > 0 {
		ending := at
		ending.scope.Ending = &expr.Ending{}
		n.OnEnd = c.nodes(onEnd, "on_end ", ending)
		n.Outcome = ending.scope.Ending.Outcome
	}
	if wind == nil {
		return
	}
	// It may still run when an on_end around it is long over.
	at.scope.Ending = nil
	if wind.Disabled || c.root.Root == nil {
		c.absent(func() { c.only(wind, at) })
	} else {
		c.root.unbuilt = append(c.root.unbuilt, windDown{wind, at, slices.Clone(c.inside)})
	}
}

// buildWindDowns comes after the rest of an AI, so that their cells lie beyond all that alternatives share.
func (c *compiler) buildWindDowns(ai *AI) {
	if len(ai.unbuilt) == 0 {
		return
	}
	ai.WindDowns = ai.layout.WindDowns(ai.Root)
	ai.WindDowns.HoldBack(ai.Root)
	// Building one may add more.
	for i := 0; i < len(ai.unbuilt); i++ {
		w := ai.unbuilt[i]
		c.setInside(w.inside)
		n, inside := c.start(tree.Info{Type: tree.WindDownType, Label: tree.WindDownType, Pos: w.def.Type.Pos}, w.at)
		n.Children = []*tree.Node{c.only(w.def, inside)}
		ai.Holdings.WindDown(&ai.layout, ai.layout.WindDown(ai.WindDowns, ai.Root, n))
	}
	ai.unbuilt = nil
}

// setInside says which definitions are being expanded.
func (c *compiler) setInside(labels []string) {
	for _, label := range c.inside {
		c.expanding[label] = false
	}
	c.inside = labels
	for _, label := range labels {
		c.expanding[label] = true
	}
}

// outlivesTarget reads a decision's on_target_lost.
func (c *compiler) outlivesTarget(def *model.Decision) bool {
	continues := def.OnTargetLost.Text == "continue"
	switch {
	case !continues || c.checking:
	case def.Targets == nil:
		c.Diags.Warnf(diag.Of(def.OnTargetLost), "no-effect", "remove it, or give the decision `targets`",
			"`on_target_lost` has no effect, since %q has no target to lose", def.Name.Text)
	case len(def.Actions) == 0:
		c.Diags.Errorf(diag.Of(def.OnTargetLost), "never-ends", "give it `actions` that finish",
			"%q has no actions, so it would never end once its target is lost", def.Name.Text)
	}
	return continues
}
