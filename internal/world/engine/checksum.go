package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// summer is what checksums keep from one to the next, so that they allocate nothing.
type summer struct {
	// program is the one that rows, globals and ais are for.
	program       *compile.Program
	rows, globals rowPlan
	ais           map[*compile.AI]*cellPlan
	claims        []*claims.Claim
	// fired says, by slot, whose trigger has yet to wake it. Slot 0 is for a global one.
	fired []bool
}

// Checksum hashes all that a snapshot would hold, as that would hold it: entities by their serials, and
// nothing that idle nodes have left behind.
func (w *World) Checksum() uint64 {
	s := w.readySummer()
	var sum uint64
	var tags *store.List
	var tagsDigest mix.Digest
	var plan *cellPlan
	for at, gen := range w.Gens {
		if gen%2 == 0 {
			continue
		}
		slot := int32(at)
		if list := w.Tags(slot); list != tags {
			tags = list
			tagsDigest = digestTags(list)
		}
		d := s.rows.digest(tagsDigest.Word(w.Serials[slot]), &w.Store, &w.Rows, slot)
		if a := w.bySlotOrNil(slot); a != nil {
			if plan == nil || plan.ai != a.ai {
				plan = s.ais[a.ai]
			}
			due := a.wake || s.fired[0] || s.fired[slot]
			d = d.Word(uint64(w.digestAgent(plan.digest(w, a.cells), a, due)))
		}
		sum += d.Part()
	}
	for slot, signal := range w.Signals {
		sum += mix.Digest(w.Serials[slot]).Float(signal.Reach).Int(signal.Born).Int(signal.Lasts).Part()
	}
	var claimed uint64
	claimed, s.claims = w.claims.Digest(&w.Store, s.claims)
	d := mix.Digest(w.Program.Meaning).Int(w.Now).Int(w.Tick).Float(w.dt).Word(w.Seed).Word(w.turns).Word(w.Spawned)
	return s.globals.digest(d, &w.Store, &w.Globals, 0).Word(sum).Word(claimed).Part()
}

func (w *World) readySummer() *summer {
	s := &w.outside.summer
	if p := w.Program; s.program != p {
		s.program = p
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

func digestTags(tags *store.List) (d mix.Digest) {
	for i := range tags.Items {
		d = d.Text(tags.Items[i].Str)
	}
	return d
}

// digestAgent adds what an agent keeps outside its cells.
func (w *World) digestAgent(d mix.Digest, a *Agent, due bool) mix.Digest {
	d = d.Bool(due).Bool(a.paused).Int(a.mind.Interval)
	if chosen := a.plan.Decision; chosen != nil {
		d = w.digestTarget(d.Word(chosen.ID).Float(a.plan.Utility), a.plan.Target())
	}
	if a.mind.HasFailures() {
		for failure := range w.failures.Of(&a.mind) {
			d = w.digestTarget(d.Word(failure.Decision).Int(failure.At).Int(failure.Span), failure.Target)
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

// rowPlan says which of a row's cells need more than their bits hashed.
type rowPlan struct {
	// numbers lists all but the stamps of aged keys, which count only while the key is written.
	numbers       []int
	aged, objects []*frame.Key
}

func planRow(section *frame.Section) (p rowPlan) {
	for _, k := range section.List {
		switch k.Column.Class {
		case store.Num:
			p.numbers = append(p.numbers, k.Column.At)
		case store.Obj:
			p.objects = append(p.objects, k)
		}
		if k.Rate != 0 {
			p.numbers = append(p.numbers, k.DriftAt)
		}
		if k.Aged {
			p.aged = append(p.aged, k)
		}
	}
	return p
}

func (p *rowPlan) digest(d mix.Digest, entities *store.Store, t *store.Table, row int32) mix.Digest {
	numbers := t.Row(row)
	for _, at := range p.numbers {
		d = d.Float(numbers[at])
	}
	for _, k := range p.aged {
		if t.IsWritten(row, k.Bit) {
			d = d.Float(numbers[k.StampAt])
		}
	}
	for _, word := range rowOf(t.Written, t.Width.Words, row) {
		d = d.Word(word)
	}
	// A second digest lets the processor work on both at once.
	var rest mix.Digest
	for _, v := range rowOf(t.Vecs, t.Width.Vecs, row) {
		rest = store.DigestVec(rest, v)
	}
	for _, e := range rowOf(t.Ents, t.Width.Ents, row) {
		rest = rest.Word(entities.Serial(e))
	}
	for _, text := range rowOf(t.Strs, t.Width.Strs, row) {
		d = d.Text(text)
	}
	for _, k := range p.objects {
		v := store.Value{Obj: t.Peek(row, k.Column)}
		rest = entities.Digest(rest, k.Type, &v)
	}
	return d.Word(rest.Part())
}

func rowOf[T any](cells []T, width int, row int32) []T { return cells[int(row)*width:][:width] }
