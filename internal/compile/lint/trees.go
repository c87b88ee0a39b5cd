package lint

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

func spanOf(n *tree.Node) diag.Span { return diag.Of(model.Name{Text: n.Type, Pos: n.Pos}) }

// is reports whether a node is a built-in one of some types. The game's own may have such a name too.
func is(n *tree.Node, types ...string) bool { return n.Kind != nil && slices.Contains(types, n.Type) }

func isUninterruptible(n *tree.Node) bool { return is(n, "uninterruptible") }

// contains reports whether a node, or any under it, passes a test.
func contains(n *tree.Node, test func(*tree.Node) bool) (found bool) {
	n.Walk(func(under *tree.Node) { found = found || test(under) })
	return found
}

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

// utilitySelector reports a child that is always vetoed, or always comes after one that never fails.
func (l *linter) utilitySelector(n *tree.Node, children []tree.Behavior, at setting) tree.Behavior {
	s := n.Selector
	contenders := make([]contender, len(children))
	vetoes := make([]rating, len(children))
	// Which scorer a stand-in took the place of is not kept, so any of the game's makes all unknown.
	unknown := l.project.Host != nil && len(l.project.Host.Scorers) > 0
	for i, option := range s.Options {
		r := rating{score: point(1)}
		weight := point(1)
		if option.Considerations != nil {
			r = l.rate(option.Considerations, rated{gamesScorer: unknown, lasting: true})
		}
		if option.Utility != nil {
			weight = l.valueOf(option.Utility, nil).asWeight()
		}
		utility := r.score.times(r.weight(weight))
		vetoes[i] = r
		contenders[i] = contender{name: tree.Mention(n.Children[i]), ceiling: utility.hi}
		if !children[i].Fails() && len(r.guards) == 0 && !s.Proportional {
			contenders[i].floor = utility.lo
		}
	}
	defeats := contest{pool: 1}.run(contenders)
	for i, child := range n.Children {
		found, beaten := defeats[i]
		switch r := &vetoes[i]; {
		case at.open || r.veto == "" && !beaten:
			l.Reachable(child)
		case r.veto == "":
			l.Unreachable(child, "raise its utility",
				fmt.Sprintf("its utility is at most %s, but %s always has at least %s, and never fails",
					show(found.loser.ceiling), found.rival.name, show(found.rival.floor)))
		case !l.flat[r.culprit]:
			l.Unreachable(child, fmt.Sprintf("correct the consideration on line %d", r.culprit.Pos.Line),
				"it is always vetoed, since "+r.veto)
		}
	}
	b := tree.InAnyOrder(children, tree.Failure)
	b.AddIf(true, tree.Failure)
	return b
}
