package project

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func (b *builder) tree(entry decode.Field) model.Tree {
	n := entry.Value
	if n.Get("root") == nil && n.Get("params") == nil {
		return model.Tree{Name: entry.Key, Description: description(n), Root: b.node(n)}
	}
	tree := model.Tree{
		Name: entry.Key, Description: description(n), Params: b.params(n.Get("params")), Root: placeholder(n.Pos),
	}
	if root := n.Get("root"); root != nil {
		tree.Root = b.node(root)
	}
	b.hopeless = b.hopeless || n.LostGroup && n.Get("params") == nil
	return tree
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
	if n.Is(decode.Scalar) {
		return b.bareNode(n.Name())
	}
	node := placeholder(n.Pos)
	if typed, ok := b.typeField(n); ok {
		if body, ok := b.body(typed.Key, typed.Value); ok {
			node.Type = typed.Key
			node.Body = body
		}
	}
	node.Name = n.Get("name").Name()
	node.Description = description(n)
	node.Disabled = isFalse(n.Get("enabled"))
	node.Services = b.services(n.Get("services"))
	node.OnEnd = b.nodes(n.Get("on_end"))
	return node
}

func (b *builder) bareNode(name model.Name) model.Node {
	switch example, isBuiltIn := decode.NodeExample(name.Text); {
	case name.Text == "success" || name.Text == "failure" || name.Text == "running":
		return model.Node{Type: name}
	case !isBuiltIn || isCommonField(name.Text) || isSandboxNode(name.Text) && (!b.inStandIn || name.Text == "walk"):
		return model.Node{Type: name, Body: &model.Call{}}
	default:
		b.problems.Errorf(diag.Of(name), "missing-value", "for example, "+example,
			"%q needs a colon and something after it", name.Text)
		return placeholder(name.Pos)
	}
}

// isCommonField reports whether any node may have this field beside its type.
func isCommonField(name string) bool {
	return slices.Contains([]string{"name", "description", "enabled", "services", "on_end"}, name)
}

func isSandboxNode(name string) bool { return name == "walk" || name == "remove" || name == "spawn" }

