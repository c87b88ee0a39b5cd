package claims

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Checkpoint is a copy of a table's claims, by entry. The rest of a table follows from them, and between ticks
// nothing is reserved.
type Checkpoint struct {
	claims   []Claim
	granted  uint64
	reserved []int32
}

// Checkpoint copies the table.
func (t *Table) Checkpoint(c *Checkpoint) {
	c.claims = slices.Grow(c.claims[:0], len(t.entries))[:len(t.entries)]
	for at := range t.entries {
		c.claims[at] = t.entries[at].Claim
	}
	c.granted = t.granted
	store.Copy(&c.reserved, t.reserved)
}

// Rewind goes back to a checkpoint. It touches only the entries that differ.
func (t *Table) Rewind(c *Checkpoint) {
	for at := range t.entries {
		if now := &t.entries[at].Claim; now.Order != 0 && (at >= len(c.claims) || *now != c.claims[at]) {
			t.drop(int32(at))
		}
	}
	for len(t.entries) < len(c.claims) {
		t.entries = append(t.entries, entry{})
	}
	for at := range c.claims {
		if c.claims[at].Order != 0 && t.entries[at].Order == 0 {
			t.free = int32(at)
			t.insert(c.claims[at])
		}
	}
	t.free = 0
	for at := len(t.entries) - 1; at > 0; at-- {
		if t.entries[at].Order == 0 {
			t.entries[at].next = t.free
			t.free = int32(at)
		}
	}
	t.granted = c.granted
	store.Copy(&t.reserved, c.reserved)
}

// Digest hashes the claims. Which of two came first counts only if they can meet, and a claim on an entity
// that is gone does not count. It overwrites scratch, and gives it back for the next call.
func (t *Table) Digest(entities *store.Store, scratch []*Claim) (uint64, []*Claim) {
	var sum uint64
	onPoints := scratch[:0]
	for at := range t.entries {
		switch e := &t.entries[at]; {
		case e.Order == 0 || e.Class == store.Ent && !entities.Alive(e.Ent):
		case e.Class == store.Vec:
			onPoints = append(onPoints, &e.Claim)
		default:
			sum += e.digest(entities).Int(int64(t.rank(e.queue, e.Order))).Part()
		}
	}
	slices.SortFunc(onPoints, func(a, b *Claim) int {
		if a.Name != b.Name {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Compare(a.Order, b.Order)
	})
	for rank, c := range onPoints {
		sum += store.DigestVec(c.digest(entities), c.At).Float(c.Radius).Int(int64(rank)).Part()
	}
	return sum, onPoints
}

func (c *Claim) digest(entities *store.Store) mix.Digest {
	d := mix.Digest(c.Class).Text(c.Name).Text(c.Text).Word(entities.Serial(c.Ent))
	d = d.Word(entities.Serial(c.Agent)).Word(c.Decision)
	if c.Lingers {
		d = d.Int(c.Ended).Int(c.Span)
	}
	return d
}
