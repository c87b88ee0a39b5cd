package tree

import "github.com/uai-runtime/uai/internal/lang/expr"

// State gives the state of the game's action in an agent's cells, or 0 if it has not started.
func (c *Call) State(cells []uint64) uint64 { return cells[c.state] }

// Restored tells the game's actions at and under a running node that they go on from a snapshot.
func (r *Run) Restored(n *Node) {
	if r.Halted {
		return
	}
	if n.Load != nil {
		n.Load(r)
	}
	if c := n.Call; c != nil && c.Action != nil && c.State(r.Cells) != 0 {
		mark := len(r.Values)
		c.callRestored(r)
		r.Values = r.Values[:mark]
		r.Engine.ApplyChanges()
	}
	RunningChildren(n, r.Cells, r.Restored)
}

func (c *Call) callRestored(r *Run) {
	defer r.Rescue(c.panicked)
	if values, missing := expr.PushArgs(&r.Frame, c.Args); missing == nil {
		c.Action.Restored(r, c.State(r.Cells), values)
	}
}
