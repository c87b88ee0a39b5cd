package lint

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
)

// behavior encloses what a node can do.
type behavior struct {
	// can is true for each status that a tick may give.
	can [tree.Aborted]bool
	// starts is, for success and for failure, a game action that is not instant and that the node must
	// have started to end that way; or nil.
	starts [tree.Running]*tree.Node
}

func canGive(statuses ...tree.Status) (b behavior) {
	for _, status := range statuses {
		b.can[status] = true
	}
	return b
}

func unpredictable() behavior { return canGive(tree.Success, tree.Failure, tree.Running) }

func (b behavior) fails() bool { return b.can[tree.Failure] }

func (b behavior) runsOn() bool { return b.can[tree.Running] }

// add notes one more way to a status, on which an action, which may be nil, has started.
func (b *behavior) add(status tree.Status, started *tree.Node) {
	if status != tree.Running && (!b.can[status] || started == nil) {
		b.starts[status] = started
	}
	b.can[status] = true
}

// pass adds the ways in which a child gives one status, as ways to another.
func (b *behavior) pass(child behavior, from, to tree.Status) {
	switch {
	case !child.can[from]:
	case from == tree.Running:
		b.add(to, nil)
	default:
		b.add(to, child.starts[from])
	}
}

func (b *behavior) addIf(possible bool, status tree.Status) {
	if possible {
		b.add(status, nil)
	}
}

// setting is where a node stands.
type setting struct {
	// once is true where it gets a single tick: in a service, on_start, on_going or on_end.
	once bool
	// open is true where its values may be arguments, which another use would fill differently.
	open bool
}

// operand bounds a node's condition, duration or count.
func (l *linter) operand(n *tree.Node, at setting) interval {
	if at.open && n.Text != "true" && n.Text != "false" {
		return anything()
	}
	return l.valueOf(n.Arg, nil)
}

// behaviorOf checks a node and all under it.
func (l *linter) behaviorOf(n *tree.Node, at setting) behavior {
	inside := at
	inside.open = at.open || n.Call != nil && n.Call.Action == nil && len(n.Call.Args) > 0 ||
		n.Type == "tree" && l.parameterized[n.Variant] || l.isParameterized(n)
	for _, aside := range slices.Concat(n.Services, n.Hooks, n.OnEnd) {
		l.behaviorOf(aside, setting{once: true, open: inside.open})
	}
	children := make([]behavior, len(n.Children))
	for i, child := range n.Children {
		children[i] = l.behaviorOf(child, inside)
	}
	switch {
	case n.Call != nil:
		return l.call(n)
	case n.Selector != nil:
		return l.utilitySelector(n, children, at)
	}
	switch n.Type {
	case "sequence", "priority_sequence":
		return l.inOrder(n, children, tree.Success)
	case "selector", "priority_selector":
		return l.inOrder(n, children, tree.Failure)
	case "random_sequence":
		return inAnyOrder(children, tree.Success)
	case "random_selector":
		return inAnyOrder(children, tree.Failure)
	case "parallel":
		return l.sideBySide(n, children, n.Text)
	case "decision":
		l.behaviors[n] = canGive(tree.Running)
		if len(children) > 0 {
			l.behaviors[n] = l.sideBySide(n, children, "all")
		}
		return l.behaviors[n]
	case "tree":
		if n.Variant != "from_key" && len(children) == 1 {
			return children[0]
		}
	case "invert", "succeed", "fail", "loop", "until", "guard", "repeat", "retry", "timeout", "cooldown":
		return l.decorator(n, children[0], at)
	}
	return l.leaf(n, at)
}

func (l *linter) isParameterized(n *tree.Node) bool {
	return (n.Type == "decision" || n.Type == "bucket") && l.copies[n.Pos]
}

func (l *linter) leaf(n *tree.Node, at setting) (b behavior) {
	switch n.Type {
	case "success", "log":
		return canGive(tree.Success)
	case "failure":
		return canGive(tree.Failure)
	case "running":
		return canGive(tree.Running)
	case "query", "emit":
		return canGive(tree.Success, tree.Failure)
	case "condition":
		holds := l.operand(n, at)
		b.addIf(!holds.neverPositive(), tree.Success)
		b.addIf(!holds.alwaysPositive(), tree.Failure)
	case "wait":
		seconds := l.operand(n, at)
		b.addIf(!at.once || seconds.lo < instant, tree.Success)
		b.addIf(seconds.nullable, tree.Failure)
		b.addIf(seconds.hi > 0, tree.Running)
	case "set":
		b.add(tree.Success, nil)
		b.addIf(at.open || slices.ContainsFunc(n.Writes.List, l.mayFail), tree.Failure)
	default:
		return unpredictable()
	}
	return b
}

// instant is the seconds below which a duration may round to nothing.
const instant = 1e-6

