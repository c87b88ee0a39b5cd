package migrate

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Row is an entity's keys, or the globals, and their defaults.
type Row struct {
	Table *store.Table
	At    int32
	Blank *store.Table
}

// IsUnset reports whether a vector that has a default is nil, as a target_key is left without being written.
func (r Row) IsUnset(k *frame.Key) bool {
	return k.Column.Class == store.Vec && r.Table.Get(r.At, k.Column).Vec.IsNil() &&
		!r.Blank.Get(0, k.Column).Vec.IsNil()
}

// Rows carries rows from one layout of keys to another.
type Rows struct {
	// Lost holds the keys whose value some row could not keep.
	Lost map[*frame.Key]bool

	world *frame.World
	keys  *frame.Section
	// old goes with keys.List, and is nil for a key that is new.
	old []*frame.Key
}

// NewRows prepares to carry rows, at a world's present time.
func NewRows(from, to *frame.Section, world *frame.World) *Rows {
	r := &Rows{Lost: map[*frame.Key]bool{}, world: world, keys: to}
	for _, k := range to.List {
		r.old = append(r.old, from.Find(k.Name))
	}
	return r
}

// held is all that a row knows of one key.
type held struct {
	value                store.Value
	written              bool
	fadesFrom, writtenAt float64
}

// Carry fills one row: with what was written to another, and else with its defaults.
func (r *Rows) Carry(from, to Row) {
	to.Table.Fill(to.At, to.Blank)
	numbers := to.Table.Row(to.At)
	now := float64(r.world.Now)
	for i, k := range r.keys.List {
		h := held{value: to.Blank.Get(0, k.Column), fadesFrom: now}
		if old := r.old[i]; old != nil {
			h = r.carry(old, k, from, h)
		}
		to.Table.Put(to.At, k.Column, &h.value)
		to.Table.MarkWritten(to.At, k.Bit, h.written)
		if k.Rate != 0 {
			numbers[k.DriftAt] = h.fadesFrom
		}
		if k.Aged {
			numbers[k.StampAt] = h.writtenAt
		}
	}
}

func (r *Rows) carry(old, k *frame.Key, from Row, fresh held) held {
	numbers := from.Table.Row(from.At)
	now := fresh.fadesFrom
	h := held{from.Table.Get(from.At, old.Column), from.Table.IsWritten(from.At, old.Bit), now, now}
	if old.Aged {
		h.writtenAt = numbers[old.StampAt]
	}
	switch {
	case old.Rate == 0:
	case old.Rate == k.Rate && old.Min == k.Min && old.Max == k.Max && old.Type.Kind == k.Type.Kind:
		h.fadesFrom = numbers[old.DriftAt]
	case h.written:
		h.value.Num = old.Fit(h.value.Num + old.Rate*(now-numbers[old.DriftAt])/1e9)
	case k.Type.Numeric() && h.value.Num == fresh.value.Num:
		// What has drifted since the spawn is kept as a write that age() never saw.
		h.value.Num = old.Fit(h.value.Num + old.Rate*(now-numbers[old.DriftAt])/1e9)
		h.written = true
		h.writtenAt = math.Inf(-1)
	}
	// An entity's name is given to it, not written.
	if given := k.Builtin && k.ReadOnly || from.IsUnset(old) && k.Column.Class == store.Vec; !h.written && !given {
		fresh.fadesFrom = h.fadesFrom
		return fresh
	}
	var ok bool
	h.value, ok = Convert(h.value, old.Type, k)
	if !ok || old.Type.Tagged != k.Type.Tagged && r.lacksTag(h.value, k.Type.Tagged) {
		r.Lost[k] = true
		h.value, ok = remainingRows(h.value, old.Type, k.Type)
		if !ok {
			return fresh
		}
	}
	return h
}

// lacksTag reports whether a value is, or lists, an entity that a key narrowed to a tag cannot hold.
func (r *Rows) lacksTag(v store.Value, tag string) bool {
	return tag != "" && r.world.Alive(v.Ent) && !r.world.HasTag(v.Ent.Slot, tag) ||
		slices.ContainsFunc(store.Items(v.Obj), func(item store.Value) bool { return r.lacksTag(item, tag) })
}
