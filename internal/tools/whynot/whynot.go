// Package whynot says what it would take for the decisions that lost a think to win it. Each claim is
// tried on the real evaluator before it is made. It imports whatif and its dependencies.
package whynot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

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
			s.others = append(s.others, entitiesOf(w, think.Chosen.Target, think.Chosen.With)...)
		}
		for _, loser := range losersOf(&think) {
			goal := whatif.Choice{Decision: byPath[loser.Decision]}
			if isRivalTarget(&think, &loser) {
				goal.With = loser.With
				if !goal.Decision.Targets.IsSelf() && hasTarget(&loser) {
					goal.Target = loser.Target.String()
				}
			}
			loser.Change = s.smallestChange(goal, entitiesOf(w, loser.Target, loser.With))
			loser.Text = sentence(loser.Decision+goal.Detail(), &loser)
			// Any number of points and combinations lose, and there is nothing to say of most.
			isOneOfMany := goal.Target != "" && loser.Target.Point != nil || goal.With != "" && loser.VetoedBy == ""
			if !isOneOfMany || loser.Change != nil {
				answer.Losers = append(answer.Losers, loser)
			}
		}
	})
	return answer
}

// isRivalTarget reports whether a loser is the chosen decision with another target, or other values.
func isRivalTarget(think *explain.Think, loser *explain.WhyNot) bool {
	return think.Chosen != nil && think.Chosen.Decision == loser.Decision
}

// hasTarget is false for a combination that was vetoed before it came to a target.
func hasTarget(loser *explain.WhyNot) bool {
	return loser.Target.Name != "" || loser.Target.Point != nil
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
		vetoed[i].Text = sentence(vetoed[i].Decision, &vetoed[i])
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
				c.Target.String() == think.Chosen.Target.String() && c.With == think.Chosen.With {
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
			if c.VetoedBy == "" {
				one.Reason = c.Note
			}
			if c.VetoedBy == "" && c.Note == "" && b.Note != "" && (think.Chosen == nil || !holds(&b, think.Chosen)) {
				one.Reason = bucketsFate(&b)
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

func holds(b *explain.Bucket, chosen *explain.Choice) bool {
	return slices.ContainsFunc(b.Candidates, func(c explain.Candidate) bool { return c.Decision == chosen.Decision })
}

func bucketsFate(b *explain.Bucket) string {
	fate, _, _ := strings.Cut(b.Note, ", so ")
	if rest, found := strings.CutPrefix(fate, "it "); found {
		return "its bucket " + rest
	}
	return "for its bucket, " + fate
}

// entitiesOf gives the entities that a target and some values name. A name that is not one entity's alone gives none.
func entitiesOf(w *engine.World, target explain.Target, with explain.With) (found []store.Entity) {
	names := []string{target.Name}
	var values map[string]json.RawMessage
	if json.Unmarshal([]byte(with), &values) == nil {
		for _, as := range slices.Sorted(maps.Keys(values)) {
			var name string
			if json.Unmarshal(values[as], &name) == nil {
				names = append(names, name)
			}
		}
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "" }) {
		named := slices.DeleteFunc(w.All(), func(e store.Entity) bool { return w.Label(e) != name })
		if len(named) == 1 {
			found = append(found, named[0])
		}
	}
	return found
}

func sentence(name string, loser *explain.WhyNot) string {
	switch change := loser.Change; {
	case change != nil:
		return fmt.Sprintf("%s would win if %s (now %s)", name, change.Condition, change.Now)
	case loser.VetoedBy != "":
		return fmt.Sprintf("%s is vetoed: %s", name, loser.Reason)
	case loser.Reason != "":
		return fmt.Sprintf("%s: %s. No change of one key was found that makes it win", name, loser.Reason)
	default:
		return fmt.Sprintf("%s lost, and no change of one key was found that makes it win", name)
	}
}
