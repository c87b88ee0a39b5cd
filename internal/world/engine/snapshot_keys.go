package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/snapshot"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// rowReader lays saved keys out as they were declared, and carries them from there as a reload would.
type rowReader struct {
	*migrate.Rows
	restorer   *restorer
	old        frame.Section
	keys       *frame.Section
	row, zeros store.Table
}

func (r *restorer) newRowReader(declared []snapshot.Key, keys *frame.Section) *rowReader {
	rows := &rowReader{restorer: r, keys: keys}
	for _, saved := range declared {
		if keys.Find(saved.Name) == nil {
			continue
		}
		k := frame.NewKey(saved.Name, store.Type{Kind: saved.Type, Of: saved.Of, Tagged: saved.Tagged})
		k.Rate = float64(saved.Rate)
		k.Aged = saved.Aged
		if saved.Min != nil {
			k.Min = float64(*saved.Min)
		}
		if saved.Max != nil {
			k.Max = float64(*saved.Max)
		}
		rows.old.Add(k)
	}
	rows.row = store.NewTable(rows.old.Width, 1)
	rows.zeros = store.NewTable(rows.old.Width, 1)
	rows.Rows = migrate.NewRows(&rows.old, keys, &r.world.World)
	return rows
}

// read fills a row, and reports whether any of its triggers is set.
func (rows *rowReader) read(entries map[string]snapshot.Entry, into migrate.Row) (triggered bool) {
	rows.row.Fill(0, &rows.zeros)
	later := float64(rows.restorer.later)
	for _, k := range rows.old.List {
		entry, saved := entries[k.Name]
		if !saved {
			continue
		}
		rows.row.Put(0, k.Column, new(rows.restorer.value(rows.keys.Find(k.Name), k.Type, &entry.Value)))
		rows.row.MarkWritten(0, k.Bit, !entry.Unwritten)
		if k.Rate != 0 {
			rows.row.Nums[k.DriftAt] = float64(entry.FadesFrom) + later
		}
		if k.Aged {
			rows.row.Nums[k.StampAt] = float64(entry.WrittenAt) + later
		}
	}
	rows.Carry(migrate.Row{Table: &rows.row, Blank: &rows.zeros}, into)
	return slices.ContainsFunc(rows.keys.Triggers, func(k *frame.Key) bool {
		return into.Table.Get(into.At, k.Column).Num != 0
	})
}

// value converts a saved value of a type, for a key of the running graph or, with no key, for a claim.
func (r *restorer) value(k *frame.Key, t store.Type, saved *snapshot.Value) (v store.Value) {
	switch class := t.Class(); {
	case class == store.Num:
		v.Num = float64(saved.Number)
	case class == store.Vec:
		v.Vec = saved.Vector.Vec()
	case class == store.Ent:
		v.Ent = r.entities[saved.Entity]
	case class == store.Str:
		v.Str = string(saved.Text)
	case t.Kind == model.TypeList && saved.List != nil:
		items := make([]store.Value, len(saved.List))
		for i := range saved.List {
			items[i] = r.value(k, t.Item(), &saved.List[i])
		}
		v.Obj = store.NewList(items)
	case t.Kind == model.TypeObject && saved.Object != nil && (k.Type.Kind == t.Kind || k.Type.Of == t.Kind):
		v.Obj = r.object(k, saved.Object)
	}
	return v
}

func (r *restorer) object(k *frame.Key, blob *snapshot.Blob) (object any) {
	err := r.world.rescued(func() (err error) {
		switch {
		case blob.Unsaved:
			return errUnsaved
		case r.Unmarshal == nil:
			return errors.New("the game gave no UnmarshalObject")
		}
		object, err = r.Unmarshal(k.Label(), blob.Data)
		return err
	})
	if err != nil {
		r.warn(k.Pos, fmt.Sprintf("the key %q is unset", k.Label()), err)
		return nil
	}
	return object
}
