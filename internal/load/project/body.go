package project

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// body reads what stands under a type key. It reports false if that is too broken to be checked further.
func (b *builder) body(key model.Name, n *decode.Node) (model.Body, bool) {
	if n.Is(decode.Invalid) {
		return nil, false
	}
	row := b.builtin(key.Text)
	if row == nil {
		return b.call(n)
	}
	switch row.Takes {
	case tree.Nothing:
		return nil, true
	case tree.OneValue, tree.AIName:
		if row.StandInOnly && !n.Is(decode.Scalar) {
			return b.call(n)
		}
		return &model.Leaf{Arg: value(n)}, true
	case tree.OneNode:
		return &model.Decorator{Do: b.node(n)}, true
	case tree.ValueAndNode:
		return b.decorator(n, row.Arg), true
	case tree.NodeOrValueAndNode:
		return b.optionalDecorator(n, row.Arg)
	case tree.TestAndBranches:
		return b.branches(n)
	case tree.StatesAndTransitions:
		return b.states(n)
	case tree.Nodes:
		return b.composite(n), true
	case tree.RatedNodes:
		return b.utilitySelector(n), true
	case tree.ListAndNode:
		return b.forEach(n)
	case tree.ClaimAndNode:
		return b.claimNode(n)
	case tree.KeysAndValues:
		set := &model.Set{Fields: b.assignments(n)}
		return set, len(set.Fields) > 0 || isEmpty(n)
	case tree.TreeCall:
		return b.subtree(n)
	case tree.QueryCall:
		return queryCall(n, "name"), !n.Damaged && b.namesOne(n, "name", "query")
	case tree.EventFields:
		return emit(n), !n.Damaged
	case tree.EntityFields:
		return b.spawnOrCall(key, n)
	case tree.Arguments:
		return b.call(n)
	}
	panic("project: nothing reads the shape of " + row.Name)
}

func (b *builder) call(n *decode.Node) (model.Body, bool) {
	hasBrokenArgument := slices.ContainsFunc(n.Entries(), func(field decode.Field) bool {
		return field.Value.Damaged && field.Key.Text != "do"
	})
	call := &model.Call{Args: fields(n, "do"), Do: b.optionalNode(n.Get("do"))}
	return call, !hasBrokenArgument && !n.HadStrays && !n.Is(decode.Invalid)
}

func (b *builder) decorator(n *decode.Node, arg tree.Argument) *model.Decorator {
	body := &model.Decorator{Arg: value(n.Get(arg.Field)), Do: placeholder(n.Pos)}
	if child := n.Get("do"); child != nil {
		body.Do = b.node(child)
	}
	if !body.Arg.Given() {
		// Any sound argument lets the child be checked.
		sound := map[model.Type]string{model.TypeBool: "true", model.TypeEntity: "self", model.TypeVector: "position"}
		body.Arg = model.Value{Kind: model.Scalar, Pos: n.Pos, Text: cmp.Or(sound[arg.Type], "1")}
	}
	return body
}

// optionalDecorator reads a decorator that may be given just its child.
func (b *builder) optionalDecorator(n *decode.Node, arg tree.Argument) (model.Body, bool) {
	if n.Get("do") == nil && n.Get(arg.Field) == nil {
		return &model.Decorator{Do: b.node(n)}, true
	}
	if n.Get("do") == nil {
		return nil, false
	}
	return &model.Decorator{Arg: value(n.Get(arg.Field)), Do: b.node(n.Get("do"))}, true
}

func (b *builder) branches(n *decode.Node) (model.Body, bool) {
	if n.Get("then") == nil {
		return nil, false
	}
	body := &model.If{When: value(n.Get("when")), Then: b.node(n.Get("then")), Else: b.optionalNode(n.Get("else"))}
	return body, body.When.Given()
}

func (b *builder) composite(n *decode.Node) *model.Composite {
	if n.Is(decode.Mapping) {
		return &model.Composite{Children: b.nodes(n.Get("children")), Until: n.Get("until").Name()}
	}
	return &model.Composite{Children: b.nodes(n)}
}

func (b *builder) forEach(n *decode.Node) (model.Body, bool) {
	if n.Get("do") == nil {
		return nil, false
	}
	loop := &model.ForEach{In: value(n.Get("in")), As: n.Get("as").Name(), Do: b.node(n.Get("do"))}
	loop.AtOnce = isTrue(n.Get("at_once"))
	return loop, loop.In.Given() && loop.As.Text != ""
}

func (b *builder) subtree(n *decode.Node) (model.Body, bool) {
	if n.Is(decode.Scalar) {
		return &model.Subtree{Name: n.Name()}, true
	}
	body := &model.Subtree{Name: n.Get("name").Name(), FromKey: value(n.Get("from_key")), With: fields(n.Get("with"))}
	return body, !n.Damaged && b.namesOne(n, "name", "tree")
}

// spawnOrCall tells the sandbox's `spawn` from the game's.
func (b *builder) spawnOrCall(key model.Name, n *decode.Node) (model.Body, bool) {
	if b.inStandIn || !b.gameActions[key.Text] && b.hasOnlyEntityFields(n) {
		n = b.checker.Check(n, decode.Entity, key)
		entity := spawn(n)
		return &entity, !n.Damaged
	}
	return b.call(b.checker.Check(n, decode.Arguments, key))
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
	return &model.Emit{
		Pos: n.Pos, Tag: value(n.Get("tag")), At: value(n.Get("at")), Radius: value(n.Get("radius")),
		Lasts: value(n.Get("lasts")), Data: fields(n.Get("data")),
	}
}
