package compile

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// BuiltinNodes lists the node types that a game's action cannot be named after.
func BuiltinNodes() []string {
	return []string{
		"sequence", "selector", "priority_sequence", "priority_selector", "random_sequence", "random_selector",
		"parallel",
		"utility_selector", "invert", "succeed", "fail", "loop", "repeat", "retry", "timeout", "cooldown", "until",
		"guard",
		"for_each", "success", "failure", "running", "condition", "wait", "set", "log", "tree", "ai", "query", "emit",
	}
}

// labeler tells siblings apart: the second `wait` is "wait#2".
type labeler map[string]int

func (l labeler) next(base string) string {
	l[base]++
	if l[base] > 1 {
		return base + "#" + strconv.Itoa(l[base])
	}
	return base
}

// place is where a node stands.
type place struct {
	scope  expr.Scope
	parent *tree.Node
	// inStandIn is true under an action's `sandbox`, where the sandbox's own nodes exist.
	inStandIn bool
}

// start makes a node at a place, and gives the place of its children.
func (c *compiler) start(info tree.Info, at place) (*tree.Node, place) {
	c.built++
	at.scope = at.scope.Under(info.Label)
	info.Parent = at.parent
	at.parent = c.root.layout.Node(info)
	return at.parent, at
}

// nodes builds siblings. Those that are not enabled are checked, and left out.
func (c *compiler) nodes(defs []model.Node, group string, at place) []*tree.Node {
	var built []*tree.Node
	labels := labeler{}
	for i := range defs {
		if n := c.node(&defs[i], labels, group, at); n != nil {
			built = append(built, n)
		}
	}
	return built
}

// only builds the one node that something must have. If it is not enabled, `success` takes its place.
func (c *compiler) only(def *model.Node, at place) *tree.Node {
	if n := c.node(def, labeler{}, "", at); n != nil {
		return n
	}
	n, _ := c.start(tree.Info{Type: "success", Label: "success", Pos: def.Type.Pos}, at)
	c.root.layout.Constant(n, tree.Success)
	return n
}

func (c *compiler) node(def *model.Node, labels labeler, group string, at place) *tree.Node {
	if def.Disabled {
		c.absent(func() { c.enabledNode(def, "", at) })
		return nil
	}
	return c.enabledNode(def, labels.next(group+cmp.Or(def.Name.Text, def.Type.Text)), at)
}

// absent checks something that is not enabled, so that it leaves no trace in the AI being built.
func (c *compiler) absent(check func()) {
	root := c.root
	navigates := c.Navigates
	disabled := c.disabled
	c.disabled = true
	if root != nil {
		c.root = &AI{Def: root.Def, Blank: root.Blank}
	}
	check()
	c.root = root
	c.Navigates = navigates
	c.disabled = disabled
}

func (c *compiler) enabledNode(def *model.Node, label string, at place) *tree.Node {
	n, at := c.start(tree.Info{
		Type: def.Type.Text, Name: def.Name.Text, Label: label, Content: c.digests.node(def), Pos: def.Type.Pos,
	}, at)
	n.Services = c.services(def.Services, at)
	layout := &c.root.layout
	switch body := def.Body.(type) {
	case *model.Composite:
		c.composite(n, body, at)
	case *model.Decorator:
		c.decorator(n, body, at)
	case *model.Leaf:
		c.leaf(n, body, at)
	case *model.UtilitySelector:
		c.utilitySelector(n, body, at)
	case *model.Subtree:
		c.subtree(n, body, at)
	case *model.ForEach:
		c.forEach(n, body, at)
	case *model.Call:
		c.call(n, def.Type, body, at)
	case *model.Set:
		n.Text = fieldsText(body.Fields)
		layout.Set(n, c.assignments(body.Fields, at.scope, at.inStandIn))
	case *model.QueryCall:
		c.queryNode(n, body, at)
	case *model.Emit:
		n.Text = body.Tag.Text
		layout.Emit(n, c.emission(body, at.scope))
	case *model.Spawn:
		c.sandboxOnly(def.Type, at)
		n.Text = body.Name.Text
		layout.Spawn(n, c.spawn(body, at.scope))
	default:
		layout.Constant(n,
			cmp.Or(map[string]tree.Status{"failure": tree.Failure, "running": tree.Running}[n.Type], tree.Success))
	}
	n.OnEnd = c.nodes(def.OnEnd, "on_end ", at)
	return n
}

