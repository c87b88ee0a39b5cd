package history

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// keyRow is an entity's keys, or the globals, in the order of their section.
type keyRow struct {
	Numbers []float64
	// Texts holds as a log shows them the values that are neither numbers nor vectors.
	Texts []string
	Tags  []string
}

// keyRows has a moment's last value from its end. If it has another, that is from when the agents thought.
var keyRows = NewSeries[keyRow]()

// fill takes the keys of an entity, or with nil the globals.
func (row *keyRow) fill(f *frame.Frame, e store.Entity, read func(*frame.Key, store.Entity) store.Value) {
	*row = keyRow{row.Numbers[:0], row.Texts[:0], row.Tags[:0]}
	for _, k := range f.Keys.Section(e.Slot == 0).List {
		switch v := read(k, e); k.Column.Class {
		case store.Num:
			row.Numbers = append(row.Numbers, v.Num)
		case store.Vec:
			row.Numbers = append(row.Numbers, v.Vec.X, v.Vec.Y, v.Vec.Z)
		default:
			row.Texts = append(row.Texts, f.Show(k.Type, v))
		}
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

func (row keyRow) values(section *frame.Section) []Value {
	var f frame.Frame
	values := make([]Value, len(section.List))
	for i, k := range section.List {
		v := Value{Key: k}
		switch k.Column.Class {
		case store.Num:
			v.Exact.Num = row.Numbers[0]
			v.Shown = f.Show(k.Type, v.Exact)
			row.Numbers = row.Numbers[1:]
		case store.Vec:
			v.Exact.Vec = geom.Vec{X: row.Numbers[0], Y: row.Numbers[1], Z: row.Numbers[2]}
			v.Shown = f.Show(k.Type, v.Exact)
			row.Numbers = row.Numbers[3:]
		default:
			v.Shown = row.Texts[0]
			row.Texts = row.Texts[1:]
		}
		values[i] = v
	}
	return values
}

// Keys gives an entity's keys at the end of a moment, or with the owner 0 the globals. It is nil for one that is gone.
func (v *View) Keys(owner uint64, m *Moment) []Value {
	if row, found := keyRows.At(v, owner, m.Serial); found {
		return row.values(m.Program.Keys.Section(owner == 0))
	}
	return nil
}

// Seen is Keys for the time when the agents thought, with the entity's tags.
func (v *View) Seen(owner uint64, m *Moment) (values []Value, tags []string) {
	for _, row := range keyRows.Between(v, owner, m.Serial, m.Serial) {
		return row.values(m.Program.Keys.Section(owner == 0)), row.Tags
	}
	return nil, nil
}
