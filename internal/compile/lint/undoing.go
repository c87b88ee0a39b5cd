package lint

import (
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// driftSeconds is how long a key that has a `rate` may drift before the next tick.
const driftSeconds = 1

// undoing follows what runs under a condition that is checked on every tick, to find a `set` that turns that
// against it, and then a step that needs more time.
type undoing struct {
	*linter
	condition *expr.Expr
	// aborts is the result of the condition that aborts.
	aborts bool
	// start is what holds when a tick begins, and written what has been set since.
	start   []limit
	written map[*frame.Key]written
	// culprit is the latest `set` of a key that the condition reads. victim is nil until it is found.
	culprit, victim *tree.Node
}

// written is a key's value: a number's or a bool's bounds, or else the expression.
type written struct {
	interval.Interval
	value *expr.Expr
}

// checkGuard is for `guard` and `until`.
func (l *linter) checkGuard(n *tree.Node) {
	l.checkUndoing(n, spanOf(n), n.Arg, n.Type == tree.UntilType, n.Children)
}

// checkConditionSteps is for a priority_sequence, whose conditions guard all that follows them.
func (l *linter) checkConditionSteps(n *tree.Node) {
	for i, child := range n.Children {
		if !child.Is(tree.ConditionType) {
			continue
		}
		// An earlier step runs again first, and may put the condition right.
		isRestored := slices.ContainsFunc(n.Children[:i], func(step *tree.Node) bool {
			return changes(step, child.Arg)
		})
		if !isRestored {
			l.checkUndoing(n, spanOf(child), child.Arg, false, n.Children[i+1:])
		}
	}
}

// checkOwnConditions is for a decision that its AI rates on every tick.
func (l *linter) checkOwnConditions(brain *utility.Brain, d *utility.Decision) {
	every, fixed := brain.Every.Fixed()
	if !fixed || every > 0 || brain.Frames != nil || brain.Manual || d.Interruptible != nil {
		return
	}
	for _, c := range d.Considerations.Ordered {
		if isPlainCondition(c) {
			l.checkUndoing(d.Node, diag.At(c.Pos), c.When, false, slices.Concat(d.OnStart, d.Node.Children))
		}
	}
}

func isPlainCondition(c *score.Consideration) bool {
	return c.When != nil && c.Modifier == nil && c.Latch == 0 && len(c.Setters) == 0
}

// checkUndoing reports some steps, which owner runs, that turn a condition against themselves.
func (l *linter) checkUndoing(owner *tree.Node, at diag.Span, condition *expr.Expr, aborts bool, steps []*tree.Node) {
	u := &undoing{linter: l, condition: condition, aborts: aborts, written: map[*frame.Key]written{}}
	if !aborts {
		for _, part := range conjuncts(condition) {
			u.start, _ = narrowed(u.start, part)
		}
	}
	for _, step := range steps {
		u.follow(step)
	}
	if u.victim == nil || contains(owner, isUninterruptible) || u.isRestored(owner) {
		return
	}
	hint := "use `states`, where a transition is tested once and its `via` runs to its end; or put the `set` last"
	if owner.Kind == nil {
		hint = "add `latch: true` to the consideration, put the `set` last, or use `states`"
	}
	l.warn(at, UndoesItself, hint, "%s makes `%s` %t, so %s is aborted after one tick", tree.Mention(u.culprit),
		condition.Text, aborts, tree.Mention(u.victim))
}

func (u *undoing) follow(n *tree.Node) {
	switch {
	case u.victim != nil:
	case n.Writes != nil:
		u.write(n)
	case isAction(n), len(n.Children) == 0:
		u.wait(n)
	case n.Is(tree.SequenceType, tree.TreeType, tree.SucceedType, tree.FailType, tree.InvertType, tree.ResumeType) &&
		n.Variant != tree.FromKey,
		n.Is(tree.ParallelType) && (n.Text == "" || n.Text == "all"):
		for _, child := range n.Children {
			u.follow(child)
		}
	case n.Is(tree.StatesType):
		u.follow(n.Children[0])
		clear(u.written)
	case n.IsPart(tree.StateType):
		for _, step := range slices.Concat(n.Hooks, n.Children) {
			u.follow(step)
		}
	default:
		// Any child may be the first to run, and it is not known which did.
		before, culprit := u.written, u.culprit
		for _, child := range n.Children {
			u.written = maps.Clone(before)
			u.forget(slices.Concat(n.Services, child.Services, child.Hooks)...)
			u.follow(child)
			if u.victim == nil {
				u.culprit = culprit
			}
		}
		u.written = before
		u.forget(n)
	}
	u.forget(n.OnEnd...)
}

func (u *undoing) write(n *tree.Node) {
	limits := u.limits()
	for _, write := range ownWrites(n) {
		k := write.Into.Key
		if !isSteady(k) || k.Type.Kind == model.TypeTrigger || !reads(u.condition, k) {
			continue
		}
		value := interval.Anything()
		if k.Type.Class() == store.Num {
			value = u.valueOf(write.Value, limits)
			value.Lo = k.Fit(value.Lo + float64(min(k.Rate, 0)*driftSeconds))
			value.Hi = k.Fit(value.Hi + float64(max(k.Rate, 0)*driftSeconds))
		}
		u.written[k] = written{value, write.Value}
		u.culprit = n
	}
}

// wait is at a leaf. If that takes time, the condition is checked again before anything else is done.
func (u *undoing) wait(n *tree.Node) {
	if len(u.written) == 0 || !u.behaviors[n].RunsOn() {
		return
	}
	if !n.Is(tree.RunningType) && u.surely(u.condition, u.aborts) {
		u.victim = n
	}
	clear(u.written)
}

// forget drops what is known of the keys that some nodes may write.
func (u *undoing) forget(nodes ...*tree.Node) {
	for k := range u.written {
		if slices.ContainsFunc(nodes, func(n *tree.Node) bool { return mayWrite(n, k) }) {
			u.written[k] = written{Interval: declared(k)}
		}
	}
}

// isRestored reports whether a service may change the condition back before it is checked.
func (u *undoing) isRestored(owner *tree.Node) bool {
	for above := owner; above != nil; above = above.Parent {
		if slices.ContainsFunc(above.Services, func(service *tree.Node) bool { return changes(service, u.condition) }) {
			return true
		}
	}
	return false
}

// limits gives what holds now. A later limit on a key is never read.
func (u *undoing) limits() []limit { return append(u.writtenLimits(), u.start...) }

func (u *undoing) writtenLimits() (limits []limit) {
	for k, w := range u.written {
		if k.Type.Class() == store.Num {
			limits = append(limits, limit{k, w.Interval})
		}
	}
	return limits
}

// surely reports whether what has been written makes a condition give a result.
func (u *undoing) surely(e *expr.Expr, result bool) bool {
	switch {
	case e.Op == "not":
		return u.surely(e.Args[0], !result)
	case e.Op == "and" && !result, e.Op == "or" && result:
		return u.surely(e.Args[0], result) || u.surely(e.Args[1], result)
	case e.Op == "and", e.Op == "or":
		return u.surely(e.Args[0], result) && u.surely(e.Args[1], result)
	case (e.Op == "==" || e.Op == "!=") && e.Args[0].Type.Class() != store.Num:
		a, b := u.constant(e.Args[0]), u.constant(e.Args[1])
		return a != "" && b != "" && (a == b) == (e.Op == "==") == result
	}
	decides := func(value interval.Interval) bool {
		return result && value.AlwaysPositive() || !result && value.NeverPositive()
	}
	return decides(u.valueOf(e, u.writtenLimits())) && !decides(u.valueOf(e, nil))
}

// constant gives text that stands for an expression's value, if that is known to be nil or some text.
func (u *undoing) constant(e *expr.Expr) string {
	if e.Op == expr.OpKey && len(e.Args) == 0 {
		e = u.written[e.Key].value
	}
	switch {
	case e == nil:
		return ""
	case e.Type.Kind == expr.NilKind, e.IsConst() && e.Type.Class() != store.Obj && u.mayBeNil(e):
		return "nil"
	case e.IsConst() && e.Type.Class() == store.Str:
		return fmt.Sprintf("%q", e.Str(nil))
	}
	return ""
}
