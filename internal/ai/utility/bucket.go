package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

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
	// sieve is as on a Brain, under best_bucket.
	// Its decisions have the lanes from firstLane on, and at most these weights.
	sieve     *score.Sieve
	firstLane int
	weights   []float64
}

// Prepare gives a bucket its cells, before its decisions are built.
func (b *Bucket) Prepare(l *tree.Layout) {
	b.started = l.Own(b.Node, "started", tree.Time)
	b.subject = frame.Subject{Bucket: b.Name}
}

type ratedBucket struct {
	*Bucket
	weight, utility float64
	// scale multiplies its candidates' utilities: its score under all_buckets, else 1.
	scale  float64
	writes span
}

// rateBucket rates a bucket. record may be nil.
func (t *Thinker) rateBucket(b *Bucket, record *explain.Rating) ratedBucket {
	rated := ratedBucket{Bucket: b, weight: b.fixed, scale: 1}
	bucketScore := 1.0
	running := t.running.decision != nil && t.running.decision.Bucket == b
	if b.fixed < 0 {
		mark := len(t.Overlay)
		pass := score.Pass{Record: record}
		if running {
			pass.Cells = t.Cells
		}
		t.Scoring = &b.subject
		var modifier float64
		bucketScore, modifier = b.Considerations.Rate(&t.Frame, &pass)
		rated.weight = score.Weigh(modifier, b.Weight.Num(&t.Frame))
		rated.writes = t.keep(mark)
		t.Overlay = t.Overlay[:mark]
	}
	if bucketScore > 0 {
		rated.utility = bucketScore * rated.weight
	}
	if t.brain.AllBuckets {
		rated.scale = bucketScore
	} else if running {
		rated.utility = t.boosted(rated.utility)
	}
	if record != nil {
		score.Conclude(record, bucketScore, rated.weight, rated.utility)
		if running && !t.brain.AllBuckets {
			t.recordInertia(record)
		}
	}
	return rated
}