// typeField gives the one field that says what a node is.
func (b *builder) typeField(n *decode.Node) (typed decode.Field, ok bool) {
	for _, field := range n.Entries() {
		switch {
		case isCommonField(field.Key.Text):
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

// body reports false if what stands under the type key is too broken to be checked further.
func (b *builder) body(typ model.Name, n *decode.Node) (model.Body, bool) {
	if n.Is(decode.Invalid) {
		return nil, false
	}
	switch typ.Text {
	case "success", "failure", "running":
		return nil, true
	case "sequence", "selector", "priority_sequence", "priority_selector", "random_sequence", "random_selector",
		"parallel":
		if n.Is(decode.Mapping) {
			return &model.Composite{Children: b.nodes(n.Get("children")), Until: n.Get("until").Name()}, true
		}
		return &model.Composite{Children: b.nodes(n)}, true
	case "utility_selector":
		return b.utilitySelector(n), true
	case "invert", "succeed", "fail", "loop":
		return &model.Decorator{Do: b.node(n)}, true
	case "repeat", "retry":
		return b.decorator(n, "times")
	case "timeout":
		return b.decorator(n, "after")
	case "cooldown":
		return b.decorator(n, "for")
	case "until", "guard":
		return b.decorator(n, "when")
	case "for_each":
		loop := &model.ForEach{In: value(n.Get("in")), As: n.Get("as").Name()}
		if n.Get("do") == nil {
			return nil, false
		}
		loop.Do = b.node(n.Get("do"))
		return loop, loop.In.Given() && loop.As.Text != ""
	case "condition", "wait", "log", "ai":
		return &model.Leaf{Arg: value(n)}, true
	case "set":
		set := &model.Set{Fields: b.assignments(n)}
		return set, len(set.Fields) > 0 || isEmpty(n)
	case "tree":
		if n.Is(decode.Scalar) {
			return &model.Subtree{Name: n.Name()}, true
		}
		return &model.Subtree{
				Name: n.Get("name").Name(), FromKey: value(n.Get("from_key")), With: fields(n.Get("with")),
			},
			!n.Damaged && b.namesOne(n, "name", "tree")
	case "query":
		return queryCall(n, "name"), !n.Damaged && b.namesOne(n, "name", "query")
	case "emit":
		return emit(n), !n.Damaged
	case "remove":
		if n.Is(decode.Scalar) {
			return &model.Leaf{Arg: value(n)}, true
		}
	case "spawn":
		if b.inStandIn || !b.gameActions["spawn"] && hasOnlyEntityFields(n) {
			n = b.checker.Check(n, decode.Entity, typ)
			entity := spawn(n)
			return &entity, !n.Damaged
		}
		n = b.checker.Check(n, decode.Arguments, typ)
	}
	return b.call(n)
}

func (b *builder) call(n *decode.Node) (model.Body, bool) {
	hasBrokenArgument := slices.ContainsFunc(n.Entries(), func(field decode.Field) bool {
		return field.Value.Damaged && field.Key.Text != "do"
	})
	return &model.Call{Args: fields(n, "do"), Do: b.optionalNode(n.Get("do"))}, !hasBrokenArgument && !n.HadStrays &&
		!n.Is(decode.Invalid)
}

func (b *builder) decorator(n *decode.Node, argument string) (model.Body, bool) {
	child := placeholder(n.Pos)
	if n.Get("do") != nil {
		child = b.node(n.Get("do"))
	}
	arg := value(n.Get(argument))
	if !arg.Given() {
		// Any sound argument lets the child be checked.
		arg = model.Value{Kind: model.Scalar, Pos: n.Pos, Text: "1"}
		if argument == "when" {
			arg.Text = "true"
		}
	}
	return &model.Decorator{Arg: arg, Do: child}, true
}

func (b *builder) utilitySelector(n *decode.Node) *model.UtilitySelector {
	return &model.UtilitySelector{
		Proportional: text(n.Get("order")) == "proportional",
		Fixed:        isFalse(n.Get("reevaluate")),
		Hysteresis:   value(n.Get("hysteresis")),
		Scorer:       scorer(n.Get("scorer")),
		Children:     eachValid(n.Get("children").Members(), b.utilityChild),
	}
}

func (b *builder) utilityChild(n *decode.Node) (model.UtilityChild, bool) {
	if n.Get("do") == nil {
		return model.UtilityChild{}, false
	}
	child := model.UtilityChild{
		Pos: n.Pos, Utility: value(n.Get("utility")), Considerations: b.considerations.list(n.Get("considerations")),
		Fixed: isFalse(n.Get("reevaluate")), Do: b.node(n.Get("do")),
	}
	if n.Get("utility") == nil && n.Get("considerations") == nil {
		b.missing(n, n.Span(), "add one, such as utility: 0.5",
			`an option of a utility selector needs "utility" or "considerations"`)
		return child, false
	}
	return child, !n.Get("utility").Broken()
}

// namesOne reports whether n names a tree or a query in exactly one way: in nameField, or by a key.
func (b *builder) namesOne(n *decode.Node, nameField, noun string) bool {
	before := b.problems.Errors()
	if b.oneOf(n, "this", nameField, "from_key").Value == nil {
		b.missing(n, n.Span(), fmt.Sprintf("add %s: NAME, or from_key: KEY", nameField),
			fmt.Sprintf("this does not say which %s to run", noun))
	}
	return b.problems.Errors() == before
}

func emit(n *decode.Node) *model.Emit {
	if !isSound(n) {
		return nil
	}
	return &model.Emit{Pos: n.Pos, Tag: value(n.Get("tag")), At: value(n.Get("at")), Radius: value(n.Get("radius")),
		Lasts: value(n.Get("lasts")), Data: fields(n.Get("data"))}
}
