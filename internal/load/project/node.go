package project

import (
	"fmt"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) tree(entry decode.Field) model.Tree {
	n := entry.Value
	if n.Get("root") == nil && n.Get("params") == nil {
		return model.Tree{Name: entry.Key, Description: description(n), Root: b.node(n)}
	}
	def := model.Tree{
		Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")), Root: placeholder(n.Pos),
	}
	if root := n.Get("root"); root != nil {
		def.Root = b.node(root)
	}
	b.hopeless = b.hopeless || n.LostGroup && n.Get("params") == nil
	return def
}

// placeholder stands for a broken node, so that its parent keeps its shape.
func placeholder(pos model.Pos) model.Node {
	return model.Node{Type: model.Name{Text: "success", Pos: pos}}
}

func (b *builder) nodes(n *decode.Node) []model.Node {
	if n.Is(decode.Invalid) {
		return []model.Node{placeholder(n.Pos)}
	}
	return each(n.Members(), b.node)
}

func (b *builder) optionalNode(n *decode.Node) *model.Node {
	if n == nil {
		return nil
	}
	node := b.node(n)
	return &node
}

func (b *builder) services(n *decode.Node) []model.Service {
	return eachValid(n.Members(), func(item *decode.Node) (model.Service, bool) {
		if item.Get("do") == nil {
			return model.Service{}, false
		}
		return model.Service{Pos: item.Pos, Every: value(item.Get("every")), Do: b.node(item.Get("do"))}, true
	})
}

func (b *builder) node(n *decode.Node) model.Node {
	var node model.Node
	if n.Is(decode.Scalar) {
		node = b.bareNode(n.Name())
	} else {
		node = b.fullNode(b.checkHideable(n))
	}
	b.noteHideable(n, node)
	return node
}

func (b *builder) fullNode(n *decode.Node) model.Node {
	node := placeholder(n.Pos)
	if typed, ok := b.typeField(n); ok {
		if body, ok := b.body(typed.Key, typed.Value); ok {
			node.Type = typed.Key
			node.Body = body
		}
	}
	node.Name = b.commonField(n, "name").Name()
	node.Description = text(b.commonField(n, "description"))
	node.Disabled = isFalse(b.commonField(n, "enabled"))
	node.Services = b.services(b.commonField(n, "services"))
	node.OnEnd = b.nodes(b.commonField(n, "on_end"))
	node.WindDown = b.optionalNode(b.commonField(n, "wind_down"))
	return node
}

func (b *builder) bareNode(name model.Name) model.Node {
	switch row := b.builtin(name.Text); {
	case row == nil, row.Takes == tree.Arguments, row.StandInOnly && !b.inStandIn:
		return model.Node{Type: name, Body: &model.Call{}}
	case row.Takes == tree.Nothing:
		return model.Node{Type: name}
	}
	b.problems.Errorf(diag.Of(name), "missing-value", "for example, "+decode.NodeExample(name.Text),
		"%q needs a colon and something after it", name.Text)
	return placeholder(name.Pos)
}

// builtin gives the built-in node of a name, or nil if there is none or the game's hides it.
func (b *builder) builtin(name string) *tree.Type {
	if b.isHidden(name) {
		return nil
	}
	return tree.TypeNamed(name)
}

// isCommonField reports whether any node may have this field beside its type.
func isCommonField(name string) bool {
	return decode.HasField(decode.TreeNode, name) && tree.TypeNamed(name) == nil
}

// commonField gives the value of such a field, or nil if it is left out or the game's node hides it.
func (b *builder) commonField(n *decode.Node, name string) *decode.Node {
	if value := n.Get(name); value != nil && !b.isHidden(name) {
		return value
	}
	return nil
}

// typeField gives the one field that says what a node is.
func (b *builder) typeField(n *decode.Node) (typed decode.Field, ok bool) {
	for _, field := range n.Entries() {
		switch {
		case isCommonField(field.Key.Text) && !b.isHidden(field.Key.Text):
		case typed.Value == nil:
			typed = field
		default:
			if !field.Guessed && !typed.Guessed && !field.Value.Is(decode.Invalid) && !typed.Value.Is(decode.Invalid) {
				b.reportSecondType(typed, field)
			}
			return typed, false
		}
	}
	if typed.Value == nil {
		b.missing(n, n.Span(), "add one, such as wait: 1s or sequence: [ … ]", "this node does not say what it does")
	}
	return typed, typed.Value != nil
}

func (b *builder) reportSecondType(first, second decode.Field) {
	one, other := decode.Excerpt(first.Key.Text), decode.Excerpt(second.Key.Text)
	hint := fmt.Sprintf(`make them two nodes: in a list, start %q with its own "- "`, other)
	if isEmpty(first.Value) {
		hint = fmt.Sprintf("if %q belongs to %q, indent it further; otherwise %s", other, one, hint)
	}
	b.problems.Errorf(diag.Of(second.Key), "conflict", hint, "a node does one thing, but this has both %q and %q",
		one, other)
}
