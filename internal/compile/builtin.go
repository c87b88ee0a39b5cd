package compile

import (
	"cmp"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// builtin builds a node from its row in the table of nodes.
func (c *compiler) builtin(n *tree.Node, def *model.Node, at place) {
	row := tree.TypeNamed(def.Type.Text)
	if row == nil {
		c.unknownNode(def.Type, at)
		return
	}
	if !fits(def.Body, row.Takes) {
		// Only a project that was made in Go can come to this.
		c.Diags.Errorf(diag.Of(def.Type), "wrong-type", "give it the body that package model names for it",
			"%q cannot have a body of type %T", row.Name, def.Body)
		return
	}
	if row.StandInOnly {
		c.sandboxOnly(def.Type, at)
	}
	n.Kind = &row.Kind
	c.body(n, def.Body, at)
	if row.Random {
		n.Draw = c.Draw(at.scope)
	}
	if row.Takes.IsCommon() {
		row.Build(&c.root.layout, n)
	}
}

// fits reports whether a body has a shape.
func fits(body model.Body, shape tree.Shape) bool {
	switch body.(type) {
	case nil:
		return shape == tree.Nothing
	case *model.Leaf:
		return shape == tree.OneValue || shape == tree.AIName
	case *model.Decorator:
		return shape == tree.OneNode || shape == tree.ValueAndNode || shape == tree.NodeOrValueAndNode
	case *model.If:
		return shape == tree.TestAndBranches
	case *model.States:
		return shape == tree.StatesAndTransitions
	case *model.Composite:
		return shape == tree.Nodes
	case *model.UtilitySelector:
		return shape == tree.RatedNodes
	case *model.ForEach:
		return shape == tree.ListAndNode
	case *model.ClaimNode:
		return shape == tree.ClaimAndNode
	case *model.Set:
		return shape == tree.KeysAndValues
	case *model.Subtree:
		return shape == tree.TreeCall
	case *model.QueryCall:
		return shape == tree.QueryCall
	case *model.Emit:
		return shape == tree.EventFields
	case *model.Spawn:
		return shape == tree.EntityFields
	}
	return false
}

// body builds the parts of a node that has a common shape, and the whole of any other.
func (c *compiler) body(n *tree.Node, body model.Body, at place) {
	layout := &c.root.layout
	switch body := body.(type) {
	case *model.Leaf:
		n.Text = diag.Source(body.Arg)
		if n.Kind.Takes == tree.AIName {
			c.nestedAI(n, nameOf(body.Arg), at)
		} else {
			n.Arg = c.nodeArgument(body.Arg, n.Kind.Arg.Type, at.scope)
		}
	case *model.Decorator:
		n.Text = diag.Source(body.Arg)
		n.Children = []*tree.Node{c.only(&body.Do, at)}
		if n.Kind.Takes == tree.ValueAndNode || n.Kind.Takes == tree.NodeOrValueAndNode && body.Arg.Given() {
			n.Arg = c.nodeArgument(body.Arg, n.Kind.Arg.Type, at.scope)
		}
	case *model.Composite:
		n.Text = body.Until.Text
		n.Children = c.nodes(body.Children, "", at)
	case *model.UtilitySelector:
		c.utilitySelector(n, body, at)
	case *model.ForEach:
		c.forEach(n, body, at)
	case *model.If:
		c.branches(n, body, at)
	case *model.States:
		c.machine(n, body, at)
	case *model.ClaimNode:
		c.claimNode(n, body, at)
	case *model.Set:
		n.Text = diag.Fields(body.Fields, ": ")
		layout.Set(n, c.assignments(body.Fields, at.scope, at.inStandIn))
	case *model.Subtree:
		c.subtree(n, body, at)
	case *model.QueryCall:
		c.queryNode(n, body, at)
	case *model.Emit:
		n.Text = body.Tag.Text
		layout.Emit(n, c.emission(body, at.scope))
	case *model.Spawn:
		n.Text = body.Name.Text
		layout.Spawn(n, c.spawn(body, at.scope))
	}
}

func (c *compiler) nodeArgument(v model.Value, want model.Type, scope expr.Scope) *expr.Expr {
	if want == model.TypeInt || want == model.TypeDuration {
		return cmp.Or(c.amount(v, want, 0, scope), expr.Bad())
	}
	return c.Value(v, store.Of(want), scope)
}

func (c *compiler) queryNode(n *tree.Node, body *model.QueryCall, at place) {
	n.Text = body.Name.Text + body.FromKey.Text + " into " + body.Into.Text
	if into := c.ownKey(body.Into, at.scope); into != nil {
		c.noteWrite(c.written, into, body.Into)
		c.root.layout.Query(n, into, c.queryResult(body, into, at.scope))
	}
}
