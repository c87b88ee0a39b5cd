package lint

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func spanOf(n *tree.Node) diag.Span { return diag.Of(model.Name{Text: n.Type, Pos: n.Pos}) }

// Reachable implements tree.Findings.
func (l *linter) Reachable(n *tree.Node) { l.clear(n.Pos, Unreachable) }

// Unreachable implements tree.Findings.
func (l *linter) Unreachable(n *tree.Node, hint, why string) {
	l.warn(spanOf(n), Unreachable, hint, "this `%s` can never be reached: %s", n.Type, why)
}

// Restarts implements tree.Findings.
func (l *linter) Restarts(parent, action, later *tree.Node, hint string) {
	switch {
	case contains(later, isUninterruptible):
	case action.Call != nil:
		l.warn(spanOf(action), Restarts, hint, "%s restarts %q every tick, which aborts %s",
			tree.Mention(parent), action.Type, tree.Mention(later))
	default:
		l.warn(spanOf(action), Restarts, hint, "%s restarts this `%s` as soon as it is over, which aborts %s "+
			"after one tick", tree.Mention(parent), action.Type, tree.Mention(later))
	}
}

// checkSteps looks for steps that get in each other's way, once the behaviors of a node's children are known.
func (l *linter) checkSteps(n *tree.Node, at setting) {
	switch {
	case at.once:
		l.checkSingleTick(n, at)
		return
	case n.Is(tree.PrioritySelectorType):
		l.checkCleanups(n, tree.Failure)
	case n.Is(tree.PrioritySequenceType):
		l.checkCleanups(n, tree.Success)
		l.checkConditionSteps(n)
	case n.Is(tree.GuardType, tree.UntilType):
		l.checkGuard(n)
	}
}

// checkSingleTick reports a node that takes a tick for each pass, where it gets only one.
func (l *linter) checkSingleTick(n *tree.Node, at setting) {
	const why = "since it gets a single tick here, and "
	switch {
	case n.Is(tree.ForEachType) && n.Variant != tree.AtOnce && !hasOneItemAtMost(n):
		l.warn(spanOf(n), FirstOnly, "add `at_once: true`, which gives every item its tick at once",
			"this `for_each` only ever reaches its first item, "+why+"takes one for each")
	case n.Is(tree.RepeatType, tree.RetryType) && l.argument(n, at).Lo > 1:
		l.warn(spanOf(n), FirstOnly, "list its child as often as it should run, or move it among the actions",
			"this `%s` only ever makes its first try, "+why+"takes one for each", n.Type)
	}
}

func hasOneItemAtMost(loop *tree.Node) bool {
	list := loop.Arg
	return list.IsConst() && len(store.Items(list.Obj(nil))) <= 1 || list.Op == "[]" && len(list.Args) <= 1
}

// utilitySelector reports a child that is always vetoed, or always comes after one that never fails.
func (l *linter) utilitySelector(n *tree.Node, children []tree.Behavior, at setting) tree.Behavior {
	s := n.Selector
	contenders := make([]contender, len(children))
	vetoes := make([]rating, len(children))
	// Which scorer a stand-in took the place of is not kept, so any of the game's makes all unknown.
	unknown := l.project.Host != nil && len(l.project.Host.Scorers) > 0
	for i, option := range s.Options {
		r := rating{score: interval.Point(1)}
		weight := interval.Point(1)
		if option.Considerations != nil {
			r = l.rate(option.Considerations, rated{gamesScorer: unknown, lasting: true})
		}
		if option.Utility != nil {
			weight = l.valueOf(option.Utility, nil).AsWeight()
		}
		utility := r.score.Weighed(r.weight(weight))
		vetoes[i] = r
		contenders[i] = contender{name: tree.Mention(n.Children[i]), ceiling: utility.Hi}
		if !children[i].Fails() && len(r.guards) == 0 && !s.Proportional {
			contenders[i].floor = utility.Lo
		}
	}
	defeats := contest{pool: 1}.run(contenders)
	for i, child := range n.Children {
		found, beaten := defeats[i]
		switch r := &vetoes[i]; {
		case at.open || r.veto == "" && !beaten:
			l.Reachable(child)
		case r.veto == "":
			ceiling, floor := showApart(found.loser.ceiling, found.rival.floor)
			l.Unreachable(child, "raise its utility",
				fmt.Sprintf("its utility is at most %s, but %s always has at least %s, and never fails",
					ceiling, found.rival.name, floor))
		case !l.flat[r.culprit]:
			l.Unreachable(child, fmt.Sprintf("correct the consideration on line %d", r.culprit.Pos.Line),
				"it is always vetoed, since "+r.veto)
		}
	}
	b := tree.InAnyOrder(children, tree.Failure)
	b.AddIf(true, tree.Failure)
	return b
}
