// Package utility is utility AI: buckets of decisions, the think that chooses one, and the act that
// runs it. It imports tree, claims and their dependencies.
package utility

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/query"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Brain is a utility AI at one place: an agent's own, or an `ai` node. Its node's children are its
// buckets' nodes, and theirs are the decisions'.
type Brain struct {
	Name    string
	Node    *tree.Node
	Buckets []*Bucket
	// AllBuckets is `evaluate: all_buckets`.
	AllBuckets                       bool
	BucketSelector, DecisionSelector score.Selector
	SwitchCooldown                   tree.Span
	Schedule
	Draw func(*frame.Frame) uint64
	// Around holds the registers that it finds filled: the targets and loop variables of the nodes around it.
	Around []*expr.Expr
	// Detailed is true if its plans need a Detail, and Writes is the most that one holds.
	Detailed bool
	Writes   int

	// bestBucket and bestDecision are the cells that remember what was best at the last draw, or 0.
	bestBucket, bestDecision int32
	// sieve covers all its decisions under all_buckets.
	sieve *score.Sieve
	// rated is its buckets' ratings, if they never change.
	rated []ratedBucket
	// bucketCell is the Cell of every bucket's node: alternatives start at the same one.
	bucketCell int32
	// holds is true if any decision can refuse to be interrupted.
	holds bool
}

// Bucket is a group of decisions.
type Bucket struct {
	Name string
	// ID is the same for this bucket of this AI, wherever it is used and in every graph.
	ID             uint64
	Node           *tree.Node
	Weight         *expr.Expr
	Considerations *score.Set
	Decisions      []*Decision

	index   int
	subject frame.Subject
	// fixed is its weight if that is all there is to rate, else -1.
	fixed float64
	// started is its cell. ended and last are timers, or 0 if nothing asks.
	started, ended, last int32
	// decisionCell is the Cell of every decision's node.
	decisionCell int32
	// sieve is as on a Brain, under best_bucket. Its decisions have the lanes from firstLane on, and at most these
	// weights.
	sieve     *score.Sieve
	firstLane int
	weights   []float64
}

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
	// TargetKey, Claim and Interruptible may be nil.
	TargetKey            *frame.Key
	Claim                *Claim
	Interruptible        *expr.Expr
	Inertia              Inertia
	Cooldown, RetryAfter tree.Span
	OnStart, OnGoing     []*tree.Node

	screen  score.Screen
	subject frame.Subject
	// maxWeight is its own weight, or infinite if that is not constant or the game's scorer may give more than 1.
	maxWeight, maxModifier float64
	// boost is what inertia multiplies it by if that never changes, else 0.
	boost float64
	// bare is true if it has no targets and no claim, and its utility is a constant times a score of the agent's own
	// keys.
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
}

// Targets says what a decision is about. With neither Set nor Query, that is the agent itself.
type Targets struct {
	// Register is how its expressions see the target.
	Register *expr.Expr
	Set      *expr.Expr
	Query    *query.Query
	// Follows is the vector key that is the one target, however it moves.
	Follows *expr.Expr
}

// IsSelf reports whether the agent is its own target.
func (t *Targets) IsSelf() bool { return t.Set == nil && t.Query == nil }

// ArePoints reports whether the targets are points rather than entities.
func (t *Targets) ArePoints() bool { return t.Register.Type.Kind == model.TypeVector }

func (t *Targets) same(a, b *frame.Item) bool {
	return t.Follows != nil || a.Ent == b.Ent && (a.Ent.Slot != 0 || a.At == b.At)
}

// Inertia favors the running candidate. Bonus is nil for none, and For is nil for always.
type Inertia struct{ Bonus, For *expr.Expr }

// Claim limits how many agents may take one thing at a time.
type Claim struct {
	Name            string
	On, Max, Radius *expr.Expr
	Linger          tree.Span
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
	d.subject = frame.Subject{Bucket: d.Bucket.Name, Decision: d.Path, Target: d.Targets.Register.Variable()}
	d.maxWeight = math.Inf(1)
	if d.Weight.IsConst() && d.Considerations.Scorer.Method != score.GamesOwn {
		d.maxWeight = max(d.Weight.Num(nil), 0)
	}
	if bonus, fixed := d.Inertia.Bonus.Constant(); d.Inertia.Bonus == nil || fixed && d.Inertia.For == nil {
		d.boost = max(1+bonus, 0)
	}
	d.bare = d.Targets.IsSelf() && d.Claim == nil && !math.IsInf(d.maxWeight, 1) && d.Considerations.ReadsOnlyRow()
	d.maxModifier = d.Considerations.MaxModifier
	d.screened = screened
	if screened {
		d.screen = score.NewScreen(d.Considerations, d.Targets.Register, d.Targets.Set != nil)
	}
}

