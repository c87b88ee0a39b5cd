package recorder

import (
	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// mirror is the world as last written. Comparing with it finds what has changed at no cost to a write.
type mirror struct {
	rows, globals store.Table
	slots         []slot
	// polled is the tick on which bound positions were last read for a world that files none.
	polled  int64
	objects objects

	claims []claims.Claim
}

// slot is what has been written of one entity. Slot 0 has the samples of the globals.
type slot struct {
	identity
	// stale is true until all its cells are written. Until hasCells, a reader takes each to have its default.
	stale, hasCells bool
	filed           *geom.Vec
	samples         []string
	facts           map[int]recording.Facts
}

// identity is the zero value for a slot that is not in use.
type identity struct {
	gen    uint32
	team   int32
	serial uint64
	ai     *compile.AI
	tags   *store.List
}

// chunk is how many rows are compared at once. An AI inside a tree has the whole world compared for each of its thinks.
const chunk = 32

func (r *recorder) resetMirror() {
	keys := r.program.Keys
	r.rows = store.NewTable(keys.Entity.Width, 0)
	r.globals = store.NewTable(keys.Globals.Width, 1)
	if len(r.slots) == 0 {
		r.slots = make([]slot, 1)
	}
	for i := range r.slots {
		r.slots[i] = slot{identity: r.slots[i].identity, stale: true}
	}
}

// writeChanges writes all that differs from the mirror. Entities come first, since cells and claims refer to them.
func (r *recorder) writeChanges(t *utility.Thinker) {
	w := r.world
	anyStale := r.writeEntities()
	if r.slots[0].stale || !sameRows(&r.globals, &w.Globals, 0, 1) {
		r.writeCells(0, &r.program.Globals)
	}
	growRows(&r.rows, len(w.Gens))
	for from := 1; from < len(w.Gens); from += chunk {
		to := min(from+chunk, len(w.Gens))
		if !anyStale && sameRows(&r.rows, &w.Rows, from, to) {
			continue
		}
		for i := from; i < to; i++ {
			if s := &r.slots[i]; s.gen != 0 && (s.stale || !sameRows(&r.rows, &w.Rows, i, i+1)) {
				r.writeCells(int32(i), r.program.Defaults(s.ai, w.Prefab(int32(i))))
			}
		}
		copyRows(&r.rows, &w.Rows, from, to)
	}
	copyRows(&r.globals, &w.Globals, 0, 1)
	if w.Keys.Position.Get != nil {
		r.writeFiled()
	}
	r.writeClaims(t.Claims.All())
}

func (r *recorder) writeEntities() (anyStale bool) {
	w := r.world
	for i := int32(1); int(i) < max(len(w.Gens), len(r.slots)); i++ {
		var now identity
		if int(i) < len(w.Gens) && w.Gens[i]%2 == 1 {
			now = identity{gen: w.Gens[i], team: w.Team(i), serial: w.Serials[i], tags: w.Tags(i)}
			if a := w.Agent(w.At(i)); a != nil {
				now.ai = a.AI()
			}
		}
		isNew := int(i) == len(r.slots)
		if isNew {
			r.slots = append(r.slots, slot{})
		}
		s := &r.slots[i]
		if isNew || s.identity != now {
			if s.serial != now.serial {
				*s = slot{}
			}
			s.identity = now
			s.stale = true
			r.writeEntity(i, &now)
		}
		anyStale = anyStale || s.stale
		s.stale = s.stale && s.gen != 0
	}
	return anyStale || r.slots[0].stale
}

func (r *recorder) writeEntity(at int32, now *identity) {
	defer r.out.Spill()
	if now.gen == 0 {
		r.out.Byte(recording.RecordGone).Count(int(at))
		return
	}
	signal, emitted := r.world.Signals[at]
	id := recording.Identity{
		Serial: now.serial, Team: uint64(max(now.team-store.NoTeam, 0)), Emitted: emitted, Reach: signal.Reach,
	}
	if now.ai != nil {
		id.AI = now.ai.Name
	}
	for _, tag := range now.tags.Items {
		id.Tags = append(id.Tags, tag.Str)
	}
	r.out.Identity(at, &id)
}

// writeCells writes those of an entity's cells that have changed, or with slot 0 the globals'.
func (r *recorder) writeCells(at int32, blank *store.Table) {
	section := &r.program.Keys.Entity
	described := r.defs.Keys
	table := &r.world.Rows
	old := &r.rows
	if at == 0 {
		section = &r.program.Keys.Globals
		described = r.defs.Globals
		table = &r.world.Globals
		old = &r.globals
	}
	s := &r.slots[at]
	start := len(r.out.Bytes)
	empty := len(r.out.Byte(recording.RecordCells).Count(int(at)).Bytes)
	for i, k := range section.List {
		now := cellOf(table, at, k)
		if !s.stale && sameCells(now, cellOf(old, at, k)) {
			continue
		}
		now.Default = !now.Written && sameValues(now.Value, blank.Get(0, k.Column))
		if s.hasCells || !now.Default || k.Rate != 0 {
			r.out.Cell(i, &described[i], &now)
		}
	}
	s.stale = false
	if len(r.out.Bytes) == empty {
		r.out.Bytes = r.out.Bytes[:start]
		return
	}
	s.hasCells = true
	r.out.Byte(0)
	r.out.Spill()
}

func cellOf(table *store.Table, row int32, k *frame.Key) recording.Cell {
	c := recording.Cell{Written: table.IsWritten(row, k.Bit), Value: table.Get(row, k.Column)}
	if k.Rate != 0 {
		c.Since = table.Row(row)[k.DriftAt]
	}
	if k.Aged {
		c.Stamp = table.Row(row)[k.StampAt]
	}
	return c
}

// writeFiled writes where searches find each entity. A bound position is filed once a tick, and so may differ from its
// getter's.
func (r *recorder) writeFiled() {
	w := r.world
	k := r.program.Keys.Position
	for i := int32(1); int(i) < len(w.Gens); i++ {
		s := &r.slots[i]
		if s.gen == 0 || w.Index == nil && s.filed != nil && r.polled == w.Tick {
			continue
		}
		var at geom.Vec
		if w.Index != nil {
			at = w.Index.At(i)
		} else {
			r.thinker.Bind(store.Entity{})
			r.thinker.Interceptor = nil
			at = r.thinker.Position(w.At(i))
			r.dropWarnings()
		}
		if s.filed == nil || !samePoints(*s.filed, at) {
			r.out.Byte(recording.RecordFiled).Count(int(i)).Count(k.Bit).Vector(at)
			s.filed = &at
			s.sampled(k, string(r.answer().Value(k.Type, &store.Value{Vec: at}).Bytes))
			r.out.Spill()
		}
	}
	r.polled = w.Tick
}

// sampled keeps a bound key's encoded value, and reports whether it is new.
func (s *slot) sampled(k *frame.Key, value string) bool {
	for len(s.samples) <= k.Bit {
		s.samples = append(s.samples, "")
	}
	changed := s.samples[k.Bit] != value
	s.samples[k.Bit] = value
	return changed
}

// writeClaims numbers each claim by its Order, from which a replay knows who came first. Both lists are in that order.
func (r *recorder) writeClaims(all []claims.Claim) {
	old := r.claims
	for i := range all {
		c := &all[i]
		for len(old) > 0 && old[0].Order < c.Order {
			r.out.Byte(recording.RecordRelease).Uint(old[0].Order)
			old = old[1:]
		}
		if len(old) == 0 || old[0] != *c {
			r.out.Claim(c.Order, c)
			r.out.Spill()
		}
		if len(old) > 0 && old[0].Order == c.Order {
			old = old[1:]
		}
	}
	for _, c := range old {
		r.out.Byte(recording.RecordRelease).Uint(c.Order)
	}
	r.claims = all
}
