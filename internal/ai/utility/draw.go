package utility

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/base/mix"
)

func (t *Thinker) pick(selector *score.Selector, ranked []score.Option, sameBest bool, salt uint64) int {
	var lot uint64
	if !selector.Highest() {
		lot = mix.In(t.brain.Draw(&t.Frame), salt)
	}
	picked := selector.Pick(&t.Frame, ranked, sameBest, lot)
	if t.draws != nil {
		*t.draws = append(*t.draws, draw{selector, slices.Clone(ranked), sameBest, picked})
	}
	if picked > 0 {
		t.note = "the selector did not pick the highest"
	}
	return picked
}

// drawDecision gives each decision, with its best target, to a selector that wants them all.
func (t *Thinker) drawDecision(buckets []ratedBucket, chosen *candidate) {
	t.candidates = t.candidates[:0]
	t.decisionOptions = t.decisionOptions[:0]
	for i := range buckets {
		for _, d := range buckets[i].Decisions {
			var best candidate
			if buckets[i].utility > 0 {
				t.offer(&buckets[i], d, t.penalties.Bound(d.lane()), &best, false)
			}
			if best.decision != nil {
				t.decisionOptions = append(t.decisionOptions, score.Option{
					Name: d.Path, ID: d.ID, Utility: best.utility, Running: d == t.running.decision,
					Index: len(t.candidates),
				})
				t.candidates = append(t.candidates, best)
			}
		}
	}
	if len(t.candidates) == 0 {
		return
	}
	score.Rank(t.decisionOptions)
	boost := 1.0
	if slices.ContainsFunc(t.candidates, func(c candidate) bool { return c.running }) {
		boost = t.boost
	}
	sameBest := keepsItsDraw(&t.bestDecision, t.decisionOptions, boost)
	if picked := t.pick(&t.brain.DecisionSelector, t.decisionOptions, sameBest, 0); picked >= 0 {
		*chosen = t.candidates[t.decisionOptions[picked].Index]
	}
}

// keepsItsDraw reports whether the best option is still the remembered one, and if not remembers the new one.
func keepsItsDraw(remembered *uint64, ranked []score.Option, boost float64) bool {
	favorite := score.Favorite(ranked, boost)
	if *remembered == favorite || *remembered == ranked[0].ID && ranked[0].Running {
		return true
	}
	*remembered = favorite
	return false
}
