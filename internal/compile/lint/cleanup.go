package lint

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// keptCleanups is how many of the cleanups of one thing are compared with each branch.
const keptCleanups = 8

// thing is what a later step can undo: a key of the agent or the world, or else what an instant action does.
type thing struct {
	key    *frame.Key
	action string
}

// effect is a node that changes a thing.
type effect struct {
	thing
	node *tree.Node
	// value is the same for two effects that leave their thing the same.
	value string
}

// checkCleanups reports a branch of a priority composite that sets up before the branch that it takes over from
// has cleaned up. goOn is the result on which the composite tries its next child.
func (l *linter) checkCleanups(n *tree.Node, goOn tree.Status) {
	later := map[thing][]effect{}
	for _, branch := range slices.Backward(n.Children) {
		does := l.behaviors[branch]
		if !does.Can[goOn] {
			clear(later)
		}
		if len(later) > 0 && (does.RunsOn() || does.Can[tree.Success+tree.Failure-goOn]) {
			l.compareSetup(branch, later)
		}
		for _, cleanup := range l.cleanupsIn(branch) {
			known := later[cleanup.thing]
			later[cleanup.thing] = slices.Insert(known[:min(len(known), keptCleanups)], 0, cleanup)
		}
	}
}

func (l *linter) compareSetup(branch *tree.Node, cleanups map[thing][]effect) {
	early, _ := l.opening(branch)
	for _, setup := range early {
		at := slices.IndexFunc(cleanups[setup.thing], func(cleanup effect) bool { return cleanup.value != setup.value })
		if at < 0 || l.isRedone(branch, setup.thing, early) {
			continue
		}
		const hint = "put `take_over` before it, so that the old branch cleans up first"
		line := cleanups[setup.thing][at].node.Pos.Line
		if setup.key != nil {
			l.warn(spanOf(setup.node), LateCleanup, hint, "this sets `%s` before the branch that it takes over from "+
				"is aborted, so that one's `on_end` on line %d undoes it", setup.key.Label(), line)
		} else {
			l.warn(spanOf(setup.node), LateCleanup, hint, "this calls %q before the branch that it takes over from "+
				"is aborted, so the call in that one's `on_end` on line %d comes last", setup.action, line)
		}
	}
}

// opening gives what a node does on entry before the running branch is aborted, and whether that may then be over.
func (l *linter) opening(n *tree.Node) (early []effect, over bool) {
	switch {
	case n.Is(tree.TakeOverType, tree.AIType), isAction(n) && !n.Call.Instant:
		return nil, true
	case n.Writes != nil, isAction(n):
		return l.effectsOf(n), false
	}
	hasAlternatives := n.Selector != nil ||
		n.Is(tree.SelectorType, tree.PrioritySelectorType, tree.RandomSelectorType, tree.IfType)
	repeats := n.Is(tree.PrioritySelectorType, tree.PrioritySequenceType, tree.LoopType, tree.UntilType)
	for _, child := range slices.Concat(n.Hooks, n.Children) {
		own, ends := l.opening(child)
		does := l.behaviors[child]
		// What is done again on the next tick is soon put right.
		if !repeats || does.RunsOn() {
			early = append(early, own...)
		}
		over = over || ends
		if n.Is(tree.StatesType) {
			return early, true
		}
		if ends && (!hasAlternatives || !does.Fails() || does.Starts[tree.Failure] != nil) {
			break
		}
	}
	return early, over || l.behaviors[n].RunsOn()
}

// isRedone reports whether a branch changes a thing again once it has taken over.
func (l *linter) isRedone(n *tree.Node, what thing, early []effect) bool {
	for _, e := range l.effectsOf(n) {
		if e.thing == what && !slices.Contains(early, e) {
			return true
		}
	}
	return !isAction(n) && slices.ContainsFunc(slices.Concat(n.Services, n.Children), func(child *tree.Node) bool {
		// What comes after a step that takes time is too late to help.
		return l.comesAtOnce(child) && l.isRedone(child, what, early)
	})
}

// comesAtOnce is false for a step of a sequence that follows one which may take time.
func (l *linter) comesAtOnce(n *tree.Node) bool {
	steps := n.Parent.Children
	at := slices.Index(steps, n)
	return at <= 0 || !n.Parent.Is(tree.SequenceType) ||
		!slices.ContainsFunc(steps[:at], func(step *tree.Node) bool { return l.behaviors[step].RunsOn() })
}

// cleanupsIn gives what aborting a branch may do for certain, once it has come far enough.
func (l *linter) cleanupsIn(n *tree.Node) (found []effect) {
	if isUninterruptible(n) || !l.behaviors[n].RunsOn() {
		return nil
	}
	for _, cleanup := range n.OnEnd {
		found = append(found, l.certainEffects(cleanup)...)
	}
	if !isAction(n) {
		for _, child := range n.Children {
			found = append(found, l.cleanupsIn(child)...)
		}
	}
	return found
}

// certainEffects leaves out what depends on a condition, which may be there to spare the new branch.
func (l *linter) certainEffects(n *tree.Node) []effect {
	found := l.effectsOf(n)
	if !n.Is(tree.SequenceType, tree.ParallelType, tree.SucceedType, tree.TreeType) {
		return found
	}
	for _, child := range n.Children {
		own := l.certainEffects(child)
		if len(own) == 0 && l.behaviors[child].Fails() {
			break
		}
		found = append(found, own...)
	}
	return found
}

// effectsOf gives a `set`'s or an instant action's. A write that reads its own key, as counting does, undoes nothing.
func (l *linter) effectsOf(n *tree.Node) (found []effect) {
	if isAction(n) && n.Call.Instant {
		value := ""
		for _, arg := range n.Call.Args {
			value += l.identity(arg.Value) + ", "
		}
		return []effect{{thing{action: n.Type}, n, value}}
	}
	for _, write := range ownWrites(n) {
		if k := write.Into.Key; !reads(write.Value, k) {
			found = append(found, effect{thing{key: k}, n, l.identity(write.Value)})
		}
	}
	return found
}

// identity is the same for two expressions that give the same value at one moment.
func (l *linter) identity(e *expr.Expr) string {
	if signature := l.signature(e); signature != "" {
		return signature
	}
	return fmt.Sprintf("%q", e.Text)
}
