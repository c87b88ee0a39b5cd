package utility

import (
	"cmp"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// A survey keeps at most so many runs of one query, with so many items in those after the first.
const maxRuns, maxOtherItems = 32, 20_000

// queryRuns finds out which candidate each run of a query served. A nil one does nothing.
type queryRuns struct {
	// notes holds what has run since the last look.
	notes  frame.Notes
	chosen *explain.Choice
	kept   map[string][]*queryRun
}

// queryRun is a run, credited to the best candidate that it served.
type queryRun struct {
	explain.Query
	credited bool
}

func newQueryRuns(chosen *explain.Choice) *queryRuns {
	return &queryRuns{frame.Notes{Queries: map[string]explain.Query{}}, chosen, map[string][]*queryRun{}}
}

// since gives what has run since the last look, and those of some earlier runs that it does not replace.
func (q *queryRuns) since(earlier []*queryRun) []*queryRun {
	if q == nil || len(q.notes.Queries) == 0 {
		return earlier
	}
	runs := slices.DeleteFunc(slices.Clone(earlier), func(run *queryRun) bool {
		_, replaced := q.notes.Queries[run.Name]
		return replaced
	})
	for run := range maps.Values(q.notes.Queries) {
		runs = append(runs, &queryRun{Query: run})
	}
	clear(q.notes.Queries)
	return runs
}

func (q *queryRuns) credit(runs []*queryRun, c *explain.Candidate) {
	if len(runs) > 0 {
		served := explain.Choice{Decision: c.Decision, Target: c.Target, With: c.With, Utility: c.Utility}
		q.keep(runs, &served, q.chosen != nil && isSame(q.chosen, &served))
	}
}

// creditDecision is credit for runs that serve all of a decision's targets.
func (q *queryRuns) creditDecision(runs []*queryRun, c *explain.Candidate) {
	if len(runs) > 0 {
		served := explain.Choice{Decision: c.Decision, Utility: c.Utility}
		q.keep(runs, &served, q.chosen != nil && q.chosen.Decision == c.Decision)
	}
}

func (q *queryRuns) creditBucket(runs []*queryRun, b *Bucket) {
	if len(runs) > 0 {
		q.keep(runs, nil, q.chosen != nil &&
			slices.ContainsFunc(b.Decisions, func(d *Decision) bool { return d.Path == q.chosen.Decision }))
	}
}

func isSame(a, b *explain.Choice) bool {
	pa, pb := a.Target.Point, b.Target.Point
	return a.Decision == b.Decision && a.With == b.With && a.Target.Name == b.Target.Name &&
		(pa == pb || pa != nil && pb != nil && *pa == *pb)
}

func (q *queryRuns) keep(runs []*queryRun, served *explain.Choice, chosen bool) {
	for _, run := range runs {
		if run.credited && byMerit(&queryRun{Query: explain.Query{For: served, Chosen: chosen}}, run) >= 0 {
			continue
		}
		run.For = served
		run.Chosen = chosen
		run.credited = true
		kept := q.kept[run.Name]
		if !slices.Contains(kept, run) {
			kept = append(kept, run)
		}
		slices.SortStableFunc(kept, byMerit)
		q.kept[run.Name] = slices.Delete(kept, thatFit(kept), len(kept))
	}
}

// byMerit puts the chosen candidate's run first, and then those of the best. A bucket's yields to a candidate's.
func byMerit(a, b *queryRun) int {
	if a.Chosen != b.Chosen {
		if a.Chosen {
			return -1
		}
		return 1
	}
	none := &explain.Choice{Utility: -1}
	return cmp.Compare(cmp.Or(b.For, none).Utility, cmp.Or(a.For, none).Utility)
}

func thatFit(runs []*queryRun) int {
	items := 0
	for i := 1; i < len(runs); i++ {
		items += len(runs[i].Items)
		if i == maxRuns || items > maxOtherItems {
			return i
		}
	}
	return len(runs)
}

// moveTo puts each query's runs in an agent's notes.
func (q *queryRuns) moveTo(notes *frame.Notes) {
	if q == nil {
		return
	}
	for name, runs := range q.kept {
		first := runs[0].Query
		for _, run := range runs[1:] {
			first.Others = append(first.Others, run.Query)
		}
		notes.Queries[name] = first
	}
}
