package history

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// keyRow is an entity's keys, or the globals, in the order of their section.
type keyRow struct {
	// Stored, unless it is nil, has the keys that are inCells, which are then left out of the rest.
	Stored *cells
	expr.Kept
	Tags []string
}

// keyRows has a moment's last value from its end. If it has another, that is from when the agents thought.
var keyRows = NewSeries[keyRow]()

// cells is an entity's row in the world's own table. A key that only drifts stays the same there.
type cells struct {
	Nums []float64
	Vecs []geom.Vec
	Strs []string
	// Labels has those of the entities, or "" for nil.
	Labels []string
}

func (c *cells) point(f *frame.Frame, slot int) {
	rows := &f.Rows
	c.Nums = rows.Row(int32(slot))
	c.Vecs = rows.Vecs[slot*rows.Width.Vecs:][:rows.Width.Vecs]
	c.Strs = rows.Strs[slot*rows.Width.Strs:][:rows.Width.Strs]
	c.Labels = c.Labels[:0]
	for _, e := range rows.Ents[slot*rows.Width.Ents:][:rows.Width.Ents] {
		label := ""
		if e.Slot != 0 && f.Has(e) {
			label = f.Label(e)
		}
		c.Labels = append(c.Labels, label)
	}
}

func inCells(k *frame.Key) bool {
	return k.Get == nil && k.Column.Class != store.Obj && k.Type.Kind != model.TypeTrigger
}

func (c *cells) read(k *frame.Key, now int64) *expr.Kept {
	var v store.Value
	switch at := k.Column.At; {
	case k.Column.Class == store.Ent && c.Labels[at] != "":
		return &expr.Kept{Texts: c.Labels[at:]}
	case k.Column.Class == store.Ent:
	case k.Column.Class == store.Vec:
		v.Vec = c.Vecs[at]
	case k.Column.Class == store.Str:
		v.Str = c.Strs[at]
	case k.Rate != 0:
		v.Num = k.Drift(c.Nums[at], c.Nums[k.DriftAt], now)
	default:
		v.Num = c.Nums[at]
	}
	var kept expr.Kept
	kept.Add(&frame.Frame{}, &k.Type, &v)
	return &kept
}

// fill takes some keys of an entity, or with nil of the globals.
func (row *keyRow) fill(
	f *frame.Frame, keys []*frame.Key, e store.Entity, read func(*frame.Key, store.Entity) store.Value,
) {
	row.Clear()
	row.Tags = row.Tags[:0]
	for _, k := range keys {
		v := read(k, e)
		row.Add(f, &k.Type, &v)
	}
	if e.Slot != 0 {
		for _, tag := range store.Items(f.Tags(e.Slot)) {
			row.Tags = append(row.Tags, tag.Str)
		}
	}
}

// Value is what a key held.
type Value struct {
	Key *frame.Key
	// Exact is set for a number or a vector. Shown is as a log prints it.
	Exact store.Value
	Shown string
}

func (row keyRow) values(m *Moment, owner uint64) (values []Value) {
	for _, k := range m.Program.Keys.Section(owner == 0).List {
		from := &row.Kept
		if row.Stored != nil && inCells(k) {
			from = row.Stored.read(k, m.Now)
		}
		exact, shown := from.Take(k.Type, (*frame.Frame).Show)
		values = append(values, Value{k, exact, shown})
	}
	return values
}

// Keys gives an entity's keys at the end of a moment, or with the owner 0 the globals. It is nil for one that is gone.
func (v *View) Keys(owner uint64, m *Moment) []Value {
	if row, found := keyRows.At(v, owner, m.Serial); found {
		return row.values(m, owner)
	}
	return nil
}

// Seen is Keys for the time when the agents thought, with the entity's tags.
func (v *View) Seen(owner uint64, m *Moment) (values []Value, tags []string) {
	for _, row := range keyRows.Between(v, owner, m.Serial, m.Serial) {
		return row.values(m, owner), row.Tags
	}
	return nil, nil
}
