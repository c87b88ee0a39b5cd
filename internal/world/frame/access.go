package frame

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// A trigger's cell is 0, or one of these.
const (
	triggerSet  = 1
	triggerSeen = 2
)

// Cells gives the table and row that hold an entity's key, or a global.
func (w *World) Cells(k *Key, e store.Entity) (*store.Table, int32) {
	if k.Global {
		return &w.Globals, 0
	}
	return &w.Rows, e.Slot
}

// Read gives a key of an entity that the frame Has, or a global.
func (f *Frame) Read(k *Key, e store.Entity) store.Value {
	if k.Scratch && e == f.Self {
		f.Unshare()
		for i := len(f.Overlay) - 1; i >= 0; i-- {
			if f.Overlay[i].Key == k {
				return f.Overlay[i].Value
			}
		}
	}
	if k.Get != nil && f.knownToGame(k, e) {
		if f.Interceptor != nil {
			return f.Interceptor.Key(f, k, e)
		}
		return k.Get(f, e)
	}
	table, row := f.Cells(k, e)
	v := table.Get(row, k.Column)
	if k.Rate != 0 {
		v.Num = k.Drift(v.Num, table.Row(row)[k.DriftAt], f.Now)
	} else if k.Type.Kind == model.TypeTrigger {
		v.Num = min(v.Num, 1)
	}
	return v
}

// knownToGame is false for an emitted entity, whose bound keys are kept in its cells like any other.
func (w *World) knownToGame(k *Key, e store.Entity) bool {
	if len(w.Supposed) > 0 && w.Supposed[cellOf(k, e)] > 0 {
		return false
	}
	if k.Global || len(w.Signals) == 0 {
		return true
	}
	_, emitted := w.Signals[e.Slot]
	return !emitted || k.Replayed
}

// Suppose has a bound key read from and written to its cell, until Unsuppose has been called as often.
func (w *World) Suppose(k *Key, e store.Entity) {
	if w.Supposed == nil {
		w.Supposed = map[Cell]int{}
	}
	w.Supposed[cellOf(k, e)]++
}

// Unsuppose undoes one Suppose.
func (w *World) Unsuppose(k *Key, e store.Entity) {
	cell := cellOf(k, e)
	w.Supposed[cell]--
	if w.Supposed[cell] == 0 {
		delete(w.Supposed, cell)
	}
}

func cellOf(k *Key, e store.Entity) Cell {
	if k.Global {
		return Cell{Key: k}
	}
	return Cell{k, e}
}

// Narrow makes a value one that the key can hold.
func (f *Frame) Narrow(k *Key, v *store.Value) {
	switch k.Column.Class {
	case store.Num:
		v.Num = k.Fit(v.Num)
	case store.Ent:
		if !f.Has(v.Ent) || k.Type.Tagged != "" && !f.HasTag(v.Ent.Slot, k.Type.Tagged) {
			v.Ent = store.Entity{}
		}
	}
}

// Write stores a key of an entity that the frame Has, or a global.
func (f *Frame) Write(k *Key, e store.Entity, v store.Value) {
	f.Narrow(k, &v)
	table, row := f.Cells(k, e)
	table.MarkWritten(row, k.Bit, true)
	if k.Rate != 0 {
		table.Row(row)[k.DriftAt] = float64(f.Now)
	}
	if k.Aged {
		table.Row(row)[k.StampAt] = float64(f.Now)
	}
	if k.Set != nil && f.knownToGame(k, e) {
		k.Set(f, e, v)
	} else {
		table.Put(row, k.Column, &v)
	}
	switch {
	case k.Builtin:
		f.reindex(k, e, &v)
	case k.Type.Kind == model.TypeTrigger && v.Num > 0 && k.Global:
		f.Fired = append(f.Fired, store.Entity{})
	case k.Type.Kind == model.TypeTrigger && v.Num > 0:
		f.Fired = append(f.Fired, e)
	}
}

