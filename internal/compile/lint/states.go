package lint

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/interval"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

// Flips is the code of two transitions that undo each other.
const Flips = "flips"

// maxPairs bounds the pairs of transitions that are compared in one machine.
const maxPairs = 2000

// checkMachine reports the states that nothing leads to, and the transitions that must flip back and forth.
func (l *linter) checkMachine(machine *tree.Node, at setting) {
	states := slices.DeleteFunc(slices.Clone(machine.Children), func(n *tree.Node) bool {
		return n.Type != tree.StateType
	})
	if len(states) == 0 {
		return
	}
	l.checkStatesAreReached(machine, states)
	if at.open {
		return
	}
	pairs := 0
	for _, state := range states {
		for _, back := range state.Transitions {
			if back.To == nil || back.To == state || pairs > maxPairs {
				continue
			}
			for _, forth := range slices.Concat(machine.Transitions, back.To.Transitions) {
				// Two states' own transitions are a pair only once, with the later as the way back.
				isFirst := isBefore(forth.Pos, back.Pos) || slices.Contains(machine.Transitions, forth)
				if forth.To == state && isFirst {
					pairs++
					l.checkFlip(machine, forth, back)
				}
			}
		}
	}
}

func isBefore(a, b model.Pos) bool { return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column }

func (l *linter) checkStatesAreReached(machine *tree.Node, states []*tree.Node) {
	reached := map[*tree.Node]bool{states[0]: true}
	for owners := []*tree.Node{machine, states[0]}; len(owners) > 0; owners = owners[1:] {
		for _, t := range owners[0].Transitions {
			if t.To != nil && !reached[t.To] {
				reached[t.To] = true
				owners = append(owners, t.To)
			}
		}
	}
	for _, state := range states {
		if !reached[state] {
			l.warn(diag.Of(model.Name{Text: state.Name, Pos: state.Pos}), Unreachable,
				"add a transition with `to: "+state.Name+"`, or write `enabled: false` to switch it off",
				"the state %q can never be reached: nothing leads to it from %q, where the machine starts",
				state.Name, states[0].Name)
		}
	}
}

// checkFlip reports two transitions if one tests nothing that the other does not, both can hold at once, and
// nothing in the machine would then change that.
func (l *linter) checkFlip(machine *tree.Node, forth, back *tree.Transition) {
	there, isKnown := demandsOf(forth)
	again, isAlsoKnown := demandsOf(back)
	if !isKnown || !isAlsoKnown || !there.covers(again) && !again.covers(there) {
		return
	}
	both := demands{}
	both.addAll(there)
	both.addAll(again)
	if !both.getsPast(machine, back.To, forth) || !both.getsPast(machine, forth.To, back) || !both.canBeMet() {
		return
	}
	for _, n := range slices.Concat(machine.Services, []*tree.Node{forth.To, back.To, forth.Via, back.Via}) {
		// With no condition on one way, a game's action in between is surely meant to change the other.
		if n != nil && mayChange(n, both.keys(), len(there) == 0 || len(again) == 0) {
			return
		}
	}
	hint := "leave a gap between the two conditions, or give one of them `after` or `on`"
	l.warn(diag.At(back.Pos), Flips, hint,
		"%q and %q flip back and forth: this transition holds together with the one on line %d, which leads back",
		forth.To.Name, back.To.Name, forth.Pos.Line)
}

// demands is what a condition asks of each value that it tests, by that value's text.
type demands map[string]demand

type demand struct {
	value *expr.Expr
	interval.Interval
}

// demandsOf reports false for a transition that waits, or whose condition passes by itself or is too hard to read.
func demandsOf(t *tree.Transition) (demands, bool) {
	found := demands{}
	if t.After != nil || t.On != 0 {
		return nil, false
	}
	if always, isConstant := t.When.Constant(); t.When == nil || isConstant {
		return found, t.When == nil || always > 0
	}
	for _, part := range conjuncts(t.When) {
		value, allowed := allowedBy(part)
		if value == nil || value.Text == "" {
			value, allowed = part, interval.Point(1)
		}
		if value.Text == "" || value.Has(isFleeting) {
			return nil, false
		}
		found.add(demand{value, allowed})
	}
	return found, true
}

