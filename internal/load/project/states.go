package project

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) states(n *decode.Node) (model.Body, bool) {
	body := &model.States{}
	list := n
	if n.Is(decode.Mapping) {
		list = n.Get("children")
		body.Go = b.transitions(n.Get("go"))
	}
	if list == nil || list.Is(decode.Invalid) {
		return nil, false
	}
	taken := nameSet{}
	body.Children = eachValid(list.Members(), func(item *decode.Node) (model.State, bool) {
		state := b.state(item)
		return state, state.Name.Text != "" && b.unique(taken, state.Name, "state")
	})
	if len(list.Members()) == 0 {
		b.missing(list, list.Span(), "add one, such as - {name: idle, do: running}", "this machine has no states")
	}
	// With a state missing, the transitions to it would be reported too.
	return body, len(body.Children) > 0 && len(body.Children) == len(list.Members())
}

func (b *builder) state(n *decode.Node) model.State {
	return model.State{
		Pos: n.Pos, Name: n.Get("name").Name(), Description: description(n), Disabled: isFalse(n.Get("enabled")),
		Services: b.services(n.Get("services")), OnStart: b.nodes(n.Get("on_start")), Do: b.optionalNode(n.Get("do")),
		OnEnd: b.nodes(n.Get("on_end")), WindDown: b.optionalNode(n.Get("wind_down")), Go: b.transitions(n.Get("go")),
	}
}

func (b *builder) transitions(n *decode.Node) []model.Transition {
	return eachValid(n.Members(), func(item *decode.Node) (model.Transition, bool) {
		t := model.Transition{
			Pos: item.Pos, When: value(item.Get("when")), After: value(item.Get("after")), On: item.Get("on").Name(),
			Via: b.optionalNode(item.Get("via")), Disabled: isFalse(item.Get("enabled")),
		}
		switch goal := b.oneOf(item, "a transition", "to", "result"); goal.Key.Text {
		case "to":
			t.To = goal.Value.Name()
		case "result":
			t.Result = goal.Value.Name()
		default:
			b.missing(item, item.Span(), "add to: STATE, or result: success to end the machine",
				"this transition does not say where it leads")
		}
		return t, t.To.Text != "" || t.Result.Text != ""
	})
}