// Point is Read for a vector key that is Direct.
func (f *Frame) Point(k *Key, e store.Entity) geom.Vec {
	table, row := f.Cells(k, e)
	return table.Vecs[int(row)*table.Width.Vecs+k.Column.At]
}

// PutPoint is Write for a vector key that is Direct and not Aged.
func (f *Frame) PutPoint(k *Key, e store.Entity, at geom.Vec) {
	table, row := f.Cells(k, e)
	table.MarkWritten(row, k.Bit, true)
	table.Vecs[int(row)*table.Width.Vecs+k.Column.At] = at
	if k == f.Keys.Position && f.Index != nil && f.Alive(e) {
		f.Index.Move(row, at)
	}
}

func (f *Frame) reindex(k *Key, e store.Entity, v *store.Value) {
	switch {
	case !f.Alive(e):
	case k == f.Keys.Position && f.Index != nil:
		f.Index.Move(e.Slot, v.Vec)
	case k == f.Keys.Team && f.SetTeam(e.Slot, v.Str):
		f.Place(e.Slot, f.Position(e))
	}
}

// Reset gives one of the agent's keys a default, as if it had never been written.
func (f *Frame) Reset(k *Key, to *store.Value) {
	f.Rows.Put(f.Self.Slot, k.Column, to)
	f.Rows.MarkWritten(f.Self.Slot, k.Bit, false)
	if k.Rate != 0 {
		f.Rows.Row(f.Self.Slot)[k.DriftAt] = float64(f.Now)
	}
}

// Age gives the seconds since a key that age() reads was written.
func (f *Frame) Age(k *Key, e store.Entity) float64 {
	table, row := f.Cells(k, e)
	if !k.Aged || !table.IsWritten(row, k.Bit) {
		return math.Inf(1)
	}
	return (float64(f.Now) - table.Row(row)[k.StampAt]) / 1e9
}

// Position gives where an entity is, or nil if it is gone.
func (f *Frame) Position(e store.Entity) geom.Vec {
	switch {
	case !f.Has(e):
		return geom.Nil()
	case f.Keys.Position.Get != nil && f.asksGame(f.Keys.Position, e):
		if f.Interceptor != nil {
			return f.Interceptor.Key(f, f.Keys.Position, e).Vec
		}
		if f.Filed {
			return f.Index.At(e.Slot)
		}
		if f.Keys.Position.Point != nil {
			return f.getPoint(f.Keys.Position, e)
		}
		return f.Keys.Position.Get(f, e).Vec
	default:
		return f.Rows.Vecs[int(e.Slot)*f.Rows.Width.Vecs+store.PositionAt]
	}
}

// SeeTriggers marks a row's triggers as seen by the think or act about to happen.
func (s *Section) SeeTriggers(row []float64) {
	for _, k := range s.Triggers {
		if row[k.Column.At] == triggerSet {
			row[k.Column.At] = triggerSeen
		}
	}
}

// RenewTriggers sets anew the agent's triggers that have been seen, so that they last for one more tick.
func (f *Frame) RenewTriggers() {
	for _, k := range f.Keys.Entity.Triggers {
		if f.Row[k.Column.At] == triggerSeen {
			f.Row[k.Column.At] = triggerSet
			f.Fired = append(f.Fired, f.Self)
		}
	}
}

// ClearTriggers clears a row's seen triggers, and reports whether any has been set since.
func (s *Section) ClearTriggers(row []float64) (more bool) {
	for _, k := range s.Triggers {
		if row[k.Column.At] == triggerSeen {
			row[k.Column.At] = 0
		}
		more = more || row[k.Column.At] == triggerSet
	}
	return more
}

// IsNil reports whether a value of a class is nil.
func (f *Frame) IsNil(class store.Class, v *store.Value) bool {
	switch class {
	case store.Num:
		return math.IsNaN(v.Num)
	case store.Vec:
		return v.Vec.IsNil()
	case store.Ent:
		return v.Ent.Slot == 0 || !f.Has(v.Ent)
	case store.Str:
		return v.Str == store.NoText
	default:
		return v.Obj == nil
	}
}
