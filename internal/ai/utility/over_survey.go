package utility

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// maxDescribed is the most candidates of one decision with `over` that an explanation holds.
const maxDescribed = 10_000

// surveyor keeps the candidates of a search that are worth describing. A veto that skips many is one of them.
type surveyor struct {
	t    *Thinker
	most int
	kept []sighting
	// count is that of all the candidates, and anyWhole is true if any had a value for every name.
	count    int
	anyWhole bool
	// empty is the furthest that the search got before a name had no value.
	empty *sighting
	// runs holds the latest run of each query.
	runs []*queryRun
}

type sighting struct {
	candidate
	with frame.With
	// depth is how many of its levels have values.
	depth int
	// runs holds those of the queries that led to it.
	runs []*queryRun
}

func (*surveyor) skipsVetoed() bool { return true }

func (v *surveyor) reached(running bool) {
	t := v.t
	seen := v.sight(len(t.search.decision.Over.levels), running)
	mark := len(t.Overlay)
	notes := t.Notes
	t.Notes = nil
	seen.utility = t.rate(t.search.bucket, &seen.candidate, 0, nil)
	t.Notes = notes
	t.Overlay = t.Overlay[:mark]
	v.keep(seen)
}

func (v *surveyor) vetoed(depth int, running bool) { v.keep(v.sight(depth, running)) }

func (v *surveyor) ranOut(depth int) {
	if v.empty == nil || depth > v.empty.depth {
		v.empty = new(v.sight(depth, false))
	}
}

func (v *surveyor) sight(depth int, running bool) sighting {
	s := v.t.search
	v.runs = v.t.runs.since(v.runs)
	return sighting{
		candidate{decision: s.decision, target: v.t.trial.target, running: running, rank: s.tried},
		s.decision.Over.appendAimed(nil, &v.t.Frame, depth), depth, v.runs,
	}
}

func (v *surveyor) keep(seen sighting) {
	v.count++
	v.anyWhole = v.anyWhole || seen.depth == len(seen.decision.Over.levels)
	v.kept = append(v.kept, seen)
	if len(v.kept) > 2*v.most {
		v.trim()
	}
}

// trim keeps the best, and the running one. Of those that are vetoed the best got furthest.
func (v *surveyor) trim() {
	slices.SortFunc(v.kept, func(a, b sighting) int {
		return cmp.Or(cmp.Compare(b.utility, a.utility), cmp.Compare(b.depth, a.depth), cmp.Compare(a.rank, b.rank))
	})
	best := v.kept[:min(v.most, len(v.kept))]
	rest := v.kept[len(best):]
	if at := slices.IndexFunc(rest, func(s sighting) bool { return s.running }); at >= 0 {
		best = append(best, rest[at])
	}
	v.kept = best
}

// surveyCombinations is the rest of surveyDecision, for a decision with `over`.
func (t *Thinker) surveyCombinations(b *ratedBucket, d *Decision, blank explain.Candidate, out *explain.Bucket) {
	v := &surveyor{t: t, most: cmp.Or(t.Summary.Targets, maxDescribed)}
	searched := t.searchAll(b, d, v, false)
	// What ran after the last sighting led to none.
	t.runs.since(nil)
	if !searched {
		score.Veto(&blank.Rating, "over", TooManyMessage)
		out.Candidates = append(out.Candidates, blank)
		return
	}
	if v.empty != nil && !v.anyWhole {
		record := blank
		record.With = t.ShowWith(v.empty.with)
		reason := "it has no target"
		if e := d.Over.levels[v.empty.depth]; e != d.Over.Target {
			reason = "it has no value for `" + e.Name + "`"
		}
		score.Veto(&record.Rating, "targets", reason)
		t.runs.credit(v.empty.runs, &record)
		out.NoTarget = append(out.NoTarget, record)
	}
	v.trim()
	slices.SortFunc(v.kept, func(a, b sighting) int { return cmp.Compare(a.rank, b.rank) })
	for i := range v.kept {
		out.Candidates = append(out.Candidates, t.describe(b, &v.kept[i], blank))
	}
	out.Omitted += v.count - len(v.kept)
}

func (t *Thinker) describe(b *ratedBucket, seen *sighting, record explain.Candidate) explain.Candidate {
	over := seen.decision.Over
	mark := len(t.Overlay)
	over.aim(&t.Frame, seen.with)
	record.With = t.ShowWith(seen.with)
	record.Running = seen.running
	if seen.depth == len(over.levels) {
		record.Target = t.ShowTarget(seen.target)
		t.rate(b, &seen.candidate, 0, &record)
	} else {
		pass := score.Pass{Record: &record.Rating}
		if seen.running {
			pass.Cells = t.Cells
		}
		over.Stages.Describe(&t.Frame, seen.depth, &pass)
	}
	t.Overlay = t.Overlay[:mark]
	t.runs.credit(t.runs.since(seen.runs), &record)
	return record
}

// eachCombination calls visit with a decision's expressions aimed at each of its combinations, whatever vetoes
// them. It stops at the limit on their number.
func (t *Thinker) eachCombination(d *Decision, visit func(target *frame.Item, running bool)) {
	t.searchAll(nil, d, visitor{t, visit}, false)
}

type visitor struct {
	t     *Thinker
	visit func(target *frame.Item, running bool)
}

func (visitor) skipsVetoed() bool { return false }

func (v visitor) reached(running bool) { v.visit(&v.t.trial.target, running) }

func (visitor) vetoed(int, bool) {}

func (visitor) ranOut(int) {}
