package tree

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// unseen is a place whose result nothing looks at.
type unseen struct {
	where string
	// repeats is true where it gets another try soon, so that a value that is nil for a while is no loss.
	repeats bool
	// skipsMore is true if a failure also skips later steps.
	skipsMore bool
}

// WarnOfUnseenFailures has each `set` whose result is thrown away warn when its failure loses a write.
func WarnOfUnseenFailures(root *Node) {
	root.Walk(func(n *Node) {
		if n.IsPart(ViaType) {
			unseen{where: "a `via`"}.mark(n.Children[0])
		}
		if n.Is(ForEachType) && n.Variant == AtOnce {
			unseen{where: "a `for_each` with `at_once`", repeats: true}.mark(n.Children[0])
		}
		if n.WindDown != nil {
			unseen{where: "`wind_down`"}.mark(n.WindDown.Node.Children[0])
		}
		for _, service := range n.Services {
			unseen{where: "a service", repeats: true}.mark(service.Children[0])
		}
		for _, hook := range slices.Concat(n.Hooks, n.OnEnd) {
			if field, _, _ := strings.Cut(hook.Label, " "); strings.HasPrefix(field, "on_") {
				unseen{where: "`" + field + "`", repeats: field == "on_going"}.mark(hook)
			}
		}
	})
}

// mark follows a failure down to the `set` nodes that it can come from.
func (u unseen) mark(n *Node) {
	switch {
	case n.Writes != nil:
		u.watch(n)
		return
	case n.Kind == nil, n.Selector != nil, n.Is(SucceedType, InvertType, RandomSelectorType):
		return
	}
	for i, child := range n.Children {
		isLast := i == len(n.Children)-1
		inside := u
		switch n.Type {
		case SelectorType, PrioritySelectorType:
			if !isLast {
				continue
			}
		case SequenceType, PrioritySequenceType, ParallelType:
			inside.skipsMore = u.skipsMore || !isLast
		}
		inside.mark(child)
	}
}

func (u unseen) watch(n *Node) {
	writes := n.Writes
	if writes.OnFailure != nil {
		return
	}
	keys := make([]string, len(writes.List))
	for i, write := range writes.List {
		keys[i] = "`" + write.Into.Text + "`"
	}
	site := &frame.Site{
		Pos:     n.Pos,
		Message: "the `set` of " + strings.Join(keys, ", ") + " in " + u.where + " failed, so it wrote nothing",
	}
	writes.OnFailure = func(f *frame.Frame, failed *expr.Assignment) {
		if f.Warned[*site] || !u.losesWrite(f, writes, failed) {
			return
		}
		warning := f.Warn(site)
		switch {
		case warning == nil:
		case failed.HasOwner(f):
			warning.Cause = failed.Lack(f)
		case u.skipsMore:
			warning.Cause = "`" + failed.Into.Text + "` belongs to nobody, and the steps after it were skipped; " +
				"give it a `set` of its own, under `succeed`"
		default:
			warning.Cause = "`" + failed.Into.Text + "` belongs to nobody; give it a `set` of its own"
		}
	}
}

// losesWrite is false where all that went unwritten belongs to entities that are gone, or was so already.
func (u unseen) losesWrite(f *frame.Frame, writes *expr.Assignments, failed *expr.Assignment) bool {
	if u.skipsMore && !u.repeats {
		return true
	}
	for i := range writes.List {
		write := &writes.List[i]
		if !write.HasOwner(f) || u.repeats && write == failed {
			continue
		}
		v := write.Value.Value(f)
		if fits := write.Fits(f, v); fits && wouldChange(f, write.Into, v) || !fits && !u.repeats {
			return true
		}
	}
	return false
}

func wouldChange(f *frame.Frame, key *expr.Expr, to store.Value) bool {
	class := key.Key.Column.Class
	now := key.Value(f)
	return !store.Same(class, &now, &to) && (!f.IsNil(class, &now) || !f.IsNil(class, &to))
}
