package lint

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
)

// setting is where a node stands.
type setting struct {
	// once is true where it gets a single tick: in a service, on_start, on_going or on_end.
	once bool
	// open is true where its values may be arguments, which another use would fill differently.
	open bool
}

// behaviorOf checks a node and all under it.
func (l *linter) behaviorOf(n *tree.Node, at setting) tree.Behavior {
	l.behaviors[n] = l.predict(n, at)
	l.checkSteps(n, at)
	return l.behaviors[n]
}

func (l *linter) predict(n *tree.Node, at setting) tree.Behavior {
	inside := at
	inside.once = at.once || n.Is(tree.ForEachType) && n.Variant == tree.AtOnce
	inside.open = at.open || l.takesArguments(n)
	if n.Is(tree.StatesType) {
		l.checkMachine(n, at)
	}
	for _, hook := range slices.Concat(n.Services, n.Hooks, n.OnEnd) {
		l.behaviorOf(hook, setting{once: true, open: inside.open})
	}
	if n.WindDown != nil {
		l.behaviorOf(n.WindDown.Node, setting{open: inside.open})
	}
	facts := tree.Facts{Node: n, Once: at.once, Findings: l}
	for _, child := range n.Children {
		// A wind-down is checked where its owner stands.
		if !child.IsWindDown() {
			facts.Children = append(facts.Children, l.behaviorOf(child, inside))
		}
	}
	switch {
	case n.Call != nil:
		return l.call(n)
	case n.Selector != nil:
		return l.utilitySelector(n, facts.Children, at)
	case n.Writes != nil:
		return l.set(n, at)
	case n.IsPart(tree.DecisionType):
		return decisionBehavior(facts)
	case n.Kind != nil && n.Kind.Predict != nil:
		facts.Arg = l.argument(n, at)
		return n.Kind.Predict(facts)
	}
	return tree.Unpredictable()
}

// takesArguments reports whether what is under a node may read its parameters.
func (l *linter) takesArguments(n *tree.Node) bool {
	switch {
	case n.Call != nil:
		return n.Call.Action == nil && len(n.Call.Args) > 0
	case n.Kind != nil:
		return n.Kind.Takes == tree.TreeCall && l.parameterized[n.Variant]
	}
	return (n.IsPart(tree.DecisionType) || n.IsPart(tree.BucketType)) && l.copies[n.Pos]
}

// argument bounds a node's condition, duration or count.
func (l *linter) argument(n *tree.Node, at setting) interval.Interval {
	isFixed := !at.open || n.Text == "true" || n.Text == "false"
	if n.Arg == nil || !isFixed {
		return interval.Anything()
	}
	return l.valueOf(n.Arg, nil)
}

func decisionBehavior(facts tree.Facts) tree.Behavior {
	if len(facts.Children) == 0 {
		return tree.CanGive(tree.Running)
	}
	return tree.PredictSideBySide(facts, tree.All)
}

func (l *linter) set(n *tree.Node, at setting) tree.Behavior {
	b := tree.CanGive(tree.Success)
	b.AddIf(at.open || slices.ContainsFunc(n.Writes.List, l.mayFail), tree.Failure)
	return b
}

func (l *linter) mayFail(write expr.Assignment) bool {
	return len(write.Into.Args) > 0 || write.Index != nil || l.mayBeNil(write.Value)
}

// call knows nothing of the game's code, whatever its stand-in does.
func (l *linter) call(n *tree.Node) tree.Behavior {
	switch c := n.Call; {
	case c.Instant:
		return tree.CanGive(tree.Success, tree.Failure)
	case c.Quiet:
		return tree.Unpredictable()
	}
	b := tree.Unpredictable()
	b.Starts[tree.Success] = n
	// An action that lacks an argument fails before it starts, so the argument serves as its condition.
	if !slices.ContainsFunc(n.Call.Args, l.mayBeMissing) {
		b.Starts[tree.Failure] = n
	}
	return b
}

func (l *linter) mayBeMissing(arg expr.Arg) bool {
	return !arg.Optional && arg.Type.Kind != model.TypeList && l.mayBeNil(arg.Value)
}
