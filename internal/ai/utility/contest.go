package utility

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Preference says who gets a claim's free places when too many choose it on one tick.
type Preference uint8

// The values of `prefer`.
const (
	PreferFirst Preference = iota
	PreferUtility
	PreferWaiting
)

// Contest is how the claims of one name are shared out.
type Contest struct {
	Name   string
	Prefer Preference
	// Steals is true if they have `steal`, which is Margin.
	Steals bool
	Margin float64
	// TakesBids is true if acting in spawn order cannot share them out: they, or claims that a decision takes
	// together with them, prefer otherwise.
	TakesBids bool
}

// price gives the utility that a rival must exceed to steal a claim.
func (c *Contest) price(held *claims.Claim) float64 { return (1 + c.Margin) * held.Utility }

// Bids holds what agents have chosen to claim on one tick, between their thinks and their acts.
type Bids struct {
	bids    []bid
	bidders []bidder
	victims []claims.Claim
}

// bid is one claim of one bidder.
type bid struct {
	claim *Claim
	thing claims.Thing
	most  float64
	// rank is lower for whoever is preferred. bidder is an index, and so in spawn order.
	rank   float64
	bidder int
}

type bidder struct {
	agent   store.Entity
	utility float64
	// won is true once a bid has a place, and lost once one has none. A bidder that is out takes no more part.
	won, lost, out bool
}

// Bid enters a plan's claims, if they take bids. Agents must bid in spawn order.
func (t *Thinker) Bid(b *Bids, plan *Plan) {
	d := plan.Decision
	if d == nil || d.Claim == nil || !d.Claim[0].Contest.TakesBids {
		return
	}
	mark := t.seeAs(plan)
	by := bidder{agent: t.Self, utility: plan.Utility}
	for _, c := range d.Claim {
		thing, ok := t.thing(c)
		by.out = by.out || !ok
		b.bids = append(b.bids, bid{c, thing, c.Max.Num(&t.Frame), t.rank(c, plan), len(b.bidders)})
	}
	b.bidders = append(b.bidders, by)
	t.Overlay = t.Overlay[:mark]
}

func (t *Thinker) rank(c *Claim, plan *Plan) float64 {
	switch c.Contest.Prefer {
	case PreferUtility:
		return -plan.Utility
	case PreferWaiting:
		// The stamp of never is the earliest of all.
		return float64(tree.Unstamp(*t.Timer(c.heldAt)))
	}
	return 0
}

// Settle promises the free places to the preferred bidders, and forgets the bids. The others find no room when
// they act, and think again.
func (b *Bids) Settle(table *claims.Table, now int64) {
	slices.SortFunc(b.bids, func(x, y bid) int {
		return cmp.Or(cmp.Compare(x.claim.Name, y.claim.Name), cmp.Compare(x.rank, y.rank),
			cmp.Compare(x.bidder, y.bidder))
	})
	for !b.promise(table, now) {
		table.DropPromises()
	}
	b.bids = b.bids[:0]
	b.bidders = b.bidders[:0]
}

// promise shares out one name after another, and reports whether that stands. It does not if a bidder got only some
// of its claims: that one is then out, and the places must be shared out again.
func (b *Bids) promise(table *claims.Table, now int64) (stands bool) {
	for i := range b.bids {
		one := &b.bids[i]
		switch by := &b.bidders[one.bidder]; {
		case by.out || by.lost:
		case b.fits(table, one, by):
			table.Promise(claims.Holder{Agent: by.agent, Decision: one.claim.ID}, &one.thing, now)
			by.won = true
		default:
			by.lost = true
		}
	}
	stands = true
	for i := range b.bidders {
		by := &b.bidders[i]
		if by.won && by.lost {
			by.out = true
			stands = false
		}
		by.won, by.lost = false, false
	}
	return stands
}

// fits reports whether a bid has room, or can steal it.
func (b *Bids) fits(table *claims.Table, one *bid, by *bidder) (fits bool) {
	b.victims, fits = one.claim.roomIn(table, b.victims[:0], &one.thing, by.agent, one.most, by.utility)
	return fits
}
