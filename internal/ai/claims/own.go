package claims

// An agent can be on one thing several times, as for a wind-down and for the decision after it. Those entries
// are a chain, which takes up one place in the queue.

// disown takes an entry out of its agent's chain.
func (t *Table) disown(at int32) {
	e := &t.entries[at]
	key := ownKey{e.queue, e.Agent}
	switch before := t.own[key]; {
	case before != at:
		for t.entries[before].next != at {
			before = t.entries[before].next
		}
		t.entries[before].next = e.next
	case e.next == 0:
		delete(t.own, key)
		return
	default:
		t.own[key] = e.next
	}
	t.countOnce(key)
}

// isAlone reports whether a claim is the only one of its chain.
func (t *Table) isAlone(c *Claim) bool {
	return t.entries[t.own[ownKey{t.queueOn[c.key()], c.Agent}]].next == 0
}

// earliest gives the first entry of a chain by Order, or 0.
func (t *Table) earliest(key ownKey) (first int32) {
	for at := t.own[key]; at != 0; at = t.entries[at].next {
		if first == 0 || t.entries[at].Order < t.entries[first].Order {
			first = at
		}
	}
	return first
}

// countOnce leaves only a chain's earliest entry with any weight.
func (t *Table) countOnce(key ownKey) {
	first := t.earliest(key)
	for at := t.own[key]; at != 0; at = t.entries[at].next {
		t.unlink(at)
		t.entries[at].weight = 0
		if at == first {
			t.entries[at].weight = 1
		}
		t.link(at)
	}
}

// leave drops an entry whose time is over. If its agent is still on the thing, it keeps its seniority.
func (t *Table) leave(at int32) {
	e := &t.entries[at]
	key := ownKey{e.queue, e.Agent}
	order := e.Order
	t.drop(at)
	if heir := t.earliest(key); heir != 0 && t.entries[heir].Order > order {
		t.unlink(heir)
		t.entries[heir].Order = order
		t.link(heir)
	}
}
