package compile

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *compiler) utilitySelector(n *tree.Node, body *model.UtilitySelector, at place) {
	selector := &tree.UtilitySelector{
		Proportional: body.Proportional, Hysteresis: c.amount(body.Hysteresis, model.TypeFloat, 0, at.scope),
		Draw: c.Draw(at.scope),
	}
	labels := labeler{}
	scorer := c.scorer(body.Scorer)
	for i := range body.Children {
		def := &body.Children[i]
		child := c.node(&def.Do, labels, "", at)
		label := ""
		if child != nil {
			label = child.Label
		}
		scope := at.scope.Under("utility of " + label)
		option := tree.Option{Utility: c.optional(def.Utility, model.TypeFloat, scope), Fixed: def.Fixed || body.Fixed}
		if child == nil {
			unlatched := rated{scope: scope, scorer: scorer, latch: func(string) int32 { return 0 }}
			c.absent(func() { c.considerations(def.Considerations, unlatched) })
			continue
		}
		if len(def.Considerations) > 0 {
			latched := rated{scope: scope, scorer: scorer, latch: c.latchesOn(n, label+" ")}
			option.Considerations = c.considerations(def.Considerations, latched)
			option.Scratch = c.resets(option.Considerations)
		}
		n.Children = append(n.Children, child)
		selector.Options = append(selector.Options, option)
	}
	c.root.layout.UtilitySelector(n, selector)
	c.checkSelectorSettings(body)
}

// checkSelectorSettings warns of a utility selector's settings that have no effect.
func (c *compiler) checkSelectorSettings(body *model.UtilitySelector) {
	isRated := func(child model.UtilityChild) bool { return len(child.Considerations) > 0 }
	if body.Scorer != nil && !slices.ContainsFunc(body.Children, isRated) && c.Diags.Errors() == 0 {
		c.Diags.Warnf(diag.Of(body.Scorer.Type), "no-effect", "remove it, or give a child `considerations`",
			"`scorer` has no effect, since no child has considerations")
	}
	if body.Fixed && body.Hysteresis.Given() {
		c.Diags.Warnf(diag.Over(body.Hysteresis), "no-effect", "remove it, or `reevaluate: false`",
			"`hysteresis` has no effect, since the order never changes")
	}
}

// latchesOn keeps latched results in a node's own cells.
func (c *compiler) latchesOn(n *tree.Node, prefix string) func(string) int32 {
	labels := labeler{}
	return func(name string) int32 { return c.root.layout.Own(n, labels.next(prefix+name), tree.Raw) }
}

func (c *compiler) subtree(n *tree.Node, body *model.Subtree, at place) {
	if !body.FromKey.Given() {
		c.namedTree(n, body.Name, body.With, at)
		return
	}
	which := c.naming(body.FromKey, model.TypeTree, at.scope)
	n.Text = which.Text
	n.Variant = tree.FromKey
	var declared []string
	for _, name := range which.Type.Values {
		if def := c.treeNamed(name); def != nil {
			choice, inside := c.start(tree.Info{Type: n.Type, Label: name, Pos: def.Name.Pos}, at)
			choice.Kind = n.Kind
			with := sharedArguments(def.Params, body.With, &declared)
			c.namedTree(choice, model.Name{Text: name, Pos: body.FromKey.Pos}, with, inside)
			n.Children = append(n.Children, choice)
		}
	}
	if !which.IsBad() {
		c.checkFields(body.With, declared, "no tree that the key may name has a parameter")
	}
	c.root.layout.Choose(n, which)
}

func (c *compiler) namedTree(n *tree.Node, name model.Name, with []model.Field, at place) {
	n.Text = name.Text
	n.Variant = name.Text
	def := c.treeNamed(name.Text)
	if def == nil {
		c.undefined(symbols.Tree, name)
		return
	}
	args := c.arguments(name, c.params(def.Params), with, at.scope)
	at.scope = withArguments(at.scope.Inner(), args)
	c.expand(symbols.Tree, name, func() { c.passThrough(n, &def.Root, at) })
}

func (c *compiler) passThrough(n *tree.Node, child *model.Node, at place) {
	n.Children = []*tree.Node{c.only(child, at)}
	c.root.layout.Remap(n, tree.Success, tree.Failure)
}

func (c *compiler) forEach(n *tree.Node, body *model.ForEach, at place) {
	c.checkName(body.As, body.As.Text != "it")
	want := store.Of(model.TypeList)
	var list *expr.Expr
	if body.In.Kind == model.List {
		list = c.Value(body.In, want, at.scope)
	} else {
		list = c.Any(body.In, at.scope)
		if list.Type.Kind == expr.SetKind {
			want.Of = list.Type.Of
		}
		list = c.Convert(list, want, diag.Over(body.In))
	}
	item := expr.Bad()
	if !list.IsBad() {
		item = c.Register(list.Type.Item())
	}
	at.scope = at.scope.WithCandidate(body.As.Text, item).DeclaredBy(&body.As)
	n.Text = body.As.Text + " in " + diag.Source(body.In)
	n.Children = []*tree.Node{c.only(&body.Do, at)}
	n.Arg = list
	if body.AtOnce {
		n.Text += ", at once"
		c.root.layout.ForEachAtOnce(n, list, item)
	} else {
		c.root.layout.ForEach(n, list, item)
	}
}

func (c *compiler) branches(n *tree.Node, body *model.If, at place) {
	n.Text = diag.Source(body.When)
	n.Arg = c.nodeArgument(body.When, model.TypeBool, at.scope)
	n.Children = []*tree.Node{c.onlyAs("then ", &body.Then, at)}
	if body.Else != nil {
		n.Children = append(n.Children, c.onlyAs("else ", body.Else, at))
	}
	c.root.layout.If(n)
}
