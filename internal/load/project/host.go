package project

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) host(documents []*decode.Node) *model.Host {
	var sections []*decode.Node
	for _, document := range documents {
		if section := document.Get("host"); section != nil {
			sections = append(sections, section)
			b.hopeless = b.hopeless || hasLostDeclaration(section)
		}
	}
	if len(sections) == 0 {
		return nil
	}
	actions := b.section(sections, "actions", "action")
	decorators := b.section(sections, "decorators", "decorator")
	b.gameActions = map[string]bool{}
	for _, declared := range [][]decode.Field{actions, decorators} {
		for _, entry := range declared {
			b.gameActions[entry.Key.Text] = true
		}
	}
	host := &model.Host{
		Pos:        sections[0].Pos,
		Actions:    each(actions, b.hostAction),
		Decorators: each(decorators, b.hostAction),
		Functions:  each(b.section(sections, "functions", "function"), b.hostFunction),
		Sets:       each(b.section(sections, "sets", "set"), b.hostFunction),
		Curves: each(b.section(sections, "curves", "curve"), func(entry decode.Field) model.HostCurve {
			n := entry.Value
			return model.HostCurve{
				Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")),
				Sandbox: b.curve(n.Get("sandbox")),
			}
		}),
		Scorers: each(b.section(sections, "scorers", "scorer"), func(entry decode.Field) model.HostScorer {
			n := entry.Value
			return model.HostScorer{
				Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")),
				Sandbox: scorer(n.Get("sandbox")),
			}
		}),
		Selectors: each(b.section(sections, "selectors", "selector"), func(entry decode.Field) model.HostSelector {
			n := entry.Value
			return model.HostSelector{
				Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")),
				Sandbox: selector(n.Get("sandbox")),
			}
		}),
	}
	host.Keys = each(b.section(sections, "keys", "game's key"), hostKey)
	host.Globals = each(b.section(sections, "globals", "game's global"), hostKey)
	for _, section := range sections {
		if navigator := section.Get("navigator"); navigator.Is(decode.Scalar) {
			host.NoNavigator = !isTrue(navigator)
		}
		b.noteComplete(host, section.Get("complete"))
	}
	b.standIns(host, sections)
	return host
}

func (b *builder) noteComplete(host *model.Host, complete *decode.Node) {
	switch {
	case !isTrue(complete):
	case host.Complete.Line == 0:
		host.Complete = complete.Pos
	default:
		b.problems.Errorf(complete.Span(), "duplicate", "include only one of the game's host files",
			"%s already lists all that the game supplies", decode.Place(host.Complete))
	}
}

func hostKey(entry decode.Field) model.HostKey {
	n := entry.Value
	readOnly := isTrue(n.Get("readonly"))
	return model.HostKey{
		Name: entry.Key, Type: model.Type(text(n.Get("type"))), Of: model.Type(text(n.Get("of"))),
		Bound: readOnly || isTrue(n.Get("bound")), ReadOnly: readOnly,
	}
}

func (b *builder) hostAction(entry decode.Field) model.HostAction {
	n := entry.Value
	action := model.HostAction{
		Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")),
		Instant: isTrue(n.Get("instant")),
	}
	b.inStandIn = true
	action.Sandbox = b.optionalNode(n.Get("sandbox"))
	b.inStandIn = false
	return action
}

func (b *builder) hostFunction(entry decode.Field) model.HostFunction {
	n := entry.Value
	function := model.HostFunction{Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")),
		Cost: n.Get("cost").Name(), Sandbox: value(n.Get("sandbox"))}
	if returns := n.Field("returns"); returns.Value.Is(decode.Mapping) {
		function.Returns = b.declaration(returns.Key, returns.Value)
		function.Returns.Name.Text = ""
	} else {
		typeName := returns.Value.Name()
		if returns.Value == nil {
			typeName = n.Get("of").Name()
		}
		function.Returns = model.Key{Name: model.Name{Pos: typeName.Pos}, Type: model.Type(typeName.Text)}
	}
	b.hopeless = b.hopeless || function.Returns.Type == ""
	return function
}
