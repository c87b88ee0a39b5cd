package tree

import (
	"cmp"
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Engine is what nodes need of the world beyond its keys.
type Engine interface {
	// Report delivers an event of a kind that Run.Wanted has.
	Report(Event)
	// ApplyChanges finishes what the game's code began: it tears down the entities that were removed.
	ApplyChanges()
	Remove(store.Entity)
	// CheckSpawn gives an error if the world has no room for the state of so many more entities.
	CheckSpawn(ai string, count float64) error
	// Spawn makes an agent, or with no AI a plain entity.
	Spawn(ai, prefab, name string, tags []string) store.Entity
	// Filled follows Spawn, once the entity has its `data`.
	Filled(store.Entity)
	Emit(tag string, at geom.Vec, reach float64, lasts int64) store.Entity
	// Thinker gives the *utility.Thinker around the Run, for the nodes of that package.
	Thinker() any
}

// Run is one agent's nodes being ticked.
type Run struct {
	frame.Frame
	Cells  []uint64
	Engine Engine
	// Context is what the game's actions are given, once one has run.
	Context any
	// Wanted has the bit 1<<kind for each kind of event that anyone listens to.
	Wanted uint32
	// Timekeeper may be nil.
	Timekeeper Timekeeper
	// Trace is nil unless the agent is being watched.
	Trace *Trace
	// Halted is set when the agent is removed, or given another AI, during its own tick. Nothing
	// more starts, and all that runs stays running until it is aborted.
	Halted bool
	// PostponesWindDowns is set where an abort may only queue a wind-down, and not give it its first tick.
	PostponesWindDowns bool

	// pending holds the running branches that an earlier one may yet take over from.
	pending []*Node
	order   []ranked
	// past is where a wind-down lays out cells as they were.
	past []uint64
}

// A node's Cell is idle, entered, or firstChild plus the index of an Exclusive node's child.
const (
	idle       = 0
	entered    = 1
	firstChild = 2
)

// IsRunning reports whether a node is running. For an alternative, ask its parent's Cursor first.
func IsRunning(cells []uint64, cell int32) bool { return cells[cell] != idle }

// Cursor gives the index of the child that an Exclusive node is at, or a negative number.
func Cursor(cells []uint64, cell int32) int { return int(cells[cell]) - firstChild }

// SetCursor marks a node as running at a child, or with -1 at none.
func SetCursor(cells []uint64, cell int32, child int) { cells[cell] = uint64(child + firstChild) }

// Tick ticks a node, entering it if it is idle and leaving it if it finishes.
func (r *Run) Tick(n *Node) Status {
	if r.Halted {
		return Running
	}
	if n.flat != nil && r.takesShortcuts() {
		return n.flat.run(&r.Frame)
	}
	first := r.Cells[n.Cell] == idle
	if n.atOnce && r.mayCallAtOnce(n) {
		return n.Call.atOnce(r)
	}
	if first {
		r.Cells[n.Cell] = entered
		for _, field := range n.Own {
			r.Cells[field.At] = 0
		}
	}
	r.Visit(n)
	if n.Services != nil {
		r.Serve(n, first)
		if r.Halted {
			return Running
		}
	}
	status := n.Tick(r, first)
	if status != Running {
		r.Leave(n, status)
	}
	return status
}

// takesShortcuts reports whether nodes may run without being entered and left, which a trace would miss.
func (r *Run) takesShortcuts() bool { return r.Trace == nil && !r.NoShortcuts }

// Enter starts one of a node's Alternatives, in cells that another may have used.
func (r *Run) Enter(parent *Node, child int) {
	n := parent.Children[child]
	SetCursor(r.Cells, parent.Cell, child)
	clear(r.Cells[n.Cell:n.Extent])
	r.Cells[n.Cell] = entered
}

// Abort leaves a node if it is running.
func (r *Run) Abort(n *Node) {
	switch {
	case r.Cells[n.Cell] == idle:
	case n.Aborting != nil:
		r.Leave(n, n.Aborting(r))
	default:
		r.Leave(n, Aborted)
	}
}

// Leave ends a running node, innermost first.
func (r *Run) Leave(n *Node, outcome Status) {
	if n.Load != nil {
		n.Load(r)
	}
	if !n.Exclusive {
		for _, child := range n.Children {
			r.Abort(child)
		}
	} else if at := Cursor(r.Cells, n.Cell); at >= 0 {
		r.Abort(n.Children[at])
	}
	if n.End != nil {
		n.End(r, outcome)
	}
	r.Cells[n.Cell] = idle
	if r.Trace != nil {
		r.Trace.left(n, outcome, r.World.Tick)
	}
	if n.Outcome != nil {
		r.showOutcome(n.Outcome, outcome)
	}
	for _, cleanup := range n.OnEnd {
		halted := r.Halted
		r.Halted = false
		r.Once(cleanup)
		r.Halted = r.Halted || halted
	}
	if n.WindDown != nil && outcome == Aborted {
		r.leaveWindingDown(n)
	} else if n.After != nil {
		n.After(r, outcome)
	}
}

// Once gives a node one tick, and aborts it if that is not enough.
func (r *Run) Once(n *Node) {
	if n.onlyWrites != nil && r.takesShortcuts() && !r.Halted {
		n.onlyWrites.Apply(&r.Frame)
	} else if r.Tick(n) == Running {
		r.Abort(n)
	}
}

// Preempt aborts the branches that are waiting to see whether an earlier one takes over.
func (r *Run) Preempt() {
	for i := len(r.pending) - 1; i >= 0; i-- {
		if n := r.pending[i]; n != nil {
			r.pending[i] = nil
			r.Abort(n)
		}
	}
}

// Reset is a key, and the value that it goes back to.
type Reset struct {
	Key *frame.Key
	To  store.Value
	// ByPrefab replaces To for the entities of the prefabs that it names.
	ByPrefab map[string]*store.Value
}

// Commit puts what a winner's setters wrote into the data map, and keeps its latched results.
func (r *Run) Commit(writes []frame.Write) {
	for i := range writes {
		if w := &writes[i]; w.Key == nil {
			r.SetFloat(w.Latch, w.Value.Num)
		} else if r.HasRoom(w.Key, r.Self, &w.Value) {
			r.Write(w.Key, r.Self, w.Value)
		}
	}
}

// ResetAll puts keys back to their defaults.
func (r *Run) ResetAll(resets []Reset) {
	for i := range resets {
		to := &resets[i].To
		if byPrefab := resets[i].ByPrefab; byPrefab != nil {
			to = cmp.Or(byPrefab[r.Prefab(r.Self.Slot)], to)
		}
		r.Reset(resets[i].Key, to)
	}
}

// Float reads a cell that holds a number.
func (r *Run) Float(at int32) float64 { return math.Float64frombits(r.Cells[at]) }

// SetFloat writes a cell that holds a number.
func (r *Run) SetFloat(at int32, v float64) { r.Cells[at] = mix.Bits(v) }

// Timer gives one of the cells that outlive a branch.
func (r *Run) Timer(at int32) *uint64 { return &r.Cells[len(r.Cells)+int(at)] }
