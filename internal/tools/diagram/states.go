package diagram

import (
	"cmp"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// machine draws a frame of states with their transitions. What each state does hangs from it.
func (b *builder) machine(at int, def *model.States) {
	var members []int
	add := func(r role, lines ...string) int {
		members = append(members, b.add(r, lines...))
		return members[len(members)-1]
	}
	// A state may be named "success", so the ends have boxes of their own.
	states, ends := map[string]int{}, map[string]int{}
	first := nowhere
	for i := range def.Children {
		state := &def.Children[i]
		restore := b.disable(state.Disabled)
		states[state.Name.Text] = add(roleState, state.Name.Text, disabledText(state.Disabled))
		restore()
		if first == nowhere && !state.Disabled {
			first = states[state.Name.Text]
			b.arrows = append(b.arrows, arrow{at, first, "start", leads})
		}
	}
	draw := func(from int, transitions []model.Transition) {
		for i := range transitions {
			t := &transitions[i]
			to := states[t.To.Text]
			if result := t.Result.Text; result != "" {
				if _, drawn := ends[result]; !drawn {
					ends[result] = add(roleBranch, "ends in "+result)
				}
				to = ends[result]
			}
			b.transition(from, to, t)
		}
	}
	if len(def.Go) > 0 {
		draw(add(roleBranch, "any state"), def.Go)
	}
	for i := range def.Children {
		state := &def.Children[i]
		restore := b.disable(state.Disabled)
		draw(states[state.Name.Text], state.Go)
		b.inside(states[state.Name.Text], state)
		restore()
	}
	b.machines = append(b.machines, members)
}

// transition names its `via` on the arrow, and draws it apart only if it has more to show.
func (b *builder) transition(from, to int, t *model.Transition) {
	defer b.disable(t.Disabled)()
	label := cmp.Or(diag.Conditions(t), "at once")
	if t.Disabled {
		label += " " + disabledText(true)
	}
	if t.Via != nil {
		label += ", via " + cmp.Or(t.Via.Name.Text, nodeText(t.Via))
	}
	b.arrows = append(b.arrows, arrow{from, to, label, leads})
	if t.Via != nil && !isPlain(t.Via) {
		b.node(from, "via, to "+t.To.Text+t.Result.Text, t.Via)
	}
}

// isPlain reports whether a node's text is all that there is to draw of it.
func isPlain(n *model.Node) bool {
	switch n.Body.(type) {
	case *model.Subtree, *model.QueryCall:
		return false
	}
	return n.Type.Text != tree.AIType && !n.Disabled && !holdsNode(n)
}
