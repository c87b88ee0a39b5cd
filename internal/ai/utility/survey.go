package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Explain thinks as Think does, and also records every candidate up to its first veto.
func (t *Thinker) Explain(b *Brain, plan *Plan) explain.Think {
	t.Think(b, plan)
	out := explain.Think{Buckets: []explain.Bucket{}, ThoughtAt: t.World.Tick, Note: t.note}
	if plan.Decision != nil {
		out.Chosen = &explain.Choice{
			Decision: plan.Decision.Path, Target: t.ShowTarget(plan.Target()), Utility: explain.Number(plan.Utility),
		}
	}
	// A survey rates what a think skips, and watching an agent must not add to its events.
	warnings := len(t.Warnings)
	frozen := t.begin(b)
	for _, bucket := range b.Buckets {
		out.Buckets = append(out.Buckets, t.surveyBucket(bucket))
	}
	t.end(frozen)
	t.Warnings = t.Warnings[:warnings]
	return out
}

func (t *Thinker) surveyBucket(bucket *Bucket) explain.Bucket {
	out := explain.Bucket{
		Name: bucket.Name, Rating: score.NewRecord(), Candidates: []explain.Candidate{},
		Place: score.PlaceOf(bucket.Node.Pos),
	}
	rated := t.rateBucket(bucket, &out.Rating)
	mark := len(t.Overlay)
	t.Overlay = append(t.Overlay, t.writes[rated.writes.from:rated.writes.to]...)
	for _, d := range bucket.Decisions {
		t.surveyDecision(&rated, d, &out)
	}
	t.Overlay = t.Overlay[:mark]
	return out
}

func (t *Thinker) surveyDecision(b *ratedBucket, d *Decision, out *explain.Bucket) {
	blank := explain.Candidate{Decision: d.Path, Rating: score.NewRecord(), Place: score.PlaceOf(d.Node.Pos)}
	if d.Targets.IsSelf() {
		blank.Target = explain.Target{Name: t.Label(t.Self)}
	}
	if !(b.utility > 0) {
		score.Veto(&blank.Rating, "bucket", "its bucket is vetoed")
	}
	if blank.VetoedBy != "" || t.cooling(d, &blank.Rating) {
		blank.Running = d == t.running.decision
		out.Candidates = append(out.Candidates, blank)
		return
	}
	items := len(t.Items)
	targets := t.InSpawnOrder(t.targets(d))
	if len(targets) == 0 {
		score.Veto(&blank.Rating, "targets", "it has no target")
		out.NoTarget = append(out.NoTarget, blank)
	}
	runningAt := t.runningAmong(d, targets)
	for i, target := range targets {
		record := blank
		mark := len(t.Overlay)
		record.Target = t.ShowTarget(target)
		record.Running = i == runningAt
		t.rate(b, &candidate{decision: d, target: target, running: record.Running}, 0, &record)
		t.Overlay = t.Overlay[:mark]
		out.Candidates = append(out.Candidates, record)
	}
	t.Items = t.Items[:items]
}