// Prepare gives a bucket its cells, before its decisions are built.
func (b *Bucket) Prepare(l *tree.Layout) {
	b.started = l.Own(b.Node, "started", tree.Time)
	b.subject = frame.Subject{Bucket: b.Name}
	b.fixed = -1
	if weight, ok := b.Weight.Constant(); ok && len(b.Considerations.Ordered) == 0 {
		b.fixed = max(weight, 0)
	}
}

// Prepare finishes a brain whose buckets are built.
func (b *Brain) Prepare(l *tree.Layout) {
	b.thoughtAt, b.thoughtTick = l.Own(b.Node, "thought", tree.Time), l.Own(b.Node, "thought tick", tree.Tick)
	if b.BucketSelector.Random || b.DecisionSelector.Random {
		b.bestBucket, b.bestDecision = l.Own(b.Node, "best bucket", tree.Raw), l.Own(b.Node, "best decision", tree.Raw)
		b.Detailed = true
	}
	listed := 0
	for i, bucket := range b.Buckets {
		bucket.index = i
		b.bucketCell = bucket.Node.Cell
		for j, d := range bucket.Decisions {
			d.index = j
			d.listed = listed
			bucket.decisionCell = d.Node.Cell
			listed++
			b.holds = b.holds || d.Interruptible != nil
			b.Writes = max(b.Writes, bucket.Considerations.Writes+d.Considerations.Writes)
			b.Detailed = b.Detailed || b.Writes > 0 || d.Targets.ArePoints() || d.Targets.Query != nil
		}
	}
	every, fixed := b.Every.Fixed()
	b.eager = fixed && every == 0 && b.Frames == nil && !b.Manual
	b.Node.Tick = b.tickNested
	b.prepareShortcuts()
}

func (b *Brain) prepareShortcuts() {
	var sets []*score.Set
	// Inertia changes a bucket's utility, but with one bucket nothing is compared with that.
	fixed := b.AllBuckets || len(b.Buckets) == 1 && b.BucketSelector.Highest()
	for _, bucket := range b.Buckets {
		bucket.firstLane = len(sets)
		for _, d := range bucket.Decisions {
			set := d.Considerations
			if !d.screened {
				set = &score.Set{}
			}
			sets = append(sets, set)
			weight := d.maxWeight
			if d.maxModifier > 0 {
				// A modifier replaces the bucket's weight too, so it has no bound of this kind.
				weight = math.Inf(1)
			}
			bucket.weights = append(bucket.weights, weight)
		}
		if !b.AllBuckets {
			bucket.sieve = score.NewSieve(sets)
			sets = nil
		}
		fixed = fixed && bucket.fixed >= 0
		b.rated = append(b.rated, ratedBucket{Bucket: bucket, weight: bucket.fixed, utility: bucket.fixed, scale: 1})
	}
	if b.AllBuckets {
		b.sieve = score.NewSieve(sets)
	}
	if !fixed {
		b.rated = nil
	}
}

// Running gives the decision that an agent is running under this brain, or nil.
func (b *Brain) Running(cells []uint64) *Decision {
	at := tree.Cursor(cells, b.Node.Cell)
	if at < 0 {
		return nil
	}
	bucket := b.Buckets[at]
	at = tree.Cursor(cells, b.bucketCell)
	if at < 0 || !tree.IsRunning(cells, bucket.decisionCell) {
		return nil
	}
	return bucket.Decisions[at]
}

// Target gives the target of a running decision.
func (d *Decision) Target(r *tree.Run) frame.Item {
	var item frame.Item
	switch at := d.cells.target; {
	case at == 0:
		item.Ent = r.Self
	case d.Targets.ArePoints():
		item.At.X = r.Float(at)
		item.At.Y = r.Float(at + 1)
		item.At.Z = r.Float(at + 2)
	default:
		item.Ent = store.FromBits(r.Cells[at])
	}
	if d.cells.score != 0 {
		item.Score = r.Float(d.cells.score)
	}
	return item
}

func (d *Decision) setTarget(r *tree.Run, item *frame.Item) {
	switch at := d.cells.target; {
	case at == 0:
	case d.Targets.ArePoints():
		r.SetFloat(at, item.At.X)
		r.SetFloat(at+1, item.At.Y)
		r.SetFloat(at+2, item.At.Z)
	default:
		r.Cells[at] = item.Ent.Bits()
	}
	if d.cells.score != 0 {
		r.SetFloat(d.cells.score, item.Score)
	}
}

// lane gives its place in its sieve.
func (d *Decision) lane() int { return d.Bucket.firstLane + d.index }

// aim shows the decision's expressions a target.
func (d *Decision) aim(f *frame.Frame, item *frame.Item) {
	if d.cells.target != 0 {
		f.Load(d.Targets.Register.Reg, item)
	}
}

func (d *Decision) load(r *tree.Run) {
	if d.cells.target != 0 {
		item := d.Target(r)
		r.Load(d.Targets.Register.Reg, &item)
	}
}

func (d *Decision) startedAt(r *tree.Run) int64 { return tree.Unstamp(r.Cells[d.cells.started]) }
