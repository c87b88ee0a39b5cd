package tree

import (
	"reflect"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// form is what a node does, where that is simple enough to run without entering and leaving it.
// A node that sets none is stateful, and takes the plain path.
type form struct {
	kind              formKind
	result, otherwise Status
	test              *expr.Expr
	writes            *expr.Assignments
}

type formKind uint8

const (
	stateful formKind = iota
	constant
	condition
	assign
	chain
	remap
	guard
	branch
)

// flat is a subtree that always finishes at once, as steps that each lead to the next. It must do what
// Run.Tick would.
type flat struct {
	// One of writes, test and gate is the step's work, unless it only gives a result.
	result               Status
	gated                bool
	gate                 expr.Gate
	onSuccess, onFailure *flat
	writes               *expr.Assignments
	test                 func(*frame.Frame) bool
}

// Flatten gives each largest subtree that keeps no state its flat form. Call it once all is built.
func Flatten(root *Node) {
	if markInstant(root) {
		flatten(root)
	}
}

// hasOnlyFlatFields lists the fields that a flat form stands for, or can do without. A node that uses any
// other takes the plain path.
func hasOnlyFlatFields(n *Node) bool {
	rest := *n
	rest.Tick = nil
	rest.Cell = 0
	rest.Exclusive = false
	rest.Children = nil
	rest.Edge = nil
	rest.Timers = nil
	rest.Kind = nil
	rest.Info = Info{}
	rest.Arg = nil
	rest.Writes = nil
	rest.form = form{}
	return reflect.ValueOf(&rest).Elem().IsZero()
}

// markInstant finds out whether n is instant, and flattens its instant children if it is not.
func markInstant(n *Node) bool {
	instant := n.Instant() && hasOnlyFlatFields(n)
	for _, child := range n.Children {
		instant = markInstant(child) && instant
	}
	if instant {
		return true
	}
	n.form = form{}
	n.atOnce = runsAtOnce(n)
	for _, child := range n.Children {
		if child.Instant() {
			flatten(child)
		}
	}
	for _, group := range [...][]*Node{n.Services, n.Hooks, n.OnEnd} {
		for _, other := range group {
			Flatten(other)
		}
	}
	return false
}

func flatten(n *Node) {
	n.flat = stepsOf(n, &flat{result: Success}, &flat{result: Failure})
	n.onlyWrites = n.form.writes
}

// stepsOf gives a node's first step, given where each of its results leads.
func stepsOf(n *Node, onSuccess, onFailure *flat) *flat {
	leadsTo := [...]*flat{Success: onSuccess, Failure: onFailure}
	switch form := n.form; form.kind {
	case constant:
		return leadsTo[form.result]
	case remap:
		return stepsOf(n.Children[0], leadsTo[form.result], leadsTo[form.otherwise])
	case chain:
		for i := len(n.Children) - 1; i >= 0; i-- {
			leadsTo[form.result] = stepsOf(n.Children[i], leadsTo[Success], leadsTo[Failure])
		}
		return leadsTo[form.result]
	case guard:
		return testStep(form.test, stepsOf(n.Children[0], onSuccess, onFailure), onFailure)
	case branch:
		otherwise := onSuccess
		if len(n.Children) > 1 {
			otherwise = stepsOf(n.Children[1], onSuccess, onFailure)
		}
		return testStep(form.test, stepsOf(n.Children[0], onSuccess, onFailure), otherwise)
	case condition:
		return testStep(form.test, onSuccess, onFailure)
	case assign:
		return &flat{writes: form.writes, onSuccess: onSuccess, onFailure: onFailure}
	}
	panic("tree: the form of " + n.Type + " has no flat steps")
}

func testStep(test *expr.Expr, onSuccess, onFailure *flat) *flat {
	s := &flat{test: test.Bool, onSuccess: onSuccess, onFailure: onFailure}
	s.gate, s.gated = test.Gate()
	return s
}

func (s *flat) run(f *frame.Frame) Status {
	for {
		// Comparisons with constants are the commonest steps, and get a loop of their own.
		for row := f.Row; s.gated; {
			if v := row[s.gate.At]; v >= s.gate.From && v <= s.gate.To {
				s = s.onSuccess
			} else {
				s = s.onFailure
			}
		}
		switch {
		case s.result != 0:
			return s.result
		case s.writes != nil && s.writes.Apply(f) == nil, s.writes == nil && s.test(f):
			s = s.onSuccess
		default:
			s = s.onFailure
		}
	}
}
