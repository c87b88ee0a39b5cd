package tree

import (
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Trace remembers how each node last did.
type Trace struct {
	Visits map[*Node]*Visit
	Checks map[*Transition]Check
	// Brief leaves out reasons and ratings, for when only what ran matters.
	Brief bool
	// Sparing, unless it is nil, leaves out the thinks that choose what the last recorded one did. It is where the
	// queries of the others are noted.
	Sparing *frame.Notes
	// ChoicesOnly, with Sparing, records of those others only what they chose.
	ChoicesOnly bool

	tick    int64
	visited int
}

// Visit is how a node last did.
type Visit struct {
	Status Status
	Tick   int64
	Order  int
	Reason string
	// Values is a call's arguments.
	Values string
	Rating *explain.Rating
	Think  *explain.Think
	// Repeated is the last tick on which a think was left out.
	Repeated int64
}

// NewTrace makes an empty trace.
func NewTrace() *Trace { return &Trace{Visits: map[*Node]*Visit{}, Checks: map[*Transition]Check{}} }

// Detailed reports whether a trace, which may be nil, wants reasons.
func (t *Trace) Detailed() bool { return t != nil && !t.Brief }

func (t *Trace) visit(n *Node) *Visit {
	v := t.Visits[n]
	if v == nil {
		v = &Visit{}
		t.Visits[n] = v
	}
	return v
}

// Thought keeps the think of a nested AI.
func (t *Trace) Thought(n *Node, think *explain.Think) { t.visit(n).Think = think }

func (t *Trace) left(n *Node, outcome Status, tick int64) {
	v := t.visit(n)
	if v.Tick != tick {
		v.Order = 0
		v.Reason = ""
	}
	v.Status = outcome
	v.Tick = tick
}

// Visit notes that a node is being ticked.
func (r *Run) Visit(n *Node) {
	if r.Trace != nil {
		r.Trace.entered(n, r.World.Tick)
	}
}

func (t *Trace) entered(n *Node, tick int64) {
	if t.tick != tick {
		t.tick = tick
		t.visited = 0
	}
	t.visited++
	v := t.visit(n)
	v.Status = Running
	v.Tick = tick
	v.Order = t.visited
	v.Reason = ""
}

// Because notes why a node gives its result.
func (r *Run) Because(n *Node, reason string) {
	if r.Trace.Detailed() {
		r.Trace.visit(n).Reason = reason
	}
}

// BecauseNil notes that a node lacks a value.
func (r *Run) BecauseNil(n *Node, value *expr.Expr) {
	if r.Trace.Detailed() {
		r.Because(n, "`"+value.Text+"` is nil")
	}
}

// called notes the values of a call's arguments. There are none if one was missing.
func (r *Run) called(c *Call, values []store.Value) {
	texts := make([]string, 0, len(values))
	for i, v := range values {
		// What is not written has its default, and is left out here too.
		if arg := &c.Args[i]; strings.Contains(", "+c.node.Text, ", "+arg.Name+": ") {
			texts = append(texts, arg.Name+": "+r.ShowBriefly(arg.Type, v))
		}
	}
	r.Trace.visit(c.node).Values = strings.Join(texts, ", ")
}

// holds tests a node's condition, and notes the values behind it.
func (r *Run) holds(n *Node, test *expr.Expr) bool {
	holds := test.Bool(&r.Frame)
	if r.Trace.Detailed() {
		r.Because(n, r.verdict(test, holds))
	}
	return holds
}

// verdict words a condition's result, with the values behind it.
func (r *Run) verdict(test *expr.Expr, holds bool) string {
	reason := fmt.Sprintf("`%s` is %t", test.Text, holds)
	if detail := test.Detail(&r.Frame); detail != "" && test.Op != expr.OpKey {
		reason += " (" + detail + ")"
	}
	return reason
}

// Remaining words how much of a span is left.
func Remaining(what string, elapsed, span int64) string {
	return fmt.Sprintf("%s for %.3gs more", what, float64(span-elapsed)/1e9)
}

// RunningChildren calls visit for each child of a running node that is running.
func RunningChildren(n *Node, cells []uint64, visit func(*Node)) {
	children := n.Children
	if n.Exclusive {
		at := Cursor(cells, n.Cell)
		if at < 0 {
			return
		}
		children = children[at : at+1]
	}
	for _, child := range children {
		if IsRunning(cells, child.Cell) {
			visit(child)
		}
	}
}

// Describe gives a node and those under it as they stand on a tick. The trace may be nil.
func Describe(n *Node, running bool, cells []uint64, trace *Trace, tick int64) (out explain.Node) {
	d := describer{cells, trace, tick}
	d.describe(n, n.Path(), running, &out)
	return out
}

// describer fills nodes in where they lie, since the inspector describes every agent on every tick.
type describer struct {
	cells []uint64
	trace *Trace
	tick  int64
}

func (d *describer) describe(n *Node, path string, running bool, out *explain.Node) {
	out.Type, out.Name = n.Type, n.Name
	out.Path, out.Text = path, n.Text
	out.Place = score.PlaceOf(n.Pos)
	out.Hides = n.Call != nil && TypeNamed(n.Type) != nil && CanBeHidden(n.Type)
	var v *Visit
	if d.trace != nil {
		v = d.trace.Visits[n]
	}
	if v != nil {
		out.Status = v.Status.String()
		out.Tick = v.Tick
		out.Reason = v.Reason
		out.Values = v.Values
		out.Rating = v.Rating
		out.Think = v.Think
		if v.Tick == d.tick {
			out.Order = v.Order
		}
	}
	out.Transitions = describeTransitions(n, d.trace)
	if len(n.Children) > 0 {
		out.Children = make([]explain.Node, len(n.Children))
	}
	for i, child := range n.Children {
		childPath := path
		if child.Parent != n {
			childPath = child.Path()
		} else if child.Label != "" {
			childPath += "/" + child.Label
		}
		active := running && (!n.Exclusive || Cursor(d.cells, n.Cell) == i) && IsRunning(d.cells, child.Cell)
		d.describe(child, childPath, active, &out.Children[i])
	}
	if c := n.Call; c != nil && !c.Quiet {
		markStandIns(out.Children)
	}
	if running {
		out.Status = Running.String()
		markInterrupted(n, d.cells, out)
	}
}

func markStandIns(nodes []explain.Node) {
	for i := range nodes {
		nodes[i].StandIn = true
		markStandIns(nodes[i].Children)
	}
}
