package claims

import (
	"math"

	"github.com/uai-runtime/uai/internal/world/store"
)

// newcomer is an Order after every claim's.
const newcomer = math.MaxUint64

func anyClaim(*Claim) bool { return true }

// HasRoom reports whether fewer than most claims are ahead of an agent on a thing. Those are others'
// claims: all of them, or if it has one there itself, those granted before it.
func (t *Table) HasRoom(thing *Thing, agent store.Entity, most float64) bool {
	if thing.Class != store.Vec {
		q := t.queueOn[thing.key()]
		return q == 0 && most > 0 || q != 0 && float64(t.aheadIn(q, agent)) < most
	}
	if p := t.places[thing.Name]; p != nil && float64(p.claims) < most {
		return true
	}
	// Seniority matters only where the thing is full.
	return float64(t.Others(thing, agent)) < most || float64(t.before(thing, agent, t.orderOf(thing, agent))) < most
}

// aheadIn counts the claims in a queue that were granted before an agent's earliest, or all if it has none.
func (t *Table) aheadIn(q int32, agent store.Entity) int {
	if first := t.earliest(ownKey{q, agent}); first != 0 {
		return t.rank(q, t.entries[first].Order)
	}
	return t.rank(q, newcomer)
}

// Others counts the claims on a thing that are not an agent's own. One agent's on the very same thing count as one.
func (t *Table) Others(thing *Thing, agent store.Entity) int { return t.before(thing, agent, newcomer) }

// EachAhead visits the claims that HasRoom counts.
func (t *Table) EachAhead(thing *Thing, agent store.Entity, visit func(*Claim)) {
	order := t.orderOf(thing, agent)
	t.eachQueue(thing, func(q int32) {
		t.walk(t.queues[q].root, func(c *Claim) {
			if c.Agent != agent && c.Order < order {
				visit(c)
			}
		})
	})
}

// before counts others' claims on a thing whose Order is below a given one.
func (t *Table) before(thing *Thing, agent store.Entity, order uint64) int {
	count := 0
	t.eachQueue(thing, func(q int32) { count += t.othersIn(q, agent, order) })
	return count
}

func (t *Table) othersIn(q int32, agent store.Entity, order uint64) int {
	count := t.rank(q, order)
	for at := t.own[ownKey{q, agent}]; at != 0; at = t.entries[at].next {
		if t.entries[at].Order < order {
			count -= int(t.entries[at].weight)
		}
	}
	return count
}

// orderOf gives an agent's seniority on a thing.
func (t *Table) orderOf(thing *Thing, agent store.Entity) uint64 {
	if at := t.seniorEntry(thing, agent, anyClaim); at != 0 {
		return t.entries[at].Order
	}
	return newcomer
}

// seniorEntry gives the earliest of an agent's eligible claims whose seniority holds on a thing, or 0.
func (t *Table) seniorEntry(thing *Thing, agent store.Entity, eligible func(*Claim) bool) (senior int32) {
	t.eachQueue(thing, func(q int32) {
		for at := t.own[ownKey{q, agent}]; at != 0; at = t.entries[at].next {
			c := &t.entries[at].Claim
			earliest := senior == 0 || c.Order < t.entries[senior].Order
			if earliest && eligible(c) && !t.wouldOvertake(c, thing) {
				senior = at
			}
		}
	})
	return senior
}

// wouldOvertake reports whether moving a claim to a point would put it ahead of one that it did not
// overlap before. That one was there first, and must not lose its place.
func (t *Table) wouldOvertake(c *Claim, to *Thing) (overtakes bool) {
	if c.Thing == *to {
		return false
	}
	t.eachQueue(to, func(q int32) {
		if !t.thingOf(q).overlaps(&c.Thing) && t.othersIn(q, c.Agent, newcomer) > t.othersIn(q, c.Agent, c.Order) {
			overtakes = true
		}
	})
	return overtakes
}
