package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Decision is something that an agent can choose to do. Its node's children are its actions.
type Decision struct {
	Name, Path string
	// ID is as on a Bucket.
	ID             uint64
	Node           *tree.Node
	Bucket         *Bucket
	Weight         *expr.Expr
	Considerations *score.Set
	Targets        Targets
	// Over is nil unless it chooses more than a target.
	Over *Over
	// TargetKey, Claim and Interruptible may be nil.
	TargetKey            *frame.Key
	Claim                []*Claim
	Interruptible        *expr.Expr
	Inertia              Inertia
	Cooldown, RetryAfter tree.Span
	OnStart, OnGoing     []*tree.Node
	// OutlivesTarget is `on_target_lost: continue`.
	OutlivesTarget bool

	// forgetJobs is nil unless it has targets and a `resume`. It runs once it has started.
	forgetJobs func(*tree.Run)

	targetBounds
	subject frame.Subject
	// maxWeight is its own weight, or infinite if that is not constant or its utility has no known bound.
	maxWeight, maxModifier float64
	// boost is what inertia multiplies it by if that never changes, else 0.
	boost float64
	// bare lets offer skip targets, setters and claims.
	bare bool
	// screened is false if its sieve and screen know nothing of it.
	screened bool
	// index is its place in its bucket, and listed its place in its AI.
	index, listed int
	cells         decisionCells
	// ended and last are timers, or 0 if nothing asks.
	ended, last int32
}

type decisionCells struct {
	started, startedTick int32
	// target is an entity's cell, or the first of a point's three.
	target, score, done int32
	isPoint             bool
}

// Prepare gives a decision whose node has its children its cells. screened makes its thinks fast, at
// some cost in compiling.
func (d *Decision) Prepare(l *tree.Layout, screened bool) {
	n := d.Node
	d.cells = decisionCells{
		started: l.Own(n, "started", tree.Time), startedTick: l.Own(n, "started tick", tree.Tick),
		done: l.Edges(n, "done"),
	}
	switch {
	case d.Targets.ArePoints():
		d.cells.target = l.Own(n, "x", tree.Raw)
		d.cells.isPoint = true
		n.Variant = "point"
		l.Own(n, "y", tree.Raw)
		l.Own(n, "z", tree.Raw)
	case d.Targets.IsSelf():
		n.Variant = "self"
	default:
		d.cells.target = l.Own(n, "target", tree.Entity)
	}
	if d.Targets.Query != nil {
		d.cells.score = l.Own(n, "target score", tree.Raw)
	}
	if d.TargetKey != nil {
		n.Scratch = append(n.Scratch, tree.Reset{Key: d.TargetKey, To: store.Nil()})
	}
	n.Load = d.load
	n.After = d.after
	if d.Over != nil {
		d.Over.prepare(l, n)
	}
	d.prepareJobs(l)
	d.subject = frame.Subject{Bucket: d.Bucket.Name, Decision: d.Path, Target: d.Targets.Register.Variable()}
	d.screened = screened
}

func (d *Decision) startedAt(r *tree.Run) int64 { return tree.Unstamp(r.Cells[d.cells.started]) }

// Listed gives a decision's place among its brain's.
func (d *Decision) Listed() int { return d.listed }
