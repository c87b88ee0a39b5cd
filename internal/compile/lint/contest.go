package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/pkg/model"
)

// contender is a bucket or a decision among those that one selector picks from.
//
// One that cannot start never runs, so its own inertia, latches and switch cooldown never come into
// play. Only its rivals' do.
type contender struct {
	name string
	// ceiling is the most that it has before it starts. floor is the least that it has whenever its
	// guards hold, running or not; it is 0 if anything else can keep it out.
	floor, ceiling float64
	guards, facts  []string
}

// contest is the rules by which contenders are picked.
type contest struct {
	// pool is how many of the best can be drawn, and deviation how far below the best.
	pool      int
	deviation float64
	// unit is the least that a contender's 1 is worth as a utility.
	unit float64
	// overflows is true if all utilities may be infinite at once, so that only the order listed counts.
	overflows bool
}

// contestOf gives the rules of a selector. It reports false for the game's own, which may pick anything.
func contestOf(def *model.Selector, built *score.Selector, unit float64) (contest, bool) {
	if def != nil && def.Type.Text != "" && def.Type.Text != "highest" {
		return contest{}, false
	}
	if built.Random {
		return contest{pool: built.Top, deviation: built.Deviation, unit: unit}, true
	}
	return contest{pool: 1}, true
}

// defeat says what keeps a contender from ever being picked.
type defeat struct {
	loser, rival *contender
	// others counts further rivals that fill the pool. far is true if it is out of the pool by deviation.
	others int
	far    bool
}

func groupOf(signatures []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(signatures))), "\n")
}

// run gives, by index, the contenders that can never be picked. They must be in the order listed.
// A rival counts if it has no guards, or if they are one or all of the loser's own conditions.
func (c contest) run(contenders []contender) map[int]defeat {
	groups := map[string][]int{}
	for i := range contenders {
		if contenders[i].floor > 0 {
			group := groupOf(contenders[i].guards)
			groups[group] = append(groups[group], i)
		}
	}
	for _, rivals := range groups {
		slices.SortStableFunc(rivals, func(a, b int) int {
			return cmp.Compare(contenders[b].floor, contenders[a].floor)
		})
	}
	defeats := map[int]defeat{}
	for i := range contenders {
		facts := contenders[i].facts
		for _, group := range slices.Concat([]string{"", groupOf(facts)}, facts) {
			if found, ok := c.defeat(contenders, i, groups[group]); ok {
				defeats[i] = found
				break
			}
		}
	}
	return defeats
}

// defeat checks one contender against some rivals, best first.
func (c contest) defeat(contenders []contender, at int, rivals []int) (defeat, bool) {
	if len(rivals) == 0 || c.overflows && c.pool > 1 {
		return defeat{}, false
	}
	loser := &contenders[at]
	best := &contenders[rivals[0]]
	if len(rivals) >= c.pool {
		last := rivals[c.pool-1]
		floor := contenders[last].floor
		if last < at && floor >= loser.ceiling || !c.overflows && floor > loser.ceiling*(1+slack) {
			return defeat{loser: loser, rival: &contenders[last], others: c.pool - 1}, true
		}
	}
	const margin = 1e-6
	far := c.pool > 1 && (float64(best.floor*(1-slack))-loser.ceiling)*c.unit > c.deviation+margin
	return defeat{loser: loser, rival: best, far: true}, far
}
