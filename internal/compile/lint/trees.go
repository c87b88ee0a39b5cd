package lint

import (
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

func spanOf(n *tree.Node) diag.Span { return diag.Of(model.Name{Text: n.Type, Pos: n.Pos}) }

func describe(n *tree.Node) string { return fmt.Sprintf("the `%s` on line %d", n.Type, n.Pos.Line) }

func (l *linter) unreachable(n *tree.Node, hint, format string, args ...any) {
	l.warn(spanOf(n), Unreachable, hint, "this `%s` can never be reached: %s", n.Type, fmt.Sprintf(format, args...))
}

// blocks reports the child after one that never lets its parent go on.
func (l *linter) blocks(parent *tree.Node, at int, child behavior, goOn tree.Status) {
	if at+1 == len(parent.Children) {
		return
	}
	never, hint := "succeeds", "remove it, or put it first"
	switch {
	case !child.can[opposite(goOn)]:
		never = "ends"
		hint = "to run both, use `parallel`; a service, on_start, on_going and on_end get only one tick"
	case goOn == tree.Failure:
		never = "fails"
		hint = "put it first, or give that one a condition; to run both, use a sequence"
	}
	l.unreachable(parent.Children[at+1], hint, "%s never %s", describe(parent.Children[at]), never)
}

// checkRestart is told that a composite gets to a child that can run on only after starting an action.
func (l *linter) checkRestart(parent, action, later *tree.Node) {
	if plain, isPriority := strings.CutPrefix(parent.Type, "priority_"); isPriority {
		l.warn(spanOf(action), Restarts,
			fmt.Sprintf(
				"use a plain `%s`, or put a condition before it; if it always finishes at once, declare it "+
					"`instant: true`", plain),
			"the `%s` on line %d restarts %q every tick, which aborts %s", parent.Type, parent.Pos.Line, action.Type,
			describe(later))
	}
}

// utilitySelector reports a child that is always vetoed, or always comes after one that never fails.
func (l *linter) utilitySelector(n *tree.Node, children []behavior, at setting) behavior {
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
		contenders[i] = contender{name: describe(n.Children[i]), ceiling: utility.hi}
		if !children[i].fails() && len(r.guards) == 0 && !s.Proportional {
			contenders[i].floor = utility.lo
		}
	}
	defeats := contest{pool: 1}.run(contenders)
	for i, child := range n.Children {
		found, beaten := defeats[i]
		switch r := &vetoes[i]; {
		case at.open || r.veto == "" && !beaten:
			l.clear(child.Pos, Unreachable)
		case r.veto == "":
			l.unreachable(child, "raise its utility",
				"its utility is at most %s, but %s always has at least %s, and never fails",
				show(found.loser.ceiling), found.rival.name, show(found.rival.floor))
		case !l.flat[r.culprit]:
			l.unreachable(child, fmt.Sprintf("correct the consideration on line %d", r.culprit.Pos.Line),
				"it is always vetoed, since %s", r.veto)
		}
	}
	b := inAnyOrder(children, tree.Failure)
	b.add(tree.Failure, nil)
	return b
}
