package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// rowsAtOnce is how many rows are hashed side by side, so that the processor need not wait for each product.
const rowsAtOnce = 64

// checksumScratch is what checksums keep from one to the next, so that they allocate nothing.
type checksumScratch struct {
	// program is the one that rows, globals and ais are for.
	program       *compile.Program
	rows, globals rowPlan
	ais           map[*compile.AI]*cellPlan
	claims        []*claims.Claim
	digests       []mix.Digest
	// fired says, by slot, whose trigger has yet to wake it. Slot 0 is for a global one.
	fired []bool
}

// Checksum hashes all that a snapshot would hold, as that would hold it: entities by their serials, and
// nothing that idle nodes have left behind.
func (w *World) Checksum() uint64 {
	s := w.readyScratch()
	var sum uint64
	for first := 0; first < len(w.Gens); first += rowsAtOnce {
		sum += w.sumEntities(s, first, s.digests[:min(rowsAtOnce, len(w.Gens)-first)])
	}
	for slot, signal := range w.Signals {
		sum += mix.Digest(w.Serials[slot]).Float(signal.Reach).Int(signal.Born).Int(signal.Lasts).Part()
	}
	var claimed uint64
	claimed, s.claims = w.claims.Digest(&w.Store, s.claims)
	d := mix.Digest(w.Program.Meaning).Int(w.Now).Int(w.Tick).Float(w.dt).Word(w.Seed).Word(w.turns).Word(w.Spawned)
	s.digests[0] = d.Word(sum).Word(claimed)
	s.globals.digest(s.digests[:1], &w.Store, &w.Globals, 0)
	return s.digests[0].Part()
}

// sumEntities hashes the entities in a run of slots, with a digest for each.
func (w *World) sumEntities(s *checksumScratch, first int, digests []mix.Digest) (sum uint64) {
	for i, serial := range w.Serials[first:][:len(digests)] {
		digests[i] = mix.Digest(serial * 0xd1342543de82ef95)
	}
	s.rows.digest(digests, &w.Store, &w.Rows, first)
	var plan *cellPlan
	for i, d := range digests {
		slot := int32(first + i)
		if w.Gens[slot]%2 == 0 {
			continue
		}
		tags := w.Tags(slot).Items
		for i := range tags {
			d = d.Text(tags[i].Str)
		}
		if a := w.bySlotOrNil(slot); a != nil {
			if plan == nil || plan.ai != a.ai {
				plan = s.ais[a.ai]
			}
			standing := plan.name
			if a.wake || s.fired[0] || s.fired[slot] {
				standing ^= 1
			}
			if a.paused {
				standing ^= 2
			}
			d = d.Pair(uint64(a.mind.Interval), standing)
			if !plan.stateless {
				d = w.digestChoices(plan.root.digest(d, w, a.cells), a)
			}
		}
		sum += uint64(d)
	}
	return sum
}

func (w *World) readyScratch() *checksumScratch {
	s := &w.outside.checksum
	if p := w.Program; s.program != p {
		s.program = p
		s.digests = make([]mix.Digest, rowsAtOnce)
		s.rows = planRow(&p.Keys.Entity)
		s.globals = planRow(&p.Keys.Globals)
		s.ais = map[*compile.AI]*cellPlan{}
		for _, ai := range p.AIs {
			s.ais[ai] = planCells(ai)
		}
	}
	s.fired = slices.Grow(s.fired[:0], len(w.Gens))[:len(w.Gens)]
	clear(s.fired)
	for _, e := range w.Fired {
		s.fired[e.Slot] = s.fired[e.Slot] || e.Slot == 0 || w.Alive(e)
	}
	return s
}

// digestChoices adds what an agent last chose, and has failed at.
func (w *World) digestChoices(d mix.Digest, a *Agent) mix.Digest {
	if chosen := a.plan.Decision; chosen != nil {
		d = w.digestTarget(d.Word(chosen.ID).Float(a.plan.Utility), a.plan.Target())
		for _, b := range a.plan.With() {
			d = d.Word(w.Outside().MixValue(0, b.Type().Class(), &b.Value))
		}
	}
	if a.mind.HasFailures() {
		for failure := range w.failures.Of(&a.mind) {
			d = w.digestTarget(d.Word(failure.Decision+failure.With).Int(failure.At).Int(failure.Span), failure.Target)
		}
	}
	return d
}

func (w *World) digestTarget(d mix.Digest, target frame.Item) mix.Digest {
	if target.Ent.Slot != 0 {
		return d.Word(w.Serial(target.Ent))
	}
	return store.DigestVec(d, target.At)
}
