package utility

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
)

// Holdings says which nodes of one AI hold claims: decisions, `claim` nodes, and the wind-downs under either.
type Holdings struct {
	// All has each claim once.
	All []*Claim
	// Steals and TakesBids are true if that is so for any.
	Steals, TakesBids bool

	at map[*tree.Node][]holding
}

// holding is a claim, and the cell with the id that it is held under. With no cell, that is the claim's own.
// An id in a cell stays the same whatever an edit does to the node's path.
type holding struct {
	claim *Claim
	cell  int32
}

// keeper is a wind-down, and its cell for one claim.
type keeper struct {
	windDown *tree.WindDown
	cell     int32
}

func (h *Holdings) add(n *tree.Node, c *Claim, cell int32) {
	if h.at == nil {
		h.at = map[*tree.Node][]holding{}
	}
	h.at[n] = append(h.at[n], holding{c, cell})
}

// Decision notes a decision's claims.
func (h *Holdings) Decision(d *Decision) {
	h.All = append(h.All, d.Claim...)
	for _, c := range d.Claim {
		h.add(d.Node, c, 0)
	}
}

// Node makes n, which has its child, a `claim` node.
func (h *Holdings) Node(l *tree.Layout, n *tree.Node, c *Claim) {
	cell := l.Own(n, "holder", tree.Raw)
	h.All = append(h.All, c)
	h.add(n, c, cell)
	n.Tick = func(r *tree.Run, _ bool) tree.Status {
		if !thinkerOf(r).hold(n, c, cell) {
			return tree.Failure
		}
		return r.Tick(n.Children[0])
	}
	n.After = func(r *tree.Run, _ tree.Status) { thinkerOf(r).releaseIn(c, cell) }
}

// hold takes a `claim` node's claim, or moves it to where `on` is now, and reports whether the agent has it.
func (t *Thinker) hold(n *tree.Node, c *Claim, cell int32) bool {
	thing, ok := t.thing(c)
	if !ok && t.Cells[cell] != 0 && t.held(c, t.Cells[cell]) != nil {
		// The child may use up what it claimed, and still has to finish.
		return true
	}
	if !ok || !t.Claims.HasRoom(&thing, t.Self, c.Max.Num(&t.Frame)) {
		if t.Trace.Detailed() {
			reason, _ := t.whyNoRoom(c)
			t.Because(n, reason)
		}
		return false
	}
	if t.Cells[cell] == 0 {
		t.Cells[cell] = t.freeID(c, c.ID)
	}
	t.Claims.Grant(t.holder(t.Cells[cell]), &thing)
	t.noteHeld(c)
	return true
}

// freeID gives the first id from one on under which the agent holds no claim of that name.
func (t *Thinker) freeID(c *Claim, id uint64) uint64 {
	for id == 0 || t.held(c, id) != nil {
		id++
	}
	return id
}

func (t *Thinker) releaseIn(c *Claim, cell int32) {
	if id := t.Cells[cell]; id != 0 {
		t.release(c, id)
	}
}

// WindDown lets a wind-down keep the claims of the nodes around it.
func (h *Holdings) WindDown(l *tree.Layout, w *tree.WindDown) {
	n := w.Node
	count := map[string]int{}
	for outer := n.Parent; outer != nil; outer = outer.Parent {
		if outer.IsWindDown() {
			continue
		}
		for _, held := range h.at[outer] {
			c := held.claim
			count[c.Name]++
			cell := l.Own(n, fmt.Sprintf("claim %q %d", c.Name, count[c.Name]), tree.Raw)
			c.keepers = append(c.keepers, keeper{w, cell})
			h.add(n, c, cell)
		}
	}
	if kept := h.at[n]; kept != nil {
		n.After = func(r *tree.Run, _ tree.Status) {
			for _, held := range kept {
				thinkerOf(r).releaseIn(held.claim, held.cell)
			}
		}
	}
}

// leaveToWindDown passes a claim to the last of its keepers in the queue, and reports whether there is one.
// One that is still queued from an earlier abort has a claim already, and takes no second.
func (t *Thinker) leaveToWindDown(c *Claim, id uint64) bool {
	var last uint64
	var cell int32
	for _, k := range c.keepers {
		if place := k.windDown.Place(t.Cells); place > last && t.Cells[k.cell] == 0 {
			last = place
			cell = k.cell
		}
	}
	if last == 0 {
		return false
	}
	t.Cells[cell] = t.freeID(c, ^c.ID)
	t.Claims.Pass(t.holder(id), c.Name, t.Cells[cell])
	return true
}

// Finish completes the claims of an AI, once those of all AIs have settled their contests.
func (h *Holdings) Finish(l *tree.Layout, root *tree.Node) {
	timers := map[string]int32{}
	for _, c := range h.All {
		if c.Contest.Prefer == PreferWaiting && timers[c.Name] == 0 {
			timers[c.Name] = l.Timer(root, fmt.Sprintf("held %q", c.Name), tree.Tick)
		}
		c.heldAt = timers[c.Name]
		h.Steals = h.Steals || c.Contest.Steals
		h.TakesBids = h.TakesBids || c.Contest.TakesBids
	}
}

// Making gives the claim by which a running node holds one in the table, or nil.
func (h *Holdings) Making(n *tree.Node, cells []uint64, held *claims.Claim) *Claim {
	for _, one := range h.at[n] {
		id := one.claim.ID
		if one.cell != 0 {
			id = cells[one.cell]
		}
		if id == held.Decision && one.claim.Name == held.Name {
			return one.claim
		}
	}
	return nil
}
