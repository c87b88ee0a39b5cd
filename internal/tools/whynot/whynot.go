// Package whynot says what it would take for the decisions that lost a think to win it. Each claim is
// tried on the real evaluator before it is made. It imports whatif and its dependencies.
package whynot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// shown is how many losers are looked into.
const shown = 3

// Answer is about the think of one moment.
type Answer struct {
	found  bool
	chosen *explain.Choice
	// Losers are the best three, best first.
	Losers []explain.WhyNot
}

// Find looks into what an agent would choose in the world as it is, and changes nothing. To look into
// a think that really happened, call it from whatif.AtTick. It finds nothing for a tree.
func Find(w *engine.World, a *engine.Agent) Answer {
	brain := a.AI().Brain
	if brain == nil {
		return Answer{}
	}
	// Only each decision's best target matters here.
	outer := w.Summary
	w.Summary.Targets = 1
	think := w.Survey(a, nil)
	w.Summary = outer
	answer := Answer{true, think.Chosen, losersOf(&think)}
	byPath := map[string]*utility.Decision{}
	for d := range brain.Decisions() {
		byPath[d.Path] = d
	}
	whatif.Try(w, a, func(trial *whatif.Trial) {
		s := search{
			world: w, self: a.Entity(), trial: trial, uses: usesIn(brain), winner: trial.Choose(),
			probed: map[frame.Cell]*probe{},
		}
		if think.Chosen != nil {
			s.winnersTarget = entityOf(w, think.Chosen.Target)
		}
		for i := range answer.Losers {
			loser := &answer.Losers[i]
			loser.Change = s.smallestChange(byPath[loser.Decision], entityOf(w, loser.Target))
			loser.Text = sentence(loser)
		}
	})
	return answer
}

// For gives the losers of a recorded think. An agent that loses a race for a claim thinks again while
// others are acting, as does one that is given a turn. If the answer is about another think, or is the
// zero Answer, only the vetoes are given.
func (a Answer) For(think *explain.Think) []explain.WhyNot {
	same := a.chosen == nil && think.Chosen == nil || a.chosen != nil && think.Chosen != nil &&
		a.chosen.Decision == think.Chosen.Decision && a.chosen.Target.String() == think.Chosen.Target.String()
	if same && a.found {
		return a.Losers
	}
	vetoed := slices.DeleteFunc(losersOf(think), func(loser explain.WhyNot) bool { return loser.VetoedBy == "" })
	for i := range vetoed {
		vetoed[i].Text = sentence(&vetoed[i])
	}
	return vetoed
}

// losersOf gives the best decisions that were not chosen, each with its best target. Of those that are
// vetoed, the best is the one that got past the most considerations.
func losersOf(think *explain.Think) []explain.WhyNot {
	type loser struct {
		explain.WhyNot
		passed int
	}
	var all []loser
	for _, b := range think.Buckets {
		for _, c := range slices.Concat(b.Candidates, b.NoTarget) {
			if think.Chosen != nil && c.Decision == think.Chosen.Decision {
				continue
			}
			one := loser{passed: len(c.Considerations)}
			one.WhyNot = explain.WhyNot{
				Decision: c.Decision, Target: c.Target, Utility: c.Utility, VetoedBy: c.VetoedBy, Reason: c.Reason,
			}
			if c.VetoedBy == "bucket" && b.Reason != "" {
				one.Reason = "in its bucket, " + b.Reason
			}
			all = append(all, one)
		}
	}
	slices.SortStableFunc(all, func(a, b loser) int {
		return cmp.Or(cmp.Compare(b.Utility, a.Utility), cmp.Compare(b.passed, a.passed))
	})
	var best []explain.WhyNot
	for _, one := range all {
		isSame := func(known explain.WhyNot) bool { return known.Decision == one.Decision }
		if len(best) < shown && !slices.ContainsFunc(best, isSame) {
			best = append(best, one.WhyNot)
		}
	}
	return best
}

// entityOf gives the entity that a target names, or nil for a point, or if the name is not one entity's alone.
func entityOf(w *engine.World, target explain.Target) store.Entity {
	if target.Name == "" {
		return store.Entity{}
	}
	named := slices.DeleteFunc(w.All(), func(e store.Entity) bool { return w.Label(e) != target.Name })
	if len(named) != 1 {
		return store.Entity{}
	}
	return named[0]
}

func sentence(loser *explain.WhyNot) string {
	switch change := loser.Change; {
	case change != nil:
		return fmt.Sprintf("%s would win if %s (now %s)", loser.Decision, change.Condition, change.Now)
	case loser.VetoedBy != "":
		return fmt.Sprintf("%s is vetoed: %s", loser.Decision, loser.Reason)
	default:
		return fmt.Sprintf("%s lost, and no change of one key was found that makes it win", loser.Decision)
	}
}
