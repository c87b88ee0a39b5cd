package utility

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Explain thinks as Think does, and also records every candidate up to its first veto.
func (t *Thinker) Explain(b *Brain, plan *Plan) explain.Think {
	// The survey runs the think's queries again, and knows for which candidate.
	notes := t.Notes
	var draws []draw
	t.Notes = nil
	t.draws = &draws
	t.Think(b, plan)
	t.draws = nil
	out := explain.Think{Buckets: []explain.Bucket{}, ThoughtAt: t.World.Tick, Note: t.note}
	out.Chosen = t.choiceOf(plan)
	// A survey rates what a think skips, and watching an agent must not add to its events.
	warnings := len(t.Warnings)
	if notes != nil {
		t.runs = newQueryRuns(out.Chosen)
		t.Notes = &t.runs.notes
	}
	frozen := t.begin(b)
	for _, bucket := range b.Buckets {
		out.Buckets = append(out.Buckets, t.surveyBucket(bucket))
	}
	t.noteFactors(&out, plan.Decision, draws)
	t.end(frozen)
	t.Warnings = t.Warnings[:warnings]
	t.runs.moveTo(notes)
	t.runs = nil
	t.Notes = notes
	return out
}

func (t *Thinker) surveyBucket(bucket *Bucket) explain.Bucket {
	out := explain.Bucket{
		Name: bucket.Name, Rating: score.NewRecord(), Candidates: []explain.Candidate{},
		Place: score.PlaceOf(bucket.Node.Pos),
	}
	rated := t.rateBucket(bucket, &out.Rating)
	t.runs.creditBucket(t.runs.since(nil), bucket)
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
	if d != t.running.decision {
		blank.Job = t.WaitingJob(d.Node)
	}
	if !(b.utility > 0) {
		score.Veto(&blank.Rating, "bucket", "its bucket is vetoed")
	}
	if blank.VetoedBy != "" || t.cooling(d, &blank.Rating) {
		blank.Running = d == t.running.decision
		out.Candidates = append(out.Candidates, blank)
		return
	}
	if d.Over != nil {
		t.surveyCombinations(b, d, blank, out)
		return
	}
	items := len(t.Items)
	targets := t.InSpawnOrder(t.targets(d))
	shared := t.runs.since(nil)
	t.runs.creditDecision(shared, &blank)
	if len(targets) == 0 {
		score.Veto(&blank.Rating, "targets", "it has no target")
		out.NoTarget = append(out.NoTarget, blank)
	}
	runningAt := t.runningAmong(d, targets)
	rate := func(i int, record *explain.Candidate) float64 {
		mark := len(t.Overlay)
		utility := t.rate(b, &candidate{decision: d, target: targets[i], running: i == runningAt}, 0, record)
		t.Overlay = t.Overlay[:mark]
		return utility
	}
	notes := t.Notes
	t.Notes = nil
	described := t.worthDescribing(len(targets), runningAt, rate)
	t.Notes = notes
	out.Candidates = slices.Grow(out.Candidates, len(described))
	for _, i := range described {
		record := blank
		record.Target = t.ShowTarget(targets[i])
		record.Running = i == runningAt
		rate(i, &record)
		t.runs.creditDecision(shared, &record)
		t.runs.credit(t.runs.since(nil), &record)
		out.Candidates = append(out.Candidates, record)
	}
	out.Omitted += len(targets) - len(described)
	t.Items = t.Items[:items]
}

// worthDescribing gives the indexes of a decision's targets in order. For a summary it gives only the best
// few, the running one, and if all are vetoed the one that got past the most considerations.
func (t *Thinker) worthDescribing(targets, runningAt int, rate func(int, *explain.Candidate) float64) (kept []int) {
	most := t.Summary.Targets
	if most == 0 || targets <= most {
		for i := range targets {
			kept = append(kept, i)
		}
		return kept
	}
	var utilities []float64
	for i := range targets {
		utility := rate(i, nil)
		at := len(kept)
		for at > 0 && utilities[at-1] < utility {
			at--
		}
		if at < most {
			count := min(len(kept)+1, most)
			kept = slices.Insert(kept, at, i)[:count]
			utilities = slices.Insert(utilities, at, utility)[:count]
		}
	}
	if !(utilities[0] > 0) {
		kept = append(kept, furthestVetoed(targets, rate))
	}
	if runningAt >= 0 {
		kept = append(kept, runningAt)
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

func furthestVetoed(targets int, rate func(int, *explain.Candidate) float64) (furthest int) {
	var record explain.Candidate
	most := 0
	for i := range targets {
		record = explain.Candidate{Rating: explain.Rating{Considerations: record.Considerations[:0]}}
		rate(i, &record)
		if len(record.Considerations) > most {
			furthest = i
			most = len(record.Considerations)
		}
	}
	return furthest
}
