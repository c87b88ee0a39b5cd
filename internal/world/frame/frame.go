// Package frame is the world as a running program sees it: keys and their reads and writes, neighbor searches,
// navigation, warnings and the limit on work. It knows nothing of expressions, whose closures take a Frame.
package frame

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// World is all that an expression can read. While agents think, nothing writes it.
type World struct {
	store.Store
	Keys *Keys
	// Now is in nanoseconds.
	Now, Tick int64
	Seed      uint64
	// Round is not 0 while a tick's agents think and nothing else happens. It is never the same twice.
	Round uint64
	// Filed is true while agents think and the index is known to have every bound position as the game does.
	Filed bool
	Plane geom.Plane
	// CellSize is the neighbor index's, and the first radius of a search for the nearest.
	CellSize float64
	// Fired lists the entities whose triggers were set, with nil for the world, until the engine takes them.
	Fired []store.Entity

	Minds     Minds
	Navigator Navigator
	// Relate and Neighbors are nil unless the game replaces them.
	Relate    func(f *Frame, a, b store.Entity) Relation
	Neighbors func(f *Frame, center geom.Vec, radius float64) []store.Entity

	// Supposed counts the bound keys that are read from their cells for now, while a tool asks "what if".
	Supposed map[Cell]int

	// Summary says what explanations leave out.
	Summary Summary

	// NoShortcuts turns off every shortcut, to give the results that the shortcuts must match.
	NoShortcuts bool
	// LetPanic lets a panic in the game's code through.
	LetPanic bool
	// Warned holds the warnings already given.
	Warned map[Site]bool
}

// Summary keeps an explanation small, for a tool that shows only a part of it. The zero Summary keeps all.
type Summary struct {
	// Targets, if not 0, is how many of each decision's best targets are described.
	Targets int
	// OmitItems leaves out queries' items.
	OmitItems bool
}

// Cell is one entity's key, or with no entity a global.
type Cell struct {
	Key    *Key
	Entity store.Entity
}

// Minds answers what agents have done and claimed. An id is that of a decision or a bucket.
type Minds interface {
	Since(f *Frame, id uint64) float64
	RunningFor(f *Frame, id uint64) float64
	Last(f *Frame, id uint64) bool
	Claims(f *Frame, name string, class store.Class, on store.Value) int
}

// Frame is one goroutine's view of a world from one agent, with its scratch space.
type Frame struct {
	*World
	Self store.Entity
	// Row is Self's numbers.
	Row []float64
	// Dt is in seconds.
	Dt float64
	// Salt is not 0 during a turn, which must draw fresh random numbers.
	Salt uint64
	// Regs holds each `target`, `it` and loop variable.
	Regs []store.Value
	// Overlay is the stack of what setters wrote for the candidate being scored.
	Overlay []Write
	// Scoring is the candidate being scored, for the game's functions to ask about.
	Scoring *Subject
	// Batch lets one path request serve all of a query's items.
	Batch *Batch
	// Notes is nil unless the agent is being explained.
	Notes *Notes
	// Interceptor is nil unless a think is being recorded or replayed.
	Interceptor Interceptor
	// Warnings wait here for the engine to report them.
	Warnings []Warning
	// Faults counts panics in the game's code, and results that were refused.
	Faults int
	// Items, Values and Numbers are stacks: take a mark, push, and cut back to the mark.
	Items   []Item
	Values  []store.Value
	Numbers []float64
	// Spares and kept let lists be made without allocating.
	Spares    store.Spares
	kept      map[uint64]*store.List
	keptItems int

	sharing
	searchScratch
	work   meter
	path   pathScratch
	locals []any
	// lanes is the space for the next pass over a set.
	lanes *Lanes
}

// Write is a value that a setter wrote, or with no Key the result of a latched consideration.
type Write struct {
	Key   *Key
	Latch int32
	Value store.Value
}

// Subject is a bucket or a decision being scored.
type Subject struct {
	Bucket, Decision string
	// Target is nil for a bucket.
	Target *Variable
}

// Variable is a value that is read when it is asked for.
type Variable struct {
	Type  store.Type
	Value func(*Frame) store.Value
}

// Notes collects what an explanation needs from inside a think.
type Notes struct {
	// Queries holds the latest run of each query.
	Queries map[string]explain.Query
}

// Bind points the frame at an entity. It must be called again after an entity is added.
func (f *Frame) Bind(self store.Entity) {
	f.Row = f.Rows.Row(self.Slot)
	f.Self = self
}

// Reserve makes room for a program's registers and shared results.
func (f *Frame) Reserve(size Size) {
	f.work = meter{}
	if len(f.Regs) < size.Registers {
		f.Regs = make([]store.Value, size.Registers)
	}
	if len(f.memos) < size.Memos {
		f.memos = make([]memo, size.Memos)
	}
	if f.Values == nil {
		f.Values = make([]store.Value, 0, usualValues)
	}
}

// usualValues is room for the writes of a long `set`, or an action's arguments.
const usualValues = 16

// Size is how much scratch space a program's expressions need.
type Size struct{ Registers, Memos int }

// Has reports whether an entity's keys can be read. A removed agent still has its own while it ends.
func (f *Frame) Has(e store.Entity) bool { return f.Alive(e) || e == f.Self && e.Slot != 0 }

// Seconds gives the time.
func (w *World) Seconds() float64 { return float64(w.Now) / 1e9 }

// Forever is the span that never passes.
const Forever = math.MaxInt64

// Nanos turns seconds into a span. Less than nothing, and nil, are nothing.
func Nanos(seconds float64) int64 {
	switch {
	case seconds >= Forever/1e9:
		return Forever
	case seconds > 0:
		return int64(math.Round(seconds * 1e9))
	default:
		return 0
	}
}

// Draw gives the random bits of a place, for this agent on this tick.
func (f *Frame) Draw(place uint64) uint64 {
	return mix.In(mix.In(mix.In(mix.In(mix.In(0, f.Seed), f.Serials[f.Self.Slot]), uint64(f.Tick)), f.Salt), place)
}

// Local gives the frame's own T in a numbered slot. Slot 0 is the queries', and the rest the registry's.
func Local[T any](f *Frame, slot int) *T {
	for len(f.locals) <= slot {
		f.locals = append(f.locals, nil)
	}
	local, ok := f.locals[slot].(*T)
	if !ok {
		local = new(T)
		f.locals[slot] = local
	}
	return local
}

// MixValue mixes a value into random bits, so that each candidate draws its own.
func (f *Frame) MixValue(h uint64, class store.Class, v *store.Value) uint64 {
	switch class {
	case store.Ent:
		if !f.Has(v.Ent) {
			return h
		}
		return mix.In(h, f.Serials[v.Ent.Slot])
	case store.Vec:
		return mix.Float(mix.Float(mix.Float(h, v.Vec.X), v.Vec.Y), v.Vec.Z)
	case store.Str:
		return mix.Text(h, v.Str)
	default:
		return mix.Float(h, v.Num)
	}
}
