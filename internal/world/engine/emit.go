package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Emit makes a short-lived plain entity that agents within reach can find, and wakes those that wait for it.
func (w *World) Emit(tag string, at geom.Vec, reach float64, lasts int64) store.Entity {
	e := w.add(&w.Program.Blank, tag, tag)
	w.Signals[e.Slot] = store.Signal{Reach: reach, Born: w.Now, Lasts: lasts}
	w.signals = append(w.signals, e)
	w.Rows.Put(e.Slot, w.Keys.Position.Column, &store.Value{Vec: at})
	w.Rows.MarkWritten(e.Slot, w.Keys.Position.Bit, true)
	w.Place(e.Slot, at)
	if slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return slices.Contains(ai.WakeOn, tag) }) {
		w.wakeListeners(tag, at, reach)
	}
	return e
}

// wakeListeners makes due the agents within reach of a point that wake on a tag.
func (w *World) wakeListeners(tag string, at geom.Vec, reach float64) {
	hear := func(a *Agent) {
		if a != nil && !a.wake && slices.Contains(a.ai.WakeOn, tag) &&
			w.Outside().Position(a.entity).Distance(at) <= reach {
			a.wake = true
		}
	}
	// The index knows a bound position only as it was when the tick began.
	if w.Index == nil || w.Keys.Position.Get != nil {
		for _, a := range w.agents {
			hear(a)
		}
		return
	}
	// The index compares squares, which round differently.
	w.listeners = w.Index.Within(store.Everyone, at, reach*(1+1e-9), w.listeners[:0])
	for _, hit := range w.listeners {
		hear(w.bySlotOrNil(hit.Slot))
	}
}

// expireSignals removes the emitted entities whose time is up, once a think has had the chance to find them.
func (w *World) expireSignals(lastTick int64) {
	for _, e := range w.signals {
		if signal := w.Signals[e.Slot]; signal.Born < lastTick && w.Passed(signal.Born, signal.Lasts) {
			w.Remove(e)
		}
	}
	w.signals = slices.DeleteFunc(w.signals, func(e store.Entity) bool { return !w.Alive(e) })
}