func isFleeting(e *expr.Expr) bool {
	isTrigger := e.Op == expr.OpKey && e.Key.Type.Kind == model.TypeTrigger
	return isTrigger || slices.Contains([]string{"random", "tick", "time"}, e.Op)
}

func (d demands) add(more demand) {
	if known, ok := d[more.value.Text]; ok {
		more.Lo, more.Hi = max(more.Lo, known.Lo), min(more.Hi, known.Hi)
	}
	d[more.value.Text] = more
}

func (d demands) addAll(other demands) {
	for _, more := range other {
		d.add(more)
	}
}

// covers reports whether d tests all the values that other does.
func (d demands) covers(other demands) bool {
	for text := range other {
		if _, ok := d[text]; !ok {
			return false
		}
	}
	return true
}

func (d demands) canBeMet() bool {
	for _, each := range d {
		if each.value.Op == expr.OpKey {
			limits := declared(each.value.Key)
			each.Lo, each.Hi = max(each.Lo, limits.Lo), min(each.Hi, limits.Hi)
		}
		if kind := each.value.Type.Kind; kind != model.TypeFloat && kind != model.TypeDuration {
			each.Lo, each.Hi = math.Ceil(each.Lo), math.Floor(each.Hi)
		}
		if each.Lo > each.Hi {
			return false
		}
	}
	return true
}

// getsPast leaves out of d the values for which a state would take an earlier transition than t. It reports false
// if that may be all of them.
func (d demands) getsPast(machine, state *tree.Node, t *tree.Transition) bool {
	all := slices.Concat(machine.Transitions, state.Transitions)
	keys := d.keys()
	for i, earlier := range all[:slices.Index(all, t)] {
		staysPut := i < len(machine.Transitions) && earlier.To == state
		if earlier.After != nil || earlier.On != 0 || staysPut && !slices.Contains(machine.Transitions, t) {
			continue
		}
		rival, isKnown := demandsOf(earlier)
		switch {
		case !isKnown && earlier.When.Has(func(e *expr.Expr) bool { return e.Op == expr.OpKey && keys[e.Key] }):
			return false
		case !isKnown || !d.covers(rival):
		case len(rival) != 1:
			return false
		default:
			d.leaveOut(rival)
		}
	}
	return true
}

// leaveOut keeps, of each value's range, a part that the rival does not ask for.
func (d demands) leaveOut(rival demands) {
	for text, taken := range rival {
		own := d[text]
		if own.Lo < taken.Lo {
			own.Hi = min(own.Hi, math.Nextafter(taken.Lo, math.Inf(-1)))
		} else if own.Hi > taken.Hi {
			own.Lo = max(own.Lo, math.Nextafter(taken.Hi, math.Inf(1)))
		} else {
			own.Lo, own.Hi = 1, 0
		}
		d[text] = own
	}
}

func (d demands) keys() map[*frame.Key]bool {
	keys := map[*frame.Key]bool{}
	for _, each := range d {
		each.value.Walk(func(part *expr.Expr) bool {
			if part.Op == expr.OpKey {
				keys[part.Key] = true
			}
			return true
		})
	}
	return keys
}

// mayChange reports whether anything under a node may write one of some keys.
func mayChange(n *tree.Node, keys map[*frame.Key]bool, countsActions bool) bool {
	writes := func(write expr.Assignment) bool { return keys[write.Into.Key] }
	resets := func(reset tree.Reset) bool { return keys[reset.Key] }
	return contains(n, func(under *tree.Node) bool {
		isQuery := under.Kind != nil && under.Kind.Takes == tree.QueryCall
		return isQuery || countsActions && under.Call != nil || slices.ContainsFunc(under.Scratch, resets) ||
			under.Writes != nil && slices.ContainsFunc(under.Writes.List, writes)
	})
}
