package compile

import (
	"cmp"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// machineBuilder builds one `states` node.
type machineBuilder struct {
	*compiler
	at place
	// states holds each state by its name, and nil for one that is not enabled.
	states map[string]*tree.Node
}

func (c *compiler) machine(n *tree.Node, body *model.States, at place) {
	m := &machineBuilder{compiler: c, at: at, states: map[string]*tree.Node{}}
	for i := range body.Children {
		def := &body.Children[i]
		if def.Disabled {
			c.absent(func() { m.state(def) })
			m.states[def.Name.Text] = nil
			continue
		}
		m.states[def.Name.Text] = m.state(def)
		n.Children = append(n.Children, m.states[def.Name.Text])
	}
	n.Transitions = m.transitions(body.Go, "")
	for i := range body.Children {
		def := &body.Children[i]
		if state := m.states[def.Name.Text]; state != nil {
			state.Transitions = m.transitions(def.Go, state.Name)
		} else {
			c.absent(func() { m.transitions(def.Go, def.Name.Text) })
		}
	}
	c.root.layout.Machine(n)
}

func (m *machineBuilder) state(def *model.State) *tree.Node {
	name := def.Name.Text
	n, at := m.start(tree.Info{Type: tree.StateType, Name: name, Label: name, Pos: def.Name.Pos}, m.at)
	n.Services = m.services(def.Services, at)
	n.Hooks = m.nodes(def.OnStart, "on_start ", at)
	do := cmp.Or(def.Do, &model.Node{Type: model.Name{Text: "running", Pos: def.Name.Pos}})
	n.Children = []*tree.Node{m.only(do, at)}
	m.ending(n, def.OnEnd, def.WindDown, at)
	return n
}

// transitions builds those that leave a state, or with no name any. One that is not enabled is left out, as is one to
// a state that is not.
func (m *machineBuilder) transitions(defs []model.Transition, from string) (built []*tree.Transition) {
	labels := labeler{}
	for i := range defs {
		def := &defs[i]
		label := labels.next(from + " to " + cmp.Or(def.To.Text, def.Result.Text))
		to, known := m.states[def.To.Text]
		if def.To.Text != "" && !known {
			m.unknownState(def.To)
		}
		if def.Disabled || def.To.Text != "" && to == nil {
			m.absent(func() { m.transition(def, from, label) })
			continue
		}
		built = append(built, m.transition(def, from, label))
	}
	return built
}

func (m *machineBuilder) transition(def *model.Transition, from, label string) *tree.Transition {
	scope := m.at.scope.Under(label)
	t := &tree.Transition{
		To: m.states[def.To.Text], Result: tree.Success, Text: diag.Conditions(def), Pos: def.Pos,
		When: m.optional(def.When, model.TypeBool, scope), After: m.seconds(def.After, scope),
	}
	if def.Result.Text == "failure" {
		t.Result = tree.Failure
	}
	switch def.On.Text {
	case "success":
		t.On = tree.OnSuccess
	case "failure":
		t.On = tree.OnFailure
	case "end":
		t.On = tree.OnEither
	}
	if def.Via == nil {
		return t
	}
	// It has its destination's name, since that counts as the present state while it runs.
	via, inside := m.start(tree.Info{
		Type: tree.ViaType, Name: def.To.Text, Variant: from + " to " + t.Destination(),
		Label: "via " + strings.TrimSpace(label), Content: m.digests.node(def.Via), Pos: def.Via.Type.Pos,
		Text: "to " + t.Destination(),
	}, m.at)
	via.Children = []*tree.Node{m.only(def.Via, inside)}
	t.Via = via
	return t
}

func (m *machineBuilder) unknownState(name model.Name) {
	known := names(m.states)
	hint := diag.Suggest(name.Text, known, "a transition stays inside its own machine; to leave that, write "+
		"result: success, and give the outer state a transition with on: success")
	if name.Text == "success" || name.Text == "failure" {
		hint = "to end the machine, write result: " + name.Text
	}
	m.Diags.Errorf(diag.Of(name), "unknown-state", hint, "this machine has no state %q", name.Text)
}
