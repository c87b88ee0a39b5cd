// Package utility is utility AI: buckets of decisions, the think that chooses one, and the act that
// runs it. It imports tree, claims and their dependencies.
//
// Each shortcut_*.go file is one way to do less work for the same result. It lists the fields that it
// supports, and whatever uses another field takes the plain path.
package utility

import (
	"iter"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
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
	// Twin is nil unless its thinks read bound numbers.
	Twin *Twin
	// Meter is nil except in a program that is being profiled.
	Meter tree.Meter

	// bestBucket and bestDecision are the cells that remember what was best at the last draw, or 0.
	bestBucket, bestDecision int32
	// sieve covers all its decisions under all_buckets.
	sieve *score.Sieve
	// fixedRatings is its buckets' ratings, if they never change.
	fixedRatings []ratedBucket
	// bucketCell is the Cell of every bucket's node: alternatives start at the same one.
	bucketCell int32
	// holds is true if any decision can refuse to be interrupted.
	holds bool
}

// Prepare finishes a brain whose buckets are built.
func (b *Brain) Prepare(l *tree.Layout) {
	b.thoughtAt = l.Own(b.Node, "thought", tree.Time)
	b.thoughtTick = l.Own(b.Node, "thought tick", tree.Tick)
	if b.BucketSelector.Random || b.DecisionSelector.Random {
		b.bestBucket = l.Own(b.Node, "best bucket", tree.Raw)
		b.bestDecision = l.Own(b.Node, "best decision", tree.Raw)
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
			b.holds = b.holds || d.Interruptible != nil || d.OutlivesTarget || d.Node.HasShield
			b.Writes = max(b.Writes, bucket.Considerations.Writes+d.Considerations.Writes)
			b.Detailed = b.Detailed || b.Writes > 0 || d.Targets.ArePoints() || d.Targets.Query != nil ||
				d.Over != nil
		}
	}
	b.Node.Tick = b.tickNested
	b.prepareEager()
	b.prepareFixedRatings()
	b.prepareBounds()
	for d := range b.Decisions() {
		d.prepareBoost()
		d.prepareBare()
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

// Decisions gives all a brain's decisions, as listed.
func (b *Brain) Decisions() iter.Seq[*Decision] {
	return func(yield func(*Decision) bool) {
		for _, bucket := range b.Buckets {
			for _, d := range bucket.Decisions {
				if !yield(d) {
					return
				}
			}
		}
	}
}