func (l *linter) mayFail(write expr.Assignment) bool {
	return len(write.Into.Args) > 0 || l.mayBeNil(write.Value)
}

// call knows nothing of the game's code, whatever its stand-in does.
func (l *linter) call(n *tree.Node) behavior {
	switch c := n.Call; {
	case c.Instant:
		return canGive(tree.Success, tree.Failure)
	case c.Quiet:
		return unpredictable()
	}
	b := unpredictable()
	b.starts[tree.Success] = n
	// An action that lacks an argument fails before it starts, so the argument serves as its condition.
	if !slices.ContainsFunc(n.Call.Args, func(arg expr.Arg) bool {
		return !arg.Optional && arg.Type.Kind != model.TypeList && l.mayBeNil(arg.Value)
	}) {
		b.starts[tree.Failure] = n
	}
	return b
}

func (l *linter) decorator(n *tree.Node, child behavior, at setting) (b behavior) {
	onSuccess := tree.Success
	onFailure := tree.Failure
	reached := true
	var arg interval
	if n.Arg != nil {
		arg = l.operand(n, at)
	}
	switch n.Type {
	case "invert":
		onSuccess, onFailure = tree.Failure, tree.Success
	case "succeed":
		onFailure = tree.Success
	case "fail":
		onSuccess = tree.Failure
	case "loop", "until":
		onSuccess = tree.Running
		onFailure = tree.Running
		reached = !arg.alwaysPositive()
		b.addIf(!arg.neverPositive(), tree.Success)
	case "guard":
		reached = !arg.neverPositive()
		b.addIf(!arg.alwaysPositive(), tree.Failure)
	case "repeat", "retry":
		again := map[string]tree.Status{"repeat": tree.Success, "retry": tree.Failure}[n.Type]
		reached = !arg.neverPositive()
		b.addIf(arg.lo <= 0, again)
		b.addIf(arg.nullable, tree.Failure)
		b.addIf(arg.hi > 1 && child.can[again], tree.Running)
	case "timeout":
		reached = !arg.neverPositive()
		b.addIf(arg.nullable || arg.lo < instant || child.runsOn(), tree.Failure)
	case "cooldown":
		child.starts = [tree.Running]*tree.Node{}
		b.add(tree.Failure, nil)
	}
	if !reached {
		l.unreachable(n.Children[0], "correct that, or write `enabled: false` to switch the branch off",
			"the `%s` around it, with `%s`, never ticks it", n.Type, n.Text)
		return b
	}
	l.clear(n.Children[0].Pos, Unreachable)
	b.pass(child, tree.Success, onSuccess)
	b.pass(child, tree.Failure, onFailure)
	b.pass(child, tree.Running, tree.Running)
	return b
}

func opposite(status tree.Status) tree.Status { return tree.Success + tree.Failure - status }

// inOrder is a sequence, which goes on after a success, or a selector, which goes on after a failure.
func (l *linter) inOrder(n *tree.Node, children []behavior, goOn tree.Status) (b behavior) {
	var passed *tree.Node
	stop := opposite(goOn)
	for i, child := range children {
		l.clear(n.Children[i].Pos, Unreachable)
		if child.can[stop] {
			b.add(stop, cmp.Or(passed, child.starts[stop]))
		}
		b.addIf(child.runsOn(), tree.Running)
		if child.runsOn() && passed != nil {
			l.checkRestart(n, passed, n.Children[i])
		}
		if !child.can[goOn] {
			l.blocks(n, i, child, goOn)
			return b
		}
		passed = cmp.Or(passed, child.starts[goOn])
	}
	b.add(goOn, passed)
	return b
}

func inAnyOrder(children []behavior, goOn tree.Status) (b behavior) {
	all := true
	for _, child := range children {
		b.addIf(child.can[opposite(goOn)], opposite(goOn))
		b.addIf(child.runsOn(), tree.Running)
		all = all && child.can[goOn]
	}
	b.addIf(all, goOn)
	return b
}

func (l *linter) sideBySide(n *tree.Node, children []behavior, until string) behavior {
	goOn := tree.Success
	if until == "any" {
		goOn = tree.Failure
	}
	for i, child := range children {
		l.clear(n.Children[i].Pos, Unreachable)
		if !child.runsOn() && (until == "first" || !child.can[goOn]) {
			children = children[:i+1]
			if i+1 < len(n.Children) {
				l.unreachable(n.Children[i+1], "put it first, or remove it",
					"%s always ends the %s on its first tick", describe(n.Children[i]), n.Type)
			}
			break
		}
	}
	b := inAnyOrder(children, goOn)
	b.addIf(until == "first" && slices.ContainsFunc(children, func(child behavior) bool { return child.can[goOn] }),
		goOn)
	return b
}
