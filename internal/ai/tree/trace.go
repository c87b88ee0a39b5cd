package tree

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Trace remembers how each node last did.
type Trace struct {
	Visits map[*Node]*Visit
	Checks map[*Transition]*Check
	// Brief leaves out reasons and ratings, for when only what ran matters.
	Brief bool
	// Sparing, unless it is nil, leaves out the thinks that choose what the last recorded one did. It is where the
	// queries of the others are noted.
	Sparing *frame.Notes
	// ChoicesOnly, with Sparing, records of those others only what they chose.
	ChoicesOnly bool

	// InOrder has the visits by their Index. Changed and Checked are what has changed since the last Settle.
	InOrder, Changed []*Visit
	Checked          []*Transition
	// Settled counts the calls of Settle.
	Settled int

	tick    int64
	visited int
	// latest is the visit that was last looked up, and thought the one, if any, that was last given a think.
	latest, thought *Visit
}

// Visit is how a node last did.
type Visit struct {
	Node *Node
	// entered and left are the visits that came next the last time. Ticks are alike, so that spares most lookups.
	entered, left *Visit
	Index         int32
	Status        Status
	// New and Weighed say whether it has been made, and given a Rating or a Think, since the last Settle.
	New, Weighed, changed bool
	Tick                  int64
	Order                 int
	// Repeated is the last tick on which a think was left out.
	Repeated int64
	// Values, which may be nil, is a call's arguments.
	Values *Note
	Reason Note
	Rating *explain.Rating
	Think  *explain.Think
}

// NewTrace makes an empty trace.
func NewTrace() *Trace {
	return &Trace{Visits: map[*Node]*Visit{}, Checks: map[*Transition]*Check{}, latest: &Visit{}}
}

// Detailed reports whether a trace, which may be nil, wants reasons.
func (t *Trace) Detailed() bool { return t != nil && !t.Brief }

// Find is a look in Visits that is quick for an AI's node.
func (t *Trace) Find(n *Node) *Visit {
	if t.thought != nil && t.thought.Node == n {
		return t.thought
	}
	return t.Visits[n]
}

// Of gives a node's visit, to be changed.
func (t *Trace) Of(n *Node) *Visit {
	v := t.latest
	if v.Node != n {
		v = t.Find(n)
	}
	if v == nil {
		v = &Visit{Node: n, Index: int32(len(t.InOrder)), New: true}
		t.Visits[n] = v
		t.InOrder = append(t.InOrder, v)
	}
	if !v.changed {
		v.changed = true
		t.Changed = append(t.Changed, v)
	}
	t.latest = v
	return v
}

// expect is Of with a guess, which it corrects.
func (t *Trace) expect(n *Node, guess **Visit) *Visit {
	if t.latest.Node == n {
		return t.Of(n)
	}
	if *guess != nil {
		t.latest = *guess
	}
	*guess = t.Of(n)
	return *guess
}

// Settle begins a new count of what has changed.
func (t *Trace) Settle() {
	for _, v := range t.Changed {
		v.New, v.Weighed = false, false
		v.changed = false
	}
	for _, way := range t.Checked {
		t.Checks[way].changed = false
	}
	t.Changed, t.Checked = t.Changed[:0], t.Checked[:0]
	t.Settled++
}

// Thought keeps the think of an AI.
func (t *Trace) Thought(n *Node, think *explain.Think) {
	v := t.Of(n)
	v.Think, v.Weighed = think, true
	t.thought = v
}

func (t *Trace) rated(n *Node, rating *explain.Rating) {
	v := t.Of(n)
	v.Rating, v.Weighed = rating, true
}

func (t *Trace) left(n *Node, outcome Status, tick int64) {
	v := t.expect(n, &t.latest.left)
	if v.Tick != tick {
		v.Order = 0
		v.Reason.say("")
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
	v := t.expect(n, &t.latest.entered)
	v.Status = Running
	v.Tick = tick
	v.Order = t.visited
	v.Reason.say("")
}

// Because notes why a node gives its result.
func (r *Run) Because(n *Node, reason string) {
	if r.Trace.Detailed() {
		r.Trace.Of(n).Reason.say(reason)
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
	v := r.Trace.Of(c.node)
	if v.Values == nil {
		v.Values = &Note{}
	}
	c.noteArgs(v.Values, &r.Frame, values)
}

// holds tests a node's condition, and notes the values behind it.
func (r *Run) holds(n *Node, test *expr.Expr) bool {
	holds := test.Bool(&r.Frame)
	if r.Trace.Detailed() {
		n.verdict.note(&r.Trace.Of(n).Reason, &r.Frame, test, holds)
	}
	return holds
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
		out.Reason = v.Reason.String()
		if v.Values != nil {
			out.Values = v.Values.String()
		}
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