func (c *compiler) services(defs []model.Service, at place) []*tree.Node {
	var built []*tree.Node
	labels := labeler{}
	for i := range defs {
		def := &defs[i]
		info := tree.Info{
			Type: "service", Name: def.Do.Name.Text, Content: c.digests.node(&def.Do), Pos: def.Pos,
			Text: def.Every.Text,
		}
		info.Label = labels.next("service " + cmp.Or(def.Do.Name.Text, def.Do.Type.Text))
		n, inside := c.start(info, at)
		n.Children = []*tree.Node{c.only(&def.Do, inside)}
		c.root.layout.Service(n, c.seconds(def.Every, inside.scope))
		built = append(built, n)
	}
	return built
}

func (c *compiler) composite(n *tree.Node, body *model.Composite, at place) {
	layout := &c.root.layout
	goOn := tree.Success
	n.Children = c.nodes(body.Children, "", at)
	if strings.HasSuffix(n.Type, "selector") {
		goOn = tree.Failure
	}
	switch n.Type {
	case "sequence", "selector":
		layout.Sequence(n, goOn)
	case "priority_sequence", "priority_selector":
		layout.Priority(n, goOn)
	case "random_sequence", "random_selector":
		layout.Shuffled(n, goOn, c.Draw(at.scope))
	default:
		n.Text = body.Until.Text
		layout.Parallel(n, map[string]tree.Until{"any": tree.Any, "first": tree.First}[body.Until.Text])
	}
}

func (c *compiler) decorator(n *tree.Node, body *model.Decorator, at place) {
	layout := &c.root.layout
	boolean := store.Of(model.TypeBool)
	n.Text = diag.Source(body.Arg)
	n.Children = []*tree.Node{c.only(&body.Do, at)}
	switch n.Type {
	case "invert":
		layout.Remap(n, tree.Failure, tree.Success)
	case "succeed":
		layout.Remap(n, tree.Success, tree.Success)
	case "fail":
		layout.Remap(n, tree.Failure, tree.Failure)
	case "loop":
		layout.Loop(n, nil)
	case "until":
		layout.Loop(n, c.Value(body.Arg, boolean, at.scope))
	case "guard":
		layout.Guard(n, c.Value(body.Arg, boolean, at.scope))
	case "repeat":
		layout.Repeat(n, cmp.Or(c.amount(body.Arg, model.TypeInt, 0, at.scope), expr.Bad()), tree.Success)
	case "retry":
		layout.Repeat(n, cmp.Or(c.amount(body.Arg, model.TypeInt, 0, at.scope), expr.Bad()), tree.Failure)
	case "timeout":
		layout.Timeout(n, cmp.Or(c.seconds(body.Arg, at.scope), expr.Bad()))
	default:
		layout.Cooldown(n, cmp.Or(c.seconds(body.Arg, at.scope), expr.Bad()))
	}
}

func (c *compiler) leaf(n *tree.Node, body *model.Leaf, at place) {
	layout := &c.root.layout
	n.Text = diag.Source(body.Arg)
	switch n.Type {
	case "condition":
		layout.Condition(n, c.Value(body.Arg, store.Of(model.TypeBool), at.scope))
	case "wait":
		layout.Wait(n, cmp.Or(c.seconds(body.Arg, at.scope), expr.Bad()))
	case "log":
		layout.Log(n, c.Value(body.Arg, store.Of(model.TypeString), at.scope))
	case "ai":
		c.nestedAI(n, nameOf(body.Arg), at)
	default:
		c.sandboxOnly(model.Name{Text: n.Type, Pos: n.Pos}, at)
		layout.Remove(n, c.Value(body.Arg, store.Of(model.TypeEntity), at.scope))
	}
}

func (c *compiler) queryNode(n *tree.Node, body *model.QueryCall, at place) {
	n.Text = body.Name.Text + body.FromKey.Text + " into " + body.Into.Text
	if into := c.ownKey(body.Into, at.scope); into != nil {
		c.noteWrite(c.written, into, body.Into)
		c.root.layout.Query(n, into, c.queryResult(body, into, at.scope))
	}
}

func fieldsText(fields []model.Field) string {
	texts := make([]string, len(fields))
	for i, field := range fields {
		texts[i] = field.Name.Text + ": " + diag.Source(field.Value)
	}
	return strings.Join(texts, ", ")
}
