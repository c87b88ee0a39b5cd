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

// shown is how many losing decisions are looked into, and shownTargets how many of the winner's losing targets.
const shown, shownTargets = 3, 2

// Answer is about the think of one moment.
type Answer struct {
	found  bool
	chosen *explain.Choice
	// Losers has the best first.
	Losers []explain.WhyNot
}

// Find looks into a think, and changes nothing.
func Find(asked whatif.Think) (answer Answer) {
	w := asked.World
	byPath := map[string]*utility.Decision{}
	for d := range asked.Brain.Decisions() {
		byPath[d.Path] = d
	}
	whatif.Try(asked, func(trial *whatif.Trial) {
		think := trial.Survey(shownTargets + 1)
		answer = Answer{found: true, chosen: think.Chosen}
		s := search{
			world: w, self: asked.Agent.Entity(), trial: trial, uses: usesIn(asked.Brain),
			winner: trial.Choose().Decision, others: trial.Around(), probed: map[frame.Cell]*probe{},
		}
		if think.Chosen != nil {
			s.others = append(s.others, entityOf(w, think.Chosen.Target))
		}
		for _, loser := range losersOf(&think) {
			goal := whatif.Choice{Decision: byPath[loser.Decision]}
			if isRivalTarget(&think, &loser) {
				goal.Target = loser.Target.String()
			}
			loser.Change = s.smallestChange(goal, entityOf(w, loser.Target))
			loser.Text = sentence(&think, &loser)
			// A query has any number of points that lose, and nothing to say of most.
			if goal.Target == "" || loser.Target.Point == nil || loser.Change != nil {
				answer.Losers = append(answer.Losers, loser)
			}
		}
	})
	return answer
}

// isRivalTarget reports whether a loser is the chosen decision with another target.
func isRivalTarget(think *explain.Think, loser *explain.WhyNot) bool {
	return think.Chosen != nil && think.Chosen.Decision == loser.Decision
}

// For gives the losers of a recorded think. If the answer is about another think, or is the zero Answer,
// only the vetoed decisions are given.
func (a Answer) For(think *explain.Think) []explain.WhyNot {
	same := a.chosen == nil && think.Chosen == nil || a.chosen != nil && think.Chosen != nil &&
		a.chosen.Decision == think.Chosen.Decision && a.chosen.Target.String() == think.Chosen.Target.String() &&
		a.chosen.With == think.Chosen.With
	if same && a.found {
		return a.Losers
	}
	vetoed := slices.DeleteFunc(losersOf(think), func(loser explain.WhyNot) bool {
		return loser.VetoedBy == "" || isRivalTarget(think, &loser)
	})
	for i := range vetoed {
		vetoed[i].Text = sentence(think, &vetoed[i])
	}
	return vetoed
}

// losersOf gives the best decisions that were not chosen, each with its best target, and the chosen one's
// next best targets. Of those that are vetoed, the best is the one that got past the most considerations.
func losersOf(think *explain.Think) []explain.WhyNot {
	type loser struct {
		explain.WhyNot
		passed int
	}
	var all []loser
	for _, b := range think.Buckets {
		for _, c := range slices.Concat(b.Candidates, b.NoTarget) {
			if think.Chosen != nil && c.Decision == think.Chosen.Decision &&
				c.Target.String() == think.Chosen.Target.String() {
				continue
			}
			one := loser{passed: len(c.Considerations)}
			one.WhyNot = explain.WhyNot{
				Decision: c.Decision, Target: c.Target, Utility: c.Utility, VetoedBy: c.VetoedBy, Reason: c.Reason,
				With: c.With,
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
	targets := 0
	for _, one := range all {
		isSame := func(known explain.WhyNot) bool { return known.Decision == one.Decision }
		if isRivalTarget(think, &one.WhyNot) {
			if targets < shownTargets {
				best = append(best, one.WhyNot)
				targets++
			}
		} else if len(best)-targets < shown && !slices.ContainsFunc(best, isSame) {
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

func sentence(think *explain.Think, loser *explain.WhyNot) string {
	name := loser.Decision
	if isRivalTarget(think, loser) {
		name += " → " + loser.Target.String()
	}
	switch change := loser.Change; {
	case change != nil:
		return fmt.Sprintf("%s would win if %s (now %s)", name, change.Condition, change.Now)
	case loser.VetoedBy != "":
		return fmt.Sprintf("%s is vetoed: %s", name, loser.Reason)
	default:
		return fmt.Sprintf("%s lost, and no change of one key was found that makes it win", name)
	}
}
