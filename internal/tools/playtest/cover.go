package playtest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// Coverage gathers what tests ran. A node that several AIs or projects share counts once, where it is
// written. The zero Coverage is ready to use.
type Coverage struct {
	traces map[*compile.Program]*tree.Trace
}

// Include makes a program count even if none of its tests runs.
func (c *Coverage) Include(program *compile.Program) { c.trace(program) }

func (c *Coverage) trace(program *compile.Program) *tree.Trace {
	if c.traces == nil {
		c.traces = map[*compile.Program]*tree.Trace{}
	}
	if c.traces[program] == nil {
		c.traces[program] = tree.NewTrace()
		c.traces[program].Brief = true
	}
	return c.traces[program]
}

// Covered says how much ran.
type Covered struct {
	Decisions Fraction `json:"decisions"`
	Nodes     Fraction `json:"nodes"`
	// Transitions counts those that were taken. It is left out if there is no machine.
	Transitions Fraction `json:"transitions,omitzero"`
	// Missed is in the order of the files. It leaves out what lies under something else that never ran.
	Missed []Missed `json:"never_ran"`
}

// Fraction is how many of some things ran.
type Fraction struct {
	Ran   int `json:"ran"`
	Total int `json:"total"`
}

// Missed is a decision, a node or a transition that never ran.
type Missed struct {
	// Type is "decision", "transition", or a node's type.
	Type string `json:"type"`
	// Name is a decision's path, or a node's name or else its argument.
	Name   string `json:"name"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// The game's own node may have either of those names, so Type cannot tell.
	isDecision, isTransition bool
}

// Result sums up the tests so far.
func (c *Coverage) Result() Covered {
	ran, outermost := map[Missed]bool{}, map[Missed]bool{}
	c.walk(func(n *tree.Node, trace *tree.Trace) bool {
		ran[describe(n)] = ran[describe(n)] || trace.Visits[n] != nil
		for _, t := range n.Transitions {
			check := trace.Checks[t]
			ran[describeTransition(t)] = ran[describeTransition(t)] || check != nil && check.EverTaken
		}
		return true
	})
	c.walk(func(n *tree.Node, _ *tree.Trace) bool {
		outermost[describe(n)] = true
		for _, t := range n.Transitions {
			outermost[describeTransition(t)] = ran[describe(n)]
		}
		return ran[describe(n)]
	})
	covered := Covered{Missed: []Missed{}}
	for thing, did := range ran {
		fraction := &covered.Nodes
		switch {
		case thing.isDecision:
			fraction = &covered.Decisions
		case thing.isTransition:
			fraction = &covered.Transitions
		}
		fraction.Total++
		if did {
			fraction.Ran++
		} else if outermost[thing] {
			covered.Missed = append(covered.Missed, thing)
		}
	}
	slices.SortFunc(covered.Missed, func(a, b Missed) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Name, b.Name))
	})
	return covered
}

func describe(n *tree.Node) Missed {
	name := cmp.Or(n.Name, n.Text)
	isDecision := n.IsPart(tree.DecisionType)
	if isDecision && n.Parent.Name != "" {
		name = n.Parent.Name + "/" + name
	}
	return Missed{n.Type, name, n.Pos.File, n.Pos.Line, n.Pos.Column, isDecision, false}
}

func describeTransition(t *tree.Transition) Missed {
	name := strings.TrimSuffix("to "+t.Destination()+", "+t.Text, ", ")
	return Missed{"transition", name, t.Pos.File, t.Pos.Line, t.Pos.Column, false, true}
}

// isImplied reports whether nobody wrote a node: it holds a `via`, or stands for a state's missing `do`.
func isImplied(n *tree.Node) bool {
	return n.IsPart(tree.ViaType) || n.Parent.IsPart(tree.StateType) && n.Pos == n.Parent.Pos
}

// walk visits the decisions and the nodes that a designer wrote, going under those for which visit returns true.
func (c *Coverage) walk(visit func(*tree.Node, *tree.Trace) bool) {
	for program, trace := range c.traces {
		standIns := map[string]bool{}
		for _, action := range cmp.Or(program.Project.Host, &model.Host{}).Actions {
			standIns[action.Name.Text] = true
		}
		for _, ai := range program.AIs {
			var descend func(n *tree.Node)
			descend = func(n *tree.Node) {
				frame := n == ai.Root || ai.Brain != nil && n == ai.Brain.Node || n.IsPart(tree.BucketType) ||
					n.IsPart(tree.ServiceType) || isImplied(n) || n.IsWindDown()
				if !frame && !visit(n, trace) {
					return
				}
				under := slices.Concat(n.Services, n.Hooks, n.OnEnd)
				if !standIns[n.Type] {
					under = append(under, n.Children...)
				}
				for _, child := range under {
					descend(child)
				}
			}
			descend(ai.Root)
		}
	}
}
