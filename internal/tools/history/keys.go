package history

import (
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// keyRow is an entity's keys, or the globals, in the order of their section.
type keyRow struct {
	// Cells, unless it is nil, is the world's own row of numbers, in which a key that only drifts stays the same. The
	// keys that are inCells are then left out of the rest.
	Cells []float64
	expr.Kept
	Tags []string
}

// keyRows has a moment's last value from its end. If it has another, that is from when the agents thought.
var keyRows = NewSeries[keyRow]()

func inCells(k *frame.Key) bool {
	return k.Column.Class == store.Num && k.Get == nil && k.Type.Kind != model.TypeTrigger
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
		if row.Cells != nil && inCells(k) {
			number := row.Cells[k.Column.At]
			if k.Rate != 0 {
				number = k.Drift(number, row.Cells[k.DriftAt], m.Now)
			}
			from = &expr.Kept{Numbers: []float64{number}}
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
