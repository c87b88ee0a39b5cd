package migrate

import "github.com/uai-runtime/uai/internal/ai/tree"

// AbortUnmatched aborts, against the old graph, an agent's running nodes that have no match. It
// reports whether there were any.
func (p *Plan) AbortUnmatched(r *tree.Run) bool { return p.root.abortUnmatched(r) }

func (l *link) abortUnmatched(r *tree.Run) (aborted bool) {
	l.from.running(r.Cells, func(i int) {
		if n := l.from.node; n.Load != nil {
			n.Load(r)
		}
		if child := l.children[i]; child.goesOn(r.Cells) {
			aborted = child.abortUnmatched(r) || aborted
		} else {
			aborted = true
			r.Abort(l.from.Children[i].node)
		}
	})
	return aborted
}

// goesOn reports whether a running node can still run. One that now finishes at once starts afresh,
// and a bucket ends with its decision.
func (l *link) goesOn(cells []uint64) bool {
	if l == nil || l.to.Instant() {
		return false
	}
	return !l.from.Exclusive || l.from.Type != tree.BucketType || l.cursor(cells) != nil
}

// cursor gives the link of the child that an exclusive node is at, or nil.
func (l *link) cursor(cells []uint64) *link {
	if at := tree.Cursor(cells, l.from.Cell); l.from.Exclusive && at >= 0 && at < len(l.children) {
		return l.children[at]
	}
	return nil
}

// Carrier moves one agent's state.
type Carrier struct {
	From, To []uint64
	// Translate may be nil. It gives the new value of a cell that is not 0, and that has a role.
	// owner is the new node, or nil for a timer.
	Translate func(role tree.Role, value uint64, owner *tree.Node) uint64
	// Reset gets the name of each key that was set for a node that will now never reset it.
	Reset func(key string)
}

// Carry fills a zeroed block from an old one.
func (p *Plan) Carry(c *Carrier) {
	c.move(p.timers, nil)
	c.carry(p.root)
}

func (c *Carrier) carry(l *link) {
	tree.SetCursor(c.To, l.to.Cell, -1)
	dropped := l.dropped
	if child := l.cursor(c.From); child != nil && l.to.Exclusive {
		tree.SetCursor(c.To, l.to.Cell, child.index)
	} else if l.from.Exclusive {
		// A utility selector's keys were set for the child that it has lost.
		dropped = l.from.Scratch
	}
	c.move(l.own, l.to)
	c.move(l.edges, l.to)
	for _, key := range dropped {
		c.Reset(key)
	}
	l.from.running(c.From, func(i int) {
		if child := l.children[i]; child.goesOn(c.From) {
			c.carry(child)
		} else {
			l.from.Children[i].EachRunning(c.From, c.abandon)
		}
	})
}

// abandon drops a running node that was never aborted, since it ran in another world.
func (c *Carrier) abandon(s *Shape) {
	for _, key := range s.Scratch {
		c.Reset(key)
	}
}

func (c *Carrier) move(moves []move, owner *tree.Node) {
	for _, m := range moves {
		value := c.From[tree.Index(m.from, c.From)]
		if c.Translate != nil && m.role != tree.Raw && value != 0 {
			value = c.Translate(m.role, value, owner)
		}
		c.To[tree.Index(m.to, c.To)] = value
	}
}
